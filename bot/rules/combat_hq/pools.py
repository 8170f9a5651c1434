"""Pools of D6 against a target number (TN), and the players' own modifiers to them."""

import re
from functools import cached_property, lru_cache

from bot.errors import Refusal
from bot.game import house_modifiers
from bot.game.events import Modifier, Situation
from bot.game.house_modifiers import House
from bot.game.rulebook import Roll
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
    named: tuple[tuple[str, int, int], ...] = ()
    """The part of it that comes from house modifiers: the reason, TN and dice of each."""

    @property
    def tn_parts(self) -> list[tuple[str, int]]:
        return _with_the_rest([(reason, tn) for reason, tn, _ in self.named], self.tn)

    @property
    def dice_parts(self) -> list[tuple[str, int]]:
        return _with_the_rest([(reason, dice) for reason, _, dice in self.named], self.dice)

    @property
    def names(self) -> list[str]:
        return [house_modifiers.name_in(reason) or "" for reason, _, _ in self.named]

    @property
    def typed(self) -> str:
        rest = OwnModifier(self.tn_parts[-1][1], self.dice_parts[-1][1])
        return ", ".join(filter(None, (*self.names, str(rest))))

    def __str__(self) -> str:
        """House modifiers and corrections are stored in this form, so it is no wording."""
        parts = ((self.tn, " ", "TN"), (self.dice, "", "D"))
        return ", ".join(f"{amount:+}{gap}{unit}" for amount, gap, unit in parts if amount)


def _with_the_rest(named: list[tuple[str, int]], total: int) -> list[tuple[str, int]]:
    return [*named, (OWN, total - sum(amount for _, amount in named))]


def read_modifier(typed: str | None, house: House) -> OwnModifier:
    figures, named = house_modifiers.read(typed or "", house, read_figures)
    if not named:
        return figures
    parts = (figures, *named.values())
    tn, dice = sum(each.tn for each in parts), sum(each.dice for each in parts)
    house_modifiers.require_within_limit(tn, dice)
    return OwnModifier(tn, dice, tuple((reason, each.tn, each.dice) for reason, each in named.items()))


@lru_cache(maxsize=64)
def read_figures(typed: str) -> OwnModifier:
    """Such as `+1 TN, -1D`. A number without its sign or its unit could mean two things, and is refused."""
    text = normalise(typed)
    if text in NOTHING | {"", "0", "+0"}:
        return OwnModifier()
    if _TERM.sub("", text):
        raise Refusal(f"I can't read the modifier {quoted(typed)}. Give each part a sign and TN or D, like +1 TN, -1D.")
    totals = {True: 0, False: 0}
    for term in _TERM.finditer(text):
        totals[(term[3] or term[4]) == "tn"] += int((term[1] or term[5]) + (term[2] or term[6]))
    house_modifiers.require_within_limit(*totals.values())
    return OwnModifier(tn=totals[True], dice=totals[False])


ROLL = Roll(read_figures, ("-1 TN", "+1 TN", "+2 TN", "+1D", "-1D", "-2D"))


def modifiers(*candidates: tuple[str, int]) -> tuple[Modifier, ...]:
    """Those that change anything."""
    return tuple([Modifier(reason, amount) for reason, amount in candidates if amount])
