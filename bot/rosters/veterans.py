"""A player's roster in a campaign: its units, their records, and how they take the field."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, Self

from bot import limits
from bot.game import recruits
from bot.game.actions import Origin, Recruit
from bot.game.state import AnyUnit
from bot.game.system import AnySystem
from bot.records import Record
from bot.rules import SYSTEMS

AS_AN_ARMY = "My campaign roster"
"""What a player's roster is called among the armies that they can load."""
Result = Literal["won", "drawn", "lost", "undecided"]


class Battle(Record):
    """It names no person, so that deleting someone's data touches only their own rosters."""

    game: int
    name: str
    at: float
    result: Result


class Engagement(Record):
    """What one battle cost one unit."""

    game: int
    stands: int = 0
    damage: int = 0
    destroyed: bool = False


class Veteran(Record):
    id: str
    """Empty for a unit on no stored roster."""
    system: str
    recruit: Recruit
    """With every stand that it has had. A lost one has taken all the damage that it can."""
    record: tuple[Engagement, ...] = ()
    restored: int = 0
    """The DP or wounds that the latest replacements made good."""
    in_reserve: bool = False

    @property
    def unit(self) -> AnyUnit:
        model, _ = recruits.model_of(SYSTEMS[self.system], self.recruit)
        return recruits.as_listed(replace(model, name=self.recruit.name), self.recruit)

    @property
    def takes_the_field(self) -> bool:
        return not self.in_reserve and not self.unit.destroyed

    def suits(self, system: AnySystem) -> bool:
        return SYSTEMS[self.system].sheet is system.sheet

    def becoming(self, unit: AnyUnit) -> Self:
        return replace(self, recruit=as_it_stands(SYSTEMS[self.system], unit))


class CampaignRoster(Record):
    units: tuple[Veteran, ...] = ()
    battles: tuple[Battle, ...] = ()
    points: float = 0
    """Replacement points that have not been spent."""

    def unit(self, veteran_id: str) -> Veteran | None:
        return next((each for each in self.units if each.id == veteran_id), None)

    def joined_by(self, newcomers: Iterable[Veteran]) -> Self:
        """With as many of them as a game could hold beside its own. A name that is taken gets a number."""
        units, stands = list(self.units), sum(len(each.unit.stands) for each in self.units)
        for newcomer in newcomers:
            if len(units) < limits.UNITS and stands + len(newcomer.unit.stands) <= limits.STANDS:
                units.append(newcomer)
                stands += len(newcomer.unit.stands)
        return replace(self, units=_named_apart(units))


def as_it_stands(system: AnySystem, unit: AnyUnit) -> Recruit:
    """With its lost stands, its wounds, and the markers that outlast a turn."""
    passing = {marker.key for marker in system.markers if not marker.lasts}
    markers = () if unit.destroyed else tuple(each for each in unit.markers.items() if each[0] not in passing)
    damage = tuple(stand.damage for stand in unit.stands)
    whole = recruits.discharge(system, unit)
    return replace(whole, damage=damage if any(damage) else (), markers=markers[: limits.MARKERS_ON_UNIT])


def fielded(system: AnySystem, roster: CampaignRoster) -> tuple[Recruit, ...]:
    """The living stands of the units that are not in reserve. Each knows its place on the roster."""
    army = []
    for veteran in roster.units:
        if veteran.suits(system) and veteran.takes_the_field:
            unit = veteran.unit
            survivors, markers = recruits.discharge(system, unit, losses=True), veteran.recruit.markers
            origin = Origin(veteran.id, tuple((place, unit.stands[place].damage) for place in unit.living), markers)
            army.append(replace(survivors, markers=markers, origin=origin if veteran.id else None))
    return tuple(army)


def _named_apart(units: Sequence[Veteran]) -> tuple[Veteran, ...]:
    free = recruits.free_names((each.recruit.name for each in units), ())
    return tuple(
        replace(each, recruit=replace(each.recruit, name=name)) for each, name in zip(units, free, strict=True)
    )
