"""Playing an export's journal again, with its own dice, to see that every ruling comes out the same."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from bot.archive import first_rules, states
from bot.archive.format import VERSIONS, Archive, Entry, Json, RollRecord, exported_map, exported_score, exported_units
from bot.archive.verdict import Verdict
from bot.dice.stream import Given, OutOfDice
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.events import Event
from bot.game.handlers.second_rulings import Corrected
from bot.game.handlers.sequels import Resume
from bot.game.handlers.setup import blank
from bot.game.handlers.undo import NeedsPast, Undone
from bot.game.plans import OutOfPlans, Plans
from bot.game.referee import Outcome, decide
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS

# A file can hold any action in any order, including some that no command could have made.
UNPLAYABLE = (
    Refusal,
    OutOfDice,
    OutOfPlans,
    ArithmeticError,
    ValueError,
    LookupError,
    AssertionError,
    TypeError,
    StopIteration,
)
UPGRADE = "If a newer Umpire wrote the file, upgrade."


class _Differs(Exception):
    pass


Past = Callable[[int], AnyGame | None]
"""The game after a step, if it has been kept."""
Witness = Callable[[Outcome], None]
"""Is shown each step as it is played again."""


class Replay:
    """Takes a file's parts in order. It keeps only the states that an undo or a correction may go back to."""

    def __init__(self, first: Archive, verdict: Verdict) -> None:
        self.system, self.verdict = SYSTEMS.get(first.system or ""), verdict
        self.steps = 0
        self.game: AnyGame | None = None
        self.alive: AnyGame | None = None
        """The game as it stands, or as it stood just before it ended."""
        self.resumed = False
        self._stopped = False
        self._to_be_undone = set(first.part.undone if first.part else ())
        self._undone: set[int] = set()
        self._marks: dict[int, tuple[int, bool]] = {}
        """By step: the number of its roll, and whether that says that it was undone."""
        self._past: dict[int, bytes] = {}
        self._before_the_fight: AnyGame | None = None
        """Of the latest step that fought or fired."""

    def take(self, archive: Archive, made_by: dict[int, int], witness: Witness | None) -> None:
        """`made_by` has the place among the archive's rolls of each step's roll."""
        for entry in archive.journal:
            self._undone |= undone_steps((entry,))
            self.resumed |= entry.action.get("type") == Resume.tag
        self._to_be_undone |= self._undone
        for entry in archive.journal:
            self.steps += 1
            roll = archive.rolls[made_by.pop(self.steps)] if self.steps in made_by else None
            if self._stopped or not (outcome := self._play(entry, roll)):
                self.verdict.results_unchecked += 1
                continue
            self.verdict.results_checked += 1
            if witness:
                witness(outcome)
        for place in () if self._stopped else made_by.values():
            self.verdict.problems.append(
                f"Roll {archive.rolls[place].number} belongs to a step that the journal lacks."
            )
        if archive.is_last:
            self._finish(archive)

    def _play(self, entry: Entry, roll: RollRecord | None) -> Outcome | None:
        if self.system is None:
            return None
        before = self.game or blank(self.system, entry.actor)
        if entry.seq in self._to_be_undone:
            self._past[entry.seq - 1] = states.pack(before)
            if before.last and before.last.fought and (earlier := self._game_at(before.last.fought.seq - 1)):
                self._past[earlier.seq] = states.pack(earlier)  # The undo will open that fight to correction again.
        try:
            _check_links(entry, self.steps, roll)
            outcome = _step(self.system, before, self.alive or before, self._game_at, entry, roll)
        except _Differs as problem:
            self.verdict.problems.append(str(problem))
            self._stopped = True
            return None
        if roll:
            self._marks[entry.seq] = (roll.number, roll.undone)
        if (last := outcome.game.last) and last.fought and last.fought.seq == entry.seq:
            self._before_the_fight = before
        self.game, self.alive = outcome.game, outcome.before if outcome.game.ending else outcome.game
        return outcome

    def _game_at(self, seq: int) -> AnyGame | None:
        if self._before_the_fight and self._before_the_fight.seq == seq:
            return self._before_the_fight
        return states.unpack(self.system.key, self._past[seq]) if self.system and seq in self._past else None

    def _finish(self, last: Archive) -> None:
        problems = self.verdict.problems
        if self._stopped:
            return
        if self.system is None or self.game is None or self.alive is None:
            problems.append("The file holds a game that this Umpire does not know, or a game without its journal.")
            return
        for step, (number, undone) in self._marks.items():
            if undone != (step in self._undone):
                problems.append(f"Roll {number} is wrongly marked as {'undone' if undone else 'standing'}.")
        _check_outcome(self.system, last, self.game, self.alive, self.verdict)


def undone_steps(journal: Iterable[Entry]) -> set[int]:
    undoings = (event for entry in journal for event in entry.events if event.get("type") == Undone.tag)
    return {seq for event in undoings if isinstance(seq := event.get("seq"), int)}


def corrected_steps(events: Iterable[Json]) -> set[int]:
    """Those whose ruling one step's events replace."""
    corrections = (event for event in events if event.get("type") == Corrected.tag)
    return {seq for event in corrections if isinstance(seq := event.get("seq"), int)}


def _check_links(entry: Entry, seq: int, roll: RollRecord | None) -> None:
    if entry.seq != seq:
        raise _Differs(f"Step {seq} is missing from the journal{f', with roll {roll.number}' if roll else ''}.")
    if entry.roll is not None and roll is None:
        raise _Differs(f"Step {seq} needs roll {entry.roll}, which is missing.")
    if roll and (roll.number, roll.nonce) != (entry.roll, entry.nonce):
        raise _Differs(f"Roll {roll.number}: its number or nonce is not that of step {seq}.")


def _step(
    system: AnySystem, game: AnyGame, alive: AnyGame, past: Past, entry: Entry, roll: RollRecord | None
) -> Outcome:
    name = f"Roll {roll.number} (step {entry.seq})" if roll else f"Step {entry.seq}"
    if (rules := VERSIONS.get(entry.rules)) is None:
        raise _Differs(f"{name} claims rules that this Umpire does not have. {UPGRADE}")
    if rules < game.rules:
        raise _Differs(f"{name} claims older rules than the step before it.")
    dice = Given(face for _, face in roll.dice) if roll else Given()
    try:
        outcome = _decide(system, game, alive, past, entry, dice, rules)
        same = _same(entry, outcome, rules) and tuple(dice.drawn) == (roll.dice if roll else ())
    except UNPLAYABLE:
        raise _Differs(f"{name}: the rules do not allow what the journal records.") from None
    if not same:
        raise _Differs(f"{name}: its result does not follow from the rules and its dice.")
    return outcome


def _same(entry: Entry, outcome: Outcome, rules: int) -> bool:
    """In what was ruled. Wording has no part in it."""
    if (entry.ordered, entry.rolled_for, entry.plans) != (outcome.ordered, outcome.rolled_for, outcome.plans):
        return False
    # Rolls are marked as undone from the stored JSON, in which "3" or 3.0 would pass for step 3 below and mark none.
    if undone_steps((entry,)) != {event.seq for event in outcome.events if isinstance(event, Undone)}:
        return False
    if rules == 1:
        return not entry.pools and first_rules.same_rulings(entry.events, (event.dump() for event in outcome.events))
    if (entry.pools, len(entry.events)) != (outcome.pools, len(outcome.events)):
        return False
    return all(Event.load(stored) == event for stored, event in zip(entry.events, outcome.events, strict=True))


def _decide(
    system: AnySystem, game: AnyGame, alive: AnyGame, past: Past, entry: Entry, dice: Given, rules: int
) -> Outcome:
    action = Action.load(entry.action)
    if game.ending and isinstance(action, Resume):
        game = replace(alive, seq=game.seq)
    rule = partial(decide, system, game, entry.call, action, dice, rules=rules, plans=Plans(entry.plans, planner=False))
    rule = partial(rule, orders=lambda _, decision: entry.ordered.get(decision.id))
    try:
        return rule()
    except NeedsPast as need:
        if (earlier := past(need.seq)) is None:
            raise _Differs(f"Step {entry.seq}: its result does not follow from the rules.") from None
        return rule(past=earlier)


def _check_outcome(system: AnySystem, archive: Archive, game: AnyGame, alive: AnyGame, verdict: Verdict) -> None:
    """The summary at the head of the file, and its state."""
    try:
        same = first_rules.read_state(system, archive.state or {}) == alive
    except ValueError:
        same = False
    same = same and (archive.map, archive.score) == (exported_map(game), exported_score(game))
    if not same or (archive.name, archive.turn, archive.units) != (game.name, game.turn, exported_units(system, game)):
        last = f", up to roll {archive.rolls[-1].number}" if archive.rolls else ""
        verdict.problems.append(f"The units, the turn or the state are not what the journal leads to{last}.")
