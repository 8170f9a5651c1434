"""Recruits as a CSV file that imports back unchanged, and survives a spreadsheet on the way."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.game.actions import Recruit
from bot.game.stats import Sheet, Stat
from bot.game.system import AnySystem
from bot.rosters.arms import armoury_of
from bot.rosters.cells import guarded
from bot.rosters.headings import DAMAGE, NAME, NOTE, PART_OF, SIDE
from bot.rosters.weapon_columns import HEADINGS


def write_csv(system: AnySystem, recruits: Iterable[Recruit]) -> bytes:
    """With no recruits, this is the template."""
    sheet = system.sheet
    rows = [row for recruit in recruits for row in _rows(sheet, recruit)]
    extras = [heading for heading in (PART_OF, DAMAGE, NOTE) if any(row.get(heading) for row in rows)]
    weapons = HEADINGS.values() if armoury_of(sheet) else ()
    columns = [NAME, *(stat.label for stat in sheet.stats), *weapons, SIDE, *extras]
    text = io.StringIO()
    csv.writer(text).writerow(columns)
    # Quoted throughout, because a spreadsheet may also split at a semicolon and so start a cell inside a name.
    csv.DictWriter(text, columns, extrasaction="ignore", quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as Windows-1252


def _rows(sheet: Sheet, recruit: Recruit) -> Iterator[dict[str, str]]:
    """A row for each run of like stands with its first weapon, and a row for each further weapon."""
    name, first = guarded(recruit.name), 0
    for group in map(sheet.read, recruit.groups):
        stands = group.get("stands", 1)
        damage = (*recruit.damage[first:], *[0] * stands)[:stands]
        weapons = list(_weapons(sheet, group))
        yield {
            NAME: name,
            **{stat.label: _cell(stat, group[stat.key]) for stat in sheet.stats if stat.key in group},
            **(weapons[0] if weapons else {}),
            SIDE: guarded(recruit.side),
            DAMAGE: " ".join(map(str, damage)) if any(damage) else "",
            **({PART_OF: name} if first else {NOTE: guarded(recruit.note)}),
        }
        yield from ({NAME: name, **weapon} for weapon in weapons[1:])
        first += stands


def _weapons(sheet: Sheet, group: Mapping[str, Any]) -> Iterator[dict[str, str]]:
    if armoury := armoury_of(sheet):
        for weapon in group.get("weapons", ()):
            cells = armoury.cells(weapon) | {"name": guarded(weapon.name), "traits": guarded(", ".join(weapon.traits))}
            yield {HEADINGS[key]: text for key, text in cells.items()}


def _cell(stat: Stat, value: Any) -> str:
    text = stat.text(value)
    if stat.verbatim:
        return guarded(text)
    if not re.fullmatch(r"\d+(?:/\d+)+", text):
        return text
    inches = f'{text}"'  # a spreadsheet makes a date of 4/8/16
    return inches if stat.takes(inches) and stat.value(inches) == value else guarded(text)
