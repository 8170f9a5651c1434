"""A row of headings, and the cells of the rows below it by what they mean."""

import re
from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.rosters import headings, weapon_columns
from bot.rosters.cells import Row, Unreadable, letters, unguarded
from bot.rosters.headings import ROW_POINTS
from bot.rosters.roster import RosterBuilder
from bot.text.words import quoted

_DATE = re.compile(r"\d+[./-]\d+[./-]\d{4}.*|\d{4}-\d\d-\d\d.*|\d+[. -]+[^\W\d]{3}\.?(?:-\d+)?|[^\W\d]{3}-\d+")
_AS_TEXT = "Format the column as text, and type the value itself."
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+")


class Layout:
    def __init__(self, builder: RosterBuilder, head: Row, shortest_row: int) -> None:
        self.builder, self.sheet, self.head = builder, builder.system.sheet, head
        self.columns = headings.columns(self.sheet, head)
        self.weapons = weapon_columns.slots(self.sheet, head.cells)
        self._ignored = set(range(len(head.cells))) - {column.index for column in self.columns.values()}
        self._ignored -= {index for slot in self.weapons for index in slot.columns.values()}
        self._unread = set(self._ignored)
        self._all_padded = shortest_row > len(head.cells)

    def cell(self, row: Row, meaning: str) -> str:
        column = self.columns.get(meaning)
        if column is None:
            return ""
        is_counted_above = column.index in row.merged and meaning in ("points", ROW_POINTS)
        return "" if is_counted_above else row.cell(column.index)

    def optional(self, row: Row, meaning: str, read: Callable[[str], Any]) -> Any:
        return self.value(row, meaning, read) if self.cell(row, meaning) else None

    def value(self, row: Row, meaning: str, read: Callable[[str], Any]) -> Any:
        """The cell as `read` takes it, or None with the fault noted."""
        column, cell = self.columns[meaning], self.cell(row, meaning)
        with self.builder.at(f"Row {row.number}, {column}"):
            if isinstance(cell, Unreadable) or _ERROR.fullmatch(cell):
                raise Refusal(f"The spreadsheet holds {cell} here. {_AS_TEXT}")
            text = unguarded(cell)
            try:
                return read(text + column.measure if text[-1:].isdigit() else text)
            except Refusal as fault:
                if _DATE.fullmatch(text):
                    raise Refusal(f"{fault} A spreadsheet may have made a date of it. {_AS_TEXT}") from None
                raise
        return None

    def overflows(self, row: Row) -> bool:
        """Also where the spare cell is empty, if that is because 12,5 points were cut in two at the comma."""
        spare = row.cells[len(self.head.cells) :]
        if any(spare) or not spare or "points" not in self.columns:
            return any(spare)
        index = self.columns["points"].index
        if not re.fullmatch(r"\d+,\d{1,3}", f"{row.cell(index)},{row.cell(index + 1)}"):
            return False
        return index + 1 in self._ignored or not self._all_padded

    def report_unread(self, row: Row) -> None:
        for index in sorted(index for index in self._unread if row.cell(index)):
            heading = self.head.cells[index]
            what = f"Column {letters(index)} {quoted(heading)}" if heading else f"Column {letters(index)}"
            self.builder.skip(what, headings.why_not_read(self.sheet, heading))
            self._unread.remove(index)
