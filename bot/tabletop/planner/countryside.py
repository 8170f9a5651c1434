"""Random terrain. Whatever is laid has a twin opposite, as if the table had been turned half round."""

import cmath
import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.tabletop.lengths import INCH
from bot.tabletop.libraries import shapely
from bot.tabletop.model import LINES, ROAD_WIDTH, Kind, Layout, Piece
from bot.tabletop.planner.arrays import point_of
from bot.tabletop.planner.outlines import Chance, Outline, banks, blob, block, curve

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

_NAMES = (
    *("Abbey", "Alder", "Badger", "Barley", "Beacon", "Birch", "Black", "Bramble", "Chapel", "Cold", "Crow"),
    *("Cuckoo", "Drover", "Elder", "Falcon", "Fern", "Flint", "Fox", "Gallows", "Glebe", "Hare", "Hazel", "Heron"),
    *("Holly", "Kiln", "Lark", "Magpie", "Mill", "Nettle", "Otter", "Quarry", "Raven", "Rook", "Rowan", "Sorrel"),
    *("Stag", "Tanner", "Thistle", "Thorn", "Tithe", "Warren", "Willow", "Wolf", "Wren", "Yarrow", "Yew", "Owl"),
)
"""There are more of them than there are pieces of one kind."""
_ENDINGS: dict[Kind, tuple[str, ...]] = {
    "wood": ("Wood", "Wood", "Copse"),
    "hill": ("Hill", "Hill", "Ridge"),
    "rough": ("Scrub", "Marsh", "Heath"),
    "ruins": ("Ruins",),
    "building": ("Farm", "House", "Barn", "Cottage"),
    "water": ("Pond",),
    "hedge": ("Hedge",),
    "wall": ("Wall",),
    "road": ("Road", "Lane"),
}
_TRIES = 40
_MOST_TABLES = 4
"""A great table has at most this many times the pieces of an ordinary one."""


class Countryside:
    """Points are measured from the middle of the table, so that a point's twin is its negative."""

    def __init__(self, seed: int, layout: Layout) -> None:
        self.chance, self.half = Chance(seed), complex(layout.width, layout.height) / 2
        self.inch = INCH * min(max(min(layout.width, layout.height) / (48 * INCH), 0.4), 1.6)
        """Terrain is smaller on a small table."""
        self.tables = min(_MOST_TABLES, layout.width * layout.height / (72 * 48 * self.inch**2))
        self.names = itertools.cycle(self.chance.shuffled(_NAMES))
        self.pieces: dict[str, Piece] = {}
        self.shapes: list[Shape] = []
        self.roads: list[Outline] = []

    def terrain(self) -> tuple[Piece, ...]:
        has_river = self.chance.one_in(3)
        if has_river:
            self._river()
        self._road(1j)
        if not has_river and self.chance.one_in(2):
            self._road(1)
        self._scatter("building", 2.4, self._house)
        self._scatter("hill", 1.3, lambda: self._patch(10, 15))
        self._scatter("wood", 3, lambda: self._patch(7, 12))
        self._scatter("ruins", 1, self._ruin)
        self._scatter("hedge", 1, self._verge)
        self._scatter("hedge", 1, self._field)
        self._scatter("wall", 1, lambda: self.chance.pick([self._verge, self._field])())
        self._scatter("rough", 1, lambda: self._patch(6, 9))
        self._scatter("water", 0 if has_river else 0.3, lambda: self._patch(4, 7))
        return tuple(self.pieces.values())

    def _river(self) -> None:
        """It keeps to the middle fifth of the table, and has a bridge on each flank as well as the road's."""
        width, course = 2.2 * self.inch, self._course(1, 0.15, 3)
        self._lay("water", banks(course, width), f"{next(self.names)} River")
        at = min(course, key=lambda point: abs(point.real - 0.62 * self.half.real))
        span = 1j * (width + ROAD_WIDTH / 2 * (1 + self.half.imag / self.half.real / 2))
        self._lay("road", [at - span, at + span], "East Bridge")
        self._lay("road", [span - at, -span - at], "West Bridge")

    def _road(self, way: complex) -> None:
        self.roads.append(course := self._course(way, 0.3, 2))
        self._lay("road", course)

    def _course(self, way: complex, wander: float, bends: int) -> Outline:
        """From edge to edge through the middle. It is its own twin."""
        half = [way * complex(bend / bends, self.chance.between(-wander, wander)) for bend in range(1, bends + 1)]
        half = [complex(point.real * self.half.real, point.imag * self.half.imag) for point in half]
        return curve([*(-point for point in reversed(half)), *half])

    def _scatter(self, kind: Kind, pairs: float, outline: Callable[[], Outline]) -> None:
        for _ in range(int(pairs * self.tables + self.chance.between(0, 1))):
            tries = (outline() for _ in range(_TRIES))
            if found := next((each for each in tries if self._has_room(kind, each)), None):
                self._lay(kind, found)
                self._lay(kind, [-point for point in found])

    def _has_room(self, kind: Kind, outline: Outline) -> bool:
        """Nothing touches anything else, so that there is always a way between."""
        edge = self.half - self.inch * (1 + 1j)
        if any(abs(at.real) > edge.real or abs(at.imag) > edge.imag for at in outline):
            return False
        others = [*self.shapes, _shape(kind, [-point for point in outline])]
        room = 0.4 if kind in (*LINES, "building") else 1.5
        return not shapely.dwithin(_shape(kind, outline), others, room * self.inch).any()

    def _lay(self, kind: Kind, outline: Outline, name: str = "") -> None:
        while not name or name in self.pieces:
            name = f"{next(self.names)} {self.chance.pick(_ENDINGS[kind])}"
        self.pieces[name] = Piece(name, kind, tuple(point_of(self.half + point) for point in outline))
        self.shapes.append(_shape(kind, outline))

    def _anywhere(self) -> complex:
        return complex(self.chance.between(-1, 1) * self.half.real, self.chance.between(0, 0.85) * self.half.imag)

    def _inches(self, least: float, most: float) -> float:
        return self.chance.between(least, most) * self.inch

    def _patch(self, least: float, most: float) -> Outline:
        length = self._inches(least, most)
        width = length * self.chance.between(0.6, 0.85)
        return blob(self.chance, self._anywhere(), length, width, self.chance.between(-50, 50))

    def _ruin(self) -> Outline:
        return block(self._anywhere(), self._inches(4, 6), self._inches(3.5, 5), self.chance.between(0, 360), wing=True)

    def _house(self) -> Outline:
        """Most face a road."""
        length, width = self._inches(3, 4.2), self._inches(2.2, 3)
        start, end = self.chance.pick(list(itertools.pairwise(self.chance.pick(self.roads))))
        aside = 1j * (end - start) / abs(end - start) * (ROAD_WIDTH / 2 + width / 2 + 0.7 * self.inch)
        roadside = start + (end - start) * self.chance.between(0, 1) + aside
        centre = self._anywhere() if self.chance.one_in(6) else roadside
        return block(centre, length, width, math.degrees(cmath.phase(end - start)))

    def _verge(self) -> Outline:
        """Along a stretch of road."""
        road = shapely.LineString([(point.real, point.imag) for point in self.chance.pick(self.roads)])
        side, length = road.offset_curve(ROAD_WIDTH / 2 + 0.6 * self.inch), self._inches(6, 11)
        first = self.chance.between(0, side.length - length)
        return [complex(*side.interpolate(first + length * part / 4).coords[0]) for part in range(5)]

    def _field(self) -> Outline:
        """Two or three sides of one."""
        degrees = self.chance.pick([0, 180]) + self.chance.between(-20, 20)
        corners = block(self._anywhere(), self._inches(6, 9), self._inches(3.5, 5.5), degrees)
        return [corners[-1], *corners[: self.chance.pick([2, 2, 3])]]


def _shape(kind: Kind, outline: Outline) -> "Shape":
    points = [(point.real, point.imag) for point in outline]
    if kind not in LINES:
        return shapely.Polygon(points)
    return shapely.LineString(points).buffer(ROAD_WIDTH / 2) if kind == "road" else shapely.LineString(points)
