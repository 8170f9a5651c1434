"""A whole picture, layer by layer."""

import io

from PIL import Image

from bot.cards.base.card import File
from bot.pictures.description import describe
from bot.pictures.drawing import counters, pen, units
from bot.pictures.drawing.canvas import Canvas
from bot.pictures.drawing.frame import Frame, frame_for
from bot.pictures.drawing.labels import span
from bot.pictures.drawing.lettering import legible, plate, words
from bot.pictures.drawing.marks import draw_marks
from bot.pictures.drawing.palette import GOLD, INK, PAPER, REACH, WHITE
from bot.pictures.drawing.surround import surrounded
from bot.pictures.drawing.terrain import ground
from bot.pictures.view import Goal, Highlight, Pin, View

MOST_BYTES = 300_000
_TERRAIN_INK = (66, 68, 52)
_OBJECTIVE, _PIN = 18, 14


def picture(view: View, background: bytes | None = None) -> File:
    """A JPEG over a background, which as a PNG would take megabytes."""
    frame = frame_for(view.layout, view.focus)
    image = layers(view, frame, background)[0]
    name, data = ("map.jpg", _jpeg(image)) if background else ("map.png", _png(image))
    return File(name, data, describe(view, frame.box))


def _png(image: Image.Image) -> bytes:
    """A picture that is mostly forest takes fewer colours to be small enough."""
    data = _saved(image, "PNG", compress_level=3)
    return data if len(data) < MOST_BYTES else _saved(image.quantize(method=Image.Quantize.FASTOCTREE), "PNG")


def _jpeg(image: Image.Image) -> bytes:
    data = _saved(image, "JPEG", quality=80, subsampling=0)
    return data if len(data) < MOST_BYTES else _saved(image, "JPEG", quality=55)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def layers(view: View, frame: Frame, background: bytes | None = None) -> tuple[Image.Image, Canvas]:
    """The picture, and the canvas that holds where its counters and labels went."""
    canvas = Canvas(view, frame, ground(view.layout, frame, background).copy())
    draw_marks(canvas)
    _objectives(canvas)
    shown, pins = units.on_show(canvas), [mark for mark in view.marks if isinstance(mark, Pin)]
    canvas.solid += ((spot.centre, spot.size / 2) for _, spots in shown for spot in spots)
    for centre, radius in canvas.solid:
        canvas.labels.reserve(centre, radius)
    for pin in pins:
        _pin(canvas, pin)
    for caption in canvas.captions:
        caption()
    units.label_units(canvas, shown)
    _name_places(canvas)
    units.draw_units(canvas, shown)
    for label in canvas.labels.placed:
        canvas.image.paste(label.image, label.box[:2], label.image)
    return surrounded(canvas), canvas


def _objectives(canvas: Canvas) -> None:
    size = _OBJECTIVE * canvas.point
    for each in canvas.view.objectives:
        centre = canvas.frame.at(each.at)
        holder = None if each.contested else each.holder
        if each.reach:
            rim = pen.closed(pen.ring(centre, each.reach * canvas.frame.scale, 64))
            pen.stroke(canvas.image, [rim], 2.2 * canvas.point, GOLD)
            pen.stroke(canvas.image, pen.dashes(rim, 3 * canvas.point, 3 * canvas.point), canvas.point, INK)
        pen.stamp(canvas.image, counters.objective(holder, canvas.colours[holder or 0], size), centre)
        canvas.solid.append((centre, size / 2))


def _caption(view: View, objective: Goal) -> str:
    name = legible(objective.name, 20) or "Objective"
    if objective.contested:
        return f"{name}: contested"
    return name if objective.holder is None else f"{name}: {legible(view.sides[objective.holder], 12) or 'held'}"


def _pin(canvas: Canvas, pin: Pin) -> None:
    """On its place, or tied to it if that is taken."""
    at, image = canvas.frame.at(pin.at), plate(str(pin.number), _PIN * canvas.point, WHITE, REACH)
    label = canvas.labels.at(image, [at]) or canvas.labels.beside(image, [span([at], 0)], (2, 8, 14, 22, 32, 48))
    if label:
        pen.stroke(canvas.image, [[at, label.nearest(at)]], 1.5 * canvas.point, REACH)
        rim = pen.ring(((label.box[0] + label.box[2]) / 2, (label.box[1] + label.box[3]) / 2), image.height * 0.58)
        pen.fill(canvas.image, rim, WHITE)


def _name_places(canvas: Canvas) -> None:
    """Roads, hedges and walls are named only in a close-up of the ground itself, and not if called after their kind."""
    view, frame = canvas.view, canvas.frame
    size, told = canvas.point * (11 if view.focus else 9), {each.name for each in view.objectives}
    told |= {mark.piece.name for mark in view.marks if isinstance(mark, Highlight)}
    for objective in view.objectives:
        if frame.shows(at := frame.at(objective.at)):
            text = plate(_caption(view, objective), size, INK, GOLD)
            canvas.labels.beside(text, [span([at], _OBJECTIVE * canvas.point / 2)], (2, 8, 16))
    for piece in view.layout.terrain:
        plain = piece.name.casefold().rstrip("0123456789 ") == piece.kind
        wanted = (view.focus or not plain) if piece.is_area else (view.focus and not view.actors and not plain)
        if piece.name in told or not wanted:
            continue
        points = frame.path(piece.points)
        along = list(pen.spaced(pen.closed(points) if piece.is_area else points, 8 * canvas.point))
        if len(seen := [at for at, _ in along if frame.shows(at, -4 * canvas.point)]) < 3:
            continue
        text = words(legible(piece.name, 20, "SemiboldIt") or piece.kind, size, _TERRAIN_INK, PAPER, "SemiboldIt")
        if piece.is_area:
            left, top, right, bottom = span(seen, 0)
            inside = [top + (bottom - top) * share for share in (0.5, 0.3, 0.7, 0.15, 0.85)]
            outside = [bottom + text.height / 2, top - text.height / 2] if len(seen) == len(along) else []
            heights = [*inside, *outside] if right - left > 0.8 * text.width else outside
            canvas.labels.at(text, [((left + right) / 2, y) for y in heights])
        else:
            canvas.labels.beside(text, [span([seen[len(seen) * share // 4]], 0) for share in (2, 1, 3)], (3,))
