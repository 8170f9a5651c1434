"""The offers that only Legions Imperialis has."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from bot.game.actions import Action, MoveTo, Rally, Withdraw
from bot.game.field import Field
from bot.game.forecast import Forecaster
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.rulebook import AnyRulebook
from bot.rules.detachments.combats import combat_of, foes_of
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.detachments.turns import rules_for
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.odds import odds_of_volley
from bot.rules.detachments.volleys.offers import ask_shot
from bot.rules.legions import overwatch
from bot.rules.legions.moves import has_free_models, why_not_move, why_not_stir
from bot.rules.legions.pinning import pinned_by
from bot.rules.legions.stats import Detachment, LegionsGame


class MoveOffOffer(SideOffer):
    name: ClassVar[str] = "withdraw"

    def is_main(self) -> bool:
        return True

    def build(self, ask: Interview) -> Action:
        return Withdraw(ask.unit("unit", filter(self._may_leave, self.own)).id)

    def _may_leave(self, unit: Detachment) -> bool:
        game = self.game
        if not combat_of(game, unit) or rules_for(self.system, game).why_not(game, unit, "move"):
            return False
        return not (why_not_move(game, unit) if game.map else game.settings.whole_battle and pinned_by(game, unit))


class PileInOffer(SideOffer):
    name: ClassVar[str] = "pile-in"

    def is_suggested(self) -> bool:
        return self.game.settings.whole_battle and self.is_main()

    def is_main(self) -> bool:
        return any(map(self._has_free_models, self.own))

    def why_closed(self) -> str:
        return "Only an engaged detachment that has free models and has not moved this turn can pile in."

    def build(self, ask: Interview) -> Action:
        unit = ask.unit("unit", filter(self._has_free_models, self.own))
        return MoveTo(unit.id, Field(self.system, self.game).tags[foes_of(self.game, unit)[0]])

    def _has_free_models(self, unit: Detachment) -> bool:
        if not has_free_models(self.game, unit) or why_not_stir(self.game, unit):
            return False
        return not rules_for(self.system, self.game).why_not(self.game, unit, "move")


class OverwatchOffer(SideOffer):
    """It is open until anything else happens, so nobody waits for a side that lets it go."""

    name: ClassVar[str] = "overwatch"

    def is_suggested(self) -> bool:
        return any(self._watchers())

    def why_closed(self) -> str:
        reason = overwatch.why_none_open(self.game, self.side)
        return reason or "None of your detachments on First Fire or Advance had a shot at that move."

    def build(self, ask: Interview) -> Action:
        firer = ask.unit("unit", self._watchers())
        target = ask.unit("target", overwatch.targets(self.system, self.game, firer))
        then = overwatch.at_the_best_point(self.system, self.game, firer, target)
        return ask_shot(ask, self.system, then, firer, target, overwatch=True)

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Shoot)
        return [partial(odds_of_volley, self.system, self.game, action)]

    def _watchers(self) -> Iterator[Detachment]:
        if not rules_for(self.system, self.game).why_not_now(self.game, self.side, "overwatch"):
            yield from overwatch.able(self.system, self.game, self.side)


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
