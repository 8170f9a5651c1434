"""Pools of D6 against a target number (TN), and the players' own modifiers to them."""

import re
from functools import cached_property, lru_cache

from bot import limits
from bot.errors import Refusal
from bot.game.events import Modifier, Situation
from bot.game.ruling import AnyRuling
from bot.records import Record
from bot.text.values import NOTHING, normalise
from bot.text.words import quoted

BASE_TN = 4
OWN = "own"

_TERM = re.compile(
    r"(?:([+-]) ?([0-9]{1,9}) ?(?:to )?(tn|dice|die|d6|d)\b|(tn|dice|die)[ :=]*([+-]) ?([0-9]{1,9})(?![0-9a-z]))"
    r"[ ,;&]*(?:and )?"
)


class Pool(Record):
    """The dice that one side rolls. The first of `dice_from` is the stat that it starts with."""

    dice_from: tuple[Modifier, ...]
    tn_changes: tuple[Modifier, ...] = ()

    @cached_property
    def raw_tn(self) -> int:
        return BASE_TN + sum(change.amount for change in self.tn_changes)

    @property
    def tn(self) -> int:
        return max(2, min(6, self.raw_tn))

    @property
    def slide(self) -> int:
        """A TN over 6 costs a die per point, and one under 2 gains a die per point."""
        return self.tn - self.raw_tn

    @property
    def dice(self) -> int:
        return max(0, sum(part.amount for part in self.dice_from) + self.slide)


class NamedPool(Situation, tag="hq-pool"):
    """Dice that are yet to be rolled."""

    name: str
    pool: Pool


class Throw(Record):
    name: str
    pool: Pool
    faces: tuple[int, ...]

    @cached_property
    def successes(self) -> int:
        tn = self.pool.tn
        return sum(face >= tn for face in self.faces)

    @property
    def sixes(self) -> int:
        return self.faces.count(6)


def throw(ruling: AnyRuling, purpose: str, name: str, side: int, pool: Pool) -> Throw:
    return Throw(name, pool, ruling.roll(purpose, side, pool.dice, 6))


class OwnModifier(Record):
    tn: int = 0
    dice: int = 0

    def __str__(self) -> str:
        return ", ".join(f"{amount:+}{unit}" for amount, unit in ((self.tn, " TN"), (self.dice, "D")) if amount)


@lru_cache(maxsize=64)
def read_modifier(typed: str) -> OwnModifier:
    """Such as `+1 TN, -1D`. A number without its sign or its unit could mean two things, and is refused."""
    text = normalise(typed)
    if text in NOTHING | {"", "0", "+0"}:
        return OwnModifier()
    if _TERM.sub("", text):
        raise Refusal(f"I can't read the modifier {quoted(typed)}. Give each part a sign and TN or D, like +1 TN, -1D")
    totals = {True: 0, False: 0}
    for term in _TERM.finditer(text):
        totals[(term[3] or term[4]) == "tn"] += int((term[1] or term[5]) + (term[2] or term[6]))
    if max(map(abs, totals.values())) > limits.MODIFIER:
        raise Refusal(f"A modifier can be {limits.MODIFIER} at most, either way.")
    return OwnModifier(tn=totals[True], dice=totals[False])


def modifiers(*candidates: tuple[str, int]) -> tuple[Modifier, ...]:
    """Those that change anything."""
    return tuple([Modifier(reason, amount) for reason, amount in candidates if amount])
