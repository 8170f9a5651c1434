"""What happens to passengers."""

from collections.abc import Mapping
from typing import Literal

from bot.game.events import Event
from bot.records import Record
from bot.tabletop.model import Disc, Route

Cause = Literal["order", "charge", "wreck", "removed", "no-place"]


class Embarked(Event, tag="embarked"):
    unit: int
    name: str
    carrier: str
    seats: tuple[int | None, ...]
    left: int
    """The places that are still free."""
    route: Route = ()
    """On a map, that of the stand which reached the carrier."""
    spent: int = 0


class Disembarked(Event, tag="disembarked"):
    unit: int
    name: str
    carrier: str
    """Empty if it has left the game."""
    cause: Cause
    stands: Mapping[int, Disc]
    """Where they were set down. Empty with no map, or if they have yet to be placed."""


class EscapeRoll(Record):
    """What a passenger must roll to survive its carrier."""

    sides: int
    needs: int
    low: bool = False
    """It passes at or below the number."""

    def passes(self, face: int) -> bool:
        return face <= self.needs if self.low else face >= self.needs


class Escape(Record):
    stand: int
    """As cards number it."""
    roll: EscapeRoll
    face: int

    @property
    def survived(self) -> bool:
        return self.roll.passes(self.face)


class Wrecked(Event, tag="wrecked"):
    """Stands of a carrier died with some of this detachment aboard."""

    name: str
    carrier: str
    wrecks: tuple[int, ...]
    """As cards number them."""
    escapes: tuple[Escape, ...]
    wounds: int

    def swing(self) -> int:
        return self.wounds
