"""Counters as small images. The first side's are round and the second's square."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.game.rulebook import Symbol
from bot.pictures.drawing import pen
from bot.pictures.drawing.palette import GOLD, INK, WHITE, Colour
from bot.tabletop.geometry import direction, step

_SIDE, _MIDDLE = 192, 96
"""Each is drawn on a square of this side, on which its base is 128 across."""
_SMALLEST_SYMBOL = 16
_STROKES: dict[Symbol, list[list[tuple[int, int]]]] = {
    "infantry": [[(-32, -22), (32, -22), (32, 22), (-32, 22), (-32, -22), (32, 22)], [(-32, 22), (32, -22)]],
    "cavalry": [[(32, -22), (32, 22), (-32, 22), (-32, -22), (32, -22), (-32, 22)]],
    "heavy-weapon": [
        [(0, 30), (0, -32)],
        [(-18, -12), (0, -32), (18, -12)],
        [(-20, 30), (20, 30)],
        [(-14, 10), (14, 10)],
    ],
    "gun": [[(0, 26), (0, -36)], [(-24, -4), (-24, 28)], [(24, -4), (24, 28)], [(-24, 12), (24, 12)]],
    "walker": [[(-26, 32), (-20, 6), (0, -6), (20, 6), (26, 32)], [(-28, -18), (28, -18)], [(0, -32), (0, -6)]],
}


@lru_cache(maxsize=256)
def counter(side: int, colour: Colour, symbol: Symbol | None, size: int, facing: int | None = None) -> Image.Image:
    image, draw = _blank(INK)
    _base(draw, side, 0, INK)
    _base(draw, side, 4, WHITE)
    _base(draw, side, 11, colour)
    if facing is not None:
        image.alpha_composite(_vehicle().rotate(-facing, Image.Resampling.BILINEAR))
    elif symbol and size >= _SMALLEST_SYMBOL:
        for line in _STROKES[symbol]:
            draw.line([(_MIDDLE + x, _MIDDLE + y) for x, y in line], WHITE, 8, "curve")
    return _reduced(image, size)


@lru_cache(maxsize=64)
def ghost(side: int, colour: Colour, state: str, size: int) -> Image.Image:
    image, draw = _blank(colour)
    _base(draw, side, 2, (*colour, 170 if state == "was" else 255))
    _base(draw, side, 9 if state == "was" else 14, (*colour, 110) if state == "planned" else (*WHITE, 110))
    if state == "was":
        for end in pen.ring((_MIDDLE, _MIDDLE), _MIDDLE, 12):
            draw.line([step(end, direction(end, (_MIDDLE, _MIDDLE)), 48), end], (*colour, 0), 11)
    elif state == "fallen":
        for width, ink in ((26, WHITE), (15, INK)):
            draw.line([(60, 60), (132, 132)], ink, width)
            draw.line([(60, 132), (132, 60)], ink, width)
    return _reduced(image, size)


@lru_cache(maxsize=16)
def objective(holder: int | None, colour: Colour, size: int) -> Image.Image:
    """A star, on the counter of the side that holds it."""
    image, draw = _blank(INK)
    if holder is not None:
        _base(draw, holder, 0, colour)
    turns = ((math.pi * corner / 5, 28 if corner % 2 else 64) for corner in range(10))
    draw.polygon([(_MIDDLE + r * math.sin(t), _MIDDLE - r * math.cos(t)) for t, r in turns], GOLD, INK, 6)
    return _reduced(image, size)


def _vehicle() -> Image.Image:
    """Tracks and a gun, pointing north, and a nose that juts from the base."""
    image, draw = _blank(WHITE)
    draw.polygon([(96, 0), (128, 44), (64, 44)], INK)
    draw.polygon([(96, 11), (116, 39), (76, 39)], WHITE)
    for left in (63, 115):
        draw.rounded_rectangle((left, 70, left + 14, 130), 5, WHITE)
    draw.circle((96, 104), 15, WHITE)
    draw.line([(96, 104), (96, 54)], WHITE, 10)
    return image


def _blank(edge: Colour) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (_SIDE, _SIDE), (*edge, 0))
    return image, ImageDraw.Draw(image)


def _base(draw: ImageDraw.ImageDraw, side: int, inset: int, colour: tuple[int, ...]) -> None:
    reach = (58 if side else 64) - inset
    box = (_MIDDLE - reach, _MIDDLE - reach, _MIDDLE + reach, _MIDDLE + reach)
    draw.rounded_rectangle(box, 22 - inset if side else reach, colour)


def _reduced(image: Image.Image, size: int) -> Image.Image:
    side = max(3, round(size * _SIDE / 128))
    return image.resize((side, side), Image.Resampling.HAMMING)
