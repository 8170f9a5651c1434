"""What happened. Events that hold dice are each rule system's own; these are the ones that all share."""

from collections.abc import Sequence
from typing import ClassVar

from bot.records import Record, Tagged


class Event(Tagged):
    is_round: ClassVar[bool] = False
    """Whether this is a round of fighting."""

    def headline(self) -> str:
        """The outcome in a few plain words, if this event can head a card."""
        return ""

    def swing(self) -> int:
        """How much this event cost either side, in DP or wounds."""
        return 0


class Modifier(Record):
    """A change to a roll, with its reason."""

    reason: str
    amount: int


class Note(Event, tag="note"):
    """Bookkeeping without dice, in plain sentences."""

    title: str = ""
    lines: tuple[str, ...] = ()

    def headline(self) -> str:
        return self.title


class Move(Event, tag="move"):
    """A move that the players now make with their models."""

    unit: int
    name: str
    kind: str
    """The rulebook's word for it, completing a sentence that starts with the unit's name."""
    distance: int | None = None
    measure: str = '"'
    restriction: str = ""
    fixed: int = 0
    dice: tuple[int, ...] = ()
    optional: bool = False
    """The player chose this move, so it heads the card."""

    def headline(self) -> str:
        distance = "" if self.distance is None else f" {self.distance}{self.measure}"
        return f"{self.name}: {self.kind}{distance}" if self.optional else ""


class Undone(Event, tag="undone"):
    seq: int
    what: str
    by: str
    rolled: bool

    def headline(self) -> str:
        return f"Undone: {self.what}"


def headline(events: Sequence[Event]) -> str:
    """What an action came to: its last round of fighting if it had one, else the first thing that it did."""
    rounds = [event for event in events if event.is_round]
    return next((line for event in [*rounds[-1:], *events] if (line := event.headline())), "Noted")
