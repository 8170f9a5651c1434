"""Two stands rolling against each other."""

from collections.abc import Iterable
from typing import NamedTuple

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
    return sum(modifier.amount for modifier in modifiers)


def with_caf(caf: int, *bonuses: tuple[str, int]) -> tuple[Modifier, ...]:
    """A stand's CAF, then those of the bonuses that change anything."""
    return (Modifier("caf", caf), *[Modifier(reason, amount) for reason, amount in bonuses if amount])


def purpose_of(what: str, own: Place, enemy: Place) -> str:
    """Two stands meet once in a round, so this tells one pool from all the others of that round."""
    return f"{what}/{own.unit}.{own.stand + 1}/{enemy.unit}.{enemy.stand + 1}"


class Loss(NamedTuple):
    """What a round cost one detachment."""

    name: str
    stands: int
    wounds: int
    """Taken by stands that are still alive."""


def losses(wounded: Iterable[tuple[Blow, int]]) -> list[Loss]:
    """From each wound of a round: the stand that took it, and the wounds that it then had left."""
    by_stand: dict[str, dict[int, list[int]]] = {}
    for blow, left in wounded:
        by_stand.setdefault(blow.name, {}).setdefault(blow.stand, []).append(left)
    return [
        Loss(name, sum(0 in left for left in stands.values()), sum(len(x) for x in stands.values() if 0 not in x))
        for name, stands in by_stand.items()
    ]


def both_alive(game: Battle, places: tuple[Place, Place]) -> bool:
    return all(game.units[place.unit].stands[place.stand].alive for place in places)
