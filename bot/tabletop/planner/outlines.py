"""The shapes of made-up terrain, in any unit of length. A point is a complex number."""

import cmath
import hashlib
import itertools
import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
Outline = list[complex]

_CORNERS = 14


class Chance:
    """Numbers that follow from a seed. They are not dice, and decide nothing in play."""

    def __init__(self, seed: object) -> None:
        self._seed, self._count = seed, itertools.count()

    def between(self, low: float, high: float) -> float:
        digest = hashlib.sha256(f"{self._seed}:{next(self._count)}".encode()).digest()
        return low + (high - low) * int.from_bytes(digest[:6]) / 2**48

    def one_in(self, count: float) -> bool:
        return self.between(0, count) < 1

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.between(0, len(options)))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.between(0, 1))


def blob(chance: Chance, centre: complex, length: float, width: float, degrees: float) -> Outline:
    """An uneven oval, no longer or wider than that. It never crosses itself."""
    waves = [(lobes, chance.between(0.04, 0.3 / lobes + 0.04), chance.between(0, math.tau)) for lobes in (2, 3, 4)]
    angles = [math.tau * corner / _CORNERS for corner in range(_CORNERS)]
    reach = [1 + sum(height * math.sin(lobes * angle + phase) for lobes, height, phase in waves) for angle in angles]
    points = [cmath.rect(each / max(reach), angle) for each, angle in zip(reach, angles, strict=True)]
    return _placed(points, centre, length, width, degrees)


def block(centre: complex, length: float, width: float, degrees: float, *, wing: bool = False) -> Outline:
    """A rectangle, or with a wing an L."""
    corner = [1, 0.1, 0.1 + 1j] if wing else [1 + 1j]
    return _placed([-1 - 1j, 1 - 1j, *corner, -1 + 1j], centre, length, width, degrees)


def curve(points: Outline) -> Outline:
    """With its corners rounded off, and its ends where they were."""
    for _ in range(2 if len(points) > 2 else 0):
        cuts = [a + (b - a) * share for a, b in itertools.pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cuts[1:-1], points[-1]]
    return points


def banks(course: Outline, width: float) -> Outline:
    """Of a river that runs from west to east."""
    return [point - 0.5j * width for point in course] + [point + 0.5j * width for point in reversed(course)]


def _placed(points: Sequence[complex], centre: complex, length: float, width: float, degrees: float) -> Outline:
    turn = cmath.rect(0.5, math.radians(degrees))
    return [centre + turn * complex(point.real * length, point.imag * width) for point in points]
