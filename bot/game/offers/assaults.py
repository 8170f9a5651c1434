"""Offering an assault, and an amendment to one that has been declared."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Assault, Press, Value
from bot.game.decisions import write_answer
from bot.game.forecast import Forecaster
from bot.game.handlers import assaults, declarations
from bot.game.offer import Interview, Offer
from bot.game.offers.base import Choice, SideOffer, open_options
from bot.game.rulebook import AnyCharge, AnyRulebook
from bot.game.state import AnyGame, AnyUnit

AskOptions = Callable[[Interview, AnyGame, AnyCharge], Mapping[str, Value]]
"""A system's questions about a charge. Each starts at the charge's own option, and what is usual is left out."""


class AssaultOffer(SideOffer):
    name: ClassVar[str] = "assault"
    ask_options: AskOptions
    for_odds: bool = False
    """Any fight that has odds: out of turn too, and one that is under way."""

    def is_suggested(self) -> bool:
        guided = self.game.lesson and self.game.lesson.next
        return not guided and not self.held_up and self.is_main()

    def is_main(self) -> bool:
        return bool(self.enemies) and self._may_order() and any(map(self._may_attack, self.own))

    def why_closed(self) -> str:
        if self.game.armies_are_in and not (self.own and self.enemies):
            return "One side has no unit left, so there is nobody to fight."
        if not self.own or not self.enemies:
            return "An assault takes a unit on each side. Press Add units."
        if reason := self.system.why_not_order(self.game, self.side):
            return reason
        reasons = dict.fromkeys(assaults.why_not_attack(self.system, self.game, unit) for unit in self.own[:3])
        return " ".join(["None of your units can assault now.", *filter(None, reasons)])

    def build(self, ask: Interview) -> Action:
        free = [unit for unit in self.own if self._may_attack(unit)] if self.enemies and self._may_order() else []
        attacker = ask.unit("attacker", (u for u in free if any(self._can_fight(u, enemy) for enemy in self.enemies)))
        target = ask.unit("target", (unit for unit in self.enemies if self._can_fight(attacker, unit)))
        helpers = free if self._may_order(2) else []
        support = ask.unit_if_any("support", (unit for unit in helpers if self._can_fight(attacker, target, unit)))
        action = Assault(attacker.id, target.id, support.id if support else None)
        options = self.ask_options(ask, self.game, assaults.charge_of(self.system, self.game, action))
        return Assault(action.attacker, action.target, action.support, options)

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Assault)
        return [partial(assaults.odds, self.system, self.game, action)]

    def _may_order(self, orders: int = 1) -> bool:
        return self.for_odds or not self.system.why_not_order(self.game, self.side, orders)

    def _may_attack(self, unit: AnyUnit) -> bool:
        if self.for_odds and self.system.engaged(self.game, unit):
            return True
        return assaults.may_attack(self.system, self.game, unit)

    def _can_fight(self, attacker: AnyUnit, target: AnyUnit, support: AnyUnit | None = None) -> bool:
        action = Assault(attacker.id, target.id, support.id if support else None)
        try:
            self.system.require_odds(self.game, assaults.charge_of(self.system, self.game, action))
        except Refusal:
            return False
        return True


class AmendOffer(Choice):
    ask_options: AskOptions

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Press)
        amended = replace(declarations.declared_in(self.decision), options=action.answers)
        return [partial(assaults.odds, self.system, self.game, amended)]

    def answers(self, ask: Interview) -> dict[str, str]:
        charge = assaults.charge_of(self.system, self.game, declarations.declared_in(self.decision))
        return {key: write_answer(value) for key, value in self.ask_options(ask, self.game, charge).items()}


def assault_offers(system: AnyRulebook, game: AnyGame, side: int, ask_options: AskOptions) -> list[Offer]:
    amendments = (AmendOffer(system, game, side, *found, ask_options) for found in open_options(game, side, "amend"))
    return [*amendments, AssaultOffer(system, game, side, ask_options)]
