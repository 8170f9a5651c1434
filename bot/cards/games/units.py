"""A unit in a line, and a unit in full."""

import itertools
from dataclasses import replace

from bot.cards.base.card import DESCRIPTION, Card, File
from bot.cards.base.layout import section, title, within
from bot.cards.base.markdown import escape, plain
from bot.game.recruits import stat_values
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.text.words import count, figure


def condition(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str:
    """Its strength and markers, as plain text."""
    if unit.destroyed:
        return system.destroyed_word
    markers = [system.marker_label(key) + f" ×{held}" * (held > 1) for key, held in unit.markers.items()]
    return " · ".join(filter(None, (system.strength(unit), ", ".join([*markers, *system.remarks(game, unit)]))))


def unit_line(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str:
    mark = "~~" if unit.destroyed else "**"
    return f"{mark}{escape(unit.name)}{mark} {escape(condition(system, game, unit))}"


def unit_card(system: AnySystem, game: AnyGame, unit: AnyUnit) -> Card:
    cost = "" if unit.points is None else f" · {figure(unit.points)} points"
    head = [f"{escape(game.side_name(unit.side))}{cost}", escape(condition(system, game, unit)), ""]
    lines = [*head, *_stands(system, unit)]
    body = within(lines, DESCRIPTION, "… the attached file has it all.")
    card = Card(title(unit.name), body, section("Source", [escape(unit.note)] * bool(unit.note), "…"), private=True)
    whole = (File("unit.txt", plain("\n".join(lines)).encode()),)
    return card if body.endswith(lines[-1]) else replace(card, files=whole)


def _stands(system: AnySystem, unit: AnyUnit) -> list[str]:
    lines, first = [], 1
    for stand, run in itertools.groupby(unit.stands):
        last, held = first + len(list(run)) - 1, stat_values(stand.stats)
        stats = " · ".join(f"{s.label} {s.text(held[s.key])}" for s in system.sheet.stats if s.key in held)
        state = "lost" if not stand.alive else f"{count(stand.damage, *system.damage_word)} taken" * bool(stand.damage)
        number = f"**#{first}{f'–{last}' * (last > first)}**{f' ({state})' * bool(state)} " * (len(unit.stands) > 1)
        lines.append(number + escape(stats))
        first = last + 1
    return lines
