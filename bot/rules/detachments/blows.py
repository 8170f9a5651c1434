"""Two stands rolling against each other."""

from bot.game.events import Modifier
from bot.records import Record
from bot.rules.detachments.combats import Battle, Place


class Blow(Record):
    """One stand's roll."""

    name: str
    stand: int
    dice: tuple[int, ...]
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return sum(self.dice) + added(self.modifiers)


def added(modifiers: tuple[Modifier, ...]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.amount
    return total


def with_caf(caf: int, *bonuses: tuple[str, int]) -> tuple[Modifier, ...]:
    """A stand's CAF, then those of the bonuses that change anything."""
    return (Modifier("CAF", caf), *[Modifier(reason, amount) for reason, amount in bonuses if amount])


def both_alive(game: Battle, places: tuple[Place, Place]) -> bool:
    return all(game.units[place.unit].stands[place.stand].alive for place in places)
