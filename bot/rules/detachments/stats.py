"""The stats that stands have in every game of detachments."""

from collections.abc import Callable
from typing import Any

from bot import limits
from bot.game.stats import Stat
from bot.text import values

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


def save(sides: int) -> Stat:
    return Stat(
        "save", "Save", values.target(sides), ("armour save", "armor save", "armour", "armor", "sv"), write=_plus
    )


def morale(sides: int) -> Stat:
    return Stat("morale", "Morale", values.target(sides), ("mor", "leadership", "ld"), write=_plus)


def move(read: Callable[[str], Any], write: Callable[[Any], str] = str) -> Stat:
    return Stat("move", "Move", read, ("movement", "mv"), write=write)


def _plus(number: int) -> str:
    return f"{number}+"
