"""Several steps told as one: a plan that is carried out, or the computer's turn."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.archive.format import Entry, RollRecord
from bot.cards.base.card import size
from bot.cards.base.layout import paragraphs
from bot.cards.base.markdown import bold, escape, plain, small_print
from bot.cards.wording.accounts import Weight
from bot.cards.wording.narration import Narration
from bot.game.decisions import REQUEST
from bot.game.handlers.requests import Requested
from bot.game.handlers.setup import GameOver
from bot.game.referee import Outcome
from bot.text.words import count

_WIDTH, _HEIGHT = 38, 45
"""The letters in a line on a phone, and the lines that a run may take there."""


class Told(NamedTuple):
    """A step that has been taken."""

    story: Narration
    outcome: Outcome
    entry: Entry
    roll: RollRecord | None


class Run:
    def __init__(self, told: Sequence[Told]) -> None:
        self.steps = [step for step in told if _has_news(step, told[-1].outcome)] or list(told)
        if self.steps[1:] and told[-1].outcome.game.ending:
            self.steps = [_only(told[-1], ending=True), *self.steps[:-1], _only(told[-1], ending=False)]
            self.steps = [step for step in self.steps if step.outcome.events]
        self._chief = max(self.steps, key=_consequence)
        self._titled = self._chief is self.steps[0] and self._chief.story.headline == self._chief.story.title

    @property
    def title(self) -> str:
        """Plain text."""
        others = f" · {count(len(self.steps) - 1, 'other step')}" if self.steps[1:] else ""
        return self._chief.story.headline + others

    def in_full(self) -> list[str]:
        return self._chapters(Narration.lines)

    def with_dice(self, room: int) -> list[str] | None:
        """None if a phone can't show that much."""
        lines = self.in_full()[self._titled :]
        return lines if _fits(lines, room) else None

    def shortened(self, room: int) -> list[str]:
        """Dice go first, then details, and then the earliest steps that changed little. It may still be too long."""
        if _fits(gist := self._chapters(Narration.gist)[self._titled :], room):
            return gist
        parts = [[" · ".join(_heading(step, roll=False)), *step.story.upshot()] for step in self.steps]
        excess, left_out = sum(map(_height, parts)) - _HEIGHT, 0
        lines: list[str] = []
        for step, part in zip(self.steps, parts, strict=True):
            if excess > 0 and step is not self._chief and not step.story.has_an_upshot:
                excess, left_out = excess - _height(part), left_out + 1
            else:
                lines += part
        return [*lines, "", f"Not shown: {count(left_out, 'step')} with no losses."] if left_out else lines

    def _chapters(self, words: Callable[[Narration], list[str]]) -> list[str]:
        """The first line is the first step's title. A lone step's roll is in the card's foot."""
        several = len(self.steps) > 1
        return [line for step in self.steps for line in (*_heading(step, roll=several), *words(step.story), "")]


def _has_news(step: Told, last: Outcome) -> bool:
    """A request that has had its answer, a shot that a plan forgoes or a chain that it plays, is only in the log."""
    events = step.outcome.events
    if all(isinstance(event, Requested) for event in events):
        return any(d.kind == REQUEST and d.seq == step.entry.seq for d in last.game.decisions)
    return not (step.entry.actor.by_plan and all(event.is_aside() for event in events))


def _only(step: Told, *, ending: bool) -> Told:
    """The last step in two parts, so that the account can open with the result and go on in order."""
    outcome = replace(step.outcome, events=tuple(e for e in step.outcome.events if isinstance(e, GameOver) == ending))
    story = Narration(step.story.scene.system, outcome, "" if ending else step.story.why)
    return step._replace(story=story, outcome=outcome, roll=None if ending else step.roll)


def _consequence(step: Told) -> tuple[bool, int, int, Weight]:
    before, after = step.outcome.before, step.outcome.game
    destroyed = sum(after.units[unit.id].destroyed for unit in before.living() if unit.id in after.units)
    return _is_the_end(step), destroyed, _swing(step), step.story.weight


def _is_the_end(step: Told) -> bool:
    return any(isinstance(event, GameOver) for event in step.outcome.events)


def _swing(step: Told) -> int:
    return sum(event.swing() for event in step.outcome.events)


def _heading(step: Told, *, roll: bool) -> list[str]:
    actor = step.entry.actor
    notes = [
        f"{actor.name}'s plan" if actor.by_plan and not _is_the_end(step) else step.story.why_in_heading.rstrip("."),
        f"roll {step.roll.number}" if roll and step.roll else "",
    ]
    note = escape(" · ".join(filter(None, notes)))
    return [bold(step.story.title), *([small_print(note)] if note else [])]


def _fits(lines: Sequence[str], room: int) -> bool:
    text = paragraphs(lines)
    return size(text) <= room and _height(text.split("\n")) <= _HEIGHT


def _height(lines: Sequence[str]) -> int:
    return sum(max(1, math.ceil(len(plain(line)) / _WIDTH)) for line in lines)
