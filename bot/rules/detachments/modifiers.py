"""The players' own modifiers to a fight or a volley, as figures or by name."""

from contextlib import suppress

from bot import limits
from bot.errors import Refusal
from bot.game import house_modifiers
from bot.game.events import Modifier
from bot.game.house_modifiers import House
from bot.game.rulebook import Roll
from bot.records import Frozen
from bot.text import values
from bot.text.words import quoted

_TO_HIT = r"to[\s-]?hit"


class Own(Frozen):
    total: int = 0
    named: tuple[Modifier, ...] = ()
    """The part of it that comes from house modifiers."""

    def parts(self, reason: str = "own") -> tuple[tuple[str, int], ...]:
        """`reason` is for the part that has no name."""
        rest = self.total - sum(each.amount for each in self.named)
        return *((each.reason, each.amount) for each in self.named), (reason, rest)

    def __str__(self) -> str:
        """As it could be typed."""
        return ", ".join(house_modifiers.name_in(why) or f"{amount:+}" for why, amount in self.parts() if amount)


def _figure(typed: str, suffix: str, example: str) -> int:
    read = values.whole(-limits.MODIFIER, limits.MODIFIER, suffix=suffix, nothing=0)
    try:
        return read(values.normalise(typed) or "0")
    except ValueError as expected:
        raise Refusal(f"I can't read the modifier {quoted(typed)}. It takes {expected}, such as {example}.") from None


def _in_a_fight(typed: str) -> int:
    return _figure(typed, "caf", "+2")


def _to_hit(typed: str) -> int:
    return _figure(typed, _TO_HIT, "-1")


FIGHT = Roll(_in_a_fight, ("+1", "+2", "+3", "+5", "-1", "-2", "-3", "-5"))
SHOT = Roll(_to_hit, ("+1", "+2", "-1", "-2"))


def read_own(roll: Roll, typed: str | None, house: House) -> Own:
    figure, named = house_modifiers.read(typed or "", house, roll.read)
    house_modifiers.require_within_limit(total := figure + sum(named.values()))
    return Own(total, tuple(Modifier(reason, amount) for reason, amount in named.items()))


def house_effect(typed: str) -> str:
    """A bare figure suits fights and volleys alike. The result is stored, so it is no wording."""
    for suffix, shown in (("", ""), ("caf", "CAF"), (_TO_HIT, "to-hit")):
        with suppress(Refusal):
            return f"{amount:+} {shown}".strip() if (amount := _figure(typed, suffix, "")) else ""
    raise Refusal(
        f"I can't read the effect {quoted(typed)}. Give a figure up to {limits.MODIFIER}, such as +2. "
        "Write +2 CAF if it is only for fights, or -1 to hit if it is only for shots."
    )
