"""Correcting the last fight or shot: its whole step is played again from the game before it, with the same dice."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import field, replace
from functools import partial
from typing import ClassVar, Literal

from bot import limits
from bot.dice.stream import Given, OutOfDice
from bot.errors import Refusal
from bot.game.actions import Action, Value
from bot.game.clashes import Clash, Facts, Fought, Postponed
from bot.game.decisions import REQUEST, Decision, write_answer
from bot.game.events import Event
from bot.game.handlers.requests import Agreed
from bot.game.handlers.undo import NeedsPast
from bot.game.memory import Memory
from bot.game.rulebook import Combatants
from bot.game.ruling import AnyRuling, Ruling
from bot.game.state import AnyGame
from bot.records import Record
from bot.text import names
from bot.text.words import series

Perform = Callable[[AnyRuling, Action], None]
CANNOT_STAND = "That correction can't be made."
_NO_CHANGE = "That is how it was ruled already. Give only what was wrong, such as the cover, the range or a modifier."


class Correct(Action, tag="correct"):
    since: ClassVar[int] = 2
    facts: Mapping[str, Value] = field(default_factory=dict)
    unit: str | None = None
    """The name of one that took part, if the step had several fights or shots."""
    clash: str | None = None
    """Or the key of the one that is meant."""


class Change(Record):
    key: str
    before: str
    after: str


class Corrected(Event, tag="corrected"):
    """It holds nothing that depends on a die, because it is also the terms of the request."""

    holds_clocks: ClassVar[bool] = True
    seq: int
    """The step whose ruling this replaces, which may itself be a correction."""
    kind: Literal["fight", "shot"]
    between: Combatants
    changes: tuple[Change, ...]


class DiceKept(Event, tag="dice-kept"):
    kept: int
    new: tuple[int, ...]
    unused: int


def correct(perform: Perform, carry_on: Callable[[AnyRuling], object], ruling: AnyRuling, action: Correct) -> None:
    """No new die is drawn until all have agreed, so asking shows nobody anything."""
    ruling.require_part()
    fought = last_fought(ruling.game)
    clash = _meant(fought, action)
    changes = tuple(_changes(clash, action.facts))
    if not changes:
        raise Refusal(_NO_CHANGE)
    assert ruling.game.last
    terms = Corrected(ruling.game.last.seq, clash.kind, Combatants(clash.attackers, clash.defenders), changes)
    facts = {**fought.corrected.get(clash.key, {}), **{change.key: change.after for change in changes}}
    fought = replace(fought, corrected={**fought.corrected, clash.key: facts})
    if ruling.rehearsing:
        ruling.need_consent(terms)
        ruling.emit(terms)
    if ruling.past is None:
        raise NeedsPast(fought.seq - 1)
    ruling.plans.agreed = []
    _try_out(perform, carry_on, ruling, fought, clash)
    ruling.need_consent(terms)
    ruling.emit(terms)
    _play_again(perform, ruling, fought)


def last_fought(game: AnyGame) -> Fought:
    if game.last and game.last.fought:
        return game.last.fought
    if game.last and game.rolled:
        what = f" ({game.last.what})" if game.last.what else ""
        raise Refusal(
            f"Only the last step can be corrected, and step {game.last.seq}{what} was no fight or shot that I can "
            "rule on again. If it followed one, take it back with /undo first."
        )
    raise Refusal("There is no fight or shot to correct. /log shows what has happened.")


def _meant(fought: Fought, action: Correct) -> Clash:
    clashes = [clash for clash in fought.clashes if action.clash in (None, clash.key)]
    if not clashes:
        raise Refusal("That is no longer the last fight or shot. /log shows what has happened.")
    if action.unit is not None:
        took_part = dict.fromkeys(name for clash in clashes for name in (*clash.attackers, *clash.defenders))
        name = names.find(action.unit, took_part, str, "unit in the last fight or shot")
        attacks = [clash for clash in clashes if name in clash.attackers]
        clashes = attacks or [clash for clash in clashes if name in clash.defenders]
    if len(clashes) > 1:
        attackers = series((clash.attackers[0] for clash in clashes), "or")
        raise Refusal(f"The last step had several fights or shots. Give as unit the one that attacked: {attackers}.")
    return clashes[0]


def _changes(clash: Clash, given: Mapping[str, Value]) -> Iterator[Change]:
    if foreign := [key for key in given if key not in clash.facts]:
        raise Refusal(f"That {clash.kind} has no {series(foreign, 'or')} to correct. It has {series(clash.facts)}.")
    for key, before in clash.facts.items():
        after = names.tidy(write_answer(given.get(key, before)))
        if names.fold(after) != names.fold(before):
            yield Change(key, before, after and names.clean(after, "correction", limits.LABEL))


def _try_out(
    perform: Perform, carry_on: Callable[[AnyRuling], object], ruling: AnyRuling, fought: Fought, clash: Clash
) -> None:
    """Up to the first new die, which comes after all that the rules could refuse."""
    trial = Ruling(ruling.system, ruling.procedures, ruling.game, ruling.call, Given())
    trial.past, trial.plans = ruling.past, ruling.plans
    try:
        with suppress(OutOfDice):
            _play_again(perform, trial, fought)
            carry_on(trial)
    except Refusal as reason:
        raise Refusal(f"{CANNOT_STAND} {reason}") from None
    if clash.key not in trial.memory.clashes:
        raise Refusal(f"{CANNOT_STAND} There would have been no such {clash.kind}. Take it back with /undo.")
    if trial.memory.clashes[clash.key] == clash:
        raise Refusal(f"{CANNOT_STAND} {_NO_CHANGE}")


def _play_again(perform: Perform, ruling: AnyRuling, fought: Fought) -> None:
    """By the same person, among the seats of that time. Those of today, and today's requests, are then put back."""
    now, past, asker, said = ruling.game, ruling.past, ruling.actor, len(ruling.events)
    assert past
    ruling.game = past.changed(seq=now.seq, next_unit=now.next_unit, rules=now.rules)
    ruling.settled, ruling.memory, ruling.renews = past, Memory(fought), True
    ruling.orders = partial(_as_before, ruling.memory, ruling.orders)
    ruling.actor, ruling.granted, ruling.pressed = fought.by, (), None
    perform(ruling, fought.action)
    ruling.actor, ruling.shared = asker, True
    ruling.events[said:] = [event for event in ruling.events[said:] if not isinstance(event, Agreed)]
    left_open = [d for d in ruling.game.decisions if d.kind != REQUEST]
    kept = [d for d in now.decisions if d.kind == REQUEST or any(d.id == each.id for each in left_open)]
    ruling.update(seats=now.seats, lapsed=(), decisions=(*kept, *(d for d in left_open if d.seq == now.seq)))
    for decision in left_open:
        if decision.seq != now.seq and not now.decision(decision.id):
            ruling.ask(replace(decision, restored=True))


def _as_before(
    memory: Memory, orders: Callable[[AnyGame, Decision], str | None] | None, game: AnyGame, question: Decision
) -> str | None:
    return memory.recall(question, lambda: orders(game, question) if orders else None)


def note(ruling: AnyRuling, clash: Clash) -> None:
    """Before its dice. Of several rounds, the first stands for them all."""
    game, memory = ruling.game, ruling.memory
    memory.clashes.setdefault(clash.key, clash)
    if game.postponed and game.postponed.turn == game.turn and clash.key in game.postponed.keys:
        memory.faces = {**game.postponed.faces, **memory.faces}


def corrections(ruling: AnyRuling, key: str) -> Facts:
    return ruling.memory.corrected(key)


def remembered(ruling: AnyRuling, action: Action) -> Fought | None:
    """Once a step is done: what /correct would need."""
    memory, clashes = ruling.memory, tuple(ruling.memory.clashes.values())
    if not clashes or ruling.game.rules < 2 or not action.undoable:
        return None
    first = memory.earlier or Fought(ruling.game.seq, ruling.call.actor, action, (), {})
    return replace(first, clashes=clashes, faces=memory.faces, answers=memory.answers)


def account_for_the_dice(ruling: AnyRuling, before: AnyGame) -> None:
    """After every action. A fight that was rolled and has now not yet happened must not be rolled afresh."""
    game, memory = ruling.game, ruling.memory
    if not memory.earlier and not game.postponed:
        return
    keys, faces = list[str](), dict[str, tuple[int, ...]]()
    if game.postponed and game.postponed.turn == game.turn:
        keys, faces = [*game.postponed.keys], {**game.postponed.faces}
    if memory.earlier:
        keys += [clash.key for clash in memory.earlier.clashes]
        keys += before.postponed.keys if before.postponed else ()
        faces |= memory.faces
        new, used = tuple(face for _, face in ruling.dice.drawn), sum(memory.used.values())
        ruling.emit(DiceKept(used - len(new), new, sum(map(len, memory.faces.values())) - used))
    waiting = tuple(key for key in dict.fromkeys(keys) if key not in memory.clashes)
    unused = {purpose: each for purpose, each in faces.items() if purpose not in memory.used}
    ruling.update(postponed=Postponed(game.turn, waiting, unused) if waiting else None)
