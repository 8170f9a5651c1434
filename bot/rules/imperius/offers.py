"""The offers that only Imperius Dominatus has."""

from typing import ClassVar

from bot.game.actions import Action, Consolidate, Rally
from bot.game.field import Field
from bot.game.offer import Interview
from bot.game.offers.base import Choice, SideOffer, open_options
from bot.game.offers.places import ask_destination
from bot.game.rulebook import Reach
from bot.game.state import SUPPRESSED
from bot.rules.detachments.combats import out_of_contact
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.detachments.turns import rules_for
from bot.rules.imperius.rounds import REORGANISATION_CM, lines_of
from bot.rules.imperius.stats import Detachment
from bot.tabletop.lengths import CM


class RallyOffer(SideOffer):
    name: ClassVar[str] = "rally"

    def is_suggested(self) -> bool:
        return bool(self._shaken())

    def why_closed(self) -> str:
        reason = rules_for(self.system, self.game).why_not_now(self.game, self.side, "rally")
        return reason or "None of your detachments that can still act is Suppressed or on Fall Back."

    def build(self, ask: Interview) -> Action:
        return Rally(ask.unit("unit", self._shaken()).id)

    def _shaken(self) -> list[Detachment]:
        shaken = (unit for unit in self.own if unit.has(SUPPRESSED) or unit.has(FALL_BACK))
        return [unit for unit in shaken if not rules_for(self.system, self.game).why_not(self.game, unit, "rally")]


class StandsOffer(Choice):
    """How many more stands a consolidation brings into contact."""

    def answers(self, ask: Interview) -> dict[str, str]:
        more, theirs = (out_of_contact(self.game, line) for line in lines_of(self.game, self.decision))
        if self.game.map:
            return {"stands": ask.pick("more_stands", range(more, -1, -1), more)}
        return {
            "stands": ask.pick("more_stands", range(more, -1, -1), more),
            "target_stands": ask.pick("more_target_stands", range(theirs + 1), 0),
        }


class ReorganiseOffer(SideOffer):
    """On a map, to a place of the player's choice."""

    name: ClassVar[str] = "reorganise"

    def is_suggested(self) -> bool:
        return bool(self._winners()) and not (self.game.lesson and self.game.lesson.next)

    def is_main(self) -> bool:
        return bool(self._winners())

    def why_closed(self) -> str:
        return "Only a detachment that has won a combat reorganises, once."

    def build(self, ask: Interview) -> Action:
        unit, reach = ask.unit("unit", self._winners()), REORGANISATION_CM * CM
        return Consolidate(unit.id, to=ask_destination(ask, Field(self.system, self.game), unit, Reach(reach, reach)))

    def _winners(self) -> list[Detachment]:
        decisions = (decision for decision, _ in open_options(self.game, self.side, "consolidate"))
        return [self.game.units[decision.units[0]] for decision in decisions if not decision.waits]
