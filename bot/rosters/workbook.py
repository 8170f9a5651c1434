"""An xlsx workbook, as rows.

Not by openpyxl 3.1, which would need this parsing beside it. Read-only, it gives no merged cells, and a formula
without a result is an empty cell unless the file is read twice. Nor can its memory be bounded: it takes 290 MiB for
a 24 KiB file with a million empty cells in one row, which is refused here within 15 MiB.
"""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.rosters import bounds, headings, tables
from bot.rosters.cells import Row, Unreadable
from bot.rosters.roster import Roster, RosterBuilder
from bot.rosters.trees import Trees
from bot.rosters.zipped import Zipped
from bot.text.words import quoted

INDEX = "xl/workbook.xml"
_DATE_FORMATS = {str(number) for number in (*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59))}
_SHEETS = 50


def read(builder: RosterBuilder, archive: Zipped) -> Roster:
    """The first visible sheet that has the headings. Another may be another army, so it is only mentioned."""
    try:
        sheets = [(name, rows) for name, rows in _Workbook(archive).sheets() if rows]
    except (LookupError, ValueError):
        raise Refusal("That workbook is damaged. Save it again, as xlsx or CSV, and send the new file.") from None
    chosen = max(sheets, key=lambda named: _likeness_to_a_list(builder, named[1]), default=("", []))
    for name, rows in sheets:
        if rows is not chosen[1]:
            builder.skip(f"Sheet {quoted(name)}", f"Only one sheet is read: {quoted(chosen[0])}.")
    return tables.read(builder, chosen[1])


def _likeness_to_a_list(builder: RosterBuilder, rows: list[Row]) -> tuple[bool, bool, bool]:
    """Whether a sheet has all the headings, rows below them, and any headings at all."""
    head = tables.heading_row(builder.system.sheet, rows)
    if head is None:
        return False, False, False
    return headings.complete(builder.system.sheet, head.cells), head is not rows[-1], True


class _Workbook:
    def __init__(self, archive: Zipped) -> None:
        self._archive, self._trees = archive, Trees()
        self._links = list(self._part("xl/_rels/workbook.xml.rels"))
        self._strings = [_text(item) for item in self._linked("sharedStrings")]
        self._dates = _date_styles(self._linked("styles"))
        self._cells = 0

    def sheets(self) -> Iterator[tuple[str, list[Row]]]:
        sheets = self._part(INDEX).findall("sheets/sheet")
        bounds.require(len(sheets), _SHEETS, "sheets")
        targets = {link.attrib["Id"]: link for link in self._links}
        for sheet in sheets:
            if sheet.get("state", "visible") == "visible":
                yield sheet.get("name", ""), self._rows(self._target(targets[sheet.attrib["id"]]))

    def _rows(self, sheet: Element) -> list[Row]:
        grid = self._grid(sheet)
        width = max((max(cells) + 1 for cells in grid.values()), default=0)
        self._cells += width * len(grid)
        bounds.require(self._cells, bounds.CELLS, "cells")
        merged = _fill_merged(sheet, grid)
        return [
            Row(number, [cells.get(column, "") for column in range(width)], frozenset(merged.get(number, ())))
            for number, cells in sorted(grid.items())
        ]

    def _grid(self, sheet: Element) -> dict[int, dict[int, str]]:
        grid: dict[int, dict[int, str]] = {}
        number = 0
        for row in sheet.iterfind("sheetData/row"):
            number, column = int(row.get("r", number + 1)), -1
            for cell in row.iterfind("c"):
                column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if len(cell) and (text := self._value(cell)):
                    bounds.require(number, bounds.ROWS, "rows")
                    bounds.require(column + 1, bounds.COLUMNS, "columns")
                    grid.setdefault(number, {})[column] = text
        return grid

    def _value(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), (cell.findtext("v") or "").strip()
        if kind == "inlineStr":
            return "".join(map(_text, cell.iterfind("is")))
        if not value:
            return Unreadable("a formula with no result") if kind != "str" and cell.find("f") is not None else ""
        if self._is_date(kind, int(cell.get("s", 0))):
            return Unreadable("a date")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        return _figure(float(value)) if kind == "n" else value

    def _is_date(self, kind: str, style: int) -> bool:
        if kind == "n":
            return style < len(self._dates) and self._dates[style]
        return kind == "d"

    def _linked(self, kind: str) -> Element:
        link = next((link for link in self._links if link.get("Type", "").endswith(f"/{kind}")), None)
        return Element(kind) if link is None else self._target(link)

    def _target(self, link: Element) -> Element:
        return self._part(posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/").lower())

    def _part(self, name: str) -> Element:
        return self._trees.from_xml(self._archive.chunks(name))


def _figure(number: float) -> str:
    """Without binary noise, and never with three decimals, which in text could be thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", f"{round(number, 8):.12g}")


def _text(item: Element) -> str:
    text = "".join(run.text or "" for run in (*item.iterfind("t"), *item.iterfind("r/t")))[: bounds.TEXT]
    return re.sub("_x([0-9A-F]{4})_", lambda escape: chr(int(escape[1], 16)), text).strip()


def _date_styles(styles: Element) -> list[bool]:
    custom = {
        entry.get("numFmtId"): bool(re.search("[dmyhs]", re.sub(r'"[^"]*"|\[[^][]*]|[\\_*].', "", code), re.IGNORECASE))
        for entry in styles.iterfind("numFmts/numFmt")
        for code in [entry.get("formatCode", "")]
    }
    formats = [style.get("numFmtId") for style in styles.iterfind("cellXfs/xf")]
    return [custom.get(number, number in _DATE_FORMATS) for number in formats]


def _fill_merged(sheet: Element, grid: dict[int, dict[int, str]]) -> dict[int, set[int]]:
    """Copies a cell down the rows that it is merged with, and tells which cells those are."""
    merged: dict[int, set[int]] = {}
    spanned = 0
    for merge in sheet.iterfind("mergeCells/mergeCell"):
        first, _, last = merge.attrib["ref"].partition(":")
        (top, column), (bottom, _) = _position(first), _position(last or first)
        below = range(top + 1, min(bottom, bounds.ROWS) + 1) if column in grid.get(top, ()) else range(0)
        spanned += len(below)
        bounds.require(spanned, bounds.CELLS, "cells")
        for number in filter(grid.__contains__, below):
            grid[number][column] = grid[top][column]
            merged.setdefault(number, set()).add(column)
    return merged


def _position(reference: str) -> tuple[int, int]:
    """`B3` is row 3 and column 1."""
    found = re.fullmatch("([A-Z]{1,3})([0-9]{1,7})", reference)
    if not found:
        raise ValueError(reference)
    return int(found[2]), sum(26**place * (ord(letter) - 64) for place, letter in enumerate(found[1][::-1])) - 1
