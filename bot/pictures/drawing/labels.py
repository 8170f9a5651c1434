"""Finding room for labels. None ever covers another, or a counter: one with no room is left out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.drawing.pen import Path
from bot.tabletop.geometry import Vector

Rectangle = tuple[int, int, int, int]
_LINE, _TAKEN = 1, 2
_AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Label(NamedTuple):
    image: Image.Image
    box: Rectangle

    def nearest(self, point: Vector) -> Vector:
        left, top, right, bottom = self.box
        inset = min(right - left, bottom - top) / 4
        return min(max(point[0], left + inset), right - inset), min(max(point[1], top + inset), bottom - inset)


class Labels:
    def __init__(self, size: tuple[int, int], point: int) -> None:
        self._size, self._point = size, point
        self._room = Image.new("L", size)
        self._draw = ImageDraw.Draw(self._room)
        self.placed: list[Label] = []

    def avoid(self, path: Path) -> None:
        """A label covers this only if it must. Call it before any `reserve`."""
        self._draw.line(list(path), _LINE, 3 * self._point)

    def reserve(self, centre: Vector, radius: float) -> None:
        self._draw.rectangle(span([centre], radius), _TAKEN)

    def beside(self, image: Image.Image, boxes: Sequence[Rectangle], gaps: Iterable[float]) -> Label | None:
        """Next to any of the boxes. `gaps` are in points."""
        return self.at(image, [at for gap in gaps for box in boxes for at in _around(image, box, gap * self._point)])

    def at(self, image: Image.Image, centres: Iterable[Vector]) -> Label | None:
        """The first that is clear, or else the first that covers only a line."""
        best = None
        for x, y in centres:
            left = max(0, min(round(x - image.width / 2), self._size[0] - image.width))
            top = max(0, min(round(y - image.height / 2), self._size[1] - image.height))
            box = (left, top, left + image.width, top + image.height)
            if box[2] > self._size[0] or box[3] > self._size[1]:
                return None
            if self._room.getpixel((left + image.width // 2, top + image.height // 2)) == _TAKEN:
                continue
            under = self._room.crop(box).getextrema()[1]
            if under == 0 or (under == _LINE and best is None):
                best = box
            if under == 0:
                break
        if best is None:
            return None
        self._draw.rectangle(span([best[:2], best[2:]], self._point), _TAKEN)
        self.placed.append(Label(image, best))
        return self.placed[-1]


def span(points: Iterable[Sequence[float]], margin: float) -> Rectangle:
    xs, ys = zip(*points, strict=True)
    return int(min(xs) - margin), int(min(ys) - margin), math.ceil(max(xs) + margin), math.ceil(max(ys) + margin)


def _around(image: Image.Image, box: Rectangle, gap: float) -> Iterator[Vector]:
    left, top, right, bottom = box
    across, down = (right - left + image.width) / 2 + gap, (bottom - top + image.height) / 2 + gap
    for east, south in _AROUND:
        yield (left + right) / 2 + east * across, (top + bottom) / 2 + south * down
