"""A league's table. A phone shows it at about half its size, so no text is under 24 pixels."""

import io
from collections.abc import Sequence

from PIL import Image

from bot.cards.base.card import ALTERNATIVE_TEXT, File, clip
from bot.leagues.results import COMPUTER
from bot.leagues.table import POINTS, Row
from bot.pictures.drawing.lettering import legible, words
from bot.pictures.drawing.palette import GOLD, ON_SURROUND, SURROUND, WHITE, Colour
from bot.text.words import count

MOST_ROWS = 24
_WIDTH, _MARGIN, _HEAD, _LINE, _NOTE = 720, 24, 124, 50, 34
_PLACE, _NAME, _NAME_ROOM = 54, 72, 320
_COLUMNS = {"W": 432, "D": 486, "L": 540, "Opp": 618, "Pts": _WIDTH - _MARGIN}
"""By their right edges."""
_STRIPE, _QUIET = (53, 57, 65), (170, 176, 188)


def standings_picture(campaign: str, what: str, rows: Sequence[Row]) -> File:
    shown, rest = rows[:MOST_ROWS], len(rows) - MOST_ROWS
    foot = _HEAD + _LINE * len(shown)
    starred = any(map(_star, shown))
    image = Image.new("RGB", (_WIDTH, foot + _LINE + 6 + (_NOTE if starred else 0)), SURROUND)
    caption = words(what, 26, _QUIET)
    _put(image, caption, _WIDTH - _MARGIN - caption.width, 42)
    _put(image, _fitted(campaign, "Campaign", 36, WHITE, _WIDTH - 3 * _MARGIN - caption.width), _MARGIN, 40)
    for heading, right in _COLUMNS.items():
        _put_before(image, words(heading, 24, _QUIET), right, _HEAD - 22)
    for number, row in enumerate(shown):
        _row(image, row, number)
    key = "Opp: opponents' points" + (f" · {rest} more in the CSV file" if rest > 0 else "")
    _put(image, words(key, 24, _QUIET), _MARGIN, foot + _LINE // 2 + 2)
    if starred:
        _put(image, words(f"* includes a game {COMPUTER}", 24, _QUIET), _MARGIN, foot + _LINE // 2 + 2 + _NOTE)
    image.save(file := io.BytesIO(), "PNG")
    places = "; ".join(f"{row.place}, {row.player.name}{_star(row)}, {count(row.points, 'point')}" for row in shown)
    places += f". * includes a game {COMPUTER}" if starred else ""
    return File("standings.png", file.getvalue(), clip(f"{campaign}, {what}: {places}", ALTERNATIVE_TEXT))


def _row(image: Image.Image, row: Row, number: int) -> None:
    top = _HEAD + _LINE * number
    if number % 2 == 0:
        image.paste(_STRIPE, (0, top, _WIDTH, top + _LINE))
    middle, ink = top + _LINE // 2, GOLD if row.place == 1 and row.points else WHITE
    _put_before(image, words(str(row.place), 28, ink), _PLACE, middle)
    name = _fitted(row.player.name, f"(line {number + 1} of the list)", 30, ink, _NAME_ROOM)
    _put(image, name, _NAME, middle)
    if star := _star(row):
        _put(image, words(star, 30, ink), _NAME + name.width, middle)
    figures = (*(row.record[outcome] for outcome in POINTS), row.opposition)
    for figure, right in zip(figures, _COLUMNS.values(), strict=False):
        _put_before(image, words(str(figure), 28, ON_SURROUND), right, middle)
    _put_before(image, words(str(row.points), 30, ink, face="Bold"), _COLUMNS["Pts"], middle)


def _star(row: Row) -> str:
    return "*" if any(mark == COMPUTER for _, mark in row.marks) else ""


def _fitted(text: str, otherwise: str, size: int, ink: Colour, room: int) -> Image.Image:
    """`otherwise` stands in for a name whose script the font lacks."""
    tries = (words(legible(text, most) or otherwise, size, ink) for most in range(len(text) + 1, 0, -1))
    return next(each for each in tries if each.width <= room)


def _put(image: Image.Image, text: Image.Image, left: int, middle: int) -> None:
    image.paste(text, (left, middle - text.height // 2), text)


def _put_before(image: Image.Image, text: Image.Image, right: int, middle: int) -> None:
    _put(image, text, right - text.width, middle)
