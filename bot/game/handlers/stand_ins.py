"""Choices that are made for a side: by its standing order, by a deadline, or because it has conceded or is absent."""

from collections.abc import Callable
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import Action, Expire, Press
from bot.game.decisions import BEATEN, STALE, WINNING, Decision
from bot.game.events import Event
from bot.game.handlers import requests
from bot.game.people import Actor
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame

Perform = Callable[[AnyRuling, Action], None]
Orders = Callable[[AnyGame, Decision], str | None]
"""The option that a standing order takes for a new decision, if any does."""
Cause = Literal["deadline", "standing-order", "conceded", "absent"]
_BY_ORDER = ("stay", "withdraw", "consolidate")


class StoodIn(Event, tag="stood-in"):
    side: int
    cause: Cause
    kind: str
    option: str


class RoundsCapped(Event, tag="rounds-capped"):
    rounds: int


def expire(perform: Perform, ruling: AnyRuling, action: Expire) -> None:
    decision = ruling.game.decision(action.decision)
    if not decision or not decision.default or decision.due is None or decision.due > ruling.call.at:
        raise Refusal(STALE)
    ruling.update(lapsed=tuple(sorted({*ruling.game.lapsed, decision.side})))
    _stand_in(perform, ruling, "deadline", decision, decision.default)


def follow_orders(perform: Perform, ruling: AnyRuling, orders: Orders, taken: dict[str, str]) -> None:
    """Adds the options taken, by decision. The cap never looks at the orders, which a replay does not know."""
    while True:
        fresh = [decision for decision in ruling.game.decisions if _open_to_orders(ruling, decision)]
        rounds = sum(event.is_round for event in ruling.events)
        if taken and rounds >= limits.ROUNDS_BY_ORDERS and any(decision.waits for decision in fresh):
            ruling.emit(RoundsCapped(rounds))
            return
        answers = ((decision, orders(ruling.game, decision)) for decision in fresh)
        found = next(((d, key) for d, key in answers if key and key in _BY_ORDER and d.option(key)), None)
        if not found:
            return
        decision, key = found
        ruling.shared |= not ruling.game.seats.may_act(ruling.call.actor, decision.side)
        ruling.memory.note_answer(decision, key)
        _stand_in(perform, ruling, "standing-order", decision, key)
        taken[decision.id] = key
        answer_for_the_conceded(perform, ruling)


def answer_for_the_conceded(perform: Perform, ruling: AnyRuling) -> None:
    """Nobody waits for a side that has left a game of three or more: its choices in a fight take their defaults."""
    while True:
        fights = (d for d in ruling.game.decisions if d.holds_up_play and not d.restored and not d.people)
        decision = next((d for d in fights if ruling.game.seats.sides[d.side].conceded), None)
        if not decision or not decision.default:
            return
        _stand_in(perform, ruling, "conceded", decision, decision.default)


def agree_for_the_absent(perform: Perform, ruling: AnyRuling) -> None:
    """An open request is granted if it would now go ahead without the side that it waits for."""
    for asked in requests.pending(ruling):
        decision = ruling.game.decision(asked.id)
        if not decision or not (proposal := decision.proposal):
            continue
        if absence.goes_unasked(ruling.game, proposal.by.id, requests.terms_of(proposal), decision.side):
            game, said, actor = ruling.game, len(ruling.events), ruling.actor
            try:
                _stand_in(perform, ruling, "absent", decision, "agree")
            except Refusal:  # The request before it, or the time that has passed, has ruled it out.
                ruling.game, ruling.actor, ruling.granted = game, actor, ()
                del ruling.events[said:]
                requests.review(ruling, proposal, None)


def stand_in_for(side: int) -> Actor:
    return Actor(0, "", stands_in_for=side)


def _open_to_orders(ruling: AnyRuling, decision: Decision) -> bool:
    return decision.seq == ruling.game.seq and decision.kind in (BEATEN, WINNING) and not decision.restored


def _stand_in(perform: Perform, ruling: AnyRuling, cause: Cause, decision: Decision, key: str) -> None:
    ruling.emit(StoodIn(decision.side, cause, decision.kind, key))
    actor, ruling.actor = ruling.actor, stand_in_for(decision.side)
    perform(ruling, Press(decision.id, key))
    ruling.actor = actor
