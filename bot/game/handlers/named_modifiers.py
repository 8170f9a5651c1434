"""Adding, changing and removing a game's house modifiers."""

from dataclasses import replace
from typing import ClassVar

from bot import limits
from bot.errors import Refusal
from bot.game import house_modifiers
from bot.game.actions import Action
from bot.game.events import Event
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.text import names
from bot.text.words import quoted


class SetModifier(Action, tag="set-modifier"):
    since: ClassVar[int] = 2
    name: str
    effect: str | None = None
    """None removes it."""


class ModifierSet(Event, tag="modifier-set"):
    name: str
    before: str | None
    after: str | None


def set_modifier(ruling: AnyRuling, action: SetModifier) -> None:
    ruling.require_part()
    house = dict(ruling.game.settings.modifiers)
    if action.effect is None:
        way_out = "/modifier list shows them." if house else "This game has none."
        name = names.find(action.name, house, str, "house modifier", way_out)
        changed = ModifierSet(name, house.pop(name), None)
    else:
        name = _name(ruling.system, action.name)
        name = next((known for known in house if names.fold(known) == names.fold(name)), name)
        changed = ModifierSet(name, house.get(name), ruling.system.modifier_effect(action.effect))
        if not changed.after:
            raise Refusal("That effect changes no roll. To take a house modifier away, use /modifier remove.")
        if changed.after == changed.before:
            raise Refusal(f"{quoted(name)} is {changed.after} already. /modifier list shows them all.")
        house[name] = changed.after
    if len(house) > limits.HOUSE_MODIFIERS:
        raise Refusal(f"A game can have {limits.HOUSE_MODIFIERS} house modifiers. Remove one with /modifier remove.")
    if ruling.game.under_way:
        ruling.need_consent(changed)
    ruling.update(settings=replace(ruling.game.settings, modifiers=house))
    ruling.emit(changed)


def _name(system: AnyRulebook, typed: str) -> str:
    name = names.clean(typed)
    if house_modifiers.BETWEEN.search(name) or ":" in name:
        raise Refusal("A comma, a semicolon or a colon would part the name from itself in a list. Leave them out.")
    if house_modifiers.can_read(name, system.modifier_effect):
        raise Refusal(f"{quoted(name)} reads as a modifier by itself. Name it for when it applies, such as in a wood.")
    return name
