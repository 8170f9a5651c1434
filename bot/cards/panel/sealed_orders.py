"""The private page on which a side gives its orders for the turn."""

from collections.abc import Mapping

from bot.cards.base import ids
from bot.cards.base.card import CHOICES, DESCRIPTION, Button, Card, Item, Menu
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import bold, escape, prose, small_print
from bot.cards.panel.menus import paged_menu
from bot.cards.wording.systems import words_for
from bot.cards.wording.units import condition
from bot.game.decisions import Decision
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem

_NEAR = CHOICES - 2
"""How many units a page lists. The menu's first and last items then lead to the others."""


def sealed_orders_card(
    system: AnySystem, game_id: int, game: AnyGame, decision: Decision, given: Mapping[int, str], picked: int | None
) -> Card:
    """`picked` is the unit that the buttons are for. By default, it is the first that has no order."""
    words, side, usual = words_for(system.key).sealed_orders, decision.side, system.order_if_none()
    units = [unit for unit in game.living(side) if not system.why_not_sealed_order(game, unit, usual)]
    unit = min(units, key=lambda each: (each.id != picked, each.id in given))
    start = units.index(unit) // _NEAR * _NEAR

    def order_of(each: AnyUnit) -> str:
        order = given.get(each.id, usual)
        return usual if system.why_not_sealed_order(game, each, order) else order

    def line(each: AnyUnit) -> str:
        name = words[order_of(each)].name
        mark = "▸ " if each is unit and decision.waits else ""
        return f"{mark}{escape(each.name)} · {bold(name) if each.id in given else f'{name}, so far'}"

    def to(*arguments: object) -> str:
        return ids.route("sealed", game_id, game.turn, side, *arguments)

    lines = [*map(line, units[start : start + _NEAR]), ""]
    if len(units) > _NEAR:
        lines.insert(0, f"Detachments {start + 1} to {min(len(units), start + _NEAR)} of {len(units)}:")
    heading = title(f"Orders · {game.side_name(side)} · turn {game.turn}")
    ways_on = [*([ids.map_button(game_id)] if game.map else []), Button("Back", ids.route("play", game_id, side))]
    press = ids.route("seal", game_id, decision.id, decision.options[0].key)
    if not decision.waits:
        lines.append("These are sealed. Nobody on the other side sees them until theirs are too.")
        return Card(heading, within(lines, DESCRIPTION, "…"), buttons=(Button("Unseal", press), *ways_on), private=True)
    allowed = [order for order in system.sealed_orders if not system.why_not_sealed_order(game, unit, order)]
    lines.append(f"An order for {bold(unit.name)} {escape(condition(system, game, unit))}")
    lines += [f"**{words[order].name}** {prose(words[order].meaning)}" for order in allowed]
    lines.append(small_print("They stay secret until both sides have sealed theirs."))
    near = units[max(0, start - 1) : start + _NEAR + 1]
    picks = [Item(each.name, str(each.id), words[order_of(each)].name) for each in near]
    for_all = tuple(Item(words[order].name, order, words[order].meaning) for order in system.sealed_orders)
    menus = (paged_menu("Pick a detachment…", to(), picks), Menu("Give all the same order…", to(""), for_all))
    buttons = [Button(words[order].name, to(unit.id, order), "primary") for order in allowed]
    buttons += [Button("Seal orders", press, "success"), *ways_on]
    body = within(lines, DESCRIPTION, "…")
    return Card(heading, body, menus=menus if len(units) > 1 else (), buttons=tuple(buttons), private=True)
