"""What happened, as data. `bot.cards.wording` puts it into words.

Each event is defined beside the ruling that emits it. Names in events are as they were at the time.
"""

from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from bot.records import Record, Tagged


class Event(Tagged):
    is_round: ClassVar[bool] = False
    """Whether this is a round of fighting."""
    is_order: ClassVar[bool] = False
    """Whether it begins a battle on a map."""
    is_progress: ClassVar[bool] = False
    """Whether it spends something of the go, which then gets a new deadline."""
    holds_clocks: ClassVar[bool] = False
    """Whether the other deadlines stand still while a request for it is open."""
    at_deadline: ClassVar[str] = "refuse"
    """How a request for it is answered if nobody does so in time."""

    def swing(self) -> int:
        """How much this event cost either side, in DP or wounds."""
        return 0

    def is_aside(self) -> bool:
        """Whether an account of several steps can do without it."""
        return False

    def cost(self) -> int:
        """The orders that it takes, in a game that counts them."""
        return 0

    def passes_the_absent(self) -> bool:
        """Whether it needs no consent from a side that is absent. Such an action must roll no dice."""
        return False

    def passes_the_computer(self, side: int) -> bool:
        """Whether it needs no consent from a side that the computer plays."""
        return False

    def outline(self) -> object:
        """What rules 1 knew a request for this event by."""
        return self


class Situation(Tagged):
    """What a fight or a shot takes as true of the table, such as cover or who touches whom."""


AnyEvent = Annotated[Event, PlainValidator(Event.load), PlainSerializer(Event.dump)]
AnySituation = Annotated[Situation, PlainValidator(Situation.load), PlainSerializer(Situation.dump)]


class Modifier(Record):
    """A change to a roll."""

    reason: str
    """A key, such as `charging`."""
    amount: int


class Move(Event, tag="move"):
    """A move that the players now make with their models."""

    unit: int
    name: str
    kind: str
    """A key, such as `forced-back`."""
    distance: int | None = None
    """In the measure of its rule system."""
    fixed: int = 0
    dice: tuple[int, ...] = ()
    optional: bool = False
    """The player chose to make it."""
    doubled: int = 0
    """How many of the first dice count twice."""


class Assumed(Event, tag="assumed"):
    """The first time in a game that a ruling rests on this assumption of ours."""

    key: str
