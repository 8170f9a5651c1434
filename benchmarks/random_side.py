"""Random legal play: any order or choice that is on offer, with any answers, except what needs the enemy's consent."""

import random
from dataclasses import replace

from bot.computer.advice import Advice
from bot.computer.desk import Desk
from bot.computer.thinking import has_business
from bot.game import planning
from bot.game.decisions import DEPLOYING, ORDERS
from bot.game.offer import Offer
from bot.game.offers.base import Choice
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules.legions.orders import ALL

_ORDERS = (*planning.OFFERS, "react", "pile-in")


class RandomSide:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def advise(self, system: AnySystem, game: AnyGame, side: int, actor: Actor) -> Advice | None:
        """Its Command Dice are the usual number. It passes only once none of the orders that it draws can be given."""
        if not has_business(system, game, side):
            return None
        desk = Desk(system, game, side, actor)
        waited_for = [decision for decision in game.decisions if decision.waits and decision.side == side]
        choices = [o for o in desk.offers.values() if isinstance(o, Choice) and o.decision in waited_for]
        usual = [each for each in choices if each.option.key == each.decision.default]
        others = [each for each in choices if each not in usual and each.decision.kind != "set-up"]
        keys = ("react",) if not waited_for or waited_for[0].kind == DEPLOYING else _ORDERS
        orders = [offer for key, offer in desk.offers.items() if key in keys]
        drawn: list[Offer] = [*orders, *others, *(each for each in usual if each.decision.units)]
        self._chance.shuffle(drawn)
        advice = next(filter(None, (self._filled(desk, offer) for offer in (*drawn, *usual))), None)
        if advice and waited_for and waited_for[0].kind == ORDERS:
            allowed = {u.id: [o for o in ALL if not system.why_not_sealed_order(game, u, o)] for u in desk.own}
            return replace(advice, sealed={unit: self._chance.choice(own) for unit, own in allowed.items() if own})
        return advice

    def _filled(self, desk: Desk, offer: Offer) -> Advice | None:
        answers: dict[str, str] = {}
        while True:
            asks = desk.can.fill(offer, answers).asks
            wanted = (ask for ask in asks if ask.answer is None or ask.kind == "unit" or ask.name == "approach")
            if (ask := next((ask for ask in wanted if ask.key not in answers), None)) is None:
                return desk.take(offer.key, "", answers)
            if not ask.choices:
                return None
            answers[ask.key] = self._chance.choice(ask.choices)
