"""A unit in full."""

import itertools
from dataclasses import replace

from bot.cards.base.card import DESCRIPTION, Card, File
from bot.cards.base.layout import section, title, within
from bot.cards.base.markdown import escape, plain
from bot.cards.wording.systems import words_for
from bot.cards.wording.units import condition, on_the_map, weapon_lines
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.rules.detachments.weapons import Weapon
from bot.text.words import count, figure


def unit_card(system: AnySystem, game: AnyGame, unit: AnyUnit) -> Card:
    cost = "" if unit.points is None else f" · {figure(unit.points)} points"
    head = [f"{escape(game.side_name(unit.side))}{cost}", escape(condition(system, game, unit)), ""]
    if place := on_the_map(game).get(unit.id):
        head.insert(2, place)
    lines = [*head, *_stands(system, unit)]
    body = within(lines, DESCRIPTION, "… the attached file has it all.")
    card = Card(title(unit.name), body, section("Source", [escape(unit.note)] if unit.note else [], "…"), private=True)
    whole = (File("unit.txt", plain("\n".join(lines)).encode()),)
    return card if body.endswith(lines[-1]) else replace(card, files=whole)


def _stands(system: AnySystem, unit: AnyUnit) -> list[str]:
    lines, first, shown = [], 1, dict[str, Weapon]()
    for stand, run in itertools.groupby(unit.stands):
        last = first + len(list(run)) - 1
        line = escape(" · ".join(words_for(system.key).stats(stand.stats)))
        if len(unit.stands) > 1:
            state = "lost" if not stand.alive else f"{count(stand.damage, *system.damage_word)} taken"
            number = f"**#{first}–{last}**" if last > first else f"**#{first}**"
            line = f"{number} ({state}) {line}" if stand.damage else f"{number} {line}"
        lines += [line, *weapon_lines(system, stand.stats, shown)]
        first = last + 1
    return lines
