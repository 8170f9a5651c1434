"""Units: their counters, and labels that say as much as there is room for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.pictures.drawing import counters, pen
from bot.pictures.drawing.canvas import Canvas
from bot.pictures.drawing.labels import Label, span
from bot.pictures.drawing.lettering import column, legible, plate, row, words
from bot.pictures.drawing.palette import AMBER, DANGER, INK, PAPER, WHITE
from bot.pictures.view import Counter
from bot.tabletop.geometry import Vector

_MOST_NAMES, _MOST_NAMES_ON_THE_TABLE = 12, 4
"""With more units than this on show, those that the picture is not about have only their tags."""


class Spot(NamedTuple):
    centre: Vector
    size: float
    wounds: int


Shown = Sequence[tuple[Counter, list[Spot]]]


def on_show(canvas: Canvas) -> Shown:
    """Those that the picture is about come first."""
    frame, view, found = canvas.frame, canvas.view, []
    centres = [frame.at(disc) for counter in view.counters for disc in counter.discs]
    for counter in sorted(
        view.counters, key=lambda each: (each.unit not in view.actors, each.unit not in view.threats)
    ):
        spots = []
        for disc, wounds in zip(counter.discs, counter.wounds, strict=True):
            centre, size = frame.at(disc), canvas.size_of(disc.size, alone=len(counter.discs) == 1)
            if len(counter.discs) == 1:
                room = min((math.dist(centre, other) for other in centres if other != centre), default=size)
                size = max(disc.size * frame.scale, min(size, room))
            if frame.shows(centre, size / 2):
                spots.append(Spot(centre, size, wounds))
        if spots:
            found.append((counter, spots))
    return found


def label_units(canvas: Canvas, shown: Shown) -> None:
    """With a line from each label to its unit, to be drawn under the counters."""
    view, labels = canvas.view, canvas.labels
    few = len(shown) <= (_MOST_NAMES if view.focus else _MOST_NAMES_ON_THE_TABLE)
    for counter, spots in shown:
        if not any(canvas.frame.shows(spot.centre) for spot in spots):
            continue
        whole = span((spot.centre for spot in spots), max(spot.size for spot in spots) / 2)
        ends = dict.fromkeys(pick(spots, key=lambda s: s.centre[axis]) for axis in (0, 1) for pick in (min, max))
        boxes = list(dict.fromkeys([whole, *(span([spot.centre], spot.size / 2) for spot in ends)]))
        label: Label | None = None
        if few or counter.unit in view.actors:
            label = labels.beside(_full(canvas, counter), boxes, (2.5, 8, 15))
        short = _short(canvas, counter)
        label = label or labels.beside(short, boxes, (2, 7)) or labels.beside(short, boxes, (13, 20, 28, 38, 50, 70))
        if label:
            nearest = min(spots, key=lambda spot: math.dist(spot.centre, label.nearest(spot.centre))).centre
            pen.stroke(canvas.image, [[nearest, label.nearest(nearest)]], canvas.point, canvas.colours[counter.side])


def draw_units(canvas: Canvas, shown: Shown) -> None:
    point = canvas.point
    for counter, spots in shown:
        if counter.unit in canvas.view.threats:
            rings = [pen.closed(pen.ring(spot.centre, spot.size / 2 + 2.5 * point)) for spot in spots]
            pen.stroke(canvas.image, rings, 3.2 * point, DANGER)
    for counter, spots in shown:
        colour = canvas.colours[counter.side]
        for spot in spots:
            sprite = counters.counter(counter.side, colour, counter.symbol, round(spot.size), counter.facing)
            pen.stamp(canvas.image, sprite, spot.centre)
    for _, spots in shown:
        for (x, y), size, wounds in spots:
            if wounds and size >= 14 * point:
                badge = plate(str(wounds), round(min(10 * point, size * 0.42)), INK, AMBER)
                pen.stamp(canvas.image, badge, (x + size * 0.3, y - size * 0.3))


def _tag(canvas: Canvas, counter: Counter) -> Image.Image:
    size = canvas.point * (11 if canvas.view.focus else 10)
    return plate(counter.tag, size, WHITE, canvas.colours[counter.side], square=bool(counter.side))


def _full(canvas: Canvas, counter: Counter) -> Image.Image:
    point, name = canvas.point, legible(counter.name, 18)
    size = point * (12 if canvas.view.focus else 10.5)
    head = row([_tag(canvas, counter), *([words(name, size, INK, PAPER)] if name else [])], point)
    state = [plate(counter.loss, 10 * point, INK, AMBER)] if counter.loss else []
    state += (plate(legible(marker, 12) or "marker", 10 * point, WHITE, INK) for marker in counter.markers[:2])
    if len(counter.markers) > 2:
        state.append(plate(f"+{len(counter.markers) - 2}", 10 * point, WHITE, INK))
    return column([head, row(state, point)]) if state else head


def _short(canvas: Canvas, counter: Counter) -> Image.Image:
    """The tag, the damage, and the first letter of each marker."""
    parts, size = [_tag(canvas, counter)], 9 * canvas.point
    if counter.damage:
        parts.append(plate(f"−{counter.damage}", size, INK, AMBER, square=True))
    if counter.markers:
        letters = "".join(legible(marker[0].upper(), 2) or "•" for marker in counter.markers[:3])
        parts.append(plate(letters, size, WHITE, INK, square=True))
    return row(parts, 1)
