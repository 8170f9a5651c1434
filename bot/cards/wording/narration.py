"""A step's events as one story: the outcome, its effects, the dice, and what followed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import bot.cards.wording.events  # noqa: F401 (registers the accounts)
from bot.cards.base.markdown import bold, escape, small_print
from bot.cards.wording.accounts import GAP, Account, Effect, Scene, Weight, account
from bot.game.events import Event
from bot.game.handlers.requests import Agreed
from bot.game.handlers.second_rulings import Corrected
from bot.game.people import COMPUTERS
from bot.game.referee import Outcome
from bot.game.system import AnySystem
from bot.text.words import series

_UNTITLED = Account("Noted")


class Narration:
    def __init__(self, system: AnySystem, outcome: Outcome, why: str = "") -> None:
        """`why` is the computer's reason, as plain text. It is told beside what the computer did, not its results."""
        agreed = next((event for event in outcome.events if isinstance(event, Agreed)), None)
        author = agreed.asker if agreed else outcome.by.player
        name = author.name if author.id else ""
        self.scene = Scene(system, outcome.before, outcome.game, outcome.events, name, author.id in COMPUTERS)
        self.why = why
        accounts = [_weighed(event, self.scene) for event in outcome.events]
        self._chapters = _in_chapters(accounts)
        self.has_an_upshot = any(each.harm or each.upshot or each.weight is Weight.FINAL for each in accounts) or any(
            chapter.head.weight is Weight.FIGHT for chapter in self._chapters[1:]
        )
        """Whether any loss, later combat, score or new turn came of it."""
        deed = _deed(accounts, outcome.events)
        self.why_in_heading = why if deed is None or deed is self._chapters[0].head else ""
        """The reason, if it is for what the title says. Otherwise it is among the lines."""
        if why and deed and not self.why_in_heading:
            self._chapters = _in_chapters([_explained(each, why) if each is deed else each for each in accounts])

    @property
    def title(self) -> str:
        """Plain text."""
        corrected = any(isinstance(event, Corrected) for event in self.scene.events)
        return f"Corrected: {self._outcome}" if corrected else self._outcome

    @property
    def headline(self) -> str:
        """As the title, unless a combat that followed the action counts for more."""
        chief = max((chapter.head for chapter in self._chapters), key=_consequence)
        return chief.title if chief is not self._chapters[0].head and chief.weight is Weight.FIGHT else self.title

    @property
    def weight(self) -> Weight:
        return max(chapter.head.weight for chapter in self._chapters)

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

    def upshot(self) -> list[str]:
        """Markdown: only the losses, who won each combat, and the score."""
        first, *others = self._chapters
        lines = first.upshot()
        for each in others:
            lines += [*([f"{escape(each.head.title)}."] if _is_grave(each.head) else []), *each.upshot()]
        return lines


class _Chapter:
    def __init__(self, accounts: Sequence[Account]) -> None:
        self.accounts = accounts

    @cached_property
    def head(self) -> Account:
        """Of several fights the last, which says how things stand. Of anything else, the first that did most harm."""
        titled = [each for each in self.accounts if each.title]
        head = max(titled, key=_consequence, default=_UNTITLED)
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

    def upshot(self) -> list[str]:
        said = list[Effect | str]()
        for each in self.accounts:
            if _is_grave(each):
                said += self._said(each)
            elif each.upshot and each is not self.head:
                said += each.upshot
        return [*filter(None, _sentences(said))]

    def _said(self, each: Account) -> list[Effect | str]:
        several = sum(other.weight is Weight.FIGHT for other in self.accounts) > 1
        if not each.title or (each is self.head and not several):
            return [*each.lines]
        return [*([f"{escape(each.title)}."] if each.aside is None else each.aside), *each.lines]


def _weighed(event: Event, scene: Scene) -> Account:
    told = account(event, scene)
    return replace(told, harm=swing) if not told.harm and (swing := event.swing()) else told


def _consequence(each: Account) -> tuple[int, int]:
    return each.weight, each.harm


def _is_grave(each: Account) -> bool:
    return each.weight >= Weight.FIGHT or each.harm > 0


def _deed(accounts: Sequence[Account], events: Sequence[Event]) -> Account | None:
    """What the actor did, as against what came of it."""
    agreement = next((each for each, event in zip(accounts, events, strict=True) if isinstance(event, Agreed)), None)
    own = (
        each
        for each in accounts
        if each.title and not (each.prelude or each.sequel) and each.weight is not Weight.FINAL
    )
    return agreement or next(own, None)


def _explained(deed: Account, why: str) -> Account:
    if not deed.title:
        return replace(deed, small=[*deed.small, escape(why)])
    said = [*(deed.aside or [f"{escape(deed.title)}."])]
    reason = small_print(escape(why.rstrip(".")))
    return replace(deed, aside=said, lines=[reason, *deed.lines], upshot=[*said, reason])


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
