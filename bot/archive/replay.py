"""Playing an export's journal again, with its own dice, to see that every ruling comes out the same."""

from dataclasses import replace
from functools import partial

from bot.archive.format import Archive, Entry, RollRecord, entry_of, exported_units
from bot.archive.verdict import Verdict
from bot.dice.stream import Given, OutOfDice
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.events import Undone, headline
from bot.game.handlers.sequels import Resume
from bot.game.handlers.setup import blank
from bot.game.handlers.undo import NeedsPast
from bot.game.referee import Outcome, decide, rules_version
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS

# A file can hold any action in any order, including some that no command could have made.
UNPLAYABLE = (Refusal, OutOfDice, ValueError, LookupError, AssertionError, TypeError, StopIteration)


class _Differs(Exception):
    pass


def replay(archive: Archive, verdict: Verdict) -> None:
    journal, system = archive.journal, SYSTEMS.get(archive.system or "")
    if system is None:
        verdict.results_unchecked += max(len(journal), 1)
        return
    rolls = {roll.step: roll for roll in archive.rolls if roll.step is not None}
    states: dict[int, AnyGame] = {0: blank(system, journal[0].actor)} if journal else {}
    for seq, entry in enumerate(journal, 1):
        roll = rolls.pop(seq, None)
        try:
            _check_links(entry, seq, roll)
            checked = _step(system, states, entry, roll)
        except _Differs as problem:
            verdict.problems.append(str(problem))
            return
        verdict.results_checked += checked
        verdict.results_unchecked += not checked
    verdict.problems += [f"Roll {roll.number} belongs to a step that the journal lacks." for roll in rolls.values()]
    _check_marks(archive, verdict)
    if not journal:
        verdict.results_unchecked += 1
    elif game := states.get(len(journal)):
        _check_outcome(system, archive, game, states.get(game.seq - bool(game.ending)), verdict)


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


def _step(system: AnySystem, states: dict[int, AnyGame], entry: Entry, roll: RollRecord | None) -> bool:
    """Whether the step could be played again. If so, its state joins `states`."""
    if entry.rules != rules_version(system):
        return False
    name = f"Roll {roll.number} (step {entry.seq})" if roll else f"Step {entry.seq}"
    dice = Given(face for _, face in roll.dice) if roll else Given()
    try:
        if entry.before and entry.seq - 1 not in states:
            states[entry.seq - 1] = system.codec.validate_python(entry.before)
        outcome = _decide(system, states, entry, dice)
    except UNPLAYABLE:
        raise _Differs(f"{name}: the rules do not allow what the journal records.") from None
    if outcome is None:
        return False
    again = entry_of(system, entry.call, entry.action, outcome, headline(outcome.events), entry.roll)
    if again != replace(entry, before=None) or tuple(dice.drawn) != (roll.dice if roll else ()):
        raise _Differs(f"{name}: its result does not follow from the rules and its dice.")
    states[entry.seq] = outcome.game
    return True


def _decide(system: AnySystem, states: dict[int, AnyGame], entry: Entry, dice: Given) -> Outcome | None:
    if (game := states.get(entry.seq - 1)) is None:
        return None
    action = Action.load(entry.action)
    if game.ending:
        if not isinstance(action, Resume):
            raise Refusal("The game is over.")
        if (alive := states.get(entry.seq - 2)) is None:
            return None
        game = replace(alive, seq=game.seq)
    rule = partial(decide, system, game, entry.call, action, dice, orders=lambda _, d: entry.ordered.get(d.id))
    try:
        return rule()
    except NeedsPast as need:
        return rule(past=states[need.seq]) if need.seq in states else None


def _check_outcome(system: AnySystem, archive: Archive, game: AnyGame, alive: AnyGame | None, verdict: Verdict) -> None:
    """The summary at the head of the file, and the state that an import would use."""
    try:
        same = alive is None or system.codec.validate_python(archive.state) == alive
    except ValueError:
        same = False
    if not same or (archive.name, archive.turn, archive.units) != (game.name, game.turn, exported_units(system, game)):
        last = f", up to roll {archive.rolls[-1].number}" if archive.rolls else ""
        verdict.problems.append(f"The units, the turn or the state are not what the journal leads to{last}.")
