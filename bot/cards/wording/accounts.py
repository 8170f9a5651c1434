"""The three ways in which data is put into words. Each event and situation registers its own.

Names can be singular or plural, so a sentence about one is in the past tense or has a modal verb, and no possessive.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import singledispatch
from typing import NamedTuple

from bot.cards.base.markdown import escape
from bot.game.events import Event, Situation
from bot.game.state import AnyGame
from bot.game.system import AnySystem

GAP = ""
"""A line that parts two paragraphs. Runs of them, and any at either end of a card, are dropped."""


@dataclass(frozen=True)
class Scene:
    """One step of a game."""

    system: AnySystem
    before: AnyGame
    game: AnyGame
    events: Sequence[Event] = ()
    author: str = ""
    """Whose action it was. Empty for a deadline."""
    by_computer: bool = False

    def side(self, number: int) -> str:
        return self.game.side_name(number)

    @property
    def entered_by(self) -> list[str]:
        return [f"Entered by {escape(self.author)}."] if self.author and not self.by_computer else []


class Effect(NamedTuple):
    """What befell one unit. Those of one unit are joined into a sentence."""

    name: str
    what: str
    """Markdown that completes a sentence which starts with the name."""


class Weight(IntEnum):
    """The weightiest title heads the card."""

    MINOR = 0
    USUAL = 1
    SHOT = 2
    FIGHT = 3
    FINAL = 4


@dataclass(frozen=True)
class Account:
    """`title` is plain text, and all else is Markdown."""

    title: str = ""
    lines: Sequence[Effect | str] = ()
    dice: Sequence[str] = ()
    brief: Sequence[str] | None = None
    """Takes the place of `dice` on a card that would not fit. They are then attached."""
    small: Sequence[str] = ()
    """Small print, such as a cost."""
    weight: Weight = Weight.USUAL
    aside: Sequence[Effect | str] | None = None
    """What is said in place of the title when another heads the card. By default, the title as a sentence."""
    dice_heading: str = ""
    """For a card with several fights."""
    sequel: bool = False
    """It follows from the action, and so is told after the action's dice."""
    chapter: bool = False
    """It begins something else that the rules went on to do, which is told apart, under its own title."""
    prelude: bool = False
    """It only leads up to the action, as the move of a charge does."""
    harm: int = 0
    """It decides between titles of one weight. By default, the event's swing."""
    upshot: Sequence[Effect | str] | None = None
    """What stays on the shortest card. By default, all that is said of a fight or of harm, and nothing else."""


@singledispatch
def account(event: Event, scene: Scene) -> Account:
    raise NotImplementedError(f"no account of {event.tag}")


@singledispatch
def request(event: Event, scene: Scene) -> str:
    """Plain text that completes "Ann asks to ...". Empty for an event that never needs consent."""
    return ""


@singledispatch
def particulars(event: Event, scene: Scene) -> list[str]:
    """Lines of Markdown that a side should see before it agrees to a request."""
    return []


@singledispatch
def facts(situation: Situation) -> list[str]:
    """Plain sentences."""
    raise NotImplementedError(f"no facts of {situation.tag}")
