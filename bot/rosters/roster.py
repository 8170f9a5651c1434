"""What reading a list gives, and the builder that every format fills in on the way."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.system import AnySystem
from bot.records import Frozen
from bot.rosters import bounds
from bot.text import names
from bot.text.words import figure, series

_MOST_FAULTS = 5


class Skipped(Frozen):
    what: str
    why: str


class Roster(Frozen):
    recruits: tuple[Recruit, ...]
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    converted: tuple[Recruit, ...] | None = None
    """The same recruits at the nearest odds, when a D6 game's list comes into a game with larger dice."""


@dataclass
class Entry:
    """A unit as the list gives it. Each group is the stats of a run of like stands."""

    place: str
    name: str
    groups: list[Mapping[str, Any]]
    damage: list[int] = field(default_factory=list)
    side: str = ""
    note: str = ""
    copies: int = 1

    @property
    def stands(self) -> int:
        return sum(group.get("stands", 1) for group in self.groups)


class RosterBuilder:
    def __init__(self, system: AnySystem, saved: Sequence[Recruit] = ()) -> None:
        self.system, self.saved = system, saved
        self.entries: list[Entry] = []
        self._skipped: dict[Skipped, None] = {}
        self._warnings: dict[str, None] = {}
        self._faults: list[str] = []
        self._sides: dict[str, str] = {}
        self._units = 0

    def add(self, entry: Entry) -> None:
        self._units += entry.copies
        bounds.require(self._units, limits.UNITS, "units")
        entry.side = self._sides.setdefault(names.fold(entry.side), entry.side)
        bounds.require(len(self._sides.keys() - {""}), limits.SIDES, "sides")
        self.entries.append(entry)

    def skip(self, what: str, why: str) -> None:
        self._skipped[Skipped(what, why)] = None

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes a refusal and goes on, so that a player can mend several faults before trying again."""
        try:
            yield
        except Refusal as fault:
            self.fault(place, str(fault))

    def fault(self, place: str, message: str) -> None:
        if len(self._faults) == _MOST_FAULTS:
            raise Refusal("\n".join([*self._faults, "There are more faults after these."]))
        self._faults.append(f"{place}: {message}")

    @property
    def faults(self) -> int:
        return len(self._faults)

    @property
    def points(self) -> float:
        return sum((group.get("points") or 0) * entry.copies for entry in self.entries for group in entry.groups)

    def check_total(self, stated: Sequence[float]) -> None:
        """`stated` are the list's own totals: one for the whole, or one for each part."""
        if stated and all(abs(total - self.points) > 0.05 for total in (*stated, sum(stated))):
            self.warn(
                f"The list gives a total of {figure(stated[-1])} points, but these come to {figure(self.points)}."
            )

    def finish(self, way_out: str) -> Roster:
        found = self._recruits()
        if self._faults:
            raise Refusal("\n".join(self._faults))
        if not found:
            reasons = [f"{skipped.what}: {skipped.why}" for skipped in self._skipped][:3]
            raise Refusal("\n".join([f"I found no units in that list. {way_out}", *reasons]))
        return Roster(self._named_apart(found), tuple(self._skipped), tuple(self._warnings))

    def _recruits(self) -> list[Recruit]:
        found: list[Recruit] = []
        stands = 0
        for entry in self.entries:
            stands += entry.copies * entry.stands
            bounds.require(stands, limits.STANDS, "stands")
            with self.at(entry.place):
                found += [self._recruit(entry, copy) for copy in range(entry.copies)]
        return found

    def _recruit(self, entry: Entry, copy: int) -> Recruit:
        """With every default filled in, so that two spellings of one army are equal."""
        recruits.check_size(entry.name, entry.stands)
        groups = tuple(self.system.sheet.write(_priced(group, copy)) for group in entry.groups)
        unit = recruits.build(self.system, Recruit(entry.name, groups, note=entry.note))
        damage = tuple(entry.damage) if any(entry.damage) else ()
        recruit = replace(recruits.discharge(self.system, unit), damage=damage, side=entry.side)
        if recruits.build(self.system, recruit).destroyed:
            self.warn(f"{recruit.name} has taken so much damage that it would arrive destroyed.")
        return recruit

    def _named_apart(self, found: list[Recruit]) -> tuple[Recruit, ...]:
        taken = {names.fold(recruit.name) for recruit in found}
        seen: set[str] = set()
        apart, renamed = [], []
        for recruit in found:
            if names.fold(recruit.name) in seen:
                recruit = replace(recruit, name=names.distinct(recruit.name, taken))
                taken.add(names.fold(recruit.name))
                renamed.append(recruit.name)
            seen.add(names.fold(recruit.name))
            apart.append(recruit)
        if renamed:
            self.warn(f"Numbered, because units share a name: {series(renamed)}.")
        return tuple(apart)


def _priced(group: Mapping[str, Any], copy: int) -> Mapping[str, Any]:
    """Rounded so that three copies of a third of 100 points still come to 100."""
    points = group.get("points")
    return {**group, "points": round(points * (copy + 1), 2) - round(points * copy, 2)} if points else group
