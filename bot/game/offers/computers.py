"""Offers about the computer's seat."""

from typing import ClassVar

from bot.game.actions import Action
from bot.game.decisions import REQUEST
from bot.game.handlers.computers import OFF, USUAL_LEVEL, Continue, SeatComputer
from bot.game.offer import Interview
from bot.game.offers.base import SideOffer
from bot.game.people import LEVELS


class ComputerOffer(SideOffer):
    name: ClassVar[str] = "computer"

    def build(self, ask: Interview) -> Action:
        def levels(side: int) -> list[str]:
            wanted = dict.fromkeys((USUAL_LEVEL, *LEVELS, OFF))
            return [level for level in wanted if ask.accepts(SeatComputer(side, level))]

        side = int(ask.pick("seat", (side for side in range(len(self.game.seats.sides)) if levels(side))))
        open_to = levels(side)
        return SeatComputer(side, ask.pick("level", open_to, open_to[0]))


class ContinueOffer(SideOffer):
    name: ClassVar[str] = "continue"

    def is_suggested(self) -> bool:
        game = self.game
        return game.resting and any(d.side in game.seats.computers and d.kind != REQUEST for d in game.decisions)

    def build(self, ask: Interview) -> Action:
        return Continue()
