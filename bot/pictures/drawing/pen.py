"""Smooth lines and areas. Pillow draws hard edges, so each is drawn large as a mask, and then reduced."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw

from bot.pictures.drawing.palette import Colour
from bot.tabletop.geometry import Vector, direction, step

Path = Sequence[Vector]
_LARGER = 2


class Stencil:
    """A mask for the part of an image that some points span. It takes the image's pixels."""

    def __init__(self, image: Image.Image, points: Iterable[Vector], margin: float = 0) -> None:
        xs, ys = zip(*points, strict=True)
        self.left, self.top = max(0, int(min(xs) - margin - 1)), max(0, int(min(ys) - margin - 1))
        right, bottom = min(image.width, int(max(xs) + margin + 2)), min(image.height, int(max(ys) + margin + 2))
        self.on_show = right > self.left and bottom > self.top
        size = (right - self.left, bottom - self.top) if self.on_show else (1, 1)
        self._image, self._mask = image, Image.new("L", (size[0] * _LARGER, size[1] * _LARGER))
        self._draw = ImageDraw.Draw(self._mask)

    def area(self, outline: Path, opacity: float = 1) -> None:
        self._draw.polygon(self._large(outline), round(255 * opacity))

    def line(self, path: Path, width: float, opacity: float = 1, *, rounded: bool = True) -> None:
        points, ink, radius = self._large(path), round(255 * opacity), width * _LARGER / 2
        self._draw.line(points, ink, max(1, round(2 * radius)))
        if radius > 2:
            for x, y in points if rounded else points[1:-1]:
                self._draw.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius - 0.5, y + radius - 0.5), ink)

    def covers(self, pixel: Vector) -> bool:
        x, y = int((pixel[0] - self.left) * _LARGER), int((pixel[1] - self.top) * _LARGER)
        return 0 <= x < self._mask.width and 0 <= y < self._mask.height and bool(self._mask.getpixel((x, y)))

    def paint(self, colour: Colour) -> None:
        if self.on_show:
            self._image.paste(colour, (self.left, self.top), self._mask.reduce(_LARGER))

    def _large(self, path: Path) -> list[Vector]:
        return [((x - self.left) * _LARGER, (y - self.top) * _LARGER) for x, y in path]


def fill(image: Image.Image, outline: Path, colour: Colour, opacity: float = 1) -> Stencil:
    stencil = Stencil(image, outline)
    stencil.area(outline, opacity)
    stencil.paint(colour)
    return stencil


def stroke(
    image: Image.Image, paths: Sequence[Path], width: float, colour: Colour, opacity: float = 1, *, rounded: bool = True
) -> None:
    if paths:
        stencil = Stencil(image, itertools.chain(*paths), width)
        for path in paths:
            stencil.line(path, width, opacity, rounded=rounded)
        stencil.paint(colour)


def stamp(image: Image.Image, sprite: Image.Image, centre: Vector) -> None:
    image.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)


def closed(outline: Path) -> Path:
    return [*outline, outline[0]]


def length_of(path: Path) -> float:
    return sum(itertools.starmap(math.dist, itertools.pairwise(path)))


def part_of(path: Path, start: float, end: float) -> list[Vector]:
    """Between two distances along it."""
    found: list[Vector] = []
    gone = 0.0
    for first, second in itertools.pairwise(path):
        leg, way = math.dist(first, second), direction(first, second)
        if leg and gone + leg > start and gone < end:
            if not found:
                found.append(step(first, way, max(0, start - gone)))
            found.append(step(first, way, min(leg, end - gone)))
        gone += leg
    return found


def spaced(path: Path, pitch: float) -> Iterator[tuple[Vector, Vector]]:
    """Points along it, each with the way that it runs there."""
    ahead = 0.0
    for first, second in itertools.pairwise(path):
        leg, way = math.dist(first, second), direction(first, second)
        while ahead <= leg:
            yield step(first, way, ahead), way
            ahead += pitch
        ahead -= leg


def dashes(path: Path, dash: float, gap: float) -> list[Path]:
    starts = (number * (dash + gap) for number in range(math.ceil(length_of(path) / (dash + gap))))
    return [part for start in starts if (part := part_of(path, start, start + dash))]


def ring(centre: Vector, radius: float, corners: int = 32) -> list[Vector]:
    turns = (math.tau * corner / corners for corner in range(corners))
    return [(centre[0] + radius * math.sin(turn), centre[1] - radius * math.cos(turn)) for turn in turns]
