"""Adding units to a game."""

from collections.abc import Iterable
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import AddUnit, Muster, Recruit, Ref
from bot.game.events import Event
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, AnyUnit
from bot.game.versions import sample
from bot.records import Record
from bot.text import names
from bot.text.words import series


class UnitAdded(Event, tag="unit-added"):
    name: str
    copies: int
    side: int
    stats: tuple[str, ...]


class Listed(Record):
    name: str
    side: int
    stats: tuple[str, ...]


class Mustered(Event, tag="mustered"):
    units: tuple[Listed, ...]
    points: float
    renamed: tuple[str, ...]
    """Those that got a number because their name was taken."""

    @property
    def sides(self) -> list[int]:
        return sorted({unit.side for unit in self.units})

    def outline(self) -> object:
        return self.sides, sample([unit.name for unit in self.units], 8)


def add_unit(ruling: AnyRuling, action: AddUnit) -> None:
    side = side_to_join(ruling, action.side)
    name = names.clean(action.name)
    if not 1 <= action.copies <= limits.UNITS:
        raise Refusal(f"Copies must be from 1 to {limits.UNITS}, which is the most units that a game can have.")
    recruit = recruits.recruit(ruling.system, name, action.profile, action.stats)
    if action.copies == 1:
        require_free(ruling.game, name)
    added = []
    for _ in range(action.copies):
        numbered = names.distinct(name, _taken(ruling.game), first=1) if action.copies > 1 else name
        added.append(enlist(ruling, replace(recruit, name=numbered), side))
    event = UnitAdded(name, action.copies, side, recruits.stat_lines(ruling.system, added[0]))
    ruling.need_consent(event, [side])
    ruling.emit(event)


def muster(ruling: AnyRuling, action: Muster) -> None:
    ruling.require_part()
    if not action.recruits:
        raise Refusal("That army has no units.")
    added, renamed = [], []
    for recruit in action.recruits:
        side = side_to_join(ruling, recruit.side or action.side)
        name, taken = names.clean(recruit.name), _taken(ruling.game)
        if names.fold(name) in taken:
            name = names.distinct(name, taken)
            renamed.append(name)
        added.append(enlist(ruling, replace(recruit, name=name), side))
    listed = tuple(Listed(unit.name, unit.side, recruits.stat_lines(ruling.system, unit)) for unit in added)
    mustered = Mustered(listed, total_points(added), tuple(renamed))
    ruling.need_consent(mustered, mustered.sides)
    ruling.emit(mustered)


def side_to_join(ruling: AnyRuling, side: Ref | None) -> int:
    ruling.require_part()
    number = ruling.game.seats.side_of(ruling.actor.id) if side is None else ruling.game.side(side)
    if number is None:
        sides = series((each.name for each in ruling.game.seats.sides), "or")
        raise Refusal(f"Which side is that for? Give the side option ({sides}), or take a seat with /game join.")
    return number


def enlist(ruling: AnyRuling, recruit: Recruit, side: int) -> AnyUnit:
    if len(ruling.game.units) >= limits.UNITS:
        raise Refusal(f"A game can have {limits.UNITS} units. Add fewer, or make room with /unit remove.")
    unit = recruits.build(ruling.system, recruit, ruling.game.next_unit, side)
    ruling.update(next_unit=unit.id + 1)
    ruling.put(unit)
    require_room(ruling.game)
    return unit


def require_room(game: AnyGame) -> None:
    if sum(len(unit.stands) for unit in game.units.values()) > limits.STANDS:
        raise Refusal(f"A game can have {limits.STANDS:,} stands. Add fewer, or make room with /unit remove.")


def require_free(game: AnyGame, name: str) -> None:
    if names.fold(name) in (taken := _taken(game)):
        raise Refusal(
            f"There is already a unit called {name}. Try another name, such as {names.distinct(name, taken)}."
        )


def total_points(units: Iterable[AnyUnit]) -> float:
    return sum(unit.points or 0 for unit in units)


def _taken(game: AnyGame) -> set[str]:
    return {names.fold(unit.name) for unit in game.units.values()}
