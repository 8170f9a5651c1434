"""Reading a table's size and a piece's outline, and what makes either unfit."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.errors import Refusal
from bot.tabletop import grid, model
from bot.tabletop.geometry import middle
from bot.tabletop.ground import shape_of
from bot.tabletop.lengths import LENGTH, MM, SIZE, read_length, stated, unit_of
from bot.tabletop.libraries import shapely
from bot.tabletop.model import KINDS, LINES, Box, Disc, Kind, Layout, Piece, Point, TableRules
from bot.tabletop.places import Landmark, Place, off_the_table, read_point
from bot.text import names, values
from bot.text.words import quoted, series

_SPELLINGS = {kind: kind for kind in KINDS} | {f"{kind}s": kind for kind in KINDS}
_SPELLINGS |= {"forest": "wood", "trees": "wood", "ruin": "ruins", "house": "building", "rough ground": "rough"}
_SPELLINGS |= {"river": "water", "lake": "water", "pond": "water", "hedgerow": "hedge", "track": "road"}
_AREA = "a square (F7), a block of squares (F7:H9), or its corners (10,10 20,10 20,18)"
_LINE = "two or more points, such as A8 X9 or 0,22 30,24 72,24"


def bare_table(rules: TableRules, size: str | None) -> Layout:
    """The first side has the north edge. On a shallow table each zone is a third of it."""
    width, height = _read_size(size, rules) if size else (rules.width, rules.height)
    depth = min(rules.zone, height // 3)
    return Layout(width, height, rules.measure, (Box(0, 0, width, depth), Box(0, height - depth, width, height)))


def read_kind(typed: str) -> Kind:
    if kind := _SPELLINGS.get(values.normalise(typed)):
        return kind
    raise Refusal(f"There is no terrain called {quoted(typed)}. There are {series(KINDS, most=len(KINDS))}.")


def read_outline(layout: Layout, kind: Kind, typed: str) -> tuple[Point, ...]:
    text = values.normalise(typed)
    block = re.fullmatch(rf"({grid.SQUARE})(?: ?(?::|-|to|\.\.) ?({grid.SQUARE}))?", text)
    if block and kind not in LINES:
        first, last = (_square(layout, name) for name in (block[1], block[4] or block[1]))
        west, north = min(first.west, last.west), min(first.north, last.north)
        east, south = max(first.east, last.east), max(first.south, last.south)
        return (west, north), (east, north), (east, south), (west, south)
    text = re.sub(r"\b(?:then|to)\b|[()>→:]|(?<=[0-9])[,-](?= ?[a-z])|[,;] (?=[0-9.]+,[0-9])", " ", text)
    words = re.sub(r" ?([,;]) ?", r"\1", text).split()
    if len(words) > model.CORNERS + 1:
        raise Refusal(f"A piece can have {model.CORNERS} corners at most. Leave some out, or make it two pieces.")
    points = [_corner(layout, kind, word) for word in words]
    points = [point for point, before in zip(points, [None, *points], strict=False) if point != before]
    closed = kind not in LINES and len(points) > 1 and points[0] == points[-1]
    return tuple(points[:-1] if closed else points)


def require_fit(layout: Layout, new: Iterable[Piece]) -> None:
    """The table as a whole, and each of its new pieces."""
    if not all(model.SHORTEST_SIDE <= side <= model.LONGEST_SIDE for side in (layout.width, layout.height)):
        least, most = (stated(side, layout.measure) for side in (model.SHORTEST_SIDE, model.LONGEST_SIDE))
        raise Refusal(f"Each side of a table is from {least} to {most}. Give a size such as 72x48, 6x4ft or 180x120cm.")
    if len(layout.terrain) > model.PIECES:
        raise Refusal(f"A table can have {model.PIECES} pieces of terrain. Make room with /map remove.")
    taken = set[str]()
    for piece in layout.terrain:
        if names.fold(piece.name) in taken:
            raise Refusal(f"There is already terrain called {piece.name}. Give another name.")
        taken.add(names.fold(piece.name))
    for piece in new:
        _require_sound(layout, piece)


def covers(piece: Piece, discs: Iterable[Disc]) -> bool:
    """Whether it touches any of these bases."""
    shape = shape_of(piece)
    return any(shape.distance(shapely.Point(disc.centre)) < disc.size / 2 for disc in discs)


@lru_cache(maxsize=64)
def landmarks(layout: Layout) -> tuple[Landmark, ...]:
    """A piece may also be called by its kind."""
    return tuple(Landmark(Place(heart(piece), piece.name, piece), (piece.kind,)) for piece in layout.terrain)


def heart(piece: Piece) -> Point:
    """A point in the middle of it."""
    if not piece.is_area:
        point = shapely.LineString(piece.points).interpolate(0.5, normalized=True)
    elif not (area := shape_of(piece)).contains(point := area.centroid):
        point = area.representative_point()
    return round(point.x), round(point.y)


def _read_size(typed: str, rules: TableRules) -> tuple[int, int]:
    if not (found := re.fullmatch(rf"({LENGTH}) ?(?:x|×|\*|by|,| ) ?({LENGTH})", values.normalise(typed))):
        raise Refusal(f"I can't read {quoted(typed)} as a size. Give one such as 72x48, 6x4ft or 180x120cm.")
    usual = unit_of(found[2]) or unit_of(found[1]) or SIZE[rules.measure]
    return read_length(found[1], usual), read_length(found[2], usual)


def _square(layout: Layout, name: str) -> Box:
    if square := grid.square_named(layout, name):
        return square
    raise off_the_table(name, layout)


def _corner(layout: Layout, kind: Kind, word: str) -> Point:
    if re.fullmatch(grid.SQUARE, word):
        square = _square(layout, word)
        return middle([square[:2], square[2:]])
    if point := read_point(word, layout):
        return point
    raise Refusal(f"I can't read {quoted(word)} as a point. Give {_LINE if kind in LINES else _AREA}.")


def _require_sound(layout: Layout, piece: Piece) -> None:
    if names.clean(piece.name) != piece.name:
        raise Refusal(f"Terrain can't be called {quoted(piece.name)}.")
    if len(piece.points) > model.CORNERS:
        raise Refusal(f"A piece can have {model.CORNERS} corners at most. Leave some out, or make it two pieces.")
    for point in piece.points:
        if not layout.table.holds(Disc(*point, 0)):
            raise off_the_table(grid.coordinates(layout, point), layout)
    if len(set(piece.points)) < (3 if piece.is_area else 2):
        raise Refusal(f"That is too few points for {piece.name}. Give {_AREA if piece.is_area else _LINE}.")
    if piece.is_area and shapely.MultiPoint(piece.points).convex_hull.buffer(-MM).is_empty:
        raise Refusal(f"The outline of {piece.name} is flat: its corners lie on one line. Give {_AREA}.")
    if piece.is_area and not shapely.Polygon(piece.points).is_valid:
        raise Refusal(f"The outline of {piece.name} crosses itself. Give its corners in order around the edge.")
