"""What happens in Legions Imperialis."""

from typing import ClassVar

from bot.game.events import Event, Modifier
from bot.game.rulebook import Combatants
from bot.records import Record
from bot.rules.detachments.blows import Blow, Loss, losses
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.detachments.events import Contact


class Exchange(Record):
    """One fight between two models."""

    blows: tuple[Blow, Blow]
    extra_dice: tuple[tuple[Modifier, ...], tuple[Modifier, ...]]
    capped: tuple[bool, bool]
    """Whether the limit on dice took any of those away."""
    loser: int | None = None
    wounds_left: int = 0
    """Of the losing model."""


class CombatFought(Event, tag="legions-round"):
    is_round: ClassVar[bool] = True
    number: int
    names: tuple[str, str]
    contact: Contact
    fights: tuple[Exchange, ...]
    winner: int | None
    wiped_out: bool
    unfought: int = 0
    """Models whose opponent had died before their turn."""

    def won(self, role: int) -> int:
        return fights_won(self.fights, role)

    def swing(self) -> int:
        return self.won(ATTACKER) + self.won(DEFENDER)

    def losses(self, role: int) -> list[Loss]:
        return losses((fight.blows[role], fight.wounds_left) for fight in self.fights if fight.loser == role)


class StillEngaged(Event, tag="legions-still-engaged"):
    between: Combatants


class MovedOff(Event, tag="legions-moved-off"):
    name: str


class Freed(Event, tag="legions-freed"):
    """They have no model in contact any more."""

    names: tuple[str, ...]


class FallBackLifted(Event, tag="legions-fall-back-lifted"):
    name: str


class MoraleRolled(Event, tag="legions-morale"):
    name: str
    needs: int | None
    """None for a detachment that never checks."""
    dice: tuple[int, ...] = ()
    broken: bool = False
    passed: bool = True
    score: int = 0
    """The kept die, less what being Broken costs."""
    natural: bool = False
    """The kept die decided it, whatever was needed."""


def fights_won(fights: tuple[Exchange, ...], role: int) -> int:
    return sum(fight.loser == 1 - role for fight in fights)
