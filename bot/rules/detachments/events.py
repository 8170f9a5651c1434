"""What happens in every game of detachments."""

from typing import ClassVar, Literal

from bot.game.events import Event, Situation
from bot.game.rulebook import Combatants
from bot.game.versions import sample
from bot.records import Record
from bot.tabletop.lengths import Measure


class InContact(Record):
    name: str
    stands: int
    living: int


class Contact(Situation, tag="contact"):
    units: tuple[InContact, ...]
    modifiers: tuple[tuple[str, str, int], ...]
    """The players' own: a detachment's name, `own`, `imposed` or the reason of a house modifier, and the amount."""


class Charged(Event, tag="charged"):
    between: Combatants
    contact: Contact


class StandsCut(Event, tag="stands-cut"):
    name: str
    asked: int
    stands: int


class Objected(Event, tag="objected"):
    name: str
    was: int
    now: int


class PhaseOpened(Event, tag="phase-opened"):
    holds_clocks: ClassVar[bool] = True
    at_deadline: ClassVar[str] = "agree"
    first: Combatants
    """The combat that is fought first."""
    contact: Contact

    def outline(self) -> object:
        return sample(self.first.attackers, 3), sample(self.first.defenders, 3)


class CombatOver(Event, tag="combat-over"):
    between: Combatants
    cause: Literal["decided", "no-contact"]
    marked: bool = False
    """Its survivors got Close Combat markers."""


class Closing(Situation, tag="closing"):
    """A charge on a map, before its stands have moved."""

    target: str
    chargers: tuple[tuple[str, int, int], ...]
    """The name of each, its gap to the target, and how far it can charge."""
    measure: Measure
    modifiers: tuple[tuple[str, str, int], ...]
    passenger: str = ""
    """The name of a support that rides in the charger."""


class MoveAssumed(Event, tag="move-assumed"):
    """A stand has no Move among its stats."""

    name: str
    move: int
