"""How far a unit may go, the roll that settles it, and going there."""

from collections import Counter
from fractions import Fraction

from bot.game.handlers import movement
from bot.game.handlers.movement import Intended, Shifted
from bot.game.rulebook import Reach
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import ground
from bot.rules.combat_hq.effects import variable_move
from bot.rules.combat_hq.state import HqRuling, Leeway
from bot.rules.combat_hq.stats import HqUnit, stats_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Route
from bot.tabletop.moves import travel

_ROUNDING = 5
"""Micrometres by which a route, whose points are rounded, may seem to cost more than it does."""


def full_move(unit: HqUnit, moves: int) -> Leeway:
    """A suppressed unit has only its Variable Move."""
    return Leeway(0 if unit.has(SUPPRESSED) else moves * stats_of(unit).pace.fixed * INCH, moves)


def reach(unit: HqUnit, leeway: Leeway) -> Reach:
    rolled = ground.reach(stats_of(unit), leeway.rolls, fixed=False)
    return Reach(leeway.length + rolled.sure, leeway.length + rolled.most)


def covers(length: int, cost: int) -> bool:
    return cost <= length + _ROUNDING


def chance_to_cover(unit: HqUnit, leeway: Leeway, cost: int) -> Fraction:
    pace, ways = stats_of(unit).pace, Counter({0: 1})
    for die in range(leeway.rolls * pace.dice):
        worth, before, ways = 2 if pace.fast and die < leeway.rolls else 1, ways, Counter[int]()
        for total, number in before.items():
            ways.update({total + worth * face: number for face in range(1, 7)})
    return Fraction(sum(n for total, n in ways.items() if covers(leeway.length + total * INCH, cost)), ways.total())


def announce(ruling: HqRuling, unit: HqUnit, route: Route, cost: int, reach: Reach) -> None:
    ruling.emit(Intended(unit.id, unit.name, {0: route}, cost, *reach))


def roll_for(ruling: HqRuling, unit: HqUnit, leeway: Leeway, cost: int) -> Leeway:
    """Nothing is rolled for a route that is within the Fixed part [A]."""
    if covers(leeway.length, cost) or not leeway.rolls or not stats_of(unit).pace.dice:
        return leeway
    whole = leeway.length == leeway.rolls * stats_of(unit).pace.fixed * INCH
    rolled = variable_move(ruling, unit, "move", moves=leeway.rolls, fixed=whole) * INCH
    return Leeway(rolled if whole else leeway.length + rolled)


def go(ruling: HqRuling, unit: HqUnit, kind: str, route: Route, length: int, facing: int | None = None) -> Shifted:
    """Along a route that has been checked, as far as the length, friends and the stand-off allow."""
    field = movement.field_of(ruling)
    site, (base,) = field.site(unit), field.discs(unit)
    cost = site.cost(route)
    trip = travel(site, base, route, cost if covers(length, cost) else length)
    paths, spent = {0: trip.path}, min(length, trip.cost)
    moved = Shifted(unit.id, unit.name, kind, paths, spent, length, trip.stop, cost - spent if trip.stop else 0)
    movement.shift(ruling, moved, movement.last_heading(paths) if facing is None else facing)
    return moved
