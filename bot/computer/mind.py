"""What a level must decide, and what it does when it has nothing better."""

from abc import ABC, abstractmethod
from dataclasses import replace

from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.game.decisions import BEATEN, GO, ORDERS, OVERWATCH, WINNING, Decision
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

    def by_default(self, decision: Decision) -> Advice | None:
        return self.desk.press(decision, decision.default or "", self._why_default(decision))

    def _why_default(self, decision: Decision) -> str:
        if decision.kind == INITIATIVE:
            return "Whoever moves first can charge first."
        if decision.kind in (GO, ACTING, PULSE):
            return "I have no more orders worth giving." if self.game.map else "I have no assault worth making."
        return "Nothing is gained by waiting."

    def decide(self, decision: Decision) -> Advice | None:
        """None if it has nothing better than the default."""
        desk = self.desk
        if decision.kind == PULSE and self.game.play.pulse.chain is None:
            return self.pick_a_chain(decision)
        if decision.kind in (GO, ACTING, PULSE):
            return self.order()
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
