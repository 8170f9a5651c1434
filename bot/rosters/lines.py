"""Pasted text: one unit a line, as `Name: stats`."""

import re
from contextlib import suppress
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.stats import Sheet
from bot.rosters import bounds, headings
from bot.rosters.cells import TOTAL
from bot.rosters.roster import Entry, Roster, RosterBuilder
from bot.text import names
from bot.text.words import quoted, series

_BULLET = re.compile(r"^(?:[-–—*>] |[•·] ?|\d{1,3}[.)] )")
_COPIES = re.compile(r"([1-9]\d{0,2}) ?[x×] (.+)")
_COPIES_AFTER = re.compile(r"(.+) \(?[x×]([1-9]\d{0,2})\)?")


def read(builder: RosterBuilder, lines: list[str]) -> Roster:
    sheet = builder.system.sheet
    bounds.require(sum(map(len, lines)), bounds.CELLS, "characters and no row of headings")
    for number, written in enumerate(lines, 1):
        line = _BULLET.sub("", names.tidy(written)).replace("：", ":").strip("`")
        if not re.search(r"\w", line):
            continue
        if _speaks_of_stats(sheet, line):
            _read_line(builder, f"Line {number}", line)
        else:
            builder.skip(f"Line {number} {quoted(line)}", "It has no stats.")
    return builder.finish(
        f"Give one unit a line, like this: My unit: {sheet.example}\n"
        f"A table needs a row of headings, with at least {series(headings.required(sheet))}."
    )


def _speaks_of_stats(sheet: Sheet, line: str) -> bool:
    """False for a title or a total, which may well say "tank" or "points"."""
    name, colon, stats = line.partition(":")
    if TOTAL.fullmatch(name) and not sheet.mentioned(stats) >= {stat.key for stat in sheet.stats if stat.required}:
        return False
    return bool(colon and sheet.mentioned(stats) - {"points"}) or len(sheet.mentioned(line) - {"points"}) > 1


def _read_line(builder: RosterBuilder, place: str, line: str) -> None:
    sheet, entry = builder.system.sheet, None
    with builder.at(place):
        if builder.entries and _adds_stands(sheet, line):
            last = builder.entries[-1]
            last.groups.append(_stats(sheet, line[2:]))
            recruits.check_size(last.name, last.stands)
        else:
            name, stats = _name_and_stats(sheet, line)
            name, copies = _copies(re.sub(r"^\*\*(.+?)(?:\*\*)?$", r"\1", name.strip()))
            entry = Entry(place, names.clean(name), [stats], copies=copies)
    if entry:
        builder.add(entry)


def _adds_stands(sheet: Sheet, line: str) -> bool:
    """A + before a name is only a bullet."""
    return line.startswith("+ ") and sheet.named("stands") is not None and not _is_named(sheet, line)


def _is_named(sheet: Sheet, line: str) -> bool:
    return ":" in line and not sheet.mentioned(line.partition(":")[0])


def _name_and_stats(sheet: Sheet, line: str) -> tuple[str, dict[str, Any]]:
    """A name may have colons in it, and so may the stats."""
    colons = [colon.start() for colon in re.finditer(":", line[: limits.LABEL])][:4]
    if not colons:
        raise Refusal(f"Put a colon after the unit's name, like this: My unit: {sheet.example}")
    for colon in colons[:-1]:
        with suppress(Refusal):
            return line[:colon], _stats(sheet, line[colon + 1 :])
    names_end = [colon for colon in colons if not re.search(r"\d", line[colons[0] : colon])]
    colon = next((colon for colon in names_end[::-1] if not _ends_with_stat(sheet, line[:colon])), colons[0])
    return line[:colon], _stats(sheet, line[colon + 1 :])


def _ends_with_stat(sheet: Sheet, text: str) -> bool:
    return sheet.named(re.split("[ :,]", text.strip())[-1]) is not None


def _stats(sheet: Sheet, text: str) -> dict[str, Any]:
    stats = sheet.read(text)
    if missing := [stat.key for stat in sheet.stats if stat.required and stat.key not in stats]:
        raise Refusal(f"The stats lack {series(missing)}. Type them like this: {sheet.example}")
    return stats


def _copies(name: str) -> tuple[str, int]:
    if before := _COPIES.fullmatch(name):
        return before[2], int(before[1])
    if after := _COPIES_AFTER.fullmatch(name):
        return after[1], int(after[2])
    return name, 1
