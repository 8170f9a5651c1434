"""The visible point of a route that is nearest to a watcher."""

import itertools
import math
from collections.abc import Callable

from bot.rules.combat_hq.table import Lookout
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc, Point, Route
from bot.tabletop.sight import Sight

_STRIDE = 2 * INCH
"""A stretch this short that one thing hides at both ends is hidden all along [A]."""
_CHINK = INCH // 4
"""So is one this short, between two things."""
_FINE = INCH // 50


def nearest_glimpse(lookout: Lookout, mover: Disc, route: Route, longest: int) -> Route | None:
    """The route up to that point, if there is one within `longest`."""
    post, best, looked = lookout.base.centre, None, dict[Point, Sight]()

    def look(point: Point) -> Sight:
        if point not in looked:
            looked[point] = lookout.at(mover.at(point))
        return looked[point]

    def is_near(point: Point) -> bool:
        return geometry.gap(lookout.base, mover.at(point)) <= longest

    legs = list(itertools.pairwise(route)) or [(route[0], route[0])]
    starts = [geometry.rounded(geometry.nearest_on(*leg, post)) for leg in legs]
    for place in sorted(range(len(legs)), key=lambda place: round(math.dist(starts[place], post))):
        for end in legs[place]:
            if (point := _walk(look, is_near, starts[place], end)) and is_near(point):
                best = (*route[: place + 1], point) if point != route[place] else route[: place + 1]
                longest = geometry.gap(lookout.base, mover.at(point)) - 1
    return best


def _walk(look: Callable[[Point], Sight], is_near: Callable[[Point], bool], at: Point, end: Point) -> Point | None:
    """The first point in sight, going away from the watcher."""
    way = geometry.direction(at, end)
    while is_near(at):
        if look(at).clear:
            return at
        if at == end:
            break
        ahead = end if math.dist(at, end) <= _STRIDE else geometry.rounded(geometry.step(at, way, _STRIDE))
        if found := _between(look, at, ahead):
            return found
        at = ahead
    return None


def _between(look: Callable[[Point], Sight], hidden: Point, other: Point) -> Point | None:
    if look(hidden).blocker == look(other).blocker:
        return None
    if math.dist(hidden, other) <= (_FINE if look(other).clear else _CHINK):
        return other if look(other).clear else None
    middle = geometry.middle((hidden, other))
    return _between(look, hidden, middle) or _between(look, middle, other)
