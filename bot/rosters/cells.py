"""Rows and cells, and the apostrophe that keeps a cell as text in a spreadsheet."""

import re
from collections.abc import Sequence

from bot.records import Frozen
from bot.text.names import tidy

TOTAL = re.compile(
    r"(?:(?:grand|sub|army|points?|pts)[ -]?)?(?:totals?|sum|summe|gesamt|totaal|totale)(?: (?:points|pts|cost))? ?:?",
    re.IGNORECASE,
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    rf"[=+\-@＝＋－＠#].*|true|false|(?=.*\d)[\d\W]*(?:(?:{_MONTH}|[ap]m?|e)[\d\W]*)?|{TOTAL.pattern}", re.IGNORECASE
)


class Unreadable(str):
    """A workbook's cell that has lost what was typed in it. The text says what it holds now."""


class Row(Frozen):
    number: int
    cells: Sequence[str]
    merged: frozenset[int] = frozenset()
    """The columns in which the cell is one with the cell above."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def guarded(text: str) -> str:
    """Text that a spreadsheet would take for a formula, a number or a date, or we for a total, gets an apostrophe."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text.lstrip("'")) else text


def unguarded(cell: str) -> str:
    """Undoes `guarded`, and leaves 'Ard Boyz their apostrophe."""
    text = tidy(cell)
    if formula := re.fullmatch(r'="([^"]*)"', text):
        return formula[1]
    return text[1:] if guarded(text[1:]) == text else text


def letters(column: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
