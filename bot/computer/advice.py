"""What the computer would do next."""

from collections.abc import Mapping
from dataclasses import field

from bot.game.actions import Action
from bot.game.offer import Answers
from bot.records import Frozen


class Advice(Frozen):
    offer: str
    """The key of the offer that it takes."""
    answers: Answers
    action: Action
    """What that offer makes of those answers."""
    why: str
    """One line of plain text."""
    sealed: Mapping[int, str] = field(default_factory=dict)
    """By unit: the secret orders to give first, if the action seals them."""
