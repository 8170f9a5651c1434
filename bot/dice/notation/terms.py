"""The parts of an expression. `at` is where a part was typed, for pointing at it in a refusal."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

D66 = 66
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
DIVIDE_UP = "/ up"

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    DIVIDE_UP: lambda dividend, divisor: -(-dividend // divisor),
}
DIVISIONS = ("/", DIVIDE_UP)


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Keep:
    """Keeps or drops `count` dice from one end of a pool."""

    code: str
    """kh, kl, dh or dl."""
    count: int

    @property
    def highest(self) -> bool:
        """Whether the dice that stay are the high ones."""
        return self.code in ("kh", "dl")

    def kept(self, rolled: int) -> int:
        return min(self.count, rolled) if self.code[0] == "k" else max(rolled - self.count, 0)


@dataclass(frozen=True, slots=True)
class Reroll:
    which: Literal["face", "and under", "fails"]
    face: int = 0


@dataclass(frozen=True, slots=True)
class Target:
    """What each die needs, after its modifier."""

    number: int
    sign: Literal[">=", "<=", "="] = ">="
    modifier: int = 0
    step: str = ""
    """hit, wound, save, then, or nothing."""

    def met(self, face: int) -> bool:
        over = face + self.modifier - self.number
        return over >= 0 if self.sign == ">=" else over <= 0 if self.sign == "<=" else over == 0

    def passes(self, face: int) -> bool:
        """Whether the die counts, and goes on to the next step."""
        return self.met(face) != (self.step == "save")


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that are re-rolled, explode, are kept, and then are added up or, with a target, counted."""

    count: int
    """With `rolled_count`, the most that it can give."""
    sides: int
    reroll: Reroll | None = None
    explodes: Literal["", "once", "always"] = ""
    keep: Keep | None = None
    target: Target | None = None
    rolled_count: "Term | None" = None
    at: int = field(default=0, compare=False)

    @property
    def faces(self) -> Sequence[int]:
        return _D66_FACES if self.sides == D66 else range(1, self.sides + 1)

    @property
    def draws(self) -> int:
        """The most dice that one of these can take from the stream, explosions apart."""
        return (2 if self.sides == D66 else 1) * (2 if self.reroll else 1)

    @property
    def most(self) -> int:
        """The most dice on the table, endless explosions apart."""
        return 2 * self.count if self.explodes == "once" else self.count

    @property
    def hopeless(self) -> bool:
        """Whether no face can meet the target."""
        if self.target and self.target.sign == "=":
            return self.target.number - self.target.modifier not in self.faces
        return self.target is not None and not any(map(self.target.met, (self.faces[0], self.sides)))

    def rerolls(self, face: int) -> bool:
        if self.reroll is None:
            return False
        if self.reroll.which == "fails":
            return self.target is not None and not self.target.met(face)
        return face == self.reroll.face if self.reroll.which == "face" else face <= self.reroll.face

    def score(self, face: int) -> int:
        return int(self.target.passes(face)) if self.target else face


@dataclass(frozen=True, slots=True)
class Chain:
    """One or more pools with targets. Each after the first rolls as many dice as the one before passed on."""

    steps: tuple[Pool, ...]

    @property
    def draws(self) -> int:
        return sum(step.draws for step in self.steps)

    @property
    def counts_failures(self) -> bool:
        last = self.steps[-1].target
        return last is not None and last.step == "save"


@dataclass(frozen=True, slots=True)
class Arithmetic:
    sign: str
    left: "Term"
    right: "Term"
    at: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Opposed:
    first: "Term"
    second: "Term"


@dataclass(frozen=True, slots=True)
class Total:
    """A whole roll against a number: 1 for a pass, 0 for a fail."""

    term: "Term"
    target: Target


@dataclass(frozen=True, slots=True)
class Scatter:
    """A D6 that hits on 5 or 6, and after a miss a D12 for the hour on a clock face."""


Term = Number | Pool | Chain | Arithmetic
Body = Term | Opposed | Total | Scatter


def parts(body: Body) -> Iterator[Body]:
    """`body` and everything in it. A chain is one part."""
    waiting = [body]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, (Pool, Chain)):
            if count := first_pool(part).rolled_count:
                waiting.append(count)
        elif isinstance(part, Arithmetic):
            waiting += part.right, part.left
        elif isinstance(part, Opposed):
            waiting += part.second, part.first
        elif isinstance(part, Total):
            waiting.append(part.term)


def divisions(body: Body) -> set[str]:
    return {part.sign for part in parts(body) if isinstance(part, Arithmetic) and part.sign in DIVISIONS}


def contenders(body: Body) -> tuple[Body, ...]:
    """The two sides of an opposed roll, or else the one roll."""
    return (body.first, body.second) if isinstance(body, Opposed) else (body,)


def first_pool(dice: Pool | Chain) -> Pool:
    return dice if isinstance(dice, Pool) else dice.steps[0]
