"""What a side has said in secret: standing answers to the choices of a combat, its orders for a turn, and its plans."""

from collections.abc import Sequence
from typing import Literal

from bot.game.decisions import BEATEN, ORDERS, OVERWATCH, WINNING, Decision
from bot.game.queued import Plan
from bot.game.state import AnyGame
from bot.records import Record


class StandingOrder(Record):
    """For one unit, or for a whole side. What a unit's order leaves unsaid comes from its side's."""

    side: int
    unit: int | None = None
    when_beaten: Literal["stay", "withdraw", "ask"] | None = None
    withdraw_below: int | None = None
    when_winning: Literal["consolidate", "ask"] | None = None
    overwatch: Literal["fire", "hold", "ask"] | None = None
    within: int | None = None
    """The longest range for `overwatch`, in micrometres. An enemy that is further off is let be."""


class SealedOrder(Record):
    side: int
    unit: int
    turn: int
    order: str


Secret = StandingOrder | SealedOrder | Plan


def answer(secrets: Sequence[Secret], game: AnyGame, decision: Decision) -> str | None:
    """The option that the orders take. Units whose orders disagree leave the choice to the player."""
    if decision.kind == ORDERS:
        return sealed_for(secrets, game, decision.side).get(decision.units[0])
    orders = [each for each in secrets if isinstance(each, StandingOrder)]
    if decision.restored or decision.kind not in (BEATEN, WINNING, OVERWATCH):
        return None
    by_unit = {order.unit: order for order in orders if order.side == decision.side}
    general = by_unit.get(None, StandingOrder(decision.side))
    if decision.kind == OVERWATCH:
        own = by_unit.get(decision.units[0], general)
        return _overwatch(own if own.overwatch else general, gap=decision.subject)
    answers: set[str | None] = set()
    for unit in decision.units:
        own = by_unit.get(unit, StandingOrder(decision.side))
        if decision.kind == WINNING:
            answers.add(own.when_winning or general.when_winning)
        else:
            everyone = sum(len(game.units[each].living) for each in decision.units)
            answers.add(_when_beaten(own, len(game.units[unit].living)) or _when_beaten(general, everyone))
    agreed = answers.pop() if len(answers) == 1 else None
    return agreed if agreed and decision.option(agreed) else None


def sealed_for(secrets: Sequence[Secret], game: AnyGame, side: int) -> dict[int, str]:
    """This turn's, by unit."""
    sealed = (each for each in secrets if isinstance(each, SealedOrder))
    return {each.unit: each.order for each in sealed if (each.side, each.turn) == (side, game.turn)}


def _overwatch(order: StandingOrder, gap: int) -> str | None:
    return "hold" if order.within is not None and gap > order.within else order.overwatch


def _when_beaten(order: StandingOrder, stands: int) -> str | None:
    if not order.withdraw_below:
        return order.when_beaten
    return "withdraw" if stands < order.withdraw_below else order.when_beaten or "stay"
