"""From a spreadsheet's rows to units."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.stats import ONLY_IF_GIVEN, POINTS, Sheet, Stat
from bot.rosters import arms, headings, leeway, weapon_columns
from bot.rosters.cells import TOTAL, Row, unguarded
from bot.rosters.headings import COUNT, DAMAGE, NAME, NOTE, PART_OF, ROW_POINTS, SIDE
from bot.rosters.layout import Layout
from bot.rosters.roster import Entry, Roster, RosterBuilder
from bot.text import names, values
from bot.text.words import count, quoted, series

_HEAD_ROWS = 200
_COPIES = Stat("count", COUNT, lambda text: values.whole(0, limits.UNITS, suffix="x|×", nothing=0)(text.lstrip("x×")))


def heading_row(sheet: Sheet, rows: Sequence[Row]) -> Row | None:
    """The first row with all the headings that are needed, or else the nearest to it."""
    likely = [row for row in rows[:_HEAD_ROWS] if headings.score(sheet, row.cells)]
    whole = (row for row in likely if headings.complete(sheet, row.cells))
    return next(whole, None) or max(likely, key=lambda row: headings.score(sheet, row.cells), default=None)


def read(builder: RosterBuilder, all_rows: Iterable[Row]) -> Roster:
    sheet = builder.system.sheet
    rows = [row for row in all_rows if any(row.cells)]
    head = heading_row(sheet, rows)
    if head is None:
        needed = series(headings.required(sheet))
        raise Refusal(f"I found no row of headings. It needs at least {needed}. /army export gives a template.")
    table = _Table(builder, head, rows)
    for row in rows:
        if row.number < head.number:
            _skip(builder, row, "It is above the headings.")
        elif row is not head:
            table.read(row)
    builder.check_total(table.totals)
    return builder.finish("Put one unit in each row below the headings.")


class _Table:
    def __init__(self, builder: RosterBuilder, head: Row, rows: Sequence[Row]) -> None:
        self.builder, self.sheet = builder, builder.system.sheet
        self.totals: list[float] = []
        self._shortest = min((len(row.cells) for row in rows if row.number > head.number), default=0)
        self.layout = Layout(builder, head, self._shortest)
        self._above: list[tuple[str, arms.Group]] = []
        """Each row of stands so far, with its unit's name."""
        self._since_headings = 0
        self._weapons_head: Row | None = None
        """The headings of a table of weapons below the units, as on a stat card."""

    def read(self, row: Row) -> None:
        filled = [cell for cell in row.cells if cell]
        stats = [s for s in self.sheet.stats if s.key not in ONLY_IF_GIVEN and self.layout.cell(row, s.key)]
        lacking = any(stat.required and stat not in stats for stat in self._stats())
        name = self.layout.cell(row, NAME)
        if not re.search(r"\w", "".join(filled)):
            return
        if not any(cell[0].isdigit() for cell in filled) and headings.complete(self.sheet, row.cells):
            self.layout = Layout(self.builder, row, self._shortest)
            self._weapons_head, self._since_headings = None, 0
        elif weapon_columns.heads_weapons(self.sheet, row.cells):
            self._weapons_head = row
        elif _is_total(name, filled, lacking and not self._has_weapons(row)):
            self._total(row)
        elif self._weapons_head:
            self._weapons_below(row, self._weapons_head)
        elif self._has_weapons(row) and all(self.layout.columns[stat.key].index in row.merged for stat in stats):
            self._arm(row, unguarded(self.layout.cell(row, PART_OF) or name), self.layout.weapons)
        elif not stats:
            _skip(self.builder, row, "It has no stats.")
        elif _is_remark(name, filled):
            _skip(self.builder, row, "It is a remark, not a unit.")
        elif self.layout.overflows(row):
            message = "It has more cells than there are headings. Put quote marks round a value with a comma in it."
            self.builder.fault(f"Row {row.number}", message)
        else:
            self._unit(row)

    def _has_weapons(self, row: Row) -> bool:
        return any(slot.cells(row) for slot in self.layout.weapons)

    def _weapons_below(self, row: Row, head: Row) -> None:
        owners = (index for index, cell in enumerate(head.cells) if headings.meaning(self.sheet, cell) == NAME)
        column, slots = next(owners, None), weapon_columns.slots(self.sheet, head.cells)
        name = "" if column is None else unguarded(row.cell(column))
        if sum(map(bool, row.cells)) < 2:
            _skip(self.builder, row, "It has no stats.")
        elif not name and self._since_headings > 1:
            _skip(self.builder, row, "I can't tell whose weapon it is. Give the unit's name in a Unit column.")
        else:
            self._arm(row, name, slots)

    def _arm(self, row: Row, name: str, slots: Sequence[weapon_columns.Slot]) -> None:
        """A row with only a weapon is for the last stands above it or, if it has a name, the last of that name."""
        wanted = names.fold(name)
        group = next((group for called, group in reversed(self._above) if wanted in ("", called)), None)
        if group is None:
            _skip(self.builder, row, "It has only a weapon, and its unit is not above it.")
        else:
            weapon_columns.add(self.builder, group, row, slots)

    def _stats(self) -> list[Stat]:
        return [stat for stat in self.sheet.stats if stat.key in self.layout.columns]

    def _stat(self, row: Row, stat: Stat) -> Any:
        place = f"Row {row.number}"
        return self.layout.value(
            row, stat.key, lambda text: stat.value(leeway.nearest(self.builder, place, stat, text))
        )

    def _total(self, row: Row) -> None:
        _skip(self.builder, row, "It is a total.")
        with suppress(Refusal):
            if total := POINTS.value(self.layout.cell(row, "points") or self.layout.cell(row, ROW_POINTS)):
                self.totals.append(total)

    def _unit(self, row: Row) -> None:
        self.layout.report_unread(row)
        faults = self.builder.faults
        group = {
            stat.key: self._stat(row, stat)
            for stat in self._stats()
            if stat.required or self.layout.cell(row, stat.key)
        }
        if self.sheet.named("stands") and "stands" not in self.layout.columns:
            group["stands"] = 1
            self.builder.warn("There is no Stands column, so I assumed 1 stand for each row. Add one if that is wrong.")
        copies = self.layout.value(row, COUNT, _COPIES.value) if self.layout.cell(row, COUNT) else 1
        if copies and (total := self.layout.optional(row, ROW_POINTS, POINTS.value)):
            group["points"] = total / copies
        if self.builder.faults > faults:
            return
        arms.add_rules(self.builder, group, group.pop("rules", ()))
        weapon_columns.add(self.builder, group, row, self.layout.weapons)
        name = self.layout.cell(row, PART_OF) or self.layout.cell(row, NAME)
        self._above.append((names.fold(unguarded(name)), group))
        self._since_headings += 1
        unhurt = [0] * group.get("stands", 1)
        damage = self.layout.optional(row, DAMAGE, lambda text: self._damage(text, group)) or unhurt
        if not copies:
            _skip(self.builder, row, "Its count is 0.")
        elif joined := self._joining_column(row, group):
            self.layout.value(row, joined, lambda name: self._join(name, group, damage, copies))
        else:
            self._add(row, group, damage, copies)

    def _joining_column(self, row: Row, group: dict[str, Any]) -> str | None:
        """The column that names the unit above, if the row's stands join one."""
        if self.layout.cell(row, PART_OF):
            return PART_OF
        return NAME if self.layout.columns[NAME].index in row.merged and "stands" in group else None

    def _add(self, row: Row, group: dict[str, Any], damage: list[int], copies: int) -> None:
        name = self.layout.value(row, NAME, names.clean)
        side = self.layout.optional(row, SIDE, lambda text: names.clean(text, "side's name")) or ""
        note = self.layout.optional(row, NOTE, lambda text: names.clean(text, "note", limits.NOTE)) or ""
        if copies > 1 and group.get("points") and ROW_POINTS not in self.layout.columns:
            self.builder.warn("Where the count is above 1, the points are taken as the cost of each unit.")
        if name:
            self.builder.add(Entry(f"Row {row.number}", name, [group], damage, side, note, copies))

    def _join(self, name: str, group: dict[str, Any], damage: list[int], copies: int) -> None:
        if "stands" not in group:
            raise Refusal(f"A unit in {self.builder.system.title} has one set of stats. Leave this cell empty.")
        entry = next((each for each in self.builder.entries[::-1] if names.fold(each.name) == names.fold(name)), None)
        if entry is None:
            raise Refusal(f"No row above is called {quoted(name)}. Give the name of the unit that these stands join.")
        if copies not in (1, entry.copies):
            raise Refusal(f"These stands join {entry.name}, so they can't have another count. Leave the count empty.")
        recruits.check_size(entry.name, entry.stands + group["stands"])
        entry.groups.append(group)
        entry.damage += damage

    def _damage(self, text: str, group: dict[str, Any]) -> list[int]:
        most, stands = self.builder.system.stats_type(**recruits.of_one_stand(group)).endurance, group.get("stands", 1)
        one = Stat("damage", DAMAGE, values.whole(0, most, nothing=0))
        amounts = [one.value(amount) for amount in re.split("[ ;]+|, ", text)]
        if amounts != [0] and len(amounts) != stands:
            raise Refusal(f"It takes {count(stands, 'number')}, one for each stand, with spaces between them.")
        return amounts if any(amounts) else []


def _is_total(name: str, filled: list[str], lacking: bool) -> bool:
    """Called a total; or lacking a stat that a unit needs, and either "Total for Red" or figures with no name."""
    label = name or filled[0]
    if TOTAL.fullmatch(label):
        return True
    if not lacking:
        return False
    bare_figures = not name and all(re.fullmatch(r"[\d.,' ]+", cell) for cell in filled)
    return bare_figures or bool(re.search(r"(?i)\b(sub)?totals?\b", label))


def _is_remark(name: str, filled: list[str]) -> bool:
    is_lone_cell = len(filled) == 1 and not name
    return is_lone_cell or filled[0].startswith("# ")


def _skip(builder: RosterBuilder, row: Row, why: str) -> None:
    builder.skip(f"Row {row.number} {quoted(' '.join(row.cells)[:200])}", why)
