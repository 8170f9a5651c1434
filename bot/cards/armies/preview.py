"""The preview of an army list, shown privately before anything is imported."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.base.card import DESCRIPTION, EMBED, FIELD, TITLE, Card, Colour, File, clip
from bot.cards.base.layout import section, within
from bot.cards.base.markdown import bold, escape, plain, prose
from bot.cards.wording.systems import words_for
from bot.cards.wording.units import weapon_lines
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.points import total_points
from bot.game.state import AnyUnit
from bot.game.system import AnySystem
from bot.rosters import Roster
from bot.rules.detachments.weapons import Weapon
from bot.text.words import count, figure

_FOOTER = 200
_BODY = min(DESCRIPTION, EMBED - TITLE - _FOOTER - 2 * (FIELD + 50))
_REST = "… and {} more, in the attached file."


def preview_card(
    system: AnySystem,
    roster: Roster,
    source: str,
    in_game: Sequence[str] = (),
    whole_battle: bool = False,
    saved_as: str = "",
) -> Card:
    """`source` is plain text: the file's name, or words such as "pasted text". `in_game` are the units' names."""
    if whole_battle:
        roster = _carriers_apart(system, roster)
    warnings = [*_numbered(roster.recruits, in_game), *roster.warnings]
    units = [recruits.build(system, recruit) for recruit in roster.recruits]
    listed = _listed(system, roster.recruits, units)
    remarks = {
        "Warnings": [f"- {prose(warning)}" for warning in warnings],
        "Skipped": [f"- {escape(skipped.what)}: {prose(skipped.why)}" for skipped in roster.skipped],
    }
    title = f"Ready to save as {escape(saved_as)}" if saved_as else "Ready to import"
    title += f": {_summary(units)}"
    promise = "Nothing is kept until you choose Save" if saved_as else "Nothing is added until you choose Import"
    body = within(listed, _BODY, _REST)
    sections = tuple(part for name, lines in remarks.items() for part in section(name, lines, _REST))
    shown = [body, *(part.text for part in sections)]
    whole = ["\n".join(lines) for lines in (listed, *remarks.values()) if lines]
    headings = ["Units", *(each.name for each in sections)]
    text = "\n\n".join([plain(title), *(f"{name}\n{plain(part)}" for name, part in zip(headings, whole, strict=True))])
    return Card(
        title,
        body,
        sections,
        footer=clip(f"{promise} · {system.title} · {' '.join(source.split())}", _FOOTER),
        colour=Colour.ASKING,
        files=() if shown == whole else (File("army.txt", f"{text}\n".encode("utf-8", "replace")),),
        private=True,
    )


def _carriers_apart(system: AnySystem, roster: Roster) -> Roster:
    apart = tuple(recruits.carriers_apart(system, roster.recruits))
    if len(apart) == len(roster.recruits):
        return roster
    warning = "In a whole battle, a detachment's carriers are a unit of their own. The two share its points by stands."
    return replace(roster, recruits=apart, warnings=(warning, *roster.warnings))


def _numbered(found: Sequence[Recruit], in_game: Sequence[str]) -> list[str]:
    wanted = [recruit.name for recruit in found]
    given = recruits.free_names(wanted, in_game)
    return [
        f"{name} will be called {numbered}, because another unit in the game has that name."
        for name, numbered in zip(wanted, given, strict=True)
        if numbered != name
    ]


def _summary(units: Sequence[AnyUnit]) -> str:
    stands, points = sum(len(unit.stands) for unit in units), total_points(units)
    parts = [count(len(units), "unit")]
    if stands > len(units):
        parts.append(count(stands, "stand"))
    if points:
        parts.append(f"{figure(points)} points")
    return ", ".join(parts)


def _listed(system: AnySystem, found: Sequence[Recruit], units: Sequence[AnyUnit]) -> list[str]:
    """An item for each unit, under its side where the list gives sides."""
    sides: dict[str, list[AnyUnit]] = {}
    for recruit, unit in zip(found, units, strict=True):
        sides.setdefault(recruit.side, []).append(unit)
    items, shown = [], dict[str, Weapon]()
    for side, members in sides.items():
        lines = [_unit(system, unit, shown) for unit in members]
        if any(sides):
            lines[0] = f"### {escape(side) or 'No side given'} · {_summary(members)}\n{lines[0]}"
        items += lines
    return items


def _unit(system: AnySystem, unit: AnyUnit, shown: dict[str, Weapon]) -> str:
    head = [bold(unit.name)]
    if unit.points is not None:
        head.append(f"{figure(unit.points)} points")
    if damage := sum(stand.damage for stand in unit.stands):
        head.append(f"{count(damage, *system.damage_word)} taken")
    lines = [" · ".join(head)]
    for stats, run in itertools.groupby(stand.stats for stand in unit.stands):
        stands = [count(len(list(run)), "stand")] if system.sheet.named("stands") else []
        lines.append(escape(" · ".join([*stands, *words_for(system.key).stats(stats)])))
        lines += weapon_lines(system, stats, shown)
    return "\n".join(lines)
