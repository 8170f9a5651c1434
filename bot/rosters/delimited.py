"""CSV and its relatives, as rows."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.errors import Refusal
from bot.game.stats import Sheet
from bot.rosters import bounds, headings
from bot.rosters.cells import Row

_SEPARATORS = ",;\t|:"
_HEAD_LINES = 200


def split_lines(text: str) -> list[str]:
    """Without the empty rows that a spreadsheet can add by the thousand at the end."""
    last = len(text.rstrip(",;\t\r\n "))
    last += len(re.split("[\r\n]", text[last : last + bounds.COLUMNS])[0])  # the last row keeps its empty cells
    lines = re.split("\r\r\n|\r\n|[\r\n\u2028\u2029]", text[:last], maxsplit=bounds.ROWS)
    bounds.require(len(lines), bounds.ROWS, "rows")
    bounds.require(sum(text.count(separator, 0, last) for separator in _SEPARATORS), bounds.CELLS, "cells")
    return lines


def separator_of(sheet: Sheet, lines: list[str]) -> str | None:
    """The separator that shows the most headings in one row. Counting marks would be misled by decimal commas."""
    head = [line[: bounds.TEXT] for line in islice(filter(None, lines), _HEAD_LINES)]
    scores = {
        separator: max(
            (headings.score(sheet, _alone(line, separator)) for line in head if separator in line), default=0
        )
        for separator in _SEPARATORS
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


def rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = line = 0
    try:
        for number, cells in enumerate(reader, 1):
            _require_closed_quotes(number, lines[line : reader.line_num], cells, separator)
            line = reader.line_num
            if len(cells) == 1 and cells[0].count(separator) > 1:
                cells = _alone(cells[0], separator)
            if "".join(cells[bounds.COLUMNS :]).strip():
                bounds.require(len(cells), bounds.COLUMNS, "columns")
            yield Row(number, [cell[: bounds.TEXT].strip() for cell in cells[: bounds.COLUMNS]])
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell that is far too long. Look for an unclosed quote mark.") from None


def _alone(line: str, separator: str) -> list[str]:
    """One line's cells. A spreadsheet that expects another separator saves the whole line as one quoted cell."""
    cells = [line.replace("\n", " ")]
    for _ in range(2):
        if len(cells) == 1:
            cells = next(csv.reader(cells, delimiter=separator, skipinitialspace=True))
    return cells


def _require_closed_quotes(number: int, lines: list[str], cells: list[str], separator: str) -> None:
    """An unclosed quote would swallow the rows below it, up to the next inch mark."""
    ends_inside_quotes = bool(cells) and cells[-1].endswith("\n")
    if len(lines) == 1 and not ends_inside_quotes:
        return
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        swallowed = any("\n" in cell and cell.count(separator) >= max(len(cells) - 1, 3) for cell in cells)
        swallowed = swallowed and any(re.search(rf'[0-9]"(?:{re.escape(separator)}|$)', line) for line in lines[1:])
    except csv.Error:
        swallowed = True
    if swallowed:
        raise Refusal(f'Row {number} opens a quote mark (") and does not close it. Close it or remove it.')
