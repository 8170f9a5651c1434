"""Exact distributions as integer weights, with the work of each step estimated before it is done."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import comb, gcd

Weights = dict[int, int]
"""The ways to get each value. Only their proportions matter, and none is zero."""

_STEP = 250
_NEW_ENTRY = 3
_DIGIT_BITS = 30
_SPARSE = 20
_FEW_DROPPED = 3


class TooLarge(Exception):
    """The exact answer would take more work than was allowed."""


class Calculator:
    """Combines distributions within an allowance of work, in units of roughly a nanosecond. It reads no clock."""

    def __init__(self, allowance: int) -> None:
        self._left = allowance

    def spend(self, steps: int, bits: int = 0, by_bits: int = 0) -> None:
        """Charges for `steps` products of a number of `bits` by one of `by_bits`, each added to a total."""
        self._left -= steps * (
            _STEP + (bits // _DIGIT_BITS + 1) * (by_bits // _DIGIT_BITS + 1) * 2 + (bits + by_bits) // 10
        )
        if self._left < 0:
            raise TooLarge

    def combine(self, left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
        """The distribution of `operation` on two independent values."""
        self.spend(len(left) * len(right), bits(left), bits(right))
        result: Weights = defaultdict(int)
        for a, a_ways in left.items():
            known = len(result)
            for b, b_ways in right.items():
                result[operation(a, b)] += a_ways * b_ways
            self.spend(_NEW_ENTRY * (len(result) - known + 1))
        return dict(result)

    def total(self, one: Weights, count: int) -> Weights:
        """The sum of `count` independent values."""
        if count == 1:
            return one
        low = min(one)
        stride = gcd(*(value - low for value in one)) or 1
        if (max(one) - low) // stride < _SPARSE * len(one):
            power = self._power({(value - low) // stride: ways for value, ways in one.items()}, count)
            return {count * low + stride * steps: ways for steps, ways in enumerate(power) if ways}
        result = {0: 1}
        for _ in range(count):
            result = self.combine(result, one, int.__add__)
        return result

    def best(self, ranked: Sequence[tuple[int, int]], count: int, keep: int) -> Weights:
        """The total score of the best `keep` of `count` dice. `ranked` is each face's score and ways, best first."""
        worse = sum(ways for _, ways in ranked)
        size = count * worse.bit_length()
        if not keep:
            return {0: worse**count}
        if keep >= _FEW_DROPPED * (count - keep):
            return self._without_worst(ranked, count, count - keep)
        result: Weights = defaultdict(int)
        totals: dict[int, Weights] = {0: {0: 1}}  # by how many dice show a better face than the one in hand
        for score, ways in ranked:
            worse -= ways
            following: dict[int, Weights] = defaultdict(lambda: defaultdict(int))
            for placed, so_far in totals.items():
                left, wanted = count - placed, keep - placed
                self.spend(12 * wanted + 8, size // 2, size // 2)
                self.spend((wanted + 1) * len(so_far), bits(so_far), size * wanted // count // 2)
                enough = (ways + worse) ** left
                for showing in range(wanted):
                    choices = comb(left, showing) * ways**showing
                    enough -= choices * worse ** (left - showing)
                    if worse:
                        add(following[placed + showing], so_far, score * showing, choices)
                add(result, so_far, score * wanted, enough)
            totals = following
        return dict(result)

    def survivors(self, counts: Weights, passing: int, failing: int) -> Weights:
        """How many of a random number of dice pass a test, given the ways for each to pass and to fail."""
        most, ways = max(counts), passing + failing
        self.spend(most * (most + 1), bits(counts) + most * ways.bit_length() // 2, ways.bit_length())
        result, scale = [counts[most]], 1
        for count in reversed(range(most)):  # Horner's rule, in the polynomial (failing + passing x)
            scale *= ways
            result = [failing * a + passing * b for a, b in zip([*result, 0], [0, *result], strict=True)]
            result[0] += counts.get(count, 0) * scale
        return {count: weight for count, weight in enumerate(result) if weight}

    def _without_worst(self, ranked: Sequence[tuple[int, int]], count: int, drop: int) -> Weights:
        """`best`, by the face of the last die dropped.

        Some dice show worse faces. The rest show that face or better, less the ways in which too few show it.
        """
        worse = sum(ways for _, ways in ranked)
        result: Weights = {}
        better: Callable[[int], Weights] = lambda _: {}  # noqa: E731 (no face is better than the first)
        for faces, (score, ways) in enumerate(ranked, 1):
            worse -= ways
            self.spend(4 * faces)
            as_good = cache(partial(self.total, dict(ranked[:faces])))
            for below in range(drop if worse else 1):
                left, wanted, choices = count - below, drop - below, comb(count, below) * worse**below
                self._add(result, as_good(left), -score * wanted, choices)
                for showing in range(wanted):
                    too_few = choices * comb(left, showing) * ways**showing
                    self._add(result, better(left - showing), score * (showing - wanted), -too_few)
            better = as_good
        return {total: ways for total, ways in result.items() if ways}

    def _add(self, into: Weights, weights: Weights, shift: int, scale: int) -> None:
        self.spend(2 * len(weights) + 10, bits(weights), scale.bit_length())
        add(into, weights, shift, scale)

    def _power(self, one: Weights, count: int) -> list[int]:
        """Raises a polynomial p with a constant term to a power P, term by term, from p P' = count p' P.

        Both sides are first multiplied by (1 - x)**2, which turns each run of equally likely faces into zeros. So
        the cost of a term does not grow with the sides of the die.
        """
        width = max(one)
        self.spend(4 * width, bits(one))
        p = [one.get(offset, 0) for offset in range(width + 1)]
        a, b = _second_difference(p), _second_difference([count * offset * ways for offset, ways in enumerate(p)])
        terms = [(back, b[back] + back * a[back], a[back]) for back in range(1, len(a)) if a[back] or b[back]]
        self.spend((count * width + 1) * (len(terms) + 3), count * bits(one), bits(one))
        power = [p[0] ** count]
        for k in range(1, count * width + 1):
            ways = sum([(fixed - k * slope) * power[k - back] for back, fixed, slope in terms if back <= k])
            power.append(ways // (k * p[0]))
        return power


def tally(pairs: Iterable[tuple[int, int]]) -> Weights:
    """Weights from pairs of a value and its ways, in order of first appearance."""
    result: Weights = {}
    for value, ways in pairs:
        if ways:
            result[value] = result.get(value, 0) + ways
    return result


def add(into: Weights, weights: Weights, shift: int, scale: int) -> None:
    """Adds `weights` to a table, with `shift` on each value and `scale` times the ways."""
    for value, ways in weights.items():
        into[value + shift] = into.get(value + shift, 0) + ways * scale


def bits(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def _second_difference(row: list[int]) -> list[int]:
    return [a - 2 * b + c for a, b, c in zip([*row, 0, 0], [0, *row, 0], [0, 0, *row], strict=True)]
