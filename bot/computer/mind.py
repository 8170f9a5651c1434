"""What a level must decide, and what it does when it has nothing better."""

from abc import ABC, abstractmethod
from dataclasses import replace

from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.game.decisions import BEATEN, GO, ORDERS, OVERWATCH, WINNING, Decision
from bot.game.offers.turn import EndTurnOffer
from bot.game.rulebook import Phase
from bot.rules.combat_hq.pulses import PULSE
from bot.rules.detachments.whole_battle import ACTING
from bot.rules.legions.orders import INITIATIVE


class Mind(ABC):
    def __init__(self, desk: Desk) -> None:
        self.desk, self.system, self.game, self.side = desk, desk.system, desk.game, desk.side

    @abstractmethod
    def order(self) -> Advice | None:
        """With the go. None passes it."""

    def react(self) -> Advice | None:
        """A shot at an enemy that has just acted."""
        return None

    def pick_a_chain(self, decision: Decision) -> Advice | None:
        return self.desk.press(decision, decision.options[0].key, "My longest chain.")

    def sealed_orders(self) -> dict[int, str]:
        return {}

    def when_beaten(self, decision: Decision) -> Advice | None:
        return None

    def decide(self, decision: Decision) -> Advice | None:
        advice = self._thought(decision)
        return advice or self.desk.press(decision, decision.default or "", self._why_default(decision))

    def _why_default(self, decision: Decision) -> str:
        if decision.kind == INITIATIVE:
            return "Whoever moves first can charge first."
        if decision.kind in (GO, ACTING, PULSE):
            return "I have no more orders worth giving." if self.game.map else "I have no assault worth making."
        return "Nothing is gained by waiting."

    def _thought(self, decision: Decision) -> Advice | None:
        desk = self.desk
        if decision.kind == PULSE and self.game.play.pulse.chain is None:
            return self.pick_a_chain(decision)
        if decision.kind in (GO, ACTING, PULSE):
            return self.order() or self._end_the_turn()
        if decision.kind == ORDERS and (
            advice := desk.press(decision, "seal", "I seal before I can know your orders.")
        ):
            return replace(advice, sealed=self.sealed_orders())
        if decision.kind == BEATEN:
            return self.when_beaten(decision)
        if decision.kind in (WINNING, OVERWATCH):
            why = "The shot costs me nothing now." if decision.kind == OVERWATCH else "I won, so I follow it up."
            return desk.press(decision, decision.options[0].key, why)
        return None

    def _end_the_turn(self) -> Advice | None:
        """Where the players end it and no person is among them, once neither side has an order left to give."""
        game, desk = self.game, self.desk
        alone = all(game.seats.sides[side].level for side in game.contenders)
        if not alone or self.system.runs_turns(game) or self.side != game.in_action[-1]:
            return None
        if self.system.phase(game) is Phase.ALTERNATING and self._enemy_has_an_order():
            return None
        wanted = [key for key in desk.offers if key.endswith("/fight")] or [EndTurnOffer.name]
        action = desk.can.fill(desk.offers[wanted[0]], {}).action
        return Advice(wanted[0], {}, action, "We have all acted.") if action and desk.can.accepts(action) else None

    def _enemy_has_an_order(self) -> bool:
        side = self.game.in_action[0]
        (player,) = self.game.seats.sides[side].players
        actor = replace(self.desk.can.actor, id=player.id, name=player.name)
        return type(self)(Desk(self.system, self.game.changed(go=side), side, actor)).order() is not None
