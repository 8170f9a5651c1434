"""What lies around the table: grid labels on all four sides, and below them the key and the scale."""

import math
from collections.abc import Iterator

from PIL import Image, ImageDraw

from bot.pictures.drawing import counters
from bot.pictures.drawing.canvas import Canvas
from bot.pictures.drawing.frame import FOOT, RIM, WIDTH
from bot.pictures.drawing.lettering import legible, row, words
from bot.pictures.drawing.marks import SHADES
from bot.pictures.drawing.palette import DANGER, GRASS, ON_SURROUND, SURROUND
from bot.pictures.drawing.pen import stamp
from bot.pictures.view import Shade
from bot.tabletop import grid, lengths

_MEANINGS = {"sure": "in reach", "possible": "on a good roll", "hidden": "out of sight"}
_LONGEST_SCALE = 70


def surrounded(canvas: Canvas) -> Image.Image:
    point, (width, height), key = canvas.point, canvas.image.size, list(_shading(canvas))
    rim, foot = RIM * point, FOOT * point
    image = Image.new("RGB", (WIDTH * point, height + 2 * rim + foot * (2 if key else 1)), SURROUND)
    left = (image.width - width) // 2
    image.paste(canvas.image, (left, rim))
    for number, x in _squares(canvas, 0):
        for y in (rim / 2, height + 1.5 * rim):
            stamp(image, _text(canvas, grid.column_name(number)), (left + x, y))
    for number, y in _squares(canvas, 1):
        for x in (left - rim / 2, left + width + rim / 2):
            stamp(image, _text(canvas, str(number + 1)), (x, rim + y))
    middle = height + 2 * rim + foot * 0.4
    for line, parts in enumerate(filter(None, (list(_sides(canvas)), key))):
        strip = row(parts, 9 * point)
        stamp(image, strip, (rim + strip.width / 2, middle + line * foot))
    _scale(canvas, image, image.width - rim, middle)
    return image


def _text(canvas: Canvas, text: str) -> Image.Image:
    return words(text, 11 * canvas.point, ON_SURROUND)


def _squares(canvas: Canvas, axis: int) -> Iterator[tuple[int, float]]:
    """Each column or row that has room for its label, and the middle of its part on show."""
    frame, size = canvas.frame, grid.square_size(canvas.view.layout)
    low, high = frame.box[axis], frame.box[axis + 2]
    room = canvas.point * (17 if axis == 0 and high > 26 * size else 11)
    every = math.ceil(room / (size * frame.scale))
    for number in range(low // size, math.ceil(high / size), every):
        start, end = max(low, number * size), min(high, (number + 1) * size)
        if end - start >= size / 3:
            yield number, ((start + end) / 2 - low) * frame.scale


def _sides(canvas: Canvas) -> Iterator[Image.Image]:
    if canvas.view.heading:
        yield _text(canvas, canvas.view.heading)
    for side, name in enumerate(canvas.view.sides):
        sample = counters.counter(side, canvas.colours[side], None, 11 * canvas.point)
        yield row([sample, _text(canvas, legible(name, 12) or f"Side {side + 1}")], 0)


def _shading(canvas: Canvas) -> Iterator[Image.Image]:
    point, used = canvas.point, {mark.meaning for mark in canvas.view.marks if isinstance(mark, Shade)}
    for meaning in filter(used.__contains__, _MEANINGS):
        (colour, opacity), size = SHADES[meaning], (10 * point, 10 * point)
        grass, shade = Image.new("RGBA", size, GRASS), Image.new("RGBA", size, colour)
        tint = Image.blend(grass, shade, 2 * opacity if meaning == "sure" else opacity)
        yield row([tint, _text(canvas, _MEANINGS[meaning])], 3 * point)
    if canvas.view.threats:
        ring = Image.new("RGBA", (11 * point, 11 * point))
        ImageDraw.Draw(ring).ellipse((0, 0, 11 * point - 1, 11 * point - 1), GRASS, DANGER, 3 * point)
        yield row([ring, _text(canvas, "can see it" if "hidden" in used else "could shoot at it")], 3 * point)


def _scale(canvas: Canvas, image: Image.Image, right: float, y: float) -> None:
    point, measure = canvas.point, canvas.view.layout.measure
    steps = (1, 3, 6, 12, 24, 48) if measure == "in" else (1, 5, 10, 20, 50, 100)
    spans = [each * lengths.SIZE[measure] for each in steps]
    length = max((each for each in spans if each * canvas.frame.scale <= _LONGEST_SCALE * point), default=spans[0])
    left, tick = right - length * canvas.frame.scale, 3 * point
    ImageDraw.Draw(image).line(
        [(left, y - tick), (left, y + tick), (right, y + tick), (right, y - tick)], ON_SURROUND, point
    )
    text = _text(canvas, lengths.stated(length, measure))
    stamp(image, text, (left - text.width / 2 - tick, y))
