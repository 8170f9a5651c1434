"""The terrain of one table, as shapes: what a point is in, what is closed, and what a route costs."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from bot.tabletop.geometry import Vector
from bot.tabletop.libraries import numpy, shapely
from bot.tabletop.model import ROAD_WIDTH, Going, Layout, Piece, Point, Route

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

GRAZE = 2
"""A line that goes no deeper than this into an area has not entered it."""


class Stretch(NamedTuple):
    """A straight part of a route, over one kind of ground."""

    start: Vector
    end: Vector
    rate: int
    """2 in slow ground."""


class Ground:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shapes = [shape_of(piece) for piece in layout.terrain]
        self._prepared = numpy.array(self.shapes, dtype=object)
        shapely.prepare(self._prepared)
        self.areas_at = lru_cache(maxsize=256)(self._areas_at)
        self._cores: dict[str, Shape] = {}
        self._closed: dict[Going, Shape] = {}
        self._slow: dict[Going, Shape] = {}

    def meeting(self, shape: "Shape") -> list[tuple[Piece, "Shape"]]:
        """The pieces that touch a shape, in the order in which they were laid."""
        return [
            (self.layout.terrain[i], self.shapes[i]) for i in shapely.intersects(self._prepared, shape).nonzero()[0]
        ]

    def _areas_at(self, point: Point) -> list[Piece]:
        pieces = (self.layout.terrain[i] for i in shapely.intersects_xy(self._prepared, *point).nonzero()[0])
        return [piece for piece in pieces if piece.is_area]

    def core(self, piece: Piece) -> "Shape":
        """What a line must touch to have entered an area."""
        if piece.name not in self._cores:
            self._cores[piece.name] = inside(shape_of(piece))
            shapely.prepare(self._cores[piece.name])
        return self._cores[piece.name]

    def on_a_hill(self, point: Point) -> bool:
        return any(piece.kind == "hill" for piece in self.areas_at(point))

    def closed(self, going: Going) -> "Shape":
        """Where a stand's centre may not be. A road bridges water, and opens no building."""
        if going not in self._closed:
            water = self._all(["water"]).difference(self._all(["road"]))
            self._closed[going] = inside(water.union(self._all(going.closed)))
            shapely.prepare(self._closed[going])
        return self._closed[going]

    def slow(self, going: Going) -> "Shape":
        if going not in self._slow:
            self._slow[going] = self._all(going.slow).difference(self._all(["road"]))
            shapely.prepare(self._slow[going])
        return self._slow[going]

    def bars(self, going: Going, route: Route) -> Piece | None:
        """The closed piece that a route, or a single point, enters."""
        line = line_of(route)
        if not self.closed(going).intersects(line):
            return None
        met = self.meeting(self.closed(going).intersection(line))
        return next(piece for piece, _ in met if piece.kind == "water" or piece.kind in going.closed)

    def stretches(self, going: Going, route: Route) -> Iterator[Stretch]:
        slow = self.slow(going)
        for start, end in itertools.pairwise(route):
            at: Vector = start
            if start != end and slow.intersects(line := shapely.LineString([start, end])):
                for entry, leaving in spans(line, slow):
                    yield from (Stretch(at, entry, 1), Stretch(entry, leaving, 2))
                    at = leaving
            yield Stretch(at, end, 1)

    def cost(self, going: Going, route: Route) -> int:
        """Its length, with the parts in slow ground counted twice."""
        return round(sum(math.dist(start, end) * rate for start, end, rate in self.stretches(going, route)))

    def _all(self, kinds: Iterable[str]) -> "Shape":
        wanted = set(kinds)
        pairs = zip(self.layout.terrain, self.shapes, strict=True)
        return shapely.union_all([shapely.Polygon(), *(shape for piece, shape in pairs if piece.kind in wanted)])


@lru_cache(maxsize=64)
def ground_of(layout: Layout) -> Ground:
    return Ground(layout)


def shape_of(piece: Piece) -> "Shape":
    if piece.is_area:
        return shapely.Polygon(piece.points)
    line = shapely.LineString(piece.points)
    return (
        line.buffer(ROAD_WIDTH / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
        if piece.kind == "road"
        else line
    )


def line_of(points: tuple[Vector, ...]) -> "Shape":
    return cast("Shape", shapely.linestrings(points) if len(set(points)) > 1 else shapely.points(points[0]))


def inside(area: "Shape") -> "Shape":
    """Less its rim. Areas that touch are joined first, so the seam between them is inside."""
    return area.buffer(-GRAZE, join_style="mitre")


def spans(line: "Shape", area: "Shape") -> list[tuple[Vector, Vector]]:
    """Where a straight line enters an area and leaves it, in order from its start."""
    start, found = line.coords[0], []
    for part in shapely.get_parts(line.intersection(area)):
        if part.length:
            ends = sorted(((x, y) for x, y in part.coords), key=lambda point: math.dist(start, point))
            found.append((ends[0], ends[-1]))
    return sorted(found, key=lambda span: math.dist(start, span[0]))
