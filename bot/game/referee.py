"""From a game, an action and dice to the next game and its events. Every change to a game goes through `decide`."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot import limits
from bot.dice.stream import Dice, Given, OutOfDice
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import GO, OPENING, REQUEST, Decision, Option, Proposal
from bot.game.events import Event, headline
from bot.game.handlers import clocks, declarations, go, requests, undo
from bot.game.handlers.shared import SHARED
from bot.game.people import Actor
from bot.game.ruling import AnyRuling, Call, NeedsConsent, Ruling
from bot.game.state import AnyGame, Undoable
from bot.game.system import AnySystem, Handler
from bot.records import Frozen, altered
from bot.text.words import series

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
    ruling = Ruling(system, altered(game, {"seq": game.seq + 1}), call, dice, past)
    _perform(ruling, action)
    _answer_for_the_conceded(ruling)
    ordered = _follow_orders(ruling, orders) if orders else {}
    if not ruling.game.ending:
        _tidy(ruling, game, action)
    return Outcome(ruling.game, tuple(ruling.events), tuple(ruling.shown), tuple(ruling.rolled_for), ordered)


def is_legal(system: AnySystem, game: AnyGame, actor: Actor, action: a.Action) -> bool:
    try:
        require_legal(system, game, actor, action)
    except Refusal:
        return False
    return True


def require_legal(system: AnySystem, game: AnyGame, actor: Actor, action: a.Action) -> NeedsConsent | None:
    """Refuse as `decide` would, without rolling. Returns the consent that the action would ask for."""
    try:
        _dispatch(Ruling(system, replace(game, seq=game.seq + 1), Call(actor), Given()), action)
    except NeedsConsent as need:
        return need
    except (OutOfDice, undo.NeedsPast):
        pass
    return None


def offered(ruling: AnyRuling, decision_id: str, key: str) -> tuple[Decision, Option]:
    """The open decision and option behind a button, if they are the actor's to take."""
    decision = ruling.game.decision(decision_id)
    option = decision and decision.option(key)
    if not decision or not option:
        raise Refusal(STALE)
    asker = decision.proposal.by.id if decision.kind == REQUEST and decision.proposal else None
    if not (key == "refuse" and asker == ruling.actor.id):
        ruling.require_side(decision.sides_for(option), "That choice")
    return decision, option


def _perform(ruling: AnyRuling, action: a.Action) -> None:
    """Carry out an action, or turn it into a request if it needs consent."""
    before, said, shown, author = ruling.game, len(ruling.events), dict(ruling.shown), ruling.author
    try:
        _dispatch(ruling, action)
    except NeedsConsent as need:
        ruling.game, ruling.shown, ruling.author = before, shown, author
        del ruling.events[said:]
        if request := requests.mirrored(ruling, need):
            _press(ruling, a.Press(request.id, "agree"))
        else:
            requests.make(ruling, action, need)


def _dispatch(ruling: AnyRuling, action: a.Action) -> None:
    kind = type(action)
    if ruling.game.ending:
        raise Refusal("That game is over. /game start begins another.")
    handler = _WRAPPERS.get(kind) or ruling.system.handlers.get(kind) or SHARED.get(kind)
    if handler is None:
        raise Refusal(f"{ruling.system.title} has no such order. /rules explains how its fights go.")
    if action.undoable and kind not in (a.Press, a.Expire):
        ruling.author = ruling.author or ruling.actor
    handler(ruling, action)


def _press(ruling: AnyRuling, action: a.Press) -> None:
    ruling.pressed, option = offered(ruling, action.decision, action.option)
    typed = {question: action.answers.get(question.key, "").strip() for question in option.form}
    answers = {question.key: question.read(text) if text else None for question, text in typed.items()}
    _dispatch(ruling, option.action.answered(answers) if answers else option.action)


def _agree(ruling: AnyRuling, action: requests.Agree) -> None:
    assert ruling.pressed
    if proposal := requests.agree(ruling, ruling.pressed):
        agreeing = ruling.actor
        ruling.actor, ruling.granted, ruling.pressed, ruling.shared = proposal.by, proposal.granted, None, True
        _perform(ruling, proposal.action)
        ruling.actor, ruling.granted = agreeing, ()
        earlier = map(ruling.game.side_name, proposal.granted[:-1])
        ruling.say(f"Agreed by {series([*earlier, agreeing.name])}.")


def _expire(ruling: AnyRuling, action: a.Expire) -> None:
    decision = ruling.game.decision(action.decision)
    option = decision and decision.option(decision.default or "")
    if not decision or not option or decision.due is None or decision.due > ruling.call.at:
        raise Refusal(STALE)
    side = ruling.game.side_name(decision.side)
    ruling.say(f"The deadline passed with no answer from {side}, so the default was taken: {option.label}.")
    ruling.update(lapsed=tuple(sorted({*ruling.game.lapsed, decision.side})))
    _stand_in(ruling, f"The deadline of {side}", decision, option.key)


def _follow_orders(ruling: AnyRuling, orders: Orders) -> dict[str, str]:
    taken: dict[str, str] = {}
    while True:
        fresh = [decision for decision in ruling.game.decisions if decision.seq == ruling.game.seq]
        found = next(((d, key) for d in fresh if (key := orders(ruling.game, d)) and d.option(key)), None)
        if not found:
            return taken
        decision, key = found
        if decision.waits and sum(event.is_round for event in ruling.events) >= limits.ROUNDS_BY_ORDERS:
            ruling.say(f"After {limits.ROUNDS_BY_ORDERS} rounds in a row, the choice goes back to the players.")
            return taken
        side = ruling.game.side_name(decision.side)
        ruling.shared |= not ruling.game.seats.may_act(ruling.call.actor, decision.side)
        ruling.say(f"Standing order of {side}: {key}.")
        _stand_in(ruling, f"The standing order of {side}", decision, key)
        taken[decision.id] = key
        _answer_for_the_conceded(ruling)


def _answer_for_the_conceded(ruling: AnyRuling) -> None:
    """Nobody waits for a side that has left a game of three or more: its choices in a fight take their defaults."""
    while True:
        fights = (d for d in ruling.game.decisions if d.kind not in (GO, REQUEST) and d.waits and not d.restored)
        decision = next((d for d in fights if ruling.game.seats.sides[d.side].conceded), None)
        if not decision or not decision.default:
            return
        side = ruling.game.side_name(decision.side)
        ruling.say(f"{side} has conceded, so the default is taken for it.")
        _stand_in(ruling, side, decision, decision.default)


def _stand_in(ruling: AnyRuling, name: str, decision: Decision, key: str) -> None:
    actor, ruling.actor = ruling.actor, Actor(0, name, stands_in_for=decision.side)
    _perform(ruling, a.Press(decision.id, key))
    ruling.actor = actor


def _tidy(ruling: AnyRuling, before: AnyGame, action: a.Action) -> None:
    """What follows any action: the record for /undo, choices that it made void, the go and the clocks."""
    if ruling.dice.drawn and not ruling.game.rolled:
        ruling.update(rolled=True)
    if ruling.author:
        step = Undoable(
            ruling.game.seq, ruling.author.id, headline(ruling.events), bool(ruling.dice.drawn), ruling.shared
        )
        ruling.update(last=step)
    ruling.close(lambda d: d.kind == OPENING and not is_legal(ruling.system, ruling.game, _of(d), d.options[0].action))
    declarations.review(ruling)
    ruling.system.settle(ruling)
    for proposal in {id(d.proposal): d.proposal for d in requests.pending(ruling) if d.proposal}.values():
        _review_request(ruling, proposal)
    go.keep_the_go(ruling)
    clocks.pause_or_resume(ruling, before, expired=isinstance(action, a.Expire))


def _review_request(ruling: AnyRuling, proposal: Proposal) -> None:
    """A side agrees to the words on the card. Once the action would do anything else, the request lapses."""
    if not any(decision.proposal == proposal for decision in ruling.game.decisions):
        return
    try:
        need = require_legal(ruling.system, ruling.game, proposal.by, proposal.action)
    except Refusal:
        need = None
    asked = {decision.side for decision in ruling.game.decisions if decision.proposal == proposal}
    if need is None or need.what != proposal.what or not asked <= set(need.sides):
        ruling.close(lambda decision: decision.proposal == proposal)
        ruling.say(f"The request of {proposal.by.name} to {proposal.what} has lapsed, because the game has changed.")


def _of(decision: Decision) -> Actor:
    return Actor(0, "", stands_in_for=decision.side)


_WRAPPERS: dict[type[a.Action], Handler] = {
    a.Press: _press,
    a.Expire: _expire,
    a.Assault: declarations.assault,
    a.Fight: declarations.fight,
    requests.Agree: _agree,
}
