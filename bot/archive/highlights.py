"""What a battle report tells of the journal, gathered one part of an export at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import field
from typing import NamedTuple

from bot.archive.format import Entry, RollRecord
from bot.archive.replay import corrected_steps
from bot.dice.stream import Die
from bot.records import Frozen, adapter

_TURNING = 3


class Turning(NamedTuple):
    seq: int
    roll: int | None
    """None for a correction that needed no new die."""
    summary: str
    damage: int


class Highlights(Frozen):
    turning: tuple[Turning, ...] = ()
    """The steps that did the most damage, in the order they happened."""
    dice: dict[int, Counter[Die]] = field(default_factory=dict)
    """By side. Undone rolls count, since they were rolled."""

    def with_more(self, steps: Sequence[str], rolls: Sequence[str], undone: frozenset[int]) -> "Highlights":
        made_by = {step: text for text in rolls if (step := _roll(text).step)}
        turning, dice = list(self.turning), {side: counted.copy() for side, counted in self.dice.items()}
        for entry in map(adapter(Entry).validate_json, steps):
            if entry.roll is not None:
                for side, die in zip(entry.rolled_for, _roll(made_by[entry.seq]).dice, strict=False):
                    dice.setdefault(side, Counter())[die] += 1
            if entry.seq in undone:
                continue
            if replaced := corrected_steps(entry.events):
                turning = [step for step in turning if step.seq not in replaced]
            if (entry.roll is not None or replaced) and (damage := entry.swing()):
                turning.append(Turning(entry.seq, entry.roll, entry.summary, damage))
        return Highlights(tuple(sorted(sorted(turning, key=lambda step: -step.damage)[:_TURNING])), dice)


def _roll(text: str) -> RollRecord:
    roll: RollRecord = adapter(RollRecord).validate_json(text)
    return roll
