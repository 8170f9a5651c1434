"""From a game, an action and dice to the next game and its events. Every change to a game goes through `decide`."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.dice.stream import Dice, Given, OutOfDice
from bot.errors import Refusal
from bot.game import actions as a
from bot.game import limits
from bot.game.decisions import GO, OPENING, REQUEST, Decision, Option, Proposal
from bot.game.events import Event, headline
from bot.game.people import Actor
from bot.game.play import (
    clocks,
    declarations,
    go,
    requests,
    undo,
)
from bot.game.play.handlers import SHARED
from bot.game.records import Frozen, altered
from bot.game.state import AnyGame, Step
from bot.game.system import AnySystem, Handler
from bot.game.table import AnyTable, Call, NeedsConsent, Table
from bot.game.words import series

VERSION = 1
"""Raised, like a system's own, whenever the same action and dice would give other events or another state."""
STALE = "That choice is no longer open: it was made already, or the game has moved on. /board shows what is open now."

Orders = Callable[[AnyGame, Decision], str | None]
"""The option that a standing order takes for a new decision, if any does."""


class Outcome(Frozen):
    game: AnyGame
    events: tuple[Event, ...]
    shown: tuple[int, ...]
    rolled_for: tuple[int, ...]
    ordered: Mapping[str, str]
    """The options that standing orders took, by decision."""


def rules_version(system: AnySystem) -> str:
    return f"{VERSION}.{system.version}"


def decide(
    system: AnySystem,
    game: AnyGame,
    call: Call,
    action: a.Action,
    dice: Dice,
    *,
    orders: Orders | None = None,
    past: AnyGame | None = None,
) -> Outcome:
    """Raises Refusal, having rolled nothing, or NeedsPast for an undo that was given no `past`."""
    table = Table(system, altered(game, {"seq": game.seq + 1}), call, dice, past)
    _perform(table, action)
    _answer_for_the_conceded(table)
    ordered = _follow_orders(table, orders) if orders else {}
    if not table.game.ending:
        _tidy(table, game, action)
    return Outcome(table.game, tuple(table.events), tuple(table.shown), tuple(table.rolled_for), ordered)


def is_legal(system: AnySystem, game: AnyGame, actor: Actor, action: a.Action) -> bool:
    try:
        require_legal(system, game, actor, action)
    except Refusal:
        return False
    return True


def require_legal(system: AnySystem, game: AnyGame, actor: Actor, action: a.Action) -> NeedsConsent | None:
    """Refuse as `decide` would, without rolling. Returns the consent that the action would ask for."""
    try:
        _dispatch(Table(system, replace(game, seq=game.seq + 1), Call(actor), Given()), action)
    except NeedsConsent as need:
        return need
    except (OutOfDice, undo.NeedsPast):
        pass
    return None


def offered(table: AnyTable, decision_id: str, key: str) -> tuple[Decision, Option]:
    """The open decision and option behind a button, if they are the actor's to take."""
    decision = table.game.decision(decision_id)
    option = decision and decision.option(key)
    if not decision or not option:
        raise Refusal(STALE)
    asker = decision.proposal.by.id if decision.kind == REQUEST and decision.proposal else None
    if not (key == "refuse" and asker == table.actor.id):
        table.require_side(decision.sides_for(option), "That choice")
    return decision, option


def _perform(table: AnyTable, action: a.Action) -> None:
    """Carry out an action, or turn it into a request if it needs consent."""
    before, said, shown, author = table.game, len(table.events), dict(table.shown), table.author
    try:
        _dispatch(table, action)
    except NeedsConsent as need:
        table.game, table.shown, table.author = before, shown, author
        del table.events[said:]
        if request := requests.mirrored(table, need):
            _press(table, a.Press(request.id, "agree"))
        else:
            requests.make(table, action, need)


def _dispatch(table: AnyTable, action: a.Action) -> None:
    kind = type(action)
    if table.game.ending:
        raise Refusal("That game is over. /game start begins another.")
    handler = _WRAPPERS.get(kind) or table.system.handlers.get(kind) or SHARED.get(kind)
    if handler is None:
        raise Refusal(f"{table.system.title} has no such order. /rules explains how its fights go.")
    if action.undoable and kind not in (a.Press, a.Expire):
        table.author = table.author or table.actor
    handler(table, action)


def _press(table: AnyTable, action: a.Press) -> None:
    table.pressed, option = offered(table, action.decision, action.option)
    typed = {question: action.answers.get(question.key, "").strip() for question in option.form}
    answers = {question.key: question.read(text) if text else None for question, text in typed.items()}
    _dispatch(table, option.action.answered(answers) if answers else option.action)


def _agree(table: AnyTable, action: requests.Agree) -> None:
    assert table.pressed
    if proposal := requests.agree(table, table.pressed):
        agreeing = table.actor
        table.actor, table.granted, table.pressed, table.shared = proposal.by, proposal.granted, None, True
        _perform(table, proposal.action)
        table.actor, table.granted = agreeing, ()
        earlier = map(table.game.side_name, proposal.granted[:-1])
        table.say(f"Agreed by {series([*earlier, agreeing.name])}.")


def _expire(table: AnyTable, action: a.Expire) -> None:
    decision = table.game.decision(action.decision)
    option = decision and decision.option(decision.default or "")
    if not decision or not option or decision.due is None or decision.due > table.call.at:
        raise Refusal(STALE)
    side = table.game.side_name(decision.side)
    table.say(f"The deadline passed with no answer from {side}, so the default was taken: {option.label}.")
    table.update(lapsed=tuple(sorted({*table.game.lapsed, decision.side})))
    _stand_in(table, f"The deadline of {side}", decision, option.key)


def _follow_orders(table: AnyTable, orders: Orders) -> dict[str, str]:
    taken: dict[str, str] = {}
    while True:
        fresh = [decision for decision in table.game.decisions if decision.seq == table.game.seq]
        found = next(((d, key) for d in fresh if (key := orders(table.game, d)) and d.option(key)), None)
        if not found:
            return taken
        decision, key = found
        if decision.waits and sum(event.is_round for event in table.events) >= limits.ROUNDS_BY_ORDERS:
            table.say(f"After {limits.ROUNDS_BY_ORDERS} rounds in a row, the choice goes back to the players.")
            return taken
        side = table.game.side_name(decision.side)
        table.shared |= not table.game.seats.may_act(table.call.actor, decision.side)
        table.say(f"Standing order of {side}: {key}.")
        _stand_in(table, f"The standing order of {side}", decision, key)
        taken[decision.id] = key
        _answer_for_the_conceded(table)


def _answer_for_the_conceded(table: AnyTable) -> None:
    """Nobody waits for a side that has left a game of three or more: its choices in a fight take their defaults."""
    while True:
        fights = (d for d in table.game.decisions if d.kind not in (GO, REQUEST) and d.waits and not d.restored)
        decision = next((d for d in fights if table.game.seats.sides[d.side].conceded), None)
        if not decision or not decision.default:
            return
        side = table.game.side_name(decision.side)
        table.say(f"{side} has conceded, so the default is taken for it.")
        _stand_in(table, side, decision, decision.default)


def _stand_in(table: AnyTable, name: str, decision: Decision, key: str) -> None:
    actor, table.actor = table.actor, Actor(0, name, stands_in_for=decision.side)
    _perform(table, a.Press(decision.id, key))
    table.actor = actor


def _tidy(table: AnyTable, before: AnyGame, action: a.Action) -> None:
    """What follows any action: the record for /undo, choices that it made void, the go and the clocks."""
    if table.dice.drawn and not table.game.rolled:
        table.update(rolled=True)
    if table.author:
        step = Step(table.game.seq, table.author.id, headline(table.events), bool(table.dice.drawn), table.shared)
        table.update(last=step)
    table.close(lambda d: d.kind == OPENING and not is_legal(table.system, table.game, _of(d), d.options[0].action))
    declarations.review(table)
    table.system.settle(table)
    for proposal in {id(d.proposal): d.proposal for d in requests.pending(table) if d.proposal}.values():
        _review_request(table, proposal)
    go.keep_the_go(table)
    clocks.wind(table, before, expired=isinstance(action, a.Expire))


def _review_request(table: AnyTable, proposal: Proposal) -> None:
    """A side agrees to the words on the card. Once the action would do anything else, the request lapses."""
    if not any(decision.proposal == proposal for decision in table.game.decisions):
        return
    try:
        need = require_legal(table.system, table.game, proposal.by, proposal.action)
    except Refusal:
        need = None
    asked = {decision.side for decision in table.game.decisions if decision.proposal == proposal}
    if need is None or need.what != proposal.what or not asked <= set(need.sides):
        table.close(lambda decision: decision.proposal == proposal)
        table.say(f"The request of {proposal.by.name} to {proposal.what} has lapsed, because the game has changed.")


def _of(decision: Decision) -> Actor:
    return Actor(0, "", stands_in_for=decision.side)


_WRAPPERS: dict[type[a.Action], Handler] = {
    a.Press: _press,
    a.Expire: _expire,
    a.Assault: declarations.assault,
    a.Fight: declarations.fight,
    requests.Agree: _agree,
}
