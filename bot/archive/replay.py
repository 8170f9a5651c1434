"""Playing an export's journal again, with its own dice, to see that every ruling comes out the same."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.archive import first_rules
from bot.archive.format import VERSIONS, Archive, Entry, RollRecord, exported_units
from bot.archive.verdict import Verdict
from bot.dice.stream import Given, OutOfDice
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.events import Event
from bot.game.handlers.sequels import Resume
from bot.game.handlers.setup import blank
from bot.game.handlers.undo import NeedsPast, Undone
from bot.game.referee import Outcome, decide
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS

# A file can hold any action in any order, including some that no command could have made.
UNPLAYABLE = (Refusal, OutOfDice, ValueError, LookupError, AssertionError, TypeError, StopIteration)
UPGRADE = "If a newer Umpire wrote the file, upgrade."


class _Differs(Exception):
    pass


Witness = Callable[[Outcome], None]
"""Is shown each step as it is played again."""


def replay(archive: Archive, verdict: Verdict, witness: Witness | None = None) -> None:
    journal, system = archive.journal, SYSTEMS.get(archive.system or "")
    if system is None or not journal:
        verdict.problems.append("The file holds a game that this Umpire does not know, or a game without its journal.")
        return
    rolls = {roll.step: roll for roll in archive.rolls if roll.step is not None}
    states = [blank(system, journal[0].actor)]
    for seq, entry in enumerate(journal, 1):
        roll = rolls.pop(seq, None)
        try:
            _check_links(entry, seq, roll)
            outcome = _step(system, states, entry, roll)
        except _Differs as problem:
            verdict.problems.append(str(problem))
            verdict.results_unchecked += len(journal) - seq + 1
            return
        states.append(outcome.game)
        verdict.results_checked += 1
        if witness:
            witness(outcome)
    verdict.problems += [f"Roll {roll.number} belongs to a step that the journal lacks." for roll in rolls.values()]
    _check_marks(archive, verdict)
    _check_outcome(system, archive, states[-1], states[-2] if states[-1].ending else states[-1], verdict)


def undone_steps(journal: tuple[Entry, ...]) -> set[int]:
    undoings = (event for entry in journal for event in entry.events if event.get("type") == Undone.tag)
    return {seq for event in undoings if isinstance(seq := event.get("seq"), int)}


def _check_marks(archive: Archive, verdict: Verdict) -> None:
    """What each roll says of its step."""
    undone = undone_steps(archive.journal)
    by_step = {roll.step: roll for roll in archive.rolls}
    for roll in archive.rolls:
        if roll.undone != (roll.step in undone):
            verdict.problems.append(
                f"Roll {roll.number} is wrongly marked as {'undone' if roll.undone else 'standing'}."
            )
        if roll.step is not None and by_step[roll.step] is not roll:
            verdict.problems.append(f"Roll {roll.number} claims the same step as roll {by_step[roll.step].number}.")


def _check_links(entry: Entry, seq: int, roll: RollRecord | None) -> None:
    if entry.seq != seq:
        raise _Differs(f"Step {seq} is missing from the journal{f', with roll {roll.number}' if roll else ''}.")
    if entry.roll is not None and roll is None:
        raise _Differs(f"Step {seq} needs roll {entry.roll}, which is missing.")
    if roll and (roll.number, roll.nonce) != (entry.roll, entry.nonce):
        raise _Differs(f"Roll {roll.number}: its number or nonce is not that of step {seq}.")


def _step(system: AnySystem, states: Sequence[AnyGame], entry: Entry, roll: RollRecord | None) -> Outcome:
    name = f"Roll {roll.number} (step {entry.seq})" if roll else f"Step {entry.seq}"
    if (rules := VERSIONS.get(entry.rules)) is None:
        raise _Differs(f"{name} claims rules that this Umpire does not have. {UPGRADE}")
    if rules < states[-1].rules:
        raise _Differs(f"{name} claims older rules than the step before it.")
    dice = Given(face for _, face in roll.dice) if roll else Given()
    try:
        outcome = _decide(system, states, entry, dice, rules)
        same = _same(entry, outcome, rules) and tuple(dice.drawn) == (roll.dice if roll else ())
    except UNPLAYABLE:
        raise _Differs(f"{name}: the rules do not allow what the journal records.") from None
    if not same:
        raise _Differs(f"{name}: its result does not follow from the rules and its dice.")
    return outcome


def _same(entry: Entry, outcome: Outcome, rules: int) -> bool:
    """In what was ruled. Wording has no part in it."""
    if (entry.ordered, entry.rolled_for) != (outcome.ordered, outcome.rolled_for):
        return False
    # Rolls are marked as undone from the stored JSON, in which "3" or 3.0 would pass for step 3 below and mark none.
    if undone_steps((entry,)) != {event.seq for event in outcome.events if isinstance(event, Undone)}:
        return False
    if rules == 1:
        return not entry.pools and first_rules.same_rulings(entry.events, (event.dump() for event in outcome.events))
    return entry.pools == outcome.pools and tuple(map(Event.load, entry.events)) == outcome.events


def _decide(system: AnySystem, states: Sequence[AnyGame], entry: Entry, dice: Given, rules: int) -> Outcome:
    game, action = states[-1], Action.load(entry.action)
    if game.ending and isinstance(action, Resume):
        game = replace(states[-2], seq=game.seq)
    rule = partial(decide, system, game, entry.call, action, dice, rules=rules)
    try:
        return rule(orders=lambda _, decision: entry.ordered.get(decision.id))
    except NeedsPast as need:
        return rule(past=states[need.seq])


def _check_outcome(system: AnySystem, archive: Archive, game: AnyGame, alive: AnyGame, verdict: Verdict) -> None:
    """The summary at the head of the file, and its state."""
    try:
        same = first_rules.read_state(system, archive.state or {}) == alive
    except ValueError:
        same = False
    if not same or (archive.name, archive.turn, archive.units) != (game.name, game.turn, exported_units(system, game)):
        last = f", up to roll {archive.rolls[-1].number}" if archive.rolls else ""
        verdict.problems.append(f"The units, the turn or the state are not what the journal leads to{last}.")
