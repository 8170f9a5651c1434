"""Pasted text: one unit a line, as `Name: stats` or `Name: profile`."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.stats import ONLY_IF_GIVEN, Sheet
from bot.rosters import arms, headings, leeway
from bot.rosters.cells import TOTAL
from bot.rosters.roster import Entry, Roster, RosterBuilder
from bot.rules.detachments.weapons import Armoury, NoVolley, is_a_weapons_stats, split_off_weapons
from bot.text import names
from bot.text.words import quoted, series

_BULLET = re.compile(r"^(?:[-–—*>] |[•·] ?|\d{1,3}[.)] )")
_PLUS = re.compile(r"[+＋](?!\+) ?")
_COPIES = re.compile(r"([1-9]\d{0,2}) ?[x×] (.+)")
_COPIES_AFTER = re.compile(r"(.+) \(?[x×]([1-9]\d{0,2})\)?")


def read(builder: RosterBuilder, lines: list[str]) -> Roster:
    sheet, reader = builder.system.sheet, _Reader(builder)
    for number, written in enumerate(lines, 1):
        line = _BULLET.sub("", names.tidy(written)).replace("：", ":").strip("`")
        if re.search(r"\w", line):
            reader.read(f"Line {number}", line)
    return builder.finish(
        f"Give one unit a line, like this: My unit: {sheet.example}\n"
        f"A table needs a row of headings, with at least {series(headings.required(sheet))}."
    )


def gives_every_stat(sheet: Sheet, line: str) -> bool:
    """Of those that a unit needs, after a name."""
    return sheet.mentioned(line.partition(":")[2]) >= {stat.key for stat in sheet.stats if stat.required}


class _Reader:
    def __init__(self, builder: RosterBuilder) -> None:
        self.builder, self.sheet = builder, builder.system.sheet
        known = (*builder.saved, *builder.system.catalogue.profiles)
        self._profiles = {names.fold(profile.name): profile for profile in reversed(known)}
        self._plus_is_a_bullet = True
        """Until a unit has come without one."""

        self._latest: list[arms.Group] = []
        """The stands of the last line that had any, to which a weapon goes."""

    def read(self, place: str, line: str) -> None:
        weapons: list[tuple[str, str]] = []
        with self.builder.at(place):
            line, weapons = self._without_weapons(line)
        if line:
            self._read_stands(place, line)
        for name, stats in weapons:
            self._arm(place, name, stats)

    def _without_weapons(self, line: str) -> tuple[str, list[tuple[str, str]]]:
        """A unit may be called Weapon Team, so a weapon is known by its stats."""
        if not arms.armoury_of(self.sheet):
            return line, []
        if not gives_every_stat(self.sheet, line) and not self._names_a_profile(line):
            alone = line.lstrip("+＋ ")
            for typed in (alone, f"weapon {alone}"):
                before, weapons = split_off_weapons(typed)
                if not before and weapons and is_a_weapons_stats(weapons[0][1]):
                    return "", weapons
        name, colon, stats = line.partition(":")
        if _PLUS.match(line) and not _is_named(self.sheet, line):
            name, colon, stats = "", "", line
        own, weapons = split_off_weapons(stats)
        if any(is_a_weapons_stats(text) for _, text in weapons):
            return name + colon + own.rstrip(" ,;"), weapons
        return line, []

    def _arm(self, place: str, name: str, stats: str) -> None:
        """A slip of the pen is a fault, as it is in any other stat."""
        armoury = arms.armoury_of(self.sheet)
        assert armoury
        with self.builder.at(place):
            with suppress(NoVolley):
                armoury.read(name, stats)
            if not self._latest and not self.builder.faults:
                raise Refusal(f"{quoted(name)} is a weapon. Put it on a line below its unit.")
            for group in self._latest:
                arms.add_weapon(self.builder, group, name, partial(Armoury.read, name=name, typed=stats), place)

    def _read_stands(self, place: str, line: str) -> None:
        if not _speaks_of_stats(self.sheet, line) and not self._names_a_profile(line):
            self.builder.skip(f"{place} {quoted(line)}", self._why_no_unit(line))
            if not line.lower().startswith("weapon"):
                self._latest = []
            return
        plus, entry = _PLUS.match(line), None
        self._plus_is_a_bullet &= bool(plus)
        with self.builder.at(place):
            if plus and self.builder.entries and not (self._plus_is_a_bullet and _is_named(self.sheet, line)):
                self._join(place, line[plus.end() :])
            else:
                entry = self._entry(place, line)
        if entry:
            self.builder.add(entry)

    def _names_a_profile(self, line: str) -> bool:
        name, _, stats = line.partition(":")
        return not TOTAL.fullmatch(name) and self._profile_at_start(stats) is not None

    def _why_no_unit(self, line: str) -> str:
        if profile := self._profiles.get(names.fold(_copies(line)[0])):
            return f"It has no stats. To use the profile, write My unit: {profile.name}"
        return "It has no stats."

    def _join(self, place: str, line: str) -> None:
        last = self.builder.entries[-1]
        if not self.sheet.named("stands"):
            title = self.builder.system.title
            raise Refusal(f"A unit in {title} has one set of stats, so nothing can join {last.name}. Remove the +.")
        if _is_named(self.sheet, line):
            entry = self._entry(place, line)
            last.groups += entry.groups * entry.copies
            self.builder.warn(f"{place}: {quoted(entry.name)} joins {last.name}, because the line starts with +.")
        else:
            self._latest = [self._typed(place, line)]
            last.groups += self._latest
        recruits.check_size(last.name, last.stands)

    def _entry(self, place: str, line: str) -> Entry:
        """A name may have colons in it, and so may the stats."""
        colons = [colon.start() for colon in re.finditer(":", line[: limits.LABEL])][:4]
        if not colons:
            raise Refusal(f"Put a colon after the unit's name, like this: My unit: {self.sheet.example}")
        for colon in colons[:-1]:
            with suppress(Refusal):
                return self._unit(place, line[:colon], line[colon + 1 :])
        names_end = [colon for colon in colons if not re.search(r"\d", line[colons[0] : colon])]
        colon = next((colon for colon in names_end[::-1] if not _ends_with_stat(self.sheet, line[:colon])), colons[0])
        return self._unit(place, line[:colon], line[colon + 1 :])

    def _unit(self, place: str, name: str, stats: str) -> Entry:
        name, copies = _copies(re.sub(r"^\*\*(.+?)(?:\*\*)?$", r"\1", name.strip()))
        try:
            groups, note = [self._typed(place, stats)], ""
        except Refusal:
            if (found := self._profile_at_start(stats)) is None:
                raise
            profile, changes = found
            changed = self.sheet.write(self._read(place, changes))
            recruit = recruits.recruit(self.builder.system, name, profile, changed)
            groups, note = list(map(self.sheet.read, recruit.groups)), recruit.note
            self.builder.warn(f"Stats are taken from the profile {profile.name}. {profile.note}".strip())
        self._latest = groups
        return Entry(place, names.clean(name), list(groups), note=note, copies=copies)

    def _profile_at_start(self, text: str) -> tuple[Recruit, str] | None:
        """The profile with the longest name that the text starts with, if only stats follow it, and those."""
        text = text.strip(" *")
        for gap in reversed(list(re.finditer(r"[ ,(]+|\.?$", text[: limits.LABEL]))):
            profile, rest = self._profiles.get(names.fold(text[: gap.start()])), text[gap.end() :]
            if profile and (not rest or self.sheet.mentioned(rest)):
                return profile, rest
        return None

    def _typed(self, place: str, text: str) -> dict[str, Any]:
        stats = self._read(place, text)
        if missing := [stat.key for stat in self.sheet.stats if stat.required and stat.key not in stats]:
            raise Refusal(f"The stats lack {series(missing)}. Type them like this: {self.sheet.example}")
        return stats

    def _read(self, place: str, text: str) -> dict[str, Any]:
        return self.sheet.read(text, partial(leeway.nearest, self.builder, place))


def _speaks_of_stats(sheet: Sheet, line: str) -> bool:
    """False for a title or a total, which may well say "tank" or "points"."""
    name, colon, stats = line.partition(":")
    if TOTAL.fullmatch(name) and not gives_every_stat(sheet, line):
        return False
    asides = {"points", *ONLY_IF_GIVEN}
    return bool(colon and sheet.mentioned(stats) - asides) or len(sheet.mentioned(line) - asides) > 1


def _is_named(sheet: Sheet, line: str) -> bool:
    """False for "stands: 2 caf: 4", and true for "Command stand: stands 1 caf 4"."""
    name, colon, _ = line.partition(":")
    return bool(colon) and (sheet.mentioned(name) <= set(ONLY_IF_GIVEN) or gives_every_stat(sheet, line))


def _ends_with_stat(sheet: Sheet, text: str) -> bool:
    return sheet.named(re.split("[ :,]", text.strip())[-1]) is not None


def _copies(name: str) -> tuple[str, int]:
    if before := _COPIES.fullmatch(name):
        return before[2], int(before[1])
    if after := _COPIES_AFTER.fullmatch(name):
        return after[1], int(after[2])
    return name, 1
