"""Points and discs. Results are rounded to whole micrometres, so that exactly 6" is within 6" in every direction."""

import itertools
import math
from collections.abc import Iterable, Sequence

from bot.tabletop.lengths import CONTACT
from bot.tabletop.model import Disc, Point

Vector = tuple[float, float]


def gap(first: Disc, second: Disc) -> int:
    """Below zero if the bases overlap."""
    return round(math.hypot(first.x - second.x, first.y - second.y) - (first.size + second.size) / 2)


def touch(first: Disc, second: Disc) -> bool:
    return gap(first, second) <= CONTACT


def nearest_pair(first: Iterable[Disc], second: Iterable[Disc]) -> tuple[Disc, Disc]:
    return min(itertools.product(first, second), key=lambda pair: gap(*pair))


def middle(points: Iterable[Sequence[int]]) -> Point:
    xs, ys, *_ = zip(*points, strict=True)
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def rounded(point: Vector) -> Point:
    return round(point[0]), round(point[1])


def direction(start: Vector, end: Vector) -> Vector:
    """Of length 1. North, if they are one point."""
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (0, -1)


def step(start: Vector, way: Vector, length: float) -> Vector:
    return start[0] + way[0] * length, start[1] + way[1] * length


def bearing(start: Vector, end: Vector) -> int:
    """In degrees, clockwise from north."""
    east, south = direction(start, end)
    return round(math.degrees(math.atan2(east, -south))) % 360


def heading(degrees: float) -> Vector:
    return round(math.sin(math.radians(degrees)), 12), round(-math.cos(math.radians(degrees)), 12)


def is_behind(point: Point, disc: Disc, facing: int, slack: float = 0) -> bool:
    """Behind the line across the base's centre, by more than `slack` degrees."""
    east, south = heading(facing)
    margin = math.dist(point, disc.centre) * math.sin(math.radians(slack))
    return round((point[0] - disc.x) * east + (point[1] - disc.y) * south + margin) < 0


def nearest_on(start: Vector, end: Vector, point: Vector) -> Vector:
    """The point of a segment that is nearest to another."""
    way = direction(start, end)
    along = (point[0] - start[0]) * way[0] + (point[1] - start[1]) * way[1]
    return step(start, way, min(max(along, 0), math.dist(start, end)))


def crossing(start: Vector, way: Vector, centre: Vector, radius: float) -> tuple[float, float] | None:
    """How far along a line it enters a circle and leaves it. None if it misses, or only grazes."""
    east, south = centre[0] - start[0], centre[1] - start[1]
    along, aside = east * way[0] + south * way[1], abs(east * way[1] - south * way[0])
    if round(aside) >= radius:
        return None
    half = math.sqrt(max(0, radius**2 - aside**2))
    return along - half, along + half


def at_gap(near: Vector, size: int, other: Disc, wanted: int) -> Point:
    """`near` is at that gap from the other base. This rounds it to a point that still is."""
    x, y = rounded(near)
    around = ((x + east, y + south) for east in (0, -1, 1) for south in (0, -1, 1))
    return next((point for point in around if gap(Disc(*point, size), other) == wanted), (x, y))


def groups(discs: Sequence[Disc], chain: int) -> int:
    """How many chains the bases form, with gaps of `chain` or less."""
    left, found = list(discs), 0
    while left:
        found, reached = found + 1, [left.pop()]
        for disc in reached:
            reached += [other for other in left if gap(disc, other) <= chain]
            left = [other for other in left if gap(disc, other) > chain]
    return found
