"""Who can see whom, and from what cover. All of it is our simplification."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bot.records import Frozen
from bot.tabletop.geometry import Vector, direction, gap, nearest_on, rounded, step
from bot.tabletop.ground import Ground, inside, line_of
from bot.tabletop.lengths import INCH
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, Piece, Point, TableRules

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

_NEAR = INCH
"""How deep one sees into a wood, and how close to a hedge or a wall one must be to use it."""


class Sight(Frozen):
    """Along the line that joins the nearest points of two bases."""

    firer: Disc
    target: Disc
    start: Point
    end: Point
    blocker: Piece | Disc | None
    """A base is that of one of the firer's friends."""
    shelters: tuple[Piece, ...]
    """The areas that the target is in, and the hedges and walls that it is behind."""
    uphill: bool

    @property
    def clear(self) -> bool:
        return self.blocker is None

    @property
    def gap(self) -> int:
        return max(0, gap(self.firer, self.target))


def look(ground: Ground, rules: TableRules, firer: Disc, target: Disc, friends: Sequence[Disc] = ()) -> Sight:
    way = direction(firer.centre, target.centre)
    start, end = rounded(step(firer.centre, way, firer.size / 2)), rounded(step(target.centre, way, -target.size / 2))
    line, own, theirs = line_of((start, end)), ground.areas_at(firer.centre), ground.areas_at(target.centre)
    high = [any(piece.kind == "hill" for piece in areas) for areas in (own, theirs)]
    met = ground.meeting(line)
    blocker: Piece | Disc | None = _area_in_the_way(ground, rules, line, met, own, theirs)
    shelters = list(theirs)
    for piece, shape in met:
        if piece.kind in ("hedge", "wall"):
            crossings = shapely.get_coordinates(line.intersection(shape)).tolist()
            if any(_near(point, end) for point in crossings):
                shelters.append(piece)
            between = any(not _near(point, start) and not _near(point, end) for point in crossings)
            if rules.screens and between and not any(high):
                blocker = blocker or piece
    if rules.screens and not blocker:
        screening = (friend for friend in friends if _is_beside(start, way, friend) and _enters(start, end, friend))
        blocker = next((f for f in screening if not high[0] or ground.on_a_hill(f.centre)), None)
    return Sight(firer, target, start, end, blocker, tuple(shelters), high[1] and not high[0])


def best_look(
    ground: Ground, rules: TableRules, firers: Iterable[Disc], targets: Iterable[Disc], friends: Sequence[Disc] = ()
) -> Sight:
    """Between two units: the shortest line that is clear, or else the shortest."""
    pairs = sorted(itertools.product(firers, targets), key=lambda pair: gap(*pair))
    looks = (look(ground, rules, firer, target, friends) for firer, target in pairs)
    nearest = next(looks)
    return nearest if nearest.clear else next((each for each in looks if each.clear), nearest)


def _area_in_the_way(
    ground: Ground,
    rules: TableRules,
    line: "Shape",
    met: list[tuple[Piece, "Shape"]],
    own: list[Piece],
    theirs: list[Piece],
) -> Piece | None:
    def blocks(piece: Piece, shape: "Shape") -> bool:
        ends_in_it = (piece in own) + (piece in theirs)
        if piece.kind not in ("wood", "ruins"):
            return piece.kind in ("building", "bunker", "hill") and not ends_in_it
        if ends_in_it == 2 and rules.sees_through_own_wood:
            return False
        return not ends_in_it or round(line.intersection(shape).length) > _NEAR

    blocking = [(piece, shape) for piece, shape in met if blocks(piece, shape)]
    if len(blocking) < 2 or ground.core(blocking[0][0]).intersects(line):
        return next((piece for piece, _ in blocking if ground.core(piece).intersects(line)), None)
    entered = line.intersection(inside(shapely.union_all([shape for _, shape in blocking])))
    return next((piece for piece, shape in blocking if shape.intersects(entered)), None)


def _near(point: Sequence[float], end: Point) -> bool:
    return round(math.dist(point, end)) <= _NEAR


def _is_beside(start: Point, way: Vector, base: Disc) -> bool:
    """A quick test, which most friends fail."""
    return abs((base.x - start[0]) * way[1] - (base.y - start[1]) * way[0]) < base.size


def _enters(start: Point, end: Point, base: Disc) -> bool:
    return round(math.dist(nearest_on(start, end, base.centre), base.centre)) < base.size // 2
