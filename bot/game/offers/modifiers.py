"""Asking for the players' own modifier to a roll, and offering to change the house modifiers."""

from collections.abc import Sequence
from typing import ClassVar

from bot.game import house_modifiers
from bot.game.actions import Action
from bot.game.handlers.named_modifiers import SetModifier
from bot.game.offer import Interview
from bot.game.offers.base import SideOffer
from bot.game.rulebook import Roll
from bot.game.state import AnyGame
from bot.text import names

ANOTHER = "another_"
"""Begins the name of the question about a second modifier to the same roll."""
_NAMES = ("in a wood", "in a building", "behind a wall", "uphill", "at night", "in smoke", "veterans")


def ask_modifier(ask: Interview, game: AnyGame, roll: Roll, name: str, given: str = "", row: int = 0) -> str:
    """House modifiers come first. Once one is picked, something can be added to it."""
    house = house_modifiers.usable(game.settings.modifiers, roll.read)
    first = ask.text(name, ["", *house, *roll.usual], given, row)
    if first not in house:
        return first
    others = ["", *(each for each in house if each != first), *roll.usual]
    return ", ".join(filter(None, (first, ask.text(ANOTHER + name, others, row=row))))


def completions(typed: str, house: Sequence[str]) -> list[str]:
    """Of the last of a list."""
    *before, last = (part.strip() for part in house_modifiers.BETWEEN.split(typed))
    unused = (name for name in house if names.fold(name) not in map(names.fold, before))
    return [", ".join([*before, name]) for name in names.containing(last, unused, str)]


class AddModifierOffer(SideOffer):
    name: ClassVar[str] = "add-modifier"

    def build(self, ask: Interview) -> Action:
        name = ask.text("modifier_name", [*self.game.settings.modifiers, *_NAMES], None)
        return SetModifier(name, ask.text("effect", self.system.fight_roll.usual, None))


class RemoveModifierOffer(SideOffer):
    name: ClassVar[str] = "remove-modifier"

    def why_closed(self) -> str:
        return "This game has no house modifiers. Add one with /modifier add."

    def build(self, ask: Interview) -> Action:
        return SetModifier(ask.pick("house_modifier", self.game.settings.modifiers))
