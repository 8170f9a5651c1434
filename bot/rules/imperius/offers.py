"""The offers that only Imperius Dominatus has."""

from typing import ClassVar

from bot.game.actions import Action, Rally
from bot.game.offer import Interview
from bot.game.offers.base import Choice, SideOffer
from bot.game.state import SUPPRESSED
from bot.rules.detachments.combats import out_of_contact
from bot.rules.imperius.rounds import lines_of
from bot.rules.imperius.stats import FALL_BACK, Detachment


class RallyOffer(SideOffer):
    name: ClassVar[str] = "rally"

    def is_suggested(self) -> bool:
        return bool(self._shaken())

    def why_closed(self) -> str:
        return "None of your detachments is Suppressed or on Fall Back."

    def build(self, ask: Interview) -> Action:
        return Rally(ask.unit("unit", self._shaken()).id)

    def _shaken(self) -> list[Detachment]:
        return [unit for unit in self.own if unit.has(SUPPRESSED) or unit.has(FALL_BACK)]


class StandsOffer(Choice):
    """How many more stands a consolidation brings into contact."""

    def answers(self, ask: Interview) -> dict[str, str]:
        more, theirs = (out_of_contact(self.game, line) for line in lines_of(self.game, self.decision))
        return {
            "stands": ask.pick("more_stands", range(more, -1, -1), more),
            "target_stands": ask.pick("more_target_stands", range(theirs + 1), 0),
        }
