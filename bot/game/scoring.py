"""Who holds each objective, what that is worth, and who is ahead. Nothing here changes a game."""

from collections import Counter
from collections.abc import Sequence

from bot.game.field import Field
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyGame, Ending, ScoredObjective
from bot.records import Record
from bot.tabletop import geometry
from bot.tabletop.model import Disc, Point


class Control(Record):
    """How one objective stands."""

    name: str
    holder: int | None
    """The side that last took it, even while it is contested."""
    contested: bool = False
    strength: tuple[int, ...] = ()
    """Each side's Tactical Strength within reach. Empty with no map."""

    @property
    def scorer(self) -> int | None:
        return None if self.contested else self.holder


def control(system: AnyRulebook, game: AnyGame) -> tuple[Control, ...]:
    """Of each of `game.objectives`, if the turn ended now. With no map, as it was last claimed."""
    if game.map is None:
        return tuple(Control(each.name, each.holder, each.contested) for each in game.objectives)
    field = Field(system, game)
    return tuple(_weigh(each, strength_at(field, each.at)) for each in game.objectives if each.at)


def strength_at(field: Field, at: Point) -> tuple[int, ...]:
    """By side. A stand counts if any part of its base is within reach."""
    system, totals = field.system, [0] * len(field.game.seats.sides)
    for unit in field.placed():
        if system.carrier_of(field.game, unit) is None:
            for index, disc in field.stands(unit).items():
                if geometry.gap(disc, Disc(*at, 0)) <= system.objective_reach:
                    totals[unit.side] += system.tactical_strength(unit, unit.stands[index].stats)
    return tuple(totals)


def _weigh(objective: ScoredObjective, strength: tuple[int, ...]) -> Control:
    """A side that is alone there, or has at least double, takes it. It keeps it after leaving."""
    most, second = sorted(strength, reverse=True)[:2]
    if most and most >= 2 * second:
        return Control(objective.name, strength.index(most), strength=strength)
    return Control(objective.name, objective.holder, contested=bool(most), strength=strength)


def gains(game: AnyGame, controls: Sequence[Control]) -> tuple[int, ...]:
    """What each side scores for a turn that ends like this."""
    sides = range(len(game.seats.sides))
    if game.scoring and (ladder := game.scoring.ladder):
        held, rungs = Counter(each.scorer for each in controls), (0, *ladder)
        return tuple(rungs[min(held[side], len(ladder))] for side in sides)
    worth = {each.name: each.points for each in game.objectives}
    return tuple(sum(worth[each.name] for each in controls if each.scorer == side) for side in sides)


def is_last_turn(system: AnyRulebook, game: AnyGame) -> bool:
    last = system.last_turn(game)
    return last is not None and game.turn >= last


def result_on_points(game: AnyGame) -> Ending:
    """Of sides that are level, one that still has a unit beats one that has none [A]."""
    standing = {side: (game.score(side), not game.wiped_out(side)) for side in game.contenders}
    leaders = [side for side in standing if standing[side] == max(standing.values())]
    return Ending(leaders[0], on_points=True) if len(leaders) == 1 else Ending(draw=True, on_points=True)
