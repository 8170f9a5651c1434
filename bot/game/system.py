"""A rule system: its rulebook, its procedures and its offers. docs/adding-a-system.md walks through one."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from bot.game.foresight import Foresight
from bot.game.offer import Offer
from bot.game.rulebook import Rulebook
from bot.game.ruling import Procedures
from bot.game.state import Game, P, S
from bot.records import adapter


class RuleSystem(Rulebook[S, P], Procedures[S, P]):
    @abstractmethod
    def offers(self, game: Game[S, P], side: int) -> list[Offer]:
        """The orders that this side can give its units. `bot.game.offers.listing` adds what every game has."""

    @property
    @abstractmethod
    def foresight(self) -> Foresight:
        """For orders that are planned."""

    @cached_property
    def codec(self) -> TypeAdapter[Game[S, P]]:
        return adapter(Game.__class_getitem__((self.stats_type, self.play_type)))  # type: ignore[attr-defined]


AnySystem = RuleSystem[Any, Any]
