"""The reference grid: lettered from the west and numbered from the north. Play itself is gridless."""

import math
import re

from bot.tabletop.lengths import CM, INCH, SIZE
from bot.tabletop.model import Box, Layout, Point

SQUARE = r"([a-z]{1,2}) ?-? ?([0-9]{1,3})"
_SIDES = {"in": 3 * INCH, "cm": 10 * CM}


def square_size(layout: Layout) -> int:
    return _SIDES[layout.measure]


def squares(layout: Layout) -> tuple[int, int]:
    """How many columns and rows there are. The last of each may be cut short."""
    return math.ceil(layout.width / square_size(layout)), math.ceil(layout.height / square_size(layout))


def column_name(column: int) -> str:
    """From 0: A to Z, then AA."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def square_of(layout: Layout, point: Point) -> str:
    column, row = (min(at // square_size(layout), most - 1) for at, most in zip(point, squares(layout), strict=True))
    return f"{column_name(column)}{row + 1}"


def square_named(layout: Layout, text: str) -> Box | None:
    """None if the table has no such square."""
    (columns, rows), size = squares(layout), square_size(layout)
    letters = [column_name(column).lower() for column in range(columns)]
    found = re.fullmatch(SQUARE, text.lower())
    if not found or found[1] not in letters or not 1 <= int(found[2]) <= rows:
        return None
    west, north = letters.index(found[1]) * size, (int(found[2]) - 1) * size
    return Box(west, north, min(west + size, layout.width), min(north + size, layout.height))


def coordinates(layout: Layout, point: Point) -> str:
    """As a place is typed, to a hundredth."""
    return ",".join(f"{round(at / SIZE[layout.measure], 2):g}" for at in point)
