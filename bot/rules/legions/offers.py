"""The offer that only Legions Imperialis has."""

from typing import ClassVar

from bot.game.actions import Action, Withdraw
from bot.game.offer import Interview
from bot.game.offers.base import SideOffer
from bot.rules.detachments.combats import combat_of


class MoveOffOffer(SideOffer):
    name: ClassVar[str] = "withdraw"

    def is_main(self) -> bool:
        return True

    def build(self, ask: Interview) -> Action:
        return Withdraw(ask.unit("unit", (unit for unit in self.own if combat_of(self.game, unit))).id)
