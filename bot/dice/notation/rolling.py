"""Rolls an expression, keeping every face. Nothing is refused here: parsing has checked the worst case."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.dice.notation import limits
from bot.dice.notation.expression import Expression
from bot.dice.notation.terms import D66, OPERATIONS, Body, Chain, Number, Opposed, Pool, Scatter, Term, Total
from bot.dice.stream import Dice

HIT = 0
"""The value of a scatter die that hits. Any other value is an hour on the clock."""
SCATTER_HITS_ON = 5
_SCATTER_DIE = Pool(1, 6)
_CLOCK = Pool(1, 12)
_LISTED = 60
"""A repeat's result is its list up to this many characters, and its total beyond."""


class Throw(NamedTuple):
    """One pool on the table. Dice are known by their index in `faces`."""

    pool: Pool
    first_dice: int
    """How many dice there were before any exploded."""
    faces: list[int]
    """The faces that stand, with extra dice last."""
    rerolled: dict[int, int]
    """The first face of each die that was re-rolled."""
    dropped: frozenset[int]
    value: int


class Outcome(NamedTuple):
    """One repeat. `scores` are the two sides of an opposed roll, or the one sum that a total is tested by."""

    value: int
    throws: list[Throw]
    scores: tuple[int, ...] = ()


@dataclass(slots=True)
class Rolled:
    expression: Expression
    outcomes: list[Outcome]
    stopped: bool
    """Whether the dice limit kept a die from exploding."""
    further: tuple["Rolled", ...] = ()

    @property
    def rolls(self) -> tuple["Rolled", ...]:
        """Each separate roll on its own."""
        return Rolled(self.expression.rolls[0], self.outcomes, self.stopped), *self.further

    @property
    def total(self) -> int:
        """The sum over the repeats; for scatter, the number of hits."""
        if isinstance(self.expression.body, Scatter):
            return sum(outcome.value == HIT for outcome in self.outcomes)
        return sum([outcome.value for outcome in self.outcomes])

    @property
    def results(self) -> list[str]:
        if isinstance(self.expression.body, Scatter):
            return [direction(outcome.value) for outcome in self.outcomes]
        return [f"{outcome.value}{self.expression.unit}" for outcome in self.outcomes]

    @property
    def result(self) -> str:
        """What follows "= " in the title. A lone opposed roll gives its margin without a sign."""
        if self.further:
            return "; ".join(each._result(_LISTED // 3) for each in self.rolls)
        if len(self.outcomes) == 1 and isinstance(self.expression.body, Opposed):
            return self.results[0].removeprefix("-")
        return self._result(_LISTED)

    def _result(self, room: int) -> str:
        listed = ", ".join(self.results)
        if len(self.outcomes) == 1 or len(listed) <= room:
            return listed
        if isinstance(self.expression.body, Scatter):
            return "1 hit" if self.total == 1 else f"{self.total} hits"
        return f"{self.total}{self.expression.unit}"


def direction(value: int) -> str:
    return "hit" if value == HIT else f"{value} o'clock"


def roll(expression: Expression, dice: Dice) -> Rolled:
    roller = _Roller(dice, limits.DICE - expression.most_dice)
    if not expression.further:
        return roller.roll(expression)
    roller.spare -= sum(each.most_dice for each in expression.further)
    rolled = roller.roll(expression)
    rolled.further = tuple(map(roller.roll, expression.further))
    return rolled


class _Roller:
    """The dice of one roll. `spare` is what the limit leaves for explosions once every other die is provided for."""

    def __init__(self, dice: Dice, spare: int) -> None:
        self.dice = dice
        self.spare = spare
        self.stopped = False
        self.throws: list[Throw] = []

    def roll(self, expression: Expression) -> Rolled:
        self.stopped = False
        outcomes = [self._outcome(expression.body) for _ in range(expression.repeats)]
        return Rolled(expression, outcomes, self.stopped)

    def _outcome(self, body: Body) -> Outcome:
        self.throws = []
        if isinstance(body, Scatter):
            hit = self._throw(_SCATTER_DIE, 1, _SCATTER_DIE) >= SCATTER_HITS_ON
            return Outcome(HIT if hit else self._throw(_CLOCK, 1, _CLOCK), self.throws)
        if isinstance(body, Opposed):
            first, second = self._value(body.first), self._value(body.second)
            return Outcome(first - second, self.throws, (first, second))
        if isinstance(body, Total):
            total = self._value(body.term)
            return Outcome(int(body.target.met(total)), self.throws, (total,))
        return Outcome(self._value(body), self.throws)

    def _value(self, term: Term) -> int:
        if isinstance(term, Pool):
            return self._throw(term, self._count(term), term)
        if isinstance(term, Number):
            return term.value
        if isinstance(term, Chain):
            count = self._count(term.steps[0])
            for step in term.steps:
                count = self._throw(step, count, term)
            return count
        return OPERATIONS[term.sign](self._value(term.left), self._value(term.right))

    def _count(self, pool: Pool) -> int:
        return self._value(pool.rolled_count) if pool.rolled_count else pool.count

    def _throw(self, pool: Pool, count: int, whole: Pool | Chain) -> int:
        """`whole` is the chain that the pool is a step of, or the pool itself."""
        faces: list[int] = []
        rerolled: dict[int, int] = {}
        waiting = count
        while waiting:
            wave = self._faces(pool.sides, waiting)
            if pool.reroll:
                again = [index for index, face in enumerate(wave) if pool.rerolls(face)]
                for index, face in zip(again, self._faces(pool.sides, len(again)), strict=True):
                    rerolled[len(faces) + index], wave[index] = wave[index], face
            faces += wave
            if pool.explodes == "always":
                waiting = self._extra_dice(wave.count(pool.sides), whole.draws)
            else:
                waiting = wave.count(pool.sides) if pool.explodes and len(faces) == count else 0
        dropped = _dropped(pool, faces)
        kept = [face for index, face in enumerate(faces) if index not in dropped] if dropped else faces
        value = sum(map(pool.target.passes, kept)) if pool.target else sum(kept)
        self.throws.append(Throw(pool, count, faces, rerolled, dropped, value))
        return value

    def _faces(self, sides: int, count: int) -> list[int]:
        die = self.dice.roll
        if sides == D66:
            return [10 * die(6) + die(6) for _ in range(count)]
        return [die(sides) for _ in range(count)]

    def _extra_dice(self, wanted: int, draws: int) -> int:
        allowed = min(wanted, self.spare // draws)
        self.spare -= allowed * draws
        self.stopped |= allowed < wanted
        return allowed


def _dropped(pool: Pool, faces: list[int]) -> frozenset[int]:
    if pool.keep is None:
        return frozenset()
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=pool.keep.highest)
    return frozenset(best_first[pool.keep.kept(len(faces)) :])
