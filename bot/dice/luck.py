"""Faces rolled against expectation, and a verdict that allows for small samples and for every comparison made.

Each check has a chance under fair dice: an exact binomial tail for a face, the normal curve for an average. The
checks share one false-alarm rate by the weighted Bonferroni rule, so looking in more places raises no more alarms.
"""

import bisect
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.dice.stream import Die

FALSE_ALARMS = 0.01
"""Fair dice are called unusual at most this often."""
ENOUGH = 30
"""Fewer dice than this are never called ordinary, and their average is not judged."""
KINDS_CHECKED = 8
"""Rarer kinds of die count only towards the average of all the dice."""

_SINGLE_FACES = 20
_RANGES = 10
_RAREST = 1_000_000


class Band(NamedTuple):
    """One face, or on a large die a range of faces."""

    low: int
    high: int
    rolled: int
    expected: float


@dataclass(frozen=True)
class Kind:
    """All the dice with one number of sides."""

    sides: int
    faces: dict[int, int]

    @cached_property
    def count(self) -> int:
        return sum(self.faces.values())

    @property
    def average(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def fair_average(self) -> float:
        return (self.sides + 1) / 2

    @cached_property
    def bands(self) -> list[Band]:
        number = self.sides if self.sides <= _SINGLE_FACES else _RANGES
        edges = [self.sides * index // number for index in range(number + 1)]
        rolled = [0] * number
        for face, times in self.faces.items():
            rolled[bisect.bisect_left(edges, face) - 1] += times
        return [
            Band(below + 1, high, times, self.count * (high - below) / self.sides)
            for (below, high), times in zip(itertools.pairwise(edges), rolled, strict=True)
        ]


class Finding(NamedTuple):
    chance: float
    """How often, at most, fair dice give something as odd."""
    what: str


@dataclass(frozen=True)
class Luck:
    kinds: list[Kind]
    """The most rolled first. A D1 has no luck, and is left out."""

    @cached_property
    def count(self) -> int:
        return sum(kind.count for kind in self.kinds)

    @cached_property
    def lean(self) -> float:
        """How high all the dice ran, in standard deviations."""
        return _lean(self.kinds)

    @cached_property
    def oddest(self) -> Finding:
        """The oddest thing found, with its chance allowing for everywhere else that was looked."""
        checks = list(self._checks())
        whole = sum(weight for weight, _ in checks)
        return min([Finding(1, ""), *(Finding(chance * whole / weight, what) for weight, (chance, what) in checks)])

    @property
    def unusual(self) -> bool:
        return self.oddest.chance <= FALSE_ALARMS

    @property
    def too_few(self) -> bool:
        return self.count < ENOUGH and not self.unusual

    @property
    def verdict(self) -> str:
        """One line of plain text, as for a battle report."""
        dice = f"{self.count:,} {'die' if self.count == 1 else 'dice'}"
        if self.too_few:
            return f"{dice}: too few to tell." if self.count else "No dice to judge yet."
        if self.unusual:
            rarity = float(f"{0.95 / max(self.oddest.chance, 0.95 / _RAREST):.2g}")  # rounding must not overstate it
            return f"Unusual: {self.oddest.what}. Fair dice look this odd at most 1 time in {max(rarity, 100):,.0f}."
        way = "high" if self.lean > 0 else "low"
        ran = "about average" if abs(self.lean) < 1 else f"a little {way}" if abs(self.lean) < 2 else way
        return f"{dice} ran {ran}: nothing unusual for fair dice."

    @property
    def alarming(self) -> int | None:
        """How often the top band of the most rolled die must come up to be unusual. None if no number would be."""
        kind = self.kinds[0]
        share, band = kind.count / sum(weight for weight, _ in self._checks()), kind.bands[-1]
        counts = range(math.ceil(band.expected), kind.count + 1)
        at = bisect.bisect_left(
            counts, True, key=lambda times: _band_chance(kind, band._replace(rolled=times)) <= FALSE_ALARMS * share
        )
        return counts[at] if at < len(counts) else None

    def _checks(self) -> Iterator[tuple[int, Finding]]:
        """Each check with its weight, which is the number of dice that it looks at."""
        if len(self.kinds) > 1 and self.count >= ENOUGH:
            yield self.count, _running("the dice as a whole", self.lean)
        for kind in self.kinds[:KINDS_CHECKED]:
            yield kind.count, min(Finding(_band_chance(kind, band), _came_up(kind, band)) for band in kind.bands)
            if kind.count >= ENOUGH:
                yield kind.count, _running(f"the D{kind.sides}s", _lean([kind]))
            if kind.sides > _SINGLE_FACES:
                yield kind.count, _commonest_face(kind)


def luck(dice: Iterable[Die]) -> Luck:
    faces: dict[int, dict[int, int]] = defaultdict(dict)
    for (sides, face), times in Counter((sides, face) for sides, face in dice if sides > 1).items():
        faces[sides][face] = times
    return Luck(sorted(itertools.starmap(Kind, faces.items()), key=lambda kind: (-kind.count, kind.sides)))


def name(band: Band) -> str:
    return f"{band.low}s" if band.low == band.high else f"{band.low:,} to {band.high:,}"


def _lean(kinds: list[Kind]) -> float:
    """Half a pip is taken off for continuity, since totals are whole numbers and the normal curve is not."""
    spreads = [math.sqrt((kind.sides**2 - 1) / 12) for kind in kinds]
    excess = sum(kind.count * (kind.average - kind.fair_average) / s for kind, s in zip(kinds, spreads, strict=True))
    beyond = max(abs(excess) - 0.5 / min(spreads, default=1), 0)
    return math.copysign(beyond, excess) / math.sqrt(sum(kind.count for kind in kinds) or 1)


def _running(dice: str, lean: float) -> Finding:
    return Finding(math.erfc(abs(lean) / math.sqrt(2)), f"{dice} ran {'high' if lean > 0 else 'low'}")


def _band_chance(kind: Kind, band: Band) -> float:
    return 2 * len(kind.bands) * _tail(kind.count, band.rolled, band.expected / kind.count)


def _commonest_face(kind: Kind) -> Finding:
    face, times = max(kind.faces.items(), key=lambda item: item[1])
    chance = kind.sides * _tail(kind.count, times, 1 / kind.sides)
    return Finding(chance, f"{face:,} came up on {times:,} of {kind.count:,} D{kind.sides}")


def _came_up(kind: Kind, band: Band) -> str:
    rolled = f"{name(band)} came up on {band.rolled:,} of {kind.count:,} D{kind.sides}"
    return f"{rolled}, against {band.expected:,.1f} expected"


def _tail(trials: int, hits: int, chance: float) -> float:
    """The binomial chance of `hits`, or of any number further from expectation on the same side."""
    if hits < trials * chance:
        hits, chance = trials - hits, 1 - chance
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    total = term = math.exp(ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance))
    while term > total * 1e-12:
        term *= (trials - hits) / (hits + 1) * chance / (1 - chance)
        total, hits = total + term, hits + 1
    return total
