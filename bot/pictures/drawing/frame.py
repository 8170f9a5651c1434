"""Which part of the table a picture shows, and where that falls in it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from bot.records import Frozen
from bot.tabletop import grid
from bot.tabletop.geometry import Vector
from bot.tabletop.model import Box, Disc, Layout

WIDTH, RIM, FOOT = 390, 16, 20
"""In points: a phone's screen, the room for grid labels on each side, and that for the key below."""
_INNER = WIDTH - 2 * RIM
_FEWEST_SQUARES, _SQUARES_AROUND_A_POINT = 3.5, 8
_FEWEST_BASES = 10
_FLATTEST, _TALLEST = 0.68, 1.25


class Frame(Frozen):
    box: Box
    point: int
    """Pixels to a point."""

    @cached_property
    def scale(self) -> float:
        """Pixels to a micrometre."""
        width, height = self.box.east - self.box.west, self.box.south - self.box.north
        return self.point * _INNER * min(1 / width, _TALLEST / height)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Of the table's part, in pixels."""
        width, height = self.at(self.box[2:])
        return round(width), round(height)

    def at(self, place: Sequence[float]) -> Vector:
        return (place[0] - self.box.west) * self.scale, (place[1] - self.box.north) * self.scale

    def path(self, places: Iterable[Sequence[float]]) -> list[Vector]:
        return list(map(self.at, places))

    def shows(self, pixel: Vector, margin: float = 0) -> bool:
        return -margin <= pixel[0] <= self.size[0] + margin and -margin <= pixel[1] <= self.size[1] + margin


def frame_for(layout: Layout, focus: Sequence[Disc]) -> Frame:
    """The whole table has more pixels, for those who zoom in. A close-up keeps to half squares, so that many recur."""
    if not focus:
        return Frame(layout.table, 3)
    square = grid.square_size(layout)
    west, east = min(d.x - d.size // 2 for d in focus), max(d.x + d.size // 2 for d in focus)
    north, south = min(d.y - d.size // 2 for d in focus), max(d.y + d.size // 2 for d in focus)
    margin = 1.2 * square + 0.12 * max(east - west, south - north)
    squares = _SQUARES_AROUND_A_POINT if (west, north) == (east, south) else _FEWEST_SQUARES
    base = min((disc.size for disc in focus if disc.size), default=0)
    width = max(east - west + margin, south - north + margin, squares * square, _FEWEST_BASES * base)
    height = max(south - north + margin, width * _FLATTEST)
    west, east = _span((west + east) / 2, width, layout.width, square // 2)
    north, south = _span((north + south) / 2, height, layout.height, square // 2)
    return Frame(Box(west, north, east, south), 2)


def _span(centre: float, length: float, most: int, step: int) -> tuple[int, int]:
    length = min(most, math.ceil(length / step) * step)
    start = max(0, min(round((centre - length / 2) / step) * step, most - length))
    return start, start + length
