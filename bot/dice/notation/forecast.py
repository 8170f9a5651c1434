"""The odds of an expression: exact where that is quick, and otherwise an estimate that says so."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.dice.distribution import TooLarge, Weights
from bot.dice.notation import exact, limits
from bot.dice.notation.expression import Expression
from bot.dice.notation.rolling import HIT, direction, roll
from bot.dice.notation.terms import Chain, Opposed, Pool, Scatter, Total, parts
from bot.dice.stream import Dice
from bot.errors import Refusal

_SAMPLING = 300_000
"""The work allowed for an estimate, in dice drawn."""
_FEWEST_SAMPLES = 5
_Z95 = 1.96


class Contest(NamedTuple):
    """The first side's chances in an opposed roll."""

    win: float
    tie: float
    lose: float


@dataclass(frozen=True)
class Odds:
    measure: str
    """What the outcomes are, such as "successes" or "margin over 6 rolls"."""
    outcomes: tuple[tuple[int | str, float], ...]
    """Each result with its chance, lowest first. Only a lone scatter die has words for results, and no mean."""
    mean: float | None
    contest: Contest | None = None
    cut_off: float = 0.0
    """For exact odds of exploding dice, a bound on the chance of the runs that were left out."""
    samples: int = 0
    """How many rolls an estimate rests on."""
    error: float = 0.0
    """An estimate's 95% error on any one chance, or on the chance of any one range of results."""
    mean_error: float = 0.0

    @property
    def exact(self) -> bool:
        return not self.samples


def odds(expression: Expression, dice: Dice) -> Odds:
    """Takes up to about a second. Only an estimate draws from `dice`, and it draws many: pass a throwaway stream."""
    if expression.further:
        raise Refusal("Odds are for one roll at a time. Leave out the semicolon and what follows it.")
    if isinstance(expression.body, Scatter) and expression.repeats == 1:
        hit = exact.SCATTER_HITS / 6
        hours = ((direction(hour), (1 - hit) / 12) for hour in range(1, 13))
        return Odds("direction", ((direction(HIT), hit), *hours), None)
    try:
        known = _odds(expression, exact.weights(expression))
    except TooLarge:
        return _estimate(expression, dice)
    return replace(known, cut_off=exact.CUT_OFF) if exact.extra_dice(expression) else known


def _odds(expression: Expression, weights: Weights) -> Odds:
    total = sum(weights.values())
    contest = None
    if isinstance(expression.body, Opposed):
        wins, ties = sum(ways for margin, ways in weights.items() if margin > 0), weights.get(0, 0)
        contest = Contest(wins / total, ties / total, (total - wins - ties) / total)
    outcomes = tuple((value, weights[value] / total) for value in sorted(weights))
    return Odds(_measure(expression), outcomes, sum(value * ways for value, ways in weights.items()) / total, contest)


def _measure(expression: Expression) -> str:
    body = expression.body
    measure = "margin" if isinstance(body, Opposed) else "hits" if isinstance(body, Scatter) else "total"
    if isinstance(body, Total):
        measure = "passes"
    if isinstance(body, Chain):
        measure = "failed saves" if body.counts_failures else "successes"
    return f"{measure} over {expression.repeats} rolls" if expression.repeats > 1 else measure


def _estimate(expression: Expression, dice: Dice) -> Odds:
    samples = max(_SAMPLING // _work(expression), _FEWEST_SAMPLES)
    totals = [roll(expression, dice).total for _ in range(samples)]
    student = _Z95 + 2.4 / (samples - 1) + 3.5 / (samples - 1) ** 2  # within 1% of Student's t from five samples up
    return replace(
        _odds(expression, Counter(totals)),
        samples=samples,
        error=_Z95 / (2 * math.sqrt(samples)),
        mean_error=student * statistics.stdev(totals) / math.sqrt(samples),
    )


def _work(expression: Expression) -> int:
    """The cost of rolling once, in dice drawn."""
    handling = 0.0
    for part in parts(expression.body):
        handling += 4 * len(part.steps) if isinstance(part, Chain) else 4 if isinstance(part, Pool) else 0.25
    drawn = min(expression.most_dice + exact.extra_dice(expression), limits.DICE)
    return 4 + drawn + math.ceil(expression.repeats * (1 + handling))
