"""The exact distribution of an expression's total."""

import itertools
import math
import operator
from dataclasses import replace
from functools import cache

from bot.dice.distribution import Calculator, TooLarge, Weights, add, bits, tally
from bot.dice.notation import limits
from bot.dice.notation.expression import Expression
from bot.dice.notation.rolling import SCATTER_HITS_ON
from bot.dice.notation.terms import OPERATIONS, Body, Chain, Number, Opposed, Pool, Scatter, Total, first_pool, parts

CUT_OFF = 1e-12
"""Runs of explosions are left out once all those left out are, together, less likely than this."""
SCATTER_HITS = 7 - SCATTER_HITS_ON

_ALLOWANCE = 400_000_000
_NEGLIGIBLE = math.log(CUT_OFF / (2 * limits.DICE))  # shared among every pool that a roll can hold


def weights(expression: Expression) -> Weights:
    """Raises TooLarge if that is too much work, or if explosions might well be stopped by the dice limit."""
    calculator = Calculator(_ALLOWANCE)
    if expression.most_dice + extra_dice(expression) > limits.DICE:
        raise TooLarge
    total = calculator.total(_weights(expression.body, calculator), expression.repeats)
    calculator.spend(4 * len(total), bits(total))  # for turning them into chances
    return total


def extra_dice(expression: Expression) -> int:
    """The most dice that explosions add to the roll, short of the cut-off."""
    return sum(
        part.draws * _most_explosions(first_pool(part), expression.repeats)
        for part in parts(expression.body)
        if isinstance(part, Pool | Chain) and first_pool(part).explodes == "always"
    )


def _weights(body: Body, calculator: Calculator) -> Weights:
    if isinstance(body, Number):
        return {body.value: 1}
    if isinstance(body, Scatter):
        return {1: SCATTER_HITS, 0: 6 - SCATTER_HITS}
    if isinstance(body, Total):
        totals = _weights(body.term, calculator)
        return tally((int(body.target.met(total)), ways) for total, ways in totals.items())
    if isinstance(body, Pool | Chain) and (count := first_pool(body).rolled_count):
        return _mixed(body, _weights(count, calculator), calculator)
    if isinstance(body, Pool):
        return _pool(body, calculator)
    if isinstance(body, Chain):
        return _chain(body, calculator)
    if isinstance(body, Opposed):
        return calculator.combine(_weights(body.first, calculator), _weights(body.second, calculator), operator.sub)
    return calculator.combine(_weights(body.left, calculator), _weights(body.right, calculator), OPERATIONS[body.sign])


def _mixed(dice: Pool | Chain, counts: Weights, calculator: Calculator) -> Weights:
    """Over every number of dice that may be rolled."""
    cases = []
    for count, ways in counts.items():
        pool = replace(first_pool(dice), count=count, rolled_count=None)
        fixed = Chain((pool, *dice.steps[1:])) if isinstance(dice, Chain) else pool
        cases.append((ways, _weights(fixed, calculator) if count else {0: 1}))
    common = 1
    for _, case in cases:
        calculator.spend(10, common.bit_length(), bits(case))
        common = math.lcm(common, sum(case.values()))
    result: Weights = {}
    for ways, case in cases:
        calculator.spend(len(case) + 10, bits(case), common.bit_length())
        add(result, case, 0, ways * common // sum(case.values()))
    return result


def _die(pool: Pool, calculator: Calculator) -> Weights:
    """The face that stands, after any re-roll."""
    calculator.spend(len(pool.faces) * (8 if pool.reroll else 4))
    if not pool.reroll:
        return dict.fromkeys(pool.faces, 1)
    again, sides = sum(map(pool.rerolls, pool.faces)), len(pool.faces)
    return {face: again + (0 if pool.rerolls(face) else sides) for face in pool.faces}


def _scores(pool: Pool, die: Weights) -> Weights:
    return tally((pool.score(face), ways) for face, ways in die.items())


def _pool(pool: Pool, calculator: Calculator) -> Weights:
    die = _die(pool, calculator)
    if pool.explodes == "once":
        return _exploding_once(pool, die, calculator)
    if pool.explodes:
        return _exploding(pool, die, calculator)
    return _kept(pool, die, pool.keep.kept(pool.count) if pool.keep else pool.count, calculator)


def _kept(pool: Pool, die: Weights, keep: int, calculator: Calculator) -> Weights:
    scores = _scores(pool, die)
    if pool.keep is None or keep == pool.count:
        return calculator.total(scores, pool.count)
    ranked = list(scores.items())
    return calculator.best(ranked[::-1] if pool.keep.highest else ranked, pool.count, keep)


def _exploding_once(pool: Pool, die: Weights, calculator: Calculator) -> Weights:
    if pool.keep:
        raise TooLarge  # which dice are kept ties each die to all the others
    ways = sum(die.values())
    one = tally((pool.score(face), each * ways) for face, each in die.items() if face != pool.sides)
    add(one, _scores(pool, die), pool.score(pool.sides), die[pool.sides])
    return calculator.total(one, pool.count)


def _exploding(pool: Pool, die: Weights, calculator: Calculator) -> Weights:
    """However it explodes, a pool ends as `count` dice that are not top faces, and some number that are."""
    ways, top = sum(die.values()), die.pop(pool.sides)
    most = _most_explosions(pool, 1)
    others = cache(lambda keep: _kept(pool, die, keep, calculator))
    result: Weights = {}
    for tops in range(most + 1):
        kept = pool.keep.kept(pool.count + tops) if pool.keep else pool.count + tops
        kept_tops = min(kept, tops) if pool.keep and pool.keep.highest else max(kept - pool.count, 0)
        rest = others(kept - kept_tops)
        chance = math.comb(pool.count + tops - 1, tops) * top**tops * ways ** (most - tops)
        calculator.spend(len(rest) + 10, bits(rest), chance.bit_length())
        add(result, rest, kept_tops * pool.score(pool.sides), chance)
    return result


def _most_explosions(pool: Pool, repeats: int) -> int:
    """Where the tail of the negative binomial becomes negligible, bounded by a geometric series."""
    sides, count = len(pool.faces), pool.count * repeats
    top = (2 * sides - 1) / sides**2 if pool.reroll else 1 / sides  # at most: as if every other face were re-rolled
    log_chance = count * math.log1p(-top)
    for tops in itertools.count():
        ratio = top * (count + tops) / (tops + 1)
        if ratio < 1 and log_chance + math.log(ratio / (1 - ratio)) < _NEGLIGIBLE:
            break
        log_chance += math.log(ratio)
    return tops


def _chain(chain: Chain, calculator: Calculator) -> Weights:
    first = chain.steps[0]
    alike = not (first.explodes or first.keep)  # then every die has the same chance of passing every step
    passing = ways = 1
    for step in chain.steps if alike else chain.steps[1:]:
        scores = _scores(step, _die(step, calculator))
        passing, ways = passing * scores.get(1, 0), ways * sum(scores.values())
    common = math.gcd(passing, ways)
    passing, failing = passing // common, (ways - passing) // common
    if alike:
        return calculator.total(tally([(1, passing), (0, failing)]), first.count)
    counts = _pool(first, calculator)
    return calculator.survivors(counts, passing, failing) if failing else counts
