"""From a spreadsheet's rows to units."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from bot.errors import Refusal
from bot.game import limits, names, recruits, values
from bot.game.stats import POINTS, Sheet, Stat
from bot.game.words import count, quoted, series
from bot.rosters import headings
from bot.rosters.cells import TOTAL, Row, Unreadable, letters, unguarded
from bot.rosters.headings import COUNT, DAMAGE, NAME, NOTE, PART_OF, ROW_POINTS, SIDE
from bot.rosters.roster import Draft, Entry, Roster

_HEAD_ROWS = 200
_COPIES = Stat("count", COUNT, lambda text: values.whole(0, limits.UNITS, suffix="x|×", nothing=0)(text.lstrip("x×")))
_DATE = re.compile(r"\d+[./-]\d+[./-]\d{4}.*|\d{4}-\d\d-\d\d.*|\d+[. -]+[^\W\d]{3}\.?(?:-\d+)?|[^\W\d]{3}-\d+")
_AS_TEXT = "Format the column as text, and type the value again."
_ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+")


def heading_row(sheet: Sheet, rows: Sequence[Row]) -> Row | None:
    """The first row with all the headings that are needed, or else the nearest to it."""
    likely = [row for row in rows[:_HEAD_ROWS] if headings.score(sheet, row.cells)]
    whole = (row for row in likely if headings.complete(sheet, row.cells))
    return next(whole, None) or max(likely, key=lambda row: headings.score(sheet, row.cells), default=None)


def read(draft: Draft, all_rows: Iterable[Row]) -> Roster:
    sheet = draft.system.sheet
    rows = [row for row in all_rows if any(row.cells)]
    head = heading_row(sheet, rows)
    if head is None:
        needed = series(headings.required(sheet))
        raise Refusal(f"I found no row of headings. It needs at least {needed}. /army export gives a template.")
    table = _Table(draft, head)
    for row in rows:
        if row.number < head.number:
            _skip(draft, row, "It is above the headings.")
        elif row is not head:
            table.read(row)
    draft.check_total(table.totals)
    return draft.finish("Put one unit in each row below the headings.")


class _Table:
    def __init__(self, draft: Draft, head: Row) -> None:
        self.draft, self.sheet = draft, draft.system.sheet
        self.totals: list[float] = []
        self._take_headings(head)

    def read(self, row: Row) -> None:
        filled = [cell for cell in row.cells if cell]
        stats = [stat for stat in self.sheet.stats if self._cell(row, stat.key)]
        lacking = any(stat.required and stat not in stats for stat in self.sheet.stats)
        name = self._cell(row, NAME)
        if not re.search(r"\w", "".join(filled)):
            return
        if not any(cell[0].isdigit() for cell in filled) and headings.complete(self.sheet, row.cells):
            self._take_headings(row)
        elif _is_total(name, filled, lacking):
            self._total(row)
        elif not stats or (len(filled) == 1 and not name) or filled[0].startswith("# "):
            _skip(self.draft, row, "It has no stats." if not stats else "It is a remark, not a unit.")
        elif any(row.cells[len(self.head.cells) :]):
            message = "It has more cells than there are headings. Put quote marks round a value with a comma in it."
            self.draft.fault(f"Row {row.number}", message)
        else:
            self._unit(row)

    def _take_headings(self, head: Row) -> None:
        self.head, self.columns = head, headings.columns(self.sheet, head)
        self._unread = set(range(len(head.cells))) - {column.index for column in self.columns.values()}

    def _total(self, row: Row) -> None:
        _skip(self.draft, row, "It is a total.")
        with suppress(Refusal):
            if total := POINTS.value(self._cell(row, "points") or self._cell(row, ROW_POINTS)):
                self.totals.append(total)

    def _unit(self, row: Row) -> None:
        self._report_unread(row)
        faults = self.draft.faults
        group = {
            stat.key: self._value(row, stat.key, stat.value)
            for stat in self.sheet.stats
            if stat.required or self._cell(row, stat.key)
        }
        copies = self._value(row, COUNT, _COPIES.value) if self._cell(row, COUNT) else 1
        if copies and (total := self._optional(row, ROW_POINTS, POINTS.value)):
            group["points"] = total / copies
        if self.draft.faults > faults:
            return
        damage = self._optional(row, DAMAGE, lambda text: self._damage(text, group)) or [0] * group.get("stands", 1)
        if not copies:
            _skip(self.draft, row, "Its count is 0.")
        elif self._cell(row, PART_OF) or (self.columns[NAME].index in row.merged and "stands" in group):
            joined = PART_OF if self._cell(row, PART_OF) else NAME
            self._value(row, joined, lambda name: self._join(name, group, damage, copies))
        else:
            self._add(row, group, damage, copies)

    def _add(self, row: Row, group: dict[str, Any], damage: list[int], copies: int) -> None:
        name = self._value(row, NAME, names.clean)
        side = self._optional(row, SIDE, lambda text: names.clean(text, "side's name")) or ""
        note = self._optional(row, NOTE, lambda text: names.clean(text, "note", limits.NOTE)) or ""
        if copies > 1 and group.get("points") and ROW_POINTS not in self.columns:
            self.draft.warn("Where the count is above 1, the points are taken as the cost of each unit.")
        if name:
            self.draft.add(Entry(f"Row {row.number}", name, [group], damage, side, note, copies))

    def _join(self, name: str, group: dict[str, Any], damage: list[int], copies: int) -> None:
        if "stands" not in group:
            raise Refusal(f"A unit in {self.draft.system.title} has one set of stats. Leave this cell empty.")
        entry = next((each for each in self.draft.entries[::-1] if names.fold(each.name) == names.fold(name)), None)
        if entry is None:
            raise Refusal(f"No row above is called {quoted(name)}. Give the name of the unit that these stands join.")
        if copies not in (1, entry.copies):
            raise Refusal(f"These stands join {entry.name}, so they can't have another count. Leave the count empty.")
        recruits.check_size(entry.name, len(entry.damage) + len(damage))
        entry.groups.append(group)
        entry.damage += damage

    def _damage(self, text: str, group: dict[str, Any]) -> list[int]:
        most, stands = self.draft.system.stats_type(**recruits.of_one_stand(group)).endurance, group.get("stands", 1)
        one = Stat("damage", DAMAGE, values.whole(0, most, nothing=0))
        amounts = [one.value(amount) for amount in re.split("[ ;]+|, ", text)]
        if amounts != [0] and len(amounts) != stands:
            raise Refusal(f"It takes {count(stands, 'number')}, one for each stand, with spaces between them.")
        return amounts if any(amounts) else [0] * stands

    def _cell(self, row: Row, meaning: str) -> str:
        column = self.columns.get(meaning)
        if column is None or (column.index in row.merged and meaning in ("points", ROW_POINTS)):
            return ""
        return row.cell(column.index)

    def _optional(self, row: Row, meaning: str, read: Callable[[str], Any]) -> Any:
        return self._value(row, meaning, read) if self._cell(row, meaning) else None

    def _value(self, row: Row, meaning: str, read: Callable[[str], Any]) -> Any:
        """The cell as `read` takes it, or None with the fault noted."""
        column, cell = self.columns[meaning], self._cell(row, meaning)
        with self.draft.at(f"Row {row.number}, {column}"):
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

    def _report_unread(self, row: Row) -> None:
        for index in sorted(index for index in self._unread if row.cell(index)):
            heading = self.head.cells[index]
            what = f"Column {letters(index)} {quoted(heading)}" if heading else f"Column {letters(index)}"
            self.draft.skip(what, headings.why_not_read(self.sheet, heading))
            self._unread.remove(index)


def _is_total(name: str, filled: list[str], lacking: bool) -> bool:
    """Called a total; or lacking a stat that a unit needs, and either "Total for Red" or figures with no name."""
    label = name or filled[0]
    bare_figures = not name and all(re.fullmatch(r"[\d.,' ]+", cell) for cell in filled)
    return bool(TOTAL.fullmatch(label) or (lacking and (bare_figures or re.search(r"(?i)\b(sub)?totals?\b", label))))


def _skip(draft: Draft, row: Row, why: str) -> None:
    draft.skip(f"Row {row.number} {quoted(' '.join(row.cells)[:200])}", why)
