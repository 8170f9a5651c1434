"""A club's own modifiers, which have a name: reading them out of what a player typed, and naming them in events."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot import limits
from bot.errors import Refusal
from bot.text import names
from bot.text.words import quoted, series

T = TypeVar("T")
House = Mapping[str, str]
"""The effect of each, by its name, as in `Settings.modifiers`."""

BETWEEN = re.compile("[,;]")
_REASON = "house:"


def read(typed: str, house: House, effect: Callable[[str], T]) -> tuple[T, dict[str, T]]:
    """Of a list such as `in a wood, +1`: the effect of the plain figures, then of each house modifier by its reason."""
    known, figures, named = {names.fold(name): name for name in house}, list[str](), dict[str, T]()
    for part in BETWEEN.split(typed) if house else [typed]:
        if (name := known.get(names.fold(part.partition(":")[0]))) is None:
            figures += [part] if part.strip() else []
        elif ":" in part and names.fold(part) != names.fold(label(name, house)):
            raise Refusal(f"The house modifier {quoted(name)} is {house[name]}. Give just its name.")
        else:
            named[reason(name)] = _effect_of(name, house, effect)
    try:
        return effect(",".join(figures)), named
    except Refusal as unread:
        if not house:
            raise
        likely = names.containing(figures[-1], house, str) or names.nearest(figures[-1], house) or house
        raise Refusal(f"{unread} Or name a house modifier: {series(map(quoted, likely), 'or', 6)}.") from None


def _effect_of(name: str, house: House, effect: Callable[[str], T]) -> T:
    try:
        return effect(house[name])
    except Refusal:
        raise Refusal(f"The house modifier {quoted(name)} is {house[name]}, which is not for this roll.") from None


def require_within_limit(*totals: int) -> None:
    if max(map(abs, totals)) > limits.MODIFIER:
        raise Refusal(f"A modifier can be {limits.MODIFIER} at most, either way.")


def usable(house: House, effect: Callable[[str], object]) -> list[str]:
    """The names of those that suit one kind of roll."""
    return [name for name in house if can_read(house[name], effect)]


def can_read(text: str, effect: Callable[[str], object]) -> bool:
    try:
        effect(text)
    except Refusal:
        return False
    return True


def label(name: str, house: House) -> str:
    return f"{name}: {house[name]}"


def reason(name: str) -> str:
    """For a `Modifier`."""
    return _REASON + name


def name_in(key: str) -> str | None:
    """None for a reason that is not a house modifier."""
    return key.removeprefix(_REASON) if key.startswith(_REASON) else None
