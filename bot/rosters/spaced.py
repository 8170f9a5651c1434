"""A table with only spaces between its cells, as copied from a stat card, a PDF or a chat."""

import re
from collections.abc import Iterator, Sequence

from bot.errors import Refusal
from bot.game.stats import Sheet
from bot.rosters import bounds, headings
from bot.rosters.arms import armoury_of
from bot.rosters.cells import TOTAL, Row
from bot.rosters.weapon_columns import HEADINGS
from bot.text.words import quoted

_HEAD_LINES = 200
_WORDS_IN_CELL = 3
_WEAPON_HEADINGS = re.compile(r"weapons?\s+range\s+dice\s+(?:to\s+)?hit\s+ap\b\D*", re.IGNORECASE)
_WEAPON = re.compile(r"(.+?) (\S+(?: cm)?) (\S+) (\d+\+|[-–]) ([-–−]?\d+|[-–]|SP)(?: (.*))?")
_WIDE_GAP = re.compile(r"\s{2,}")


def rows(sheet: Sheet, lines: Sequence[str]) -> list[Row] | None:
    """None if no line holds the headings."""
    lines = [line[: bounds.TEXT].strip() for line in lines]
    for number, line in enumerate(lines[:_HEAD_LINES], 1):
        if head := _headings(sheet, line):
            bounds.require(len(lines) * len(head), bounds.CELLS, "cells")
            above = [Row(at, [title]) for at, title in enumerate(lines[: number - 1], 1)]
            return [*above, Row(number, head), *_below(sheet, head, lines, number)]
    return None


def _below(sheet: Sheet, head: list[str], lines: Sequence[str], start: int) -> Iterator[Row]:
    """A stat card has a table of weapons under the unit's, and another card may follow it."""
    of_weapons = False
    for number, line in enumerate(lines[start:], start + 1):
        if armoury_of(sheet) and _WEAPON_HEADINGS.fullmatch(line):
            of_weapons = True
            yield Row(number, list(HEADINGS.values()))
        elif of_weapons and line.split() != " ".join(head).split():
            weapon = _WEAPON.fullmatch(" ".join(line.split()))
            yield Row(number, weapon.groups("") if weapon else [line])
        else:
            yield Row(number, head if of_weapons else _cells(sheet, head, number, line))
            of_weapons = False


def _headings(sheet: Sheet, line: str) -> list[str] | None:
    if re.search(r"\d", line) or len(line.split()) > _WORDS_IN_CELL * len(sheet.stats):
        return None
    if headings.complete(sheet, aligned := _WIDE_GAP.split(line)):
        return aligned
    words, found = line.split(), list[str]()
    while words:
        # The shortest first: "Stands Points" is two headings, though it could be read as one.
        sizes = range(1, _WORDS_IN_CELL + 1)
        size = next((size for size in sizes if headings.meaning(sheet, " ".join(words[:size]))), None)
        if size is None and headings.complete(sheet, found):
            raise Refusal(
                f"I don't know the heading {quoted(words[0])}, so I can't tell where its column starts. "
                "Remove that column, or put commas or tabs between the cells."
            )
        if size is None:
            return None
        if not found and headings.meaning(sheet, " ".join(words[:2])) == headings.NAME:
            size = 2  # "Unit name"
        found.append(" ".join(words[:size]))
        del words[:size]
    return found if headings.complete(sheet, found) else None


def _cells(sheet: Sheet, head: list[str], number: int, line: str) -> list[str]:
    """A name has any number of words, so the values are counted off from the end."""
    if len(aligned := _WIDE_GAP.split(line)) == len(head):
        return aligned
    words = line.split()
    if len(words) == len(head):
        return words
    figures = sum(bool(re.search(r"\d", word)) for word in words)
    if words and TOTAL.fullmatch(words[0]):
        return words[:1]
    if not figures or (figures == 1 and len(words) < len(head)):
        return [line]
    cells: list[str] = []
    if headings.meaning(sheet, head[0]) == headings.NAME:
        for heading in head[:0:-1]:
            size = _words_in_value(sheet, heading, words)
            cells.insert(0, " ".join(words[-size:]))
            del words[-size:]
    if not cells or not words:
        raise Refusal(
            f"I can't tell which value is under which heading in row {number}. "
            "Type - for an empty cell, or put commas or tabs between the cells."
        )
    return [" ".join(words), *cells]


def _words_in_value(sheet: Sheet, heading: str, words: list[str]) -> int:
    """More than one for "10 cm" or "tank destroyer". Two figures are never one value."""
    stat = sheet.named(headings.meaning(sheet, heading) or "")
    for size in range(min(_WORDS_IN_CELL, len(words) - 1), 1, -1):
        first, *rest = words[-size:]
        if stat and not re.search(r"\d", "".join(rest)) and stat.takes(" ".join([first, *rest])):
            return size
    return 1
