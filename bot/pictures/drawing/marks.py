"""What is drawn on the ground: zones, shading, routes, lines, and stands that are not there."""

import itertools
from collections.abc import Sequence
from functools import partial

from PIL import Image

from bot.pictures.drawing import counters, pen
from bot.pictures.drawing.canvas import Canvas
from bot.pictures.drawing.labels import span
from bot.pictures.drawing.lettering import legible, plate, words
from bot.pictures.drawing.palette import AMBER, DANGER, HIDDEN, INK, PAPER, REACH, WHITE, Colour
from bot.pictures.drawing.pen import Path, Stencil, closed, dashes, stamp, stroke
from bot.pictures.view import Ghost, Highlight, Line, Pin, Shade, Trail
from bot.tabletop.geometry import direction, step

SHADES = {"hidden": (HIDDEN, 0.36), "possible": (REACH, 0.16), "sure": (REACH, 0.2)}
_MOST_ARROWS = 6
_LAYERS = (Shade, Highlight, Ghost, Trail, Line, Pin)


def draw_marks(canvas: Canvas) -> None:
    if canvas.view.deploying:
        _zones(canvas)
    for mark in sorted(canvas.view.marks, key=lambda mark: _LAYERS.index(type(mark))):
        match mark:
            case Shade():
                _shade(canvas, mark)
            case Highlight():
                _highlight(canvas, mark)
            case Ghost():
                _ghost(canvas, mark)
            case Trail():
                _trail(canvas, mark)
            case Line():
                _line(canvas, mark)


def _zones(canvas: Canvas) -> None:
    for (west, north, east, south), colour in zip(canvas.view.layout.zones, canvas.colours, strict=True):
        outline = canvas.frame.path([(west, north), (east, north), (east, south), (west, south)])
        pen.fill(canvas.image, outline, colour, 0.11)
        stroke(canvas.image, dashes(closed(outline), 6 * canvas.point, 4 * canvas.point), canvas.point, colour, 0.8)


def _shade(canvas: Canvas, shade: Shade) -> None:
    colour, opacity = SHADES[shade.meaning]
    polygons = [[canvas.frame.path(ring) for ring in polygon] for polygon in shade.polygons]
    if not polygons:
        return
    stencil = Stencil(canvas.image, (at for outline, *_ in polygons for at in outline), 2 * canvas.point)
    for outline, *holes in sorted(polygons, key=lambda rings: min(rings[0])):  # An island comes after its hole.
        stencil.area(outline, opacity)
        for hole in holes:
            stencil.area(hole, 0)
    for ring in () if shade.meaning == "hidden" else itertools.chain(*polygons):
        stencil.line(ring, canvas.point * (1.3 if shade.meaning == "sure" else 0.7), 0.9)
    stencil.paint(colour)


def _highlight(canvas: Canvas, mark: Highlight) -> None:
    points, point = canvas.frame.path(mark.piece.points), canvas.point
    outline = closed(points) if mark.piece.is_area else points
    stroke(canvas.image, [outline], 4.5 * point, AMBER, 0.85)
    stroke(canvas.image, dashes(outline, 5 * point, 4 * point), 1.4 * point, INK)
    text = f"{legible(mark.piece.name, 24) or mark.piece.kind}: {mark.caption}"
    canvas.captions.append(
        partial(canvas.labels.beside, plate(text, 12 * point, INK, AMBER), [span(points, 0)], (4, 14))
    )


def _ghost(canvas: Canvas, ghost: Ghost) -> None:
    centres, size = canvas.frame.path(ghost.discs), 0.0
    for disc, centre in zip(ghost.discs, centres, strict=True):
        size = canvas.size_of(disc.size, alone=False)
        stamp(canvas.image, counters.ghost(ghost.side, canvas.colours[ghost.side], ghost.state, round(size)), centre)
        if ghost.state == "was":
            canvas.labels.avoid(closed(pen.ring(centre, size / 2, 6)))
        else:
            canvas.solid.append((centre, size / 2))
    if ghost.caption:
        text = words(f"{legible(ghost.caption, 18) or 'Unit'} lost", 12 * canvas.point, INK, PAPER)
        canvas.captions.append(partial(canvas.labels.beside, text, [span(centres, size / 2)], (2, 8, 16)))


def _trail(canvas: Canvas, trail: Trail) -> None:
    point, colour = canvas.point, canvas.colours[trail.side]
    radius = canvas.size_of(trail.size, alone=len(trail.paths) == 1 and trail.manner != "plan") / 2
    whole = [canvas.frame.path(path) for path in trail.paths if len(path) > 1]
    if not whole:
        return
    few = whole[:: -(-len(whole) // _MOST_ARROWS)]
    width = point * (1.4 if trail.manner == "plan" else 2.6 if len(few) == 1 else 1.7)
    lengths = ((path, pen.length_of(path)) for path in few)
    paths = [pen.part_of(path, radius if length > 4 * radius else 0, length - radius) for path, length in lengths]
    _arrows(canvas, [path for path in paths if path], width, colour, dashed=trail.manner != "move")
    if trail.caption:
        _caption(canvas, plate(trail.caption, 12 * point, colour, WHITE), max(whole, key=pen.length_of))


def _line(canvas: Canvas, line: Line) -> None:
    path, point = canvas.frame.path([line.start, line.end]), canvas.point
    if line.purpose == "threat":
        _arrows(canvas, [path], 1.2 * point, DANGER, dashed=True)
        return
    if line.purpose == "fire":
        _arrows(canvas, [path], 2 * point, INK, dashed=True, halo=AMBER)
    else:
        east, south = direction(*path)
        ticks = [[step(end, (-south, east), side * 5 * point) for side in (-1, 1)] for end in path]
        stroke(canvas.image, [path, *ticks], 4 * point, WHITE, 0.85)
        stroke(canvas.image, [path, *ticks], 1.6 * point, INK)
        canvas.labels.avoid(path)
    _caption(canvas, plate(line.caption, 13 * point, WHITE, INK), path)


def _arrows(
    canvas: Canvas, paths: Sequence[Path], width: float, colour: Colour, *, dashed: bool, halo: Colour = WHITE
) -> None:
    if not paths:
        return
    point, head = canvas.point, 2.2 * width + 3.5 * canvas.point
    under, over = (Stencil(canvas.image, itertools.chain(*paths), head) for _ in range(2))
    for path in paths:
        length = pen.length_of(path)
        tip, way = path[-1], direction((pen.part_of(path, length - head, length) or path)[0], path[-1])
        barbs = [step(step(tip, way, -head), (-way[1], way[0]), side * head * 0.45) for side in (-1, 1)]
        if shaft := pen.part_of(path, 0, length - head * 0.8):
            under.line(shaft, width + 1.8 * point, 0.8)
            for part in dashes(shaft, 6 * point, 3.5 * point) if dashed else [shaft]:
                over.line(part, width, rounded=not dashed)
        under.line(closed([tip, *barbs]), 1.8 * point, 0.8)
        over.area([tip, *barbs])
        canvas.labels.avoid(path)
    under.paint(halo)
    over.paint(colour)


def _caption(canvas: Canvas, image: Image.Image, path: Path) -> None:
    """Beside the middle of a path, or as near to that as there is room."""
    length = pen.length_of(path)
    points = [(pen.part_of(path, 0, length * share) or path)[-1] for share in (0.5, 0.35, 0.65)]
    boxes = [span([at], 0) for at in points]
    canvas.captions.append(
        lambda: canvas.labels.beside(image, boxes, (3, 8)) or canvas.labels.beside(image, boxes, (16, 26, 40, 60))
    )
