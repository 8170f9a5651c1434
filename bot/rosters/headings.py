"""What a table's columns mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.game.stats import ONLY_IF_GIVEN, Sheet
from bot.records import Frozen
from bot.rosters.cells import Row, letters
from bot.text import values
from bot.text.names import loose, nearest
from bot.text.words import quoted, series

NAME, SIDE, COUNT, PART_OF = "Name", "Side", "Count", "Part of"
DAMAGE, NOTE, ROW_POINTS = "Damage taken", "Stats note", "Total points"

# Where two columns have one meaning, the earlier spelling is read. "No." and "#" are absent: they number the rows.
_SPELLINGS = {
    NAME: (
        "unit name",
        "detachment name",
        "unit",
        "detachment",
        "units",
        "detachments",
        "platoon",
        "squad",
        "formation",
    ),
    SIDE: ("team",),
    COUNT: ("copies", "qty", "quantity", "number of units", "no of units", "amount"),
    PART_OF: (),
    DAMAGE: ("wounds taken", "dp", "disruption", "disruption points"),
    NOTE: (),
    ROW_POINTS: ("total pts", "total cost", "points total", "total"),
}
_OURS = {
    loose(spelling): (meaning, rank)
    for meaning, others in _SPELLINGS.items()
    for rank, spelling in enumerate((meaning, *others))
}
_PADDING = re.compile(
    r"^(?:unit|(?:number|no|num|nr|#)(?: of)?|# ?) ?| (?:value|cost|count|dice|each|per unit|points|rating|roll)$"
)
_BRACKETS = re.compile(r"(.+?) ?[(\[](.+)[)\]]")
_MEASURES = {"cm": "cm", "in": '"', "inch": '"', "inches": '"', '"': '"'}
_ASIDES = ("each", "per unit", "d6", "d10", "dice", "optional", "+", "+/-")
_LONGEST = 40


class Column(Frozen):
    index: int
    heading: str
    meaning: str
    """A stat's key, or one of the headings above."""
    rank: int
    measure: str = ""
    """The unit of length that the heading gives, as in `Move (cm)`."""

    def __str__(self) -> str:
        return f"column {letters(self.index)} ({self.heading})"


def score(sheet: Sheet, cells: Sequence[str]) -> int:
    """How much a row looks like the headings: 0 if it does not, and more the more of them it has."""
    meanings = {column.meaning for column in _recognised(sheet, cells)}
    stats = meanings & {stat.key for stat in sheet.stats} - {"points", *ONLY_IF_GIVEN}
    figures = sum(bool(re.match(r"[+-]?\d", cell.strip())) for cell in cells)
    if len(meanings) < 2 or figures * 2 >= len(meanings):
        return 0
    return len(meanings) if stats or NAME in meanings else 0


def meaning(sheet: Sheet, heading: str) -> str | None:
    return next((column.meaning for column in _recognised(sheet, [heading])), None)


def complete(sheet: Sheet, cells: Sequence[str]) -> bool:
    return not _missing(sheet, {column.meaning for column in _recognised(sheet, cells)})


def columns(sheet: Sheet, row: Row) -> Mapping[str, Column]:
    chosen: dict[str, Column] = {}
    for column in sorted(_recognised(sheet, row.cells), key=lambda column: column.rank):
        first = chosen.setdefault(column.meaning, column)
        if first is not column and first.rank == column.rank and column.meaning not in ONLY_IF_GIVEN:
            raise Refusal(f"Row {row.number}: {first} and {column} mean the same. Rename or remove one.")
    if "points" in chosen:
        chosen.pop(ROW_POINTS, None)
    if missing := _missing(sheet, set(chosen)):
        found = series(quoted(cell) for cell in row.cells if cell)
        raise Refusal(
            f"Row {row.number} has no {series(missing, 'or')} heading, only {found}. "
            "Rename or add a column, or check that the list is for this game. /army export gives a template."
        )
    return chosen


def required(sheet: Sheet) -> list[str]:
    return _missing(sheet, set())


def why_not_read(sheet: Sheet, heading: str) -> str:
    if not heading:
        return "It has no heading."
    if _recognised(sheet, [heading]):
        return "Another column gives the same thing."
    near = nearest(heading, [SIDE, COUNT, *(stat.label for stat in sheet.stats)])
    return (
        f"It is not a stat of this game. If it is {near[0]}, rename it." if near else "It is not a stat of this game."
    )


def _missing(sheet: Sheet, meanings: set[str]) -> list[str]:
    needed = {NAME: NAME} | {stat.key: stat.label for stat in sheet.stats if stat.required}
    if COUNT not in meanings:  # A stat card is for one stand. Beside a count, the stands could be that count.
        needed.pop("stands", None)
    return [label for meaning, label in needed.items() if meaning not in meanings]


def _recognised(sheet: Sheet, cells: Sequence[str]) -> list[Column]:
    """Where no other column names the units, Formation does."""
    short = ((index, " ".join(cell.split())) for index, cell in enumerate(cells) if 0 < len(cell) <= _LONGEST)
    found = [column for index, heading in short if (column := _column(sheet, index, heading))]
    if any(column.meaning == NAME for column in found):
        return found
    return [replace(column, meaning=NAME) if column.meaning == "formation" else column for column in found]


def _column(sheet: Sheet, index: int, heading: str) -> Column | None:
    text = re.sub(r"[.:*]", "", values.normalise(heading)).replace("_", " ").strip(" '").removeprefix("# ")
    bracketed = _BRACKETS.fullmatch(text)
    text, aside = bracketed.groups() if bracketed else (text, "")
    found = _meaning(sheet, text) or _meaning(sheet, _PADDING.sub("", text), padded=True)
    if not found:
        return None
    if aside and not _keeps_meaning(sheet, aside, found[0]):
        return None
    return Column(index, heading, *found, _MEASURES.get(aside, ""))


def _keeps_meaning(sheet: Sheet, aside: str, meaning: str) -> bool:
    """Whether words in brackets leave a heading as it is: "Points (per stand)" is not the unit's points."""
    if aside in (*_MEASURES, *_ASIDES):
        return True
    found = _meaning(sheet, aside)
    return found is not None and found[0] == meaning


def _meaning(sheet: Sheet, text: str, *, padded: bool = False) -> tuple[str, int] | None:
    if (stat := sheet.named(text)) and not (padded and stat.key in ONLY_IF_GIVEN):  # "Base cost" is no base.
        return stat.key, int(padded or loose(text) != loose(stat.key))
    found = _OURS.get(loose(text))
    return None if padded and found and found[0] == NAME else found
