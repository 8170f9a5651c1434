"""The ground: terrain on grass, or outlined over the players' own picture, and the grid."""

import io
import math
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.drawing import pen
from bot.pictures.drawing.frame import Frame
from bot.pictures.drawing.palette import GRASS, INK, WHITE, Colour
from bot.pictures.drawing.pen import Path, Stencil, closed, fill, stamp, stroke
from bot.tabletop import grid
from bot.tabletop.geometry import Vector, step
from bot.tabletop.lengths import INCH
from bot.tabletop.model import ROAD_WIDTH, Kind, Layout, Piece

COLOURS: dict[Kind, tuple[Colour, Colour]] = {
    "hill": ((214, 198, 146), (158, 130, 76)),
    "rough": ((203, 198, 158), (146, 138, 100)),
    "water": ((156, 202, 224), (84, 146, 184)),
    "wood": ((146, 180, 122), (74, 118, 68)),
    "ruins": ((198, 192, 182), (116, 110, 102)),
    "road": ((243, 234, 210), (168, 148, 112)),
    "building": ((198, 146, 118), (96, 62, 48)),
    "bunker": ((164, 168, 166), (70, 76, 78)),
    "hedge": ((96, 142, 82), (52, 94, 54)),
    "wall": ((190, 186, 178), (78, 76, 74)),
}
"""Each kind's face and edge, in the order in which they are laid."""


@lru_cache(maxsize=2)
def ground(layout: Layout, frame: Frame, background: bytes | None) -> Image.Image:
    """Shared, so draw on a copy."""
    image = _stretched(background, layout, frame) if background else Image.new("RGB", frame.size, GRASS)
    for kind in COLOURS:
        pieces = [piece for piece in layout.terrain if piece.kind == kind and _on_show(frame, piece)]
        paths = [frame.path(piece.points) for piece in pieces]
        if background:
            outlines = [closed(path) if piece.is_area else path for piece, path in zip(pieces, paths, strict=True)]
            stroke(image, outlines, 3.5 * frame.point, WHITE, 0.8)
            stroke(image, outlines, 1.8 * frame.point, COLOURS[kind][1])
        elif kind == "road":
            _roads(image, frame, paths)
        else:
            for path in paths:
                _PAINTERS.get(kind, _area)(image, frame, kind, path)
    _grid(image, layout, frame, 70 if background else 34)
    return image


def _on_show(frame: Frame, piece: Piece) -> bool:
    (xs, ys), box = zip(*piece.points, strict=True), frame.box
    across = min(xs) - ROAD_WIDTH < box.east and max(xs) + ROAD_WIDTH > box.west
    return bool(across and min(ys) - ROAD_WIDTH < box.south and max(ys) + ROAD_WIDTH > box.north)


def _stretched(background: bytes, layout: Layout, frame: Frame) -> Image.Image:
    """Paled a little, so that counters stand out on any picture."""
    with Image.open(io.BytesIO(background), formats=("JPEG",)) as photo:
        (west, north, east, south), (width, height) = frame.box, photo.size
        left, right = width * west / layout.width, width * east / layout.width
        part = (left, height * north / layout.height, right, height * south / layout.height)
        return photo.resize(frame.size, Image.Resampling.BILINEAR, part).point(lambda level: 50 + level * 0.8)


def _grid(image: Image.Image, layout: Layout, frame: Frame, opacity: int) -> None:
    draw, size = ImageDraw.Draw(image, "RGBA"), grid.square_size(layout)
    for line in range(1, max(grid.squares(layout))):
        x, y = map(round, frame.at((line * size, line * size)))
        draw.rectangle((x - 1, 0, x, image.height), (*INK, opacity))
        draw.rectangle((0, y - 1, image.width, y), (*INK, opacity))


def _area(image: Image.Image, frame: Frame, kind: Kind, outline: Path) -> None:
    face, edge = COLOURS[kind]
    inside = fill(image, outline, face)
    stroke(image, [closed(outline)], frame.point * (0.7 if kind == "rough" else 1.1), edge)
    _scatter(image, frame, kind, outline, inside)


def _scatter(image: Image.Image, frame: Frame, kind: Kind, outline: Path, inside: Stencil) -> None:
    """Each tree or stone has its place on the table, so that it stays put from one close-up to the next."""
    apart = INCH * (0.95 if kind == "wood" else 1.2)
    apart *= math.ceil(7 * frame.point / (apart * frame.scale) * 2) / 2 if apart * frame.scale < 7 * frame.point else 1
    pitch, (xs, ys), origin = apart * frame.scale, zip(*outline, strict=True), frame.at((0, 0))
    columns = range(
        int((max(0, min(xs)) - origin[0]) / pitch), int((min(image.width, max(xs)) - origin[0]) / pitch) + 1
    )
    rows = range(int((max(0, min(ys)) - origin[1]) / pitch), int((min(image.height, max(ys)) - origin[1]) / pitch) + 1)
    for row in rows:
        for column in columns:
            luck = zlib.adler32(zlib.crc32(b"%d %d" % (column, row)).to_bytes(4) * 7)
            x = origin[0] + pitch * (column + row % 2 / 2 + luck % 13 / 40)
            y = origin[1] + pitch * (row + 0.3 + luck % 17 / 50)
            if all(inside.covers(_clamped(image, each)) for each in pen.ring((x, y), pitch * 0.36, 4)):
                stamp(image, _feature(kind, round(pitch * 1.2), luck % 3), (x, y))


def _clamped(image: Image.Image, pixel: Vector) -> Vector:
    return min(max(pixel[0], 0), image.width - 1), min(max(pixel[1], 0), image.height - 1)


@lru_cache(maxsize=128)
def _feature(kind: Kind, size: int, variant: int) -> Image.Image:
    """A tree, a bush, a broken wall, a tuft or a ripple. It is drawn on a square of 100."""
    face, edge = COLOURS[kind]
    image = Image.new("RGBA", (100, 100), (*edge, 0))
    draw = ImageDraw.Draw(image)
    if kind in ("wood", "hedge"):
        leaf = (108 + 7 * variant, 154 + 5 * variant, 92 + 3 * variant) if kind == "wood" else face
        lobes = pen.ring((48, 47), 20 + 2 * variant, 6 + variant)
        for colour, offset, radius in (((*edge, 170), 5, 18), (leaf, 0, 17)):
            for x, y in (*lobes, (48, 47)):
                draw.circle((x + offset, y + offset), radius, colour)
        draw.circle((41, 39), 14, tuple(level + 16 for level in leaf))
    elif kind == "ruins":
        draw.line([(26, 66), (26, 28), (58 + 6 * variant, 28)], (*edge, 200), 9)
        draw.rectangle((54, 54, 64, 62), (*edge, 130))
        draw.rectangle((68, 68, 74, 74), (*edge, 130))
        image = image.rotate(90 * variant)
    elif kind == "water":
        draw.line([(20 + x, 50 + 5 * math.sin(x / 5)) for x in range(0, 60, 3)], (*WHITE, 150), 4)
    elif variant:
        for tip in ((36, 42), (50, 34), (64, 42)):
            draw.line([(50 + (tip[0] - 50) / 3, 60), tip], edge, 4)
    else:
        draw.polygon([(34, 58), (42, 42), (58, 40), (66, 58)], (*edge, 170))
    return image.resize((size, size), Image.Resampling.BILINEAR)


def _hill(image: Image.Image, frame: Frame, kind: Kind, outline: Path) -> None:
    face, edge = COLOURS[kind]
    inside, (x, y) = fill(image, outline, face), _centre(outline)
    for share, lighter in ((0.72, (224, 209, 160)), (0.42, (233, 220, 176))):
        contour = [(x + (east - x) * share, y + (south - y) * share) for east, south in outline]
        along = (at for at, _ in pen.spaced(closed(contour), 10 * frame.point) if frame.shows(at, -1))
        if all(map(inside.covers, along)):  # It would leave a hill that bends.
            fill(image, contour, lighter)
            stroke(image, [closed(contour)], 0.6 * frame.point, edge, 0.55)
    stroke(image, [closed(outline)], 1.1 * frame.point, edge)


def _building(image: Image.Image, frame: Frame, kind: Kind, outline: Path) -> None:
    face, edge = COLOURS[kind]
    fill(image, [(x + 1.5 * frame.point, y + 1.5 * frame.point) for x, y in outline], INK, 0.28)
    inside = fill(image, outline, face)
    if kind == "building" and len(outline) == 4 and inside.covers(_clamped(image, _centre(outline))):
        a, b, c, d = outline if math.dist(*outline[:2]) >= math.dist(*outline[1:3]) else [*outline[1:], outline[0]]
        ridge = [_centre([a, d]), _centre([b, c])]
        fill(image, [*ridge, c, d], edge, 0.2)
        stroke(image, [ridge], 0.7 * frame.point, edge, 0.7)
    stroke(image, [closed(outline)], (2.4 if kind == "bunker" else 1.2) * frame.point, edge)


def _roads(image: Image.Image, frame: Frame, paths: Sequence[Path]) -> None:
    """All their edges first, so that they join."""
    (face, edge), width = COLOURS["road"], ROAD_WIDTH * frame.scale
    stroke(image, paths, width + 0.8 * frame.point, edge, rounded=False)
    stroke(image, paths, max(frame.point, width - 0.8 * frame.point), face, rounded=False)


def _hedge(image: Image.Image, frame: Frame, kind: Kind, path: Path) -> None:
    size = round(max(5 * frame.point, 0.55 * INCH * frame.scale))
    for number, (at, _) in enumerate(pen.spaced(path, size * 0.45)):
        if frame.shows(at, size):
            stamp(image, _feature(kind, size, number * number % 5 % 3), at)


def _wall(image: Image.Image, frame: Frame, kind: Kind, path: Path) -> None:
    (face, edge), width = COLOURS[kind], max(2.6 * frame.point, 0.22 * INCH * frame.scale)
    stroke(image, [path], width, edge)
    stones = [[at, step(at, way, width * 1.2)] for at, way in pen.spaced(path, width * 1.5) if frame.shows(at, width)]
    stroke(image, stones[:-1], width * 0.55, face, rounded=False)


def _centre(points: Path) -> Vector:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


_PAINTERS: dict[Kind, Callable[[Image.Image, Frame, Kind, Path], None]] = {
    "hill": _hill,
    "building": _building,
    "bunker": _building,
    "hedge": _hedge,
    "wall": _wall,
}
