"""Who touches whom, and how many can pair off one to one. The referee checks pairings with this."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from bot.tabletop.geometry import touch
from bot.tabletop.model import Disc

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


def touching(first: Mapping[A, Disc], second: Mapping[B, Disc]) -> dict[A, list[B]]:
    """For each of the first that touches any of the second."""
    found = {
        key: [each for each, other in second.items() if abs(disc.x - other.x) < disc.size + other.size]
        for key, disc in first.items()
    }
    found = {key: [each for each in near if touch(first[key], second[each])] for key, near in found.items()}
    return {key: others for key, others in found.items() if others}


def matching(choices: Mapping[A, Iterable[B]], allowed: Callable[[A, B], object] = lambda *_: True) -> dict[A, B]:
    """As many pairs as can be made. Earlier keys are served first, and earlier choices are preferred."""
    pairs: dict[A, B] = {}
    holder: dict[B, A] = {}
    hopeless: set[B] = set()
    for start in choices:
        wanted_by: dict[B, A] = {}
        queue, free = [start], None
        for key in queue:
            untried = [each for each in choices[key] if each not in wanted_by and each not in hopeless]
            free = next((each for each in untried if each not in holder and allowed(key, each)), None)
            if free is not None:
                wanted_by[free] = key
                break
            taken = [each for each in untried if each in holder and allowed(key, each)]
            wanted_by |= dict.fromkeys(taken, key)
            queue += [holder[each] for each in taken]
        if free is None:
            hopeless.update(wanted_by)
        while free is not None:  # Each stand on the way back gives up its partner for the one that it wanted.
            key = holder[free] = wanted_by[free]
            given_up = pairs.get(key)
            pairs[key], free = free, given_up
    return pairs
