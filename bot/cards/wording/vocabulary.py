"""The words that differ from one rule system to the next, other than those for its events. All are plain text."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from bot.cards.wording.accounts import Account, Scene
from bot.game.decisions import Decision, Option
from bot.game.events import Move
from bot.game.state import AnyGame, AnyUnit


class OrderWords(NamedTuple):
    name: str
    meaning: str


class Vocabulary(ABC):
    before_dice = ""
    """What the defender may do about a declared assault, besides answering it."""
    usual_overwatch = ""
    """What units with no standing order do. It follows "your units"."""
    assumptions: ClassVar[Mapping[str, str]] = {}
    sealed_orders: ClassVar[Mapping[str, OrderWords]] = {}

    @abstractmethod
    def strength(self, unit: AnyUnit) -> str:
        """What is left of a living unit, in a few characters."""

    @abstractmethod
    def stats(self, stats: Any) -> list[str]:
        """Those of one stand, with the figures that the rules would use for any that were not given."""

    @abstractmethod
    def move(self, move: Move, scene: Scene) -> Account: ...

    @abstractmethod
    def prompt(self, game: AnyGame, decision: Decision) -> str:
        """For the system's own kinds of decision. It follows the name of the side and a colon."""

    @abstractmethod
    def label(self, game: AnyGame, decision: Decision, option: Option) -> str | None:
        """For a button, unless it is just the option's key."""

    def remarks(self, game: AnyGame, unit: AnyUnit) -> list[str]:
        """What else a player should see beside the unit's markers."""
        return []

    def objectives(self, game: AnyGame) -> list[str]:
        """Those of the system's own missions, with who holds them."""
        return []

    def score(self, game: AnyGame) -> str:
        """The system's own measure of who is ahead, if this game has one."""
        return ""

    def status(self, game: AnyGame) -> list[str]:
        """Lines for the head of the board and the panel."""
        return []


def working(move: Move) -> str:
    """` (3+4+2)`: the fixed part, then each die."""
    parts = [f"{face}×2" if place < move.doubled else str(face) for place, face in enumerate(move.dice)]
    if move.fixed:
        parts.insert(0, str(move.fixed))
    if len(parts) > 1 or move.doubled:
        return f" ({'+'.join(parts)})"
    return " (rolled)" if move.dice else ""
