"""From a game, an action and dice to the next game and its events. Every change to a game goes through `decide`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.dice.stream import Dice, Given, OutOfDice, Span
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import OPENING, REQUEST, STALE, Decision, Option, Proposal
from bot.game.events import Event
from bot.game.field import NO_MAP
from bot.game.handlers import (
    absences,
    clocks,
    computers,
    declarations,
    deployment,
    derived,
    go,
    lessons,
    requests,
    second_rulings,
    sequels,
    setup,
    stand_ins,
    undo,
)
from bot.game.handlers.shared import SHARED
from bot.game.people import Actor
from bot.game.plans import OutOfPlans, Plans
from bot.game.ruling import AnyRuling, Call, Handler, NeedsConsent, Ruling
from bot.game.state import AnyGame, Undoable
from bot.game.system import AnySystem
from bot.game.versions import RULES
from bot.records import Frozen
from bot.text.words import series


class Outcome(Frozen):
    before: AnyGame
    by: Actor
    game: AnyGame
    events: tuple[Event, ...]
    shown: tuple[int, ...]
    rolled_for: tuple[int, ...]
    pools: tuple[Span, ...]
    ordered: Mapping[str, str]
    """The options that standing orders took, by decision."""
    plans: tuple[Any, ...]
    ruled_from: AnyGame
    """The game that the events start from. For a correction, that is the one before the fight."""


class Legality(Frozen):
    """The referee's verdict on an action that has not been taken: allowed, needing consent, or refused."""

    refusal: str | None = None
    consent: tuple[int, ...] = ()
    """The sides that would be asked first."""
    events: tuple[Event, ...] = ()
    """What it would do before any die is rolled."""
    game: AnyGame | None = None
    """As those events would leave it."""

    @property
    def allowed(self) -> bool:
        return self.refusal is None and not self.consent

    @property
    def refused(self) -> bool:
        return self.refusal is not None

    @property
    def cost(self) -> int:
        return sum(event.cost() for event in self.events)


def decide(
    system: AnySystem,
    game: AnyGame,
    call: Call,
    action: a.Action,
    dice: Dice,
    *,
    orders: stand_ins.Orders | None = None,
    past: AnyGame | None = None,
    rules: int = RULES,
    plans: Plans | None = None,
) -> Outcome:
    """Raises Refusal, having rolled nothing, or NeedsPast for an undo or a correction that was given no `past`."""
    ruling = begin(system, game, call, dice, rules)
    ruling.past, ruling.plans, ruling.orders = past, plans or ruling.plans, orders
    _perform(ruling, action)
    stand_ins.answer_for_the_conceded(_perform, ruling)
    ordered = _carry_on(ruling)
    second_rulings.account_for_the_dice(ruling, game)
    ruled_from = ruling.settled if ruling.memory.earlier else game
    if not ruling.game.ending:
        _tidy(system, ruling, game, action)
        absences.count_silences(ruling, action)
    elif ruling.game.map and ruling.game.units is not ruled_from.units:
        deployment.follow_the_units(ruling, ruled_from)
    shown, rolled_for, pools = tuple(ruling.shown), tuple(ruling.rolled_for), tuple(dice.spans)
    events, planned = tuple(ruling.events), tuple(ruling.plans.taken)
    ordered = ruling.ordered | ordered
    return Outcome(game, call.actor, ruling.game, events, shown, rolled_for, pools, ordered, planned, ruled_from)


def begin(system: AnySystem, game: AnyGame, call: Call, dice: Dice, rules: int = RULES) -> AnyRuling:
    """A ruling on the game's next step."""
    return Ruling(system, system, game.changed(seq=game.seq + 1, rules=rules), call, dice)


def legality(
    system: AnySystem, game: AnyGame, actor: Actor, action: a.Action, rules: int = RULES, *, planner: bool = True
) -> Legality:
    """As `decide` would rule, up to the first die or, with no planner, up to the first plan."""
    ruling = begin(system, game, Call(actor), Given(), rules)
    ruling.plans = Plans(planner=planner)
    try:
        if need := _rehearse(ruling, action):
            if requests.mirrored(ruling, need):
                return Legality(events=(need.terms,))
            requests.require_may_ask(ruling, need)
            return Legality(consent=need.sides, events=(need.terms,))
    except Refusal as reason:
        return Legality(str(reason))
    return Legality(events=tuple(ruling.events), game=ruling.game)


def require_legal(system: AnySystem, game: AnyGame, actor: Actor, action: a.Action) -> Legality:
    if (found := legality(system, game, actor, action)).refusal:
        raise Refusal(found.refusal)
    return found


def consent_needed(system: AnySystem, game: AnyGame, proposal: Proposal) -> NeedsConsent | None:
    """Under the rules of the game's last step. None for an action that would go ahead, or be refused."""
    ruling = begin(system, game, Call(proposal.by), Given(), game.rules)
    ruling.plans = Plans(proposal.plans, planner=False)
    try:
        return _rehearse(ruling, proposal.action)
    except (Refusal, ValueError):  # A unit that has gained or lost stands no longer fits its plan.
        return None


def offered(ruling: AnyRuling, decision_id: str, key: str) -> tuple[Decision, Option]:
    """The open decision and option behind a button, if they are the actor's to take."""
    decision = ruling.game.decision(decision_id)
    option = decision and decision.option(key)
    if not decision or not option:
        raise Refusal(STALE)
    asker = decision.proposal.by.id if decision.kind == REQUEST and decision.proposal else None
    if decision.people:
        if ruling.actor.id not in decision.people:
            who = series(player.name for player in ruling.game.answering(decision))
            raise Refusal(f"Each player answers that for themselves. It waits for {who}.")
    elif not (key == "refuse" and asker == ruling.actor.id):
        ruling.require_side(decision.sides_for(option), "that choice")
    return decision, option


def _carry_on(ruling: AnyRuling) -> dict[str, str]:
    """Whatever needs nobody: standing orders and the rules' own steps, either of which may lead to the other."""
    ordered: dict[str, str] = {}
    while True:
        if ruling.orders:
            stand_ins.follow_orders(_perform, ruling, ruling.orders, ordered)
        said = len(ruling.events)
        if not ruling.game.ending:
            ruling.procedures.move_on(ruling)
        if not any(event.is_round for event in ruling.events[said:]):
            return ordered


def _rehearse(ruling: AnyRuling, action: a.Action) -> NeedsConsent | None:
    ruling.rehearsing = True
    try:
        _dispatch(ruling, action)
    except NeedsConsent as need:
        return need
    except (OutOfDice, OutOfPlans, undo.NeedsPast):
        pass
    return None


def _perform(ruling: AnyRuling, action: a.Action) -> None:
    """Carry out an action, or turn it into a request if it needs consent."""
    before, shown, author = ruling.game, dict(ruling.shown), ruling.author
    said, performed = len(ruling.events), len(ruling.performed)
    agreed, planned = tuple(ruling.plans.agreed), len(ruling.plans.taken)
    try:
        _dispatch(ruling, action)
    except NeedsConsent as need:
        need.plans, ruling.plans.agreed = (*agreed, *ruling.plans.taken[planned:]), []
        ruling.game, ruling.shown, ruling.author = before, shown, author
        del ruling.events[said:], ruling.performed[performed:]
        if request := requests.mirrored(ruling, need):
            _press(ruling, a.Press(request.id, "agree"))
        else:
            requests.make(ruling, action, need)


def _dispatch(ruling: AnyRuling, action: a.Action) -> None:
    kind = type(action)
    if ruling.game.ending:
        raise Refusal("That game is over. /game start begins another.")
    handler = _WRAPPERS.get(kind) or ruling.procedures.handlers.get(kind) or SHARED.get(kind)
    if ruling.game.map is None and isinstance(action, a.MoveTo | a.Consolidate) and action.to is not None:
        raise Refusal(NO_MAP)
    if handler is None or action.since > ruling.game.rules:
        raise Refusal(f"{ruling.system.title} has no such order. /rules explains how its fights go.")
    sequels.require_agreed(ruling, action)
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
        ruling.emit(requests.Agreed(proposal.by.player, agreeing.player, proposal.granted[:-1]))
        ruling.actor, ruling.granted, ruling.pressed, ruling.shared = proposal.by, proposal.granted, None, True
        ruling.plans.agreed = list(proposal.plans)
        _perform(ruling, proposal.action)
        ruling.actor, ruling.granted = agreeing, ()


def _tidy(system: AnySystem, ruling: AnyRuling, before: AnyGame, action: a.Action) -> None:
    """What follows any action: the record for /undo, choices that it made void, the go and the clocks."""
    rolled = ruling.memory.rolled
    if rolled and not ruling.game.rolled:
        ruling.update(rolled=True)
    if ruling.author:
        fought = second_rulings.remembered(ruling, action)
        ruling.update(last=Undoable(ruling.game.seq, ruling.author.id, rolled, ruling.shared, fought=fought))
    elif rolled and ruling.game.last:  # Going back to before that fight would now take back other dice too.
        ruling.update(last=replace(ruling.game.last, fought=None))
    computers.keep_up(ruling, before, action)
    sequels.follow_the_seats(ruling, before)
    if sequels.awaited_import(ruling.game):
        return
    deployment.keep_the_table(ruling, ruling.settled if ruling.memory.earlier else before)
    lessons.follow(ruling)
    ruling.close(lambda decision: decision.kind == OPENING and not _can_open(system, ruling.game, decision))
    declarations.review(ruling)
    derived.settle_the_system(ruling)
    for proposal in requests.proposals(ruling.game):
        requests.review(ruling, proposal, consent_needed(system, ruling.game, proposal))
    go.keep_the_go(ruling)
    clocks.keep_time(ruling, before, action)


def _can_open(system: AnySystem, game: AnyGame, opening: Decision) -> bool:
    actor = stand_ins.stand_in_for(opening.side)
    return not legality(system, game, actor, opening.options[0].action, game.rules, planner=False).refused


_WRAPPERS: dict[type[a.Action], Handler] = {
    a.Start: partial(setup.start_scenario, _perform),
    a.Press: _press,
    a.Expire: partial(stand_ins.expire, _perform),
    absences.CheckSilence: partial(absences.check_silence, _perform),
    a.Restage: partial(lessons.restage, _perform),
    second_rulings.Correct: partial(second_rulings.correct, _perform, _carry_on),
    a.Assault: declarations.assault,
    a.Fight: declarations.fight,
    requests.Agree: _agree,
}
