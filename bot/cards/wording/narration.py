"""A step's events as one story: the outcome, its effects, the dice, and what followed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import bot.cards.wording.events  # noqa: F401 (registers the accounts)
from bot.cards.base.markdown import bold, escape, small_print
from bot.cards.wording.accounts import GAP, Account, Effect, Scene, Weight, account
from bot.game.handlers.requests import Agreed
from bot.game.handlers.second_rulings import Corrected
from bot.game.referee import Outcome
from bot.game.system import AnySystem
from bot.text.words import series

_UNTITLED = Account("Noted")


class Narration:
    def __init__(self, system: AnySystem, outcome: Outcome) -> None:
        asker = next((event.asker.name for event in outcome.events if isinstance(event, Agreed)), None)
        author = asker or (outcome.by.name if outcome.by.id else "")
        self.scene = Scene(system, outcome.before, outcome.game, outcome.events, author)
        self._chapters = _in_chapters([account(event, self.scene) for event in outcome.events])

    @property
    def title(self) -> str:
        """Plain text."""
        corrected = any(isinstance(event, Corrected) for event in self.scene.events)
        return f"Corrected: {self._outcome}" if corrected else self._outcome

    @property
    def _outcome(self) -> str:
        first, *others = (chapter.head for chapter in self._chapters)
        combats = sum(head.weight is Weight.FIGHT for head in others)
        if not combats or first.weight is Weight.FINAL:
            return first.title
        return f"{first.title}, then {'a combat' if combats == 1 else f'{combats} combats'}"

    def lines(self, *, brief: bool = False) -> list[str]:
        """Markdown. `brief` sums up the dice that would not fit on a card."""
        first, *others = self._chapters
        lines = first.lines(brief)
        for chapter in others:
            lines += [GAP, *([] if chapter.head is _UNTITLED else [bold(chapter.head.title)]), *chapter.lines(brief)]
        return lines

    def gist(self) -> list[str]:
        """Markdown: what came of it, with no dice and no small print."""
        first, *others = self._chapters
        later = (
            [*([] if each.head is _UNTITLED else [f"{escape(each.head.title)}."]), *each.gist()] for each in others
        )
        return [*first.gist(), *(line for lines in later for line in lines)]


class _Chapter:
    def __init__(self, accounts: Sequence[Account]) -> None:
        self.accounts = accounts

    @cached_property
    def head(self) -> Account:
        """Of several fights the last, which says how things stand. Of anything else, the first."""
        titled = [each for each in self.accounts if each.title]
        head = max(titled, key=lambda each: each.weight, default=_UNTITLED)
        return [each for each in titled if each.weight is Weight.FIGHT][-1] if head.weight is Weight.FIGHT else head

    def lines(self, brief: bool) -> list[str]:
        sequel = [each for each in self.accounts if each.sequel]
        action = [each for each in self.accounts if not each.sequel]
        if self.head.weight is Weight.FINAL:
            action.sort(key=lambda each: each is not self.head)
        lines = [*_sentences(line for each in action for line in self._said(each))]
        fights = [each for each in action if each.weight is Weight.FIGHT]
        for each in action:
            dice = each.brief if brief and each.brief is not None else each.dice
            if dice:
                lines += [GAP, *([f"**{each.dice_heading}**"] if len(fights) > 1 and each.dice_heading else []), *dice]
        small = " ".join(dict.fromkeys(line for each in self.accounts for line in each.small))
        after = [*_sentences(line for each in sequel for line in self._said(each))]
        if self.head.sequel:
            return [*lines, GAP, *after, *([small_print(small)] if small else [])]
        return [*lines, GAP, *([small_print(small)] if small else []), GAP, *after]

    def gist(self) -> list[str]:
        return [*filter(None, _sentences(line for each in self.accounts for line in self._said(each)))]

    def _said(self, each: Account) -> list[Effect | str]:
        several = sum(other.weight is Weight.FIGHT for other in self.accounts) > 1
        if not each.title or (each is self.head and not several):
            return [*each.lines]
        return [*([f"{escape(each.title)}."] if each.aside is None else each.aside), *each.lines]


def _in_chapters(accounts: Sequence[Account]) -> list[_Chapter]:
    """The end of the game comes first. What has no title of its own joins the chapter after it."""
    runs: list[list[Account]] = [[]]
    for each in accounts:
        if each.chapter and (len(runs) > 1 or any(other.title for other in runs[0])):
            runs.append([])
        runs[-1].append(each)
    if len(runs) > 1 and (final := [each for each in accounts if each.weight is Weight.FINAL]):
        runs = [final, *([each for each in run if each.weight is not Weight.FINAL] for run in runs)]
    return [*map(_Chapter, runs)]


def _sentences(lines: Iterable[Effect | str]) -> Iterator[str]:
    """A run of effects becomes a sentence for each unit."""
    run: dict[str, list[str]] = {}
    for line in (*lines, None):
        if isinstance(line, Effect):
            run.setdefault(line.name, []).append(line.what)
            continue
        for name, effects in run.items():
            yield f"{escape(name)} {series(dict.fromkeys(effects))}."
        run = {}
        if line is not None:
            yield line
