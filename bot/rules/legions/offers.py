"""The offers that only Legions Imperialis has."""

from typing import ClassVar

from bot.game.actions import Action, MoveTo, Rally, Withdraw
from bot.game.field import Field
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.rulebook import AnyRulebook
from bot.rules.detachments.combats import combat_of, foes_of
from bot.rules.detachments.contact import touches
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.moves import why_not_move, why_not_stir
from bot.rules.legions.stats import Detachment, LegionsGame


class MoveOffOffer(SideOffer):
    name: ClassVar[str] = "withdraw"

    def is_main(self) -> bool:
        return True

    def build(self, ask: Interview) -> Action:
        engaged = (unit for unit in self.own if combat_of(self.game, unit))
        return Withdraw(ask.unit("unit", (u for u in engaged if not (self.game.map and why_not_move(self.game, u)))).id)


class PileInOffer(SideOffer):
    name: ClassVar[str] = "pile-in"

    def is_main(self) -> bool:
        return any(map(self._has_free_models, self.own))

    def why_closed(self) -> str:
        return "Only an engaged detachment that has free models and has not moved this turn can pile in."

    def build(self, ask: Interview) -> Action:
        unit = ask.unit("unit", filter(self._has_free_models, self.own))
        return MoveTo(unit.id, Field(self.system, self.game).tags[foes_of(self.game, unit)[0]])

    def _has_free_models(self, unit: Detachment) -> bool:
        if not (foes := foes_of(self.game, unit)) or why_not_stir(self.game, unit):
            return False
        return len(touches(self.game, [unit.id], foes)) < len(unit.living)


class RallyOffer(SideOffer):
    name: ClassVar[str] = "rally"

    def is_suggested(self) -> bool:
        return any(unit.has(FALL_BACK) for unit in self.own)

    def why_closed(self) -> str:
        return "None of your detachments is on Fall Back."

    def build(self, ask: Interview) -> Action:
        return Rally(ask.unit("unit", (unit for unit in self.own if unit.has(FALL_BACK))).id)


def rally_offers(system: AnyRulebook, game: LegionsGame, side: int) -> list[Offer]:
    """A whole battle rallies by itself."""
    falling_back = any(unit.has(FALL_BACK) for unit in game.units.values())
    return [RallyOffer(system, game, side)] if falling_back and not game.settings.whole_battle else []
