"""Reading a place as players type it: a square, a point, a distance and a direction, or a name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.errors import Refusal
from bot.tabletop import grid
from bot.tabletop.geometry import bearing, heading, middle, rounded, step
from bot.tabletop.lengths import LENGTH, SIZE, read_length, stated, unit_of
from bot.tabletop.model import WAYPOINTS, Disc, Layout, Piece, Point
from bot.text import names, values
from bot.text.words import quoted, series

POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
EXAMPLES = "a square (F7), a point (24,13.5), a distance (6 N), or the name of terrain or a unit"
_WORDS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_COMPASS = {name.lower(): 45 * place for place, both in enumerate(zip(POINTS, _WORDS, strict=True)) for name in both}
_COMPASS |= {"up": 0, "right": 90, "down": 180, "left": 270}
_LONGEST = 500


class Place(NamedTuple):
    at: Point
    name: str = ""
    """Of what was named. The unit goes into it, or as near as is allowed."""
    piece: Piece | None = None
    unit: int | None = None
    stands: tuple[Disc, ...] = ()
    """Of that unit."""


class Landmark(NamedTuple):
    place: Place
    called: tuple[str, ...]


def read_places(
    typed: str, layout: Layout, landmarks: Sequence[Landmark], size: int, start: Point | None
) -> list[Place]:
    """Each waypoint of a move by a base of that size, and then its end."""
    if len(typed) > _LONGEST:
        raise Refusal(f"A place can have {_LONGEST} characters at most. Give {EXAMPLES}.")
    text = values.normalise(typed).removesuffix(".")
    parts = [text] if _called(text, landmarks) else re.split(r",? ?(?:\b(?:and )?then\b|->|→|>) ?", text)
    if len(parts) > WAYPOINTS:
        raise Refusal(f"A move can have {WAYPOINTS} waypoints at most. Leave some out, and I will find the way.")
    found: list[Place] = []
    for part in parts:
        found.append(_place(part.strip(), layout, landmarks, size, found[-1].at if found else start))
    return found


def read_facing(typed: str, layout: Layout, landmarks: Sequence[Landmark], at: Point) -> int:
    """A compass point, degrees, or a place to face."""
    text = values.normalise(typed)
    if (degrees := compass(text)) is not None:
        return degrees
    if found := re.fullmatch(r"(-?[0-9]{1,3}) ?(?:°|o|deg|degrees)?", text):
        return int(found[1]) % 360
    try:
        return bearing(at, read_places(typed, layout, landmarks, 0, at)[-1].at)
    except Refusal as reason:
        raise Refusal(f"A facing is a compass point, degrees or a place. {reason}") from None


def compass(text: str) -> int | None:
    return _COMPASS.get(re.sub(r"[ .-]", "", text))


def read_point(text: str, layout: Layout) -> Point | None:
    """None if it is not two lengths."""
    readings = dict.fromkeys(_pairs(text.strip("()[] "), SIZE[layout.measure]))
    if len(readings) > 1:
        both = series((grid.coordinates(layout, point).replace(",", "; ") for point in readings), "or")
        raise Refusal(f"{quoted(text)} could mean {both}. Type the one that you mean.")
    return next(iter(readings), None)


def off_the_table(text: str, layout: Layout) -> Refusal:
    columns, rows = grid.squares(layout)
    size = f"{stated(layout.width, layout.measure)} by {stated(layout.height, layout.measure)}"
    return Refusal(
        f"{quoted(text)} is off the table, or too near its edge. "
        f"The table is {size}, from A1 to {grid.column_name(columns - 1)}{rows}."
    )


def _place(text: str, layout: Layout, landmarks: Sequence[Landmark], size: int, start: Point | None) -> Place:
    named, square = _called(text, landmarks), _square(text.removeprefix("square "), layout, size)
    if named and square:
        raise Refusal(
            f"{quoted(text)} could be a square or a name. Type “square {text.upper()}” or “at {named[0].name}”."
        )
    if square:
        return Place(square)
    if named := named or _called(re.sub(r"^(?:at|to|into|in|towards?|near) (?:the )?|^the ", "", text), landmarks):
        return _only(text, named)
    if point := read_point(text, layout) or _relative(text, layout, start):
        if not layout.table.holds(Disc(*point, size)):
            raise off_the_table(text, layout)
        return Place(point)
    if begun := [
        each.place for each in landmarks if len(text) > 2 and names.loose(text) in names.loose(each.place.name)
    ]:
        return _only(text, begun)
    if re.fullmatch(
        rf"(?:square )?{grid.SQUARE}(?: ?[a-z]{{1,2}})?|-{LENGTH}[,; ]+-?{LENGTH}|{LENGTH}[,; ]+-{LENGTH}", text
    ):
        raise off_the_table(text, layout)
    near = names.nearest(text, (each.place.name for each in landmarks))
    raise Refusal(
        f"I can't read {quoted(text)} as a place. {f'Did you mean {near[0]}?' if near else f'Give {EXAMPLES}.'}"
    )


def _called(text: str, landmarks: Sequence[Landmark]) -> list[Place]:
    """By its name, or else by another, such as a tag."""
    wanted = names.loose(text)
    by_name = [each.place for each in landmarks if wanted and names.loose(each.place.name) == wanted]
    return by_name or [each.place for each in landmarks if wanted in map(names.loose, each.called)]


def _only(text: str, places: list[Place]) -> Place:
    """An objective is called after the piece that it is on, and both mean that piece."""
    if len({place.name for place in places}) > 1 or len({place.unit for place in places}) > 1:
        raise Refusal(
            f"{quoted(text)} could mean {series((each.name for each in places), 'or', 6)}. Say which, or give a square."
        )
    return places[0]


def _square(text: str, layout: Layout, size: int) -> Point | None:
    """A base that would hang over the table's edge is brought in."""
    found = re.fullmatch(rf"({grid.SQUARE})[ ,]*([a-z][a-z .-]*)?", text)
    square = grid.square_named(layout, found[1]) if found else None
    if not found or not square:
        return None
    x, y = middle([square[:2], square[2:]])
    if found[4]:
        if (degrees := compass(found[4])) is None:
            return None
        east, south = (round(part) for part in heading(degrees))
        x, y = x + east * (square.east - square.west) // 4, y + south * (square.south - square.north) // 4
    return layout.table.nearest(Disc(x, y, size))


def _relative(text: str, layout: Layout, start: Point | None) -> Point | None:
    for form in (rf"(?P<far>{LENGTH}) ?(?:to the )?(?P<way>[a-z .-]+)", rf"(?P<way>[a-z .-]+?) (?P<far>{LENGTH})"):
        if (found := re.fullmatch(form, text)) and (degrees := compass(found["way"])) is not None:
            if start is None:
                raise Refusal(f"{quoted(text)} needs somewhere to start from. Give a square, such as F7.")
            return rounded(step(start, heading(degrees), read_length(found["far"], SIZE[layout.measure])))
    return None


def _pairs(text: str, usual: int) -> Iterator[Point]:
    """A unit after the second length serves for both."""
    for parting in re.finditer(r" ?[,;x/] ?| ", text):
        first, second = text[: parting.start()], text[parting.end() :]
        with suppress(ValueError):
            yield read_length(first, unit_of(second) or usual), read_length(second, usual)
