"""The stats that stands have in every game of detachments."""

import re
from collections.abc import Callable
from typing import Any

from bot import limits
from bot.game.state import AnyUnit
from bot.game.stats import Stat
from bot.rules.detachments.weapons import read_traits
from bot.text import values

FALL_BACK = "fall-back"
FIRED = "fired"

# Some army lists write a CAF of +3 as "3+".
CAF = Stat(
    "caf",
    "CAF",
    values.whole(-limits.MODIFIER, limits.MODIFIER, suffix=r"\+"),
    ("close assault factor",),
    required=True,
    write="{:+}".format,
)
WOUNDS = Stat("wounds", "Wounds", values.whole(1, limits.WOUNDS), ("wound", "w"))
SCALES = {"infantry": 1, "cavalry": 1, "walker": 1, "vehicle": 2, "super-heavy": 3, "knight": 4, "titan": 5}
_TYPES = values.one_of({spelling: name for name in SCALES for spelling in (name, f"{name}s")} | {"tank": "vehicle"})


def _type(text: str) -> str | None:
    """Army lists put the Scale after it, as in "Super-heavy Vehicle (3)"."""
    if text in values.NOTHING:
        return None
    return _TYPES(re.sub(r"(?<=heavy) vehicles?|(?<=[a-z]) ?\(?[1-5]\)?$", "", text))


def _places(text: str) -> int | None:
    return None if text in values.NOTHING else values.whole(0, limits.STANDS_IN_UNIT)(text)


TYPE = Stat("type", "Type", _type, ("unit type",))
TRANSPORT = Stat("transport", "Transport", _places)


RULES = Stat("rules", "Special rules", read_traits, ("special rules",), write=", ".join, verbatim=True)


def scale(stats: Any) -> int:
    return SCALES[stats.type or "infantry"]


def is_armed(unit: AnyUnit) -> bool:
    return any(unit.stands[index].stats.weapons for index in unit.living)


def ever_armed(unit: AnyUnit) -> bool:
    return any(stats.weapons for stats in unit.kinds)


def types_of(unit: AnyUnit) -> set[str]:
    return {unit.stands[index].stats.type or "infantry" for index in unit.living or range(len(unit.stands))}


def save(sides: int) -> Stat:
    return Stat(
        "save", "Save", values.target(sides), ("armour save", "armor save", "armour", "armor", "sv"), write=plus
    )


def morale(sides: int) -> Stat:
    return Stat("morale", "Morale", values.target(sides), ("mor", "leadership", "ld"), write=plus)


def move(read: Callable[[str], Any], write: Callable[[Any], str] = str) -> Stat:
    return Stat("move", "Move", read, ("movement", "mv"), write=write)


def plus(number: int) -> str:
    return f"{number}+"
