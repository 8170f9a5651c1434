"""A game as it stands. Immutable: every change makes a new one that shares what did not change."""

from collections.abc import Iterable, Mapping
from dataclasses import field, fields, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from bot.errors import Refusal
from bot.game.actions import AnyAction, LessonStep, Origin, Recruit, Ref
from bot.game.clashes import Fought, Postponed
from bot.game.decisions import Decision
from bot.game.people import Player, Seats
from bot.records import Record
from bot.tabletop.model import Objective, Point, Tabletop
from bot.text import names

ACTIVATED = "activated"
SUPPRESSED = "suppressed"


class Stats(Protocol):
    @property
    def endurance(self) -> int:
        """The damage that removes one stand: its wounds, or a unit's cohesion."""


S = TypeVar("S", bound=Stats)
P = TypeVar("P")


class Stand(Record, Generic[S]):
    stats: S
    damage: int = 0

    @property
    def alive(self) -> bool:
        return self.damage < self.stats.endurance


class Unit(Record, Generic[S]):
    """An ordered list of stands. The dead stay in it, so that a stand keeps its number."""

    id: int
    name: str
    side: int
    stands: tuple[Stand[S], ...]
    markers: Mapping[str, int] = field(default_factory=dict)
    points: float | None = None
    note: str = field(default="", compare=False)
    """Where its stats came from, when some are examples. It is wording, so no ruling depends on it."""
    origin: Origin | None = None
    came_with: int = 0
    """The damage that it had as it entered the game. Rules 1 kept neither this nor `provided`."""
    provided: bool = False
    """The game began with it, as it does with a scenario's forces. No player brought it."""

    @property
    def damage(self) -> int:
        return sum(stand.damage for stand in self.stands)

    @property
    def damage_taken(self) -> int:
        """In this game."""
        return max(0, self.damage - self.came_with)

    @cached_property
    def living(self) -> list[int]:
        return [index for index, stand in enumerate(self.stands) if stand.alive]

    @cached_property
    def kinds(self) -> list[S]:
        """The stats of each run of like stands, living or dead."""
        return [stats for stats, _ in groupby(stand.stats for stand in self.stands)]

    @cached_property
    def destroyed(self) -> bool:
        return not self.living

    def has(self, marker: str) -> int:
        return self.markers.get(marker, 0)

    def marked(self, marker: str, count: int = 1) -> Self:
        """With exactly `count` of a marker."""
        return replace(self, markers={key: n for key, n in {**self.markers, marker: count}.items() if n > 0})

    def damaged(self, index: int, amount: int) -> Self:
        stand = self.stands[index]
        damage = max(0, min(stand.stats.endurance, stand.damage + amount))
        stands = (*self.stands[:index], Stand(stand.stats, damage), *self.stands[index + 1 :])
        return replace(self, stands=stands)


class Settings(Record):
    confirm: bool = False
    remind: int | None = 86400
    deadline: int | None = None
    campaign: str = ""
    house: Mapping[str, str] = field(default_factory=dict)
    whole_battle: bool = False
    turns: int | None = None
    """The last turn."""
    points_limit: int | None = None
    lock_armies: bool = False
    modifiers: Mapping[str, str] = field(default_factory=dict)
    """The effect of each house modifier, such as `+1 TN`, by its name."""


class Undoable(Record):
    """The action that /undo would take back."""

    seq: int
    by: int
    rolled: bool
    shared: bool
    """Another side had a hand in it, by its consent or by a standing order."""
    what: str = field(default="", compare=False)
    """The title of its card. It is wording, so no ruling depends on it."""
    fought: Fought | None = None


class Silence(Record):
    """A player who has been waited for, and has given no sign of life since."""

    player: Player
    since: float
    missed: bool = False
    """A deadline of theirs has passed meanwhile."""
    warned: float | None = None
    warning: int = 0
    """The step that warned them."""
    absent: bool = False


class TimeOff(Record):
    player: Player
    until: float


class Defeat(Record):
    side: int
    cause: Literal["conceded", "morale", "wiped-out", "absent"]


class Ending(Record):
    winner: int | None = None
    draw: bool = False
    defeats: tuple[Defeat, ...] = ()
    """Empty if the players named the result, or the score decided it."""
    on_points: bool = False


class ScoredObjective(Record):
    """Unlike those of `Tabletop.objectives`, which a rule system's own mission rules on, it gives victory points."""

    name: str
    points: int = 1
    at: Point | None = None
    """On a map, every one has a place."""
    holder: int | None = None
    contested: bool = False


class Scoring(Record):
    objectives: tuple[ScoredObjective, ...] = ()
    ladder: tuple[int, ...] = ()
    """The points for holding one objective, two and so on, in place of each one's own."""
    points: Mapping[int, int] = field(default_factory=dict)
    """By side."""


class Lesson(Record):
    """How far an author's example has got."""

    recruits: tuple[Recruit, ...]
    steps: tuple[LessonStep, ...]
    done: int = 0
    setup: tuple[AnyAction, ...] = ()

    @property
    def next(self) -> LessonStep | None:
        return self.steps[self.done] if self.done < len(self.steps) else None


class Allowance(Record):
    """How far the computer plays on before a person must act."""

    last_turn: int
    last_step: int
    undone: bool = False
    """It waits after an undo, or nobody could go back past its steps to their own."""


class Game(Record, Generic[S, P]):
    system: str
    name: str
    seats: Seats
    play: P
    """The rule system's own state, such as its open combats."""
    units: Mapping[int, Unit[S]] = field(default_factory=dict)
    decisions: tuple[Decision, ...] = ()
    settings: Settings = field(default_factory=Settings)
    seq: int = 0
    turn: int = 1
    go: int = 0
    next_unit: int = 1
    rolled: bool = False
    last: Undoable | None = None
    lapsed: tuple[int, ...] = ()
    """The sides that have let a deadline pass since anyone last acted."""
    silences: tuple[Silence, ...] = ()
    away: tuple[TimeOff, ...] = ()
    imported: bool = False
    ending: Ending | None = None
    rules: int = 1
    """The version that ruled on the last step."""
    assumed: tuple[str, ...] = ()
    """The assumptions that this game's cards have pointed out."""
    lesson: Lesson | None = None
    go_due: float | None = None
    """The deadline of the go, which it keeps when it is put again with nothing done."""
    held: tuple[Decision, ...] = ()
    """The open choices of an imported game, until its players have agreed to go on."""
    map: Tabletop | None = None
    begun: bool = False
    """Both sides of a whole battle have said that they are ready."""
    scoring: Scoring | None = None
    postponed: Postponed | None = None
    allowance: Allowance | None = None
    """None unless the computer has a seat."""
    passed_to: tuple[int, ...] = ()
    """The computer's sides that have been passed the go this turn, where the players end it."""

    @property
    def objectives(self) -> tuple[ScoredObjective, ...]:
        return self.scoring.objectives if self.scoring else ()

    @property
    def objectives_on_map(self) -> tuple[Objective, ...]:
        """Of both kinds, as places to go."""
        scored = (Objective(each.name, each.at, each.holder) for each in self.objectives if each.at)
        return (*self.map.objectives, *scored) if self.map else ()

    def score(self, side: int) -> int:
        return self.scoring.points.get(side, 0) if self.scoring else 0

    def changed(self, **changes: Any) -> Self:
        """As `replace` gives it, in a third of the time. Every ruling, and every offer that is tried, makes several."""
        if unknown := [name for name in changes if name not in _GAME_FIELDS]:
            raise TypeError(f"a game has no {unknown[0]}")
        own, copy = vars(self), object.__new__(type(self))
        if not _CACHED_FROM.isdisjoint(changes):
            own = {name: own[name] for name in _GAME_FIELDS}
        vars(copy).update(own, **changes)
        return copy

    def side_name(self, side: int) -> str:
        return self.seats.sides[side].name

    def side(self, ref: Ref) -> int:
        numbers = range(len(self.seats.sides))
        return ref if isinstance(ref, int) and ref in numbers else names.find(str(ref), numbers, self.side_name, "side")

    def unit(self, ref: Ref) -> Unit[S]:
        if isinstance(ref, int):
            if ref not in self.units:
                raise Refusal("That unit has left the game. /board lists those that are here.")
            return self.units[ref]
        for unit in self.units.values():
            if unit.name == ref:  # As autocomplete gives it.
                return unit
        way_out = "/board lists them all." if self.units else "Add one with /unit add."
        return names.find(ref, self.units.values(), _name, "unit", way_out)

    def living(self, side: int | None = None) -> list[Unit[S]]:
        return [unit for unit in self.units.values() if side in (None, unit.side) and not unit.destroyed]

    def names(self, units: Iterable[int]) -> list[str]:
        return [self.units[unit].name for unit in units]

    def answering(self, decision: Decision) -> tuple[Player, ...]:
        if not decision.people:
            return self.seats.answering_for(decision.side)
        return tuple(player for side in self.seats.sides for player in side.players if player.id in decision.people)

    def decision(self, decision_id: str) -> Decision | None:
        return next((decision for decision in self.decisions if decision.id == decision_id), None)

    @cached_property
    def contenders(self) -> list[int]:
        """The sides still in the game, less any that nobody has set up."""
        playing = [number for number, side in enumerate(self.seats.sides) if not side.conceded]
        in_use = [side for side in playing if self.seats.sides[side].players or self._fields(side)]
        return in_use if len(in_use) > 1 else playing

    @cached_property
    def in_action(self) -> list[int]:
        """The sides that take a go."""
        standing = [side for side in self.contenders if not self.wiped_out(side)]
        return standing if standing and self.rules >= 2 else self.contenders

    def wiped_out(self, side: int) -> bool:
        return not self._fields(side) and any(unit.side == side for unit in self.units.values())

    @cached_property
    def armies_are_in(self) -> bool:
        """Whether there is anyone to fight."""
        return self.rolled or len({unit.side for unit in self.units.values()}) > 1

    @property
    def under_way(self) -> bool:
        """Whether setting up is over."""
        return self.rolled or self.begun or bool(self.map and self.map.begun)

    @property
    def resting(self) -> bool:
        """Whether the computer waits for Continue. It still answers requests."""
        allowed = self.allowance
        return allowed is not None and (
            allowed.undone or self.turn > allowed.last_turn or self.seq >= allowed.last_step
        )

    def faces_the_computer(self, side: int) -> bool:
        """And nobody else."""
        return set(self.contenders) - set(self.seats.computers) == {side} and len(self.contenders) > 1

    @property
    def paused(self) -> bool:
        return bool(self.lapsed) and set(self.in_action) <= set(self.lapsed)

    @cached_property
    def _standing(self) -> set[int]:
        return {unit.side for unit in self.units.values() if not unit.destroyed}

    def _fields(self, side: int) -> bool:
        return side in self._standing


AnyGame = Game[Any, Any]
AnyUnit = Unit[Any]
_GAME_FIELDS = {each.name: each for each in fields(Game)}
_CACHED_FROM = frozenset({"seats", "units", "rolled", "rules"})
"""The fields that a game's cached properties read. A change to any other keeps them."""


def _name(unit: AnyUnit) -> str:
    return unit.name
