"""A table's weapons: in columns of their own, once or several times across, or typed out in one cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.errors import Refusal
from bot.game.stats import Sheet
from bot.rosters import arms
from bot.rosters.cells import Row, Unreadable, unguarded
from bot.rosters.roster import RosterBuilder
from bot.rules.detachments.weapons import KEYS, Armoury, Weapon, is_a_weapons_stats, split_off_weapons
from bot.text import values
from bot.text.words import quoted

HEADINGS = {"name": "Weapon", "range": "Range", "dice": "Dice", "hit": "To hit", "ap": "AP", "traits": "Traits"}
_SPELLINGS = KEYS | {"name": "weapons?(?: ?name)?", "traits": "traits?"}
_HEADING = re.compile(
    rf"(?:weapon ?(?P<before>\d*) ?)??(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _SPELLINGS.items())})"
    r" ?(?P<after>\d*)(?: ?[(\[](?P<aside>[^()]+)[)\]])?"
)
_MEASURES = {"cm": "cm", "in": '"', "inch": '"', "inches": '"', '"': '"'}
_NEXT_WEAPON = re.compile(rf"[;\n](?!\s*(?:{'|'.join(_SPELLINGS.values())})\s*:)(?=[^:;\n]+[:(])", re.IGNORECASE)


@dataclass
class Slot:
    """The columns of one weapon."""

    columns: dict[str, int] = field(default_factory=dict)
    measure: str = ""

    def cells(self, row: Row) -> dict[str, str]:
        found = {key: row.cell(index) for key, index in self.columns.items()}
        is_empty = all(values.normalise(cell) in {"", *values.NOTHING} for cell in found.values())
        return {} if is_empty else {key: cell for key, cell in found.items() if cell}


def slots(sheet: Sheet, head: Sequence[str]) -> list[Slot]:
    """A heading with no number belongs with the one before it, unless that weapon has such a column already."""
    found: dict[int, Slot] = {}
    number = 1
    for index, cell in enumerate(head if arms.armoury_of(sheet) else ()):
        text = re.sub(r"[.:*#]", "", values.normalise(cell[:40])).replace("_", " ").strip(" '")
        if heading := _HEADING.fullmatch(text):
            key = next(key for key in _SPELLINGS if heading[key])
            number = int(heading["before"] or heading["after"] or number)
            while key in found.setdefault(number, Slot()).columns:
                number += 1
            found[number].columns[key] = index
            if key == "range":
                found[number].measure = _MEASURES.get(heading["aside"], "")
    return [slot for slot in found.values() if "name" in slot.columns or {"range", "dice"} <= slot.columns.keys()]


def heads_weapons(sheet: Sheet, cells: Sequence[str]) -> bool:
    return any({"name", "range", "dice"} <= slot.columns.keys() for slot in slots(sheet, cells))


def add(builder: RosterBuilder, group: arms.Group, row: Row, among: Sequence[Slot]) -> None:
    place = f"Row {row.number}"
    for slot in among:
        cells = slot.cells(row)
        if cells.keys() == {"name"}:
            _add_typed(builder, group, place, cells["name"])
        elif cells:
            name = unguarded(cells.pop("name", "Weapon"))
            arms.add_weapon(builder, group, name, partial(_read, name, cells, slot.measure), place)


def _read(name: str, cells: dict[str, str], measure: str, armoury: Armoury) -> Weapon:
    if lost := next((cell for cell in cells.values() if isinstance(cell, Unreadable)), None):
        raise Refusal(f"The spreadsheet holds {lost} here. Format the column as text, and type the value itself.")
    texts = {key: unguarded(cell) for key, cell in cells.items() if key != "traits"}
    if texts.get("range", "")[-1:].isdigit():
        texts["range"] += measure
    return armoury.of_cells(name, texts, unguarded(cells.get("traits", "").strip().replace("\n", ", ")))


def _add_typed(builder: RosterBuilder, group: arms.Group, place: str, cell: str) -> None:
    for typed in map(unguarded, _NEXT_WEAPON.split(cell)):
        before, listed = split_off_weapons(typed)
        if before or not listed:
            name, *stats = re.split(r":|(?=\()", typed, maxsplit=1)
            listed = [(name.strip(), "".join(stats))]
        for name, text in listed:
            if is_a_weapons_stats(text):
                arms.add_weapon(builder, group, name, partial(Armoury.read, name=name, typed=text), place)
            else:
                builder.skip(quoted(typed), "This weapon has no stats. Add the columns Range, Dice and To hit.")
