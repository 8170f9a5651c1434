"""What a level must decide, and what it does when it has nothing better."""

from abc import ABC, abstractmethod
from dataclasses import replace

from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.game.decisions import BEATEN, GO, ORDERS, OVERWATCH, WINNING, Decision
from bot.rules.combat_hq.decisions import SET_UP
from bot.rules.combat_hq.pulses import PULSE
from bot.rules.detachments.whole_battle import ACTING, MUSTERING, SCORING
from bot.rules.legions.orders import INITIATIVE

_WHY_DEFAULT = {
    INITIATIVE: "Whoever moves first can charge first.",
    SET_UP: "A middling number. More Command Dice give more orders and more Morale.",
    MUSTERING: "The army is complete.",
    SCORING: "No objective needs claiming.",
}


class Mind(ABC):
    def __init__(self, desk: Desk) -> None:
        self.desk, self.system, self.game, self.side = desk, desk.system, desk.game, desk.side

    @abstractmethod
    def order(self) -> Advice | None:
        """With the go. None passes it."""

    def deploy(self) -> Advice | None:
        """One unit. None leaves the rest to be spread over the zone."""
        return None

    def react(self) -> Advice | None:
        """A shot at an enemy that has just acted."""
        return None

    def pick_a_chain(self, decision: Decision) -> Advice | None:
        return self.desk.press(decision, decision.options[0].key, "It is the longest chain.")

    def sealed_orders(self) -> dict[int, str]:
        return {}

    def when_beaten(self, decision: Decision) -> Advice | None:
        return None

    def by_default(self, decision: Decision) -> Advice | None:
        return self.desk.press(decision, decision.default or "", self._why_default(decision))

    def _why_default(self, decision: Decision) -> str:
        if decision.kind in (GO, ACTING, PULSE):
            return "No other order is worth giving." if self.game.map else "No assault is worth making."
        return _WHY_DEFAULT.get(decision.kind, "Nothing is gained by waiting.")

    def decide(self, decision: Decision) -> Advice | None:
        """None if it has nothing better than the default."""
        desk = self.desk
        if decision.kind == PULSE and self.game.play.pulse.chain is None:
            return self.pick_a_chain(decision)
        if decision.kind in (GO, ACTING, PULSE):
            return self.order()
        if decision.kind == ORDERS and (
            advice := desk.press(decision, "seal", "They are sealed before the enemy's are known.")
        ):
            return replace(advice, sealed=self.sealed_orders())
        if decision.kind == BEATEN:
            return self.when_beaten(decision)
        if decision.kind in (WINNING, OVERWATCH):
            why = (
                "The shot costs nothing now."
                if decision.kind == OVERWATCH
                else "The enemy stayed, so the fight goes on."
            )
            return desk.press(decision, decision.options[0].key, why)
        return None
