"""What a Combat HQ unit is, and how its stats are typed."""

import re
from typing import Literal

from bot import limits
from bot.game.state import Unit
from bot.game.stats import BASE, POINTS, Sheet, Stat
from bot.records import Record
from bot.text import values

Kind = Literal["infantry", "heavy-weapon", "gun", "afv", "close-support", "tank-destroyer"]

_KINDS = {
    "infantry": ("inf", "foot"),
    "heavy-weapon": ("heavy-weapons", "hw", "machine-gun", "machine-guns", "mg", "mmg", "hmg"),
    "gun": ("guns", "at-gun", "anti-tank-gun"),
    "afv": ("afvs", "tank", "tanks"),
    "close-support": ("close-support-afv", "close-support-tank", "cs"),
    "tank-destroyer": ("tank-destroyers", "td"),
}
_SPELLINGS = {spelling: kind for kind, others in _KINDS.items() for spelling in (kind, *others)}
_LONGEST_MOVE = 99
INCHES = r""" ?(?:"|''|in|inch|inches)?"""


class Pace(Record):
    """A Fixed Move in inches, and a Variable Move in D6."""

    fixed: int
    dice: int
    fast: bool = False
    """A fast vehicle doubles one die."""

    def __str__(self) -> str:
        return f"{self.fixed}+{self.dice}D{'x2' if self.fast else ''}"


class Ranges(Record):
    close: int
    effective: int
    long: int

    def __str__(self) -> str:
        return f"{self.close}/{self.effective}/{self.long}"


class Stats(Record):
    kind: Kind
    fp: int
    at: int = 0
    move: Pace | None = None
    cohesion: int = 3
    reaction: int = 4
    range: Ranges | None = None
    base: float | None = None
    """In millimetres."""

    @property
    def endurance(self) -> int:
        return self.cohesion

    @property
    def armoured(self) -> bool:
        """All three armoured kinds count as AFVs [A]."""
        return self.kind in ("afv", "close-support", "tank-destroyer")

    @property
    def pace(self) -> Pace:
        """The default moves are [A]."""
        return self.move or Pace(6 if self.armoured else 3, 1)


HqUnit = Unit[Stats]


def stats_of(unit: HqUnit) -> Stats:
    """A unit here is a single stand, whose damage is its DP."""
    return unit.stands[0].stats


def disruption(unit: HqUnit) -> int:
    return unit.stands[0].damage


def _pace(text: str) -> Pace | None:
    if text in values.NOTHING:
        return None
    found = re.fullmatch(rf"([0-9]{{1,2}}){INCHES} ?\+ ?([0-9]{{0,2}}) ?d6?( ?[x×*] ?2)?{INCHES}", text)
    if not found or int(found[2] or 1) > limits.DICE_IN_STAT:
        raise ValueError(f"a Fixed Move up to {_LONGEST_MOVE} plus up to {limits.DICE_IN_STAT} dice, such as 3+1D")
    return Pace(int(found[1]), int(found[2] or 1), fast=bool(found[3]))


def _ranges(text: str) -> Ranges | None:
    if text in values.NOTHING:
        return None
    found = re.fullmatch(" ?[/-] ?".join([rf"([0-9]{{1,3}}){INCHES}"] * 3), text)
    bands = [int(band) for band in found.groups()] if found else []
    if not bands or bands != sorted(bands):
        raise ValueError("close, effective and long range in rising order, such as 8/16/32")
    return Ranges(*bands)


_dice = values.whole(0, limits.DICE_IN_STAT, suffix="d|d6|dice", nothing=0)

SHEET = Sheet(
    (
        Stat("kind", "Kind", values.one_of(_SPELLINGS), ("type", "class"), required=True, words=tuple(_SPELLINGS)),
        Stat("fp", "FP", _dice, ("firepower", "fire power"), required=True),
        Stat("at", "AT", _dice, ("anti-tank",)),
        Stat("move", "Move", _pace, ("movement", "mv")),
        Stat("cohesion", "Cohesion", values.whole(1, limits.WOUNDS), ("coh",)),
        Stat("reaction", "Reaction", _dice, ("reactions", "react")),
        Stat("range", "Range", _ranges, ("ranges",)),
        BASE,
        POINTS,
    ),
    example="kind infantry fp 6 at 2 move 3+1D",
)
