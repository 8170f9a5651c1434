"""What happens in Imperius Dominatus."""

from typing import ClassVar

from bot.game.events import Event
from bot.records import Record
from bot.rules.detachments.blows import Blow, Loss, losses
from bot.rules.detachments.events import Contact


class Check(Record):
    """A save or a Morale check."""

    needs: int
    face: int
    passed: bool
    low: bool = False


class Duel(Record):
    blows: tuple[Blow, Blow]
    saves: tuple[int | None, int | None]
    loser: int | None = None
    save: Check | None = None
    wounds_left: int | None = None
    """Of the losing stand, if it lost a wound."""


class RoundFought(Event, tag="imperius-round"):
    is_round: ClassVar[bool] = True
    number: int
    names: tuple[str, str]
    contact: Contact
    duels: tuple[Duel, ...]
    winner: int
    wiped_out: bool
    unfought: int = 0
    """Stands whose opponent had died before their turn."""

    def lost(self, role: int) -> int:
        return casualties(self.duels, role)

    def swing(self) -> int:
        return self.lost(0) + self.lost(1)

    def losses(self, role: int) -> list[Loss]:
        lost = (duel for duel in self.duels if duel.loser == role)
        return losses((duel.blows[role], duel.wounds_left) for duel in lost if duel.wounds_left is not None)


class Stayed(Event, tag="imperius-stayed"):
    names: tuple[str, ...]


class StoodFast(Event, tag="imperius-stood-fast"):
    """On a map, a consolidation in which no stand moved."""

    name: str
    by_choice: bool
    """False if there were stands to bring in, and none could get there."""


class Rallied(Event, tag="imperius-rallied"):
    name: str
    markers: tuple[str, ...]


class MoraleChecked(Event, tag="imperius-morale"):
    name: str
    check: Check | None
    """None for a detachment that never checks."""


def casualties(duels: tuple[Duel, ...], role: int) -> int:
    return sum(duel.loser == role and duel.wounds_left is not None for duel in duels)


class NotRallied(Event, tag="imperius-not-rallied"):
    name: str
