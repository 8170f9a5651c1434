"""What happens in Legions Imperialis."""

from typing import ClassVar

from bot.game.events import Event, Modifier
from bot.records import Record
from bot.rules.detachments.blows import Blow
from bot.rules.detachments.combats import ATTACKER, DEFENDER


class Exchange(Record):
    """One fight between two models."""

    blows: tuple[Blow, Blow]
    extra_dice: tuple[tuple[Modifier, ...], tuple[Modifier, ...]]
    loser: int | None = None
    wounds_left: int = 0
    """Of the losing model."""


class CombatFought(Event, tag="legions-round"):
    is_round: ClassVar[bool] = True
    number: int
    names: tuple[str, str]
    facts: tuple[str, ...]
    fights: tuple[Exchange, ...]
    winner: int | None
    wiped_out: bool
    unfought: int = 0
    """Models whose opponent had died before their turn."""

    def won(self, role: int) -> int:
        return fights_won(self.fights, role)

    def swing(self) -> int:
        return self.won(ATTACKER) + self.won(DEFENDER)

    def headline(self) -> str:
        first = ATTACKER if self.winner is None else self.winner
        verb = "draw with" if self.winner is None else "wipe out" if self.wiped_out else "beat"
        score = "" if self.wiped_out else f", {self.won(first)}–{self.won(1 - first)}"
        return f"{self.names[first]} {verb} {self.names[1 - first]}{score}"


class MoraleRolled(Event, tag="legions-morale"):
    name: str
    needs: int | None
    """None for a detachment that never checks."""
    dice: tuple[int, ...] = ()
    broken: bool = False
    passed: bool = True


def fights_won(fights: tuple[Exchange, ...], role: int) -> int:
    return sum(fight.loser == 1 - role for fight in fights)
