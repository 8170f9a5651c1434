"""The exact odds of a close assault, through every tie and refight. Even the largest pools need no estimate."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from bot.dice.polynomials import unpack
from bot.game.forecast import Chance, Forecast, Spread, possible
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.engagement import Engagement, HqCharge, engagement, half
from bot.rules.combat_hq.pools import NamedPool, Pool
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of
from bot.text.words import series

DEADLOCK = "Deadlock: nobody has a die left"


class Stage(NamedTuple):
    """How a round begins. Ties only ever lead to a later stage in this order, or back to the same one."""

    refight: bool
    attacker_suppressed: bool
    defender_suppressed: bool


Ending = tuple[int, bool, bool]
"""The attacker's margin, 0 for a deadlock, and whether each side ends up suppressed."""


def assault_odds(charge: HqCharge) -> Forecast:
    fight = engagement(charge)
    endings, total = _endings(fight)
    attackers, target = series(unit.name for unit in charge.attackers), fight.target
    by_sign: Counter[int] = Counter()
    for (margin, _, _), ways in endings.items():
        by_sign[(margin > 0) - (margin < 0)] += ways
    results = (
        Chance(f"Win for {attackers}", Fraction(by_sign[1], total)),
        Chance(f"Win for {target.name}", Fraction(by_sign[-1], total)),
        *possible(Chance(DEADLOCK, Fraction(by_sign[0], total))),
    )
    fates = [_fate(fight, unit, endings, total) for unit in (target, *charge.attackers)]
    attack, defence = _pools(fight, _opening(fight))
    given = (NamedPool(attackers, attack), NamedPool(target.name, defence), fight.situation, "Ties are fought again.")
    effects = tuple(chance for _, chances in fates for chance in chances)
    return Forecast(f"{attackers} against {target.name}", given, results, effects, tuple(dp for dp, _ in fates))


def opposed(first: Pool, second: Pool) -> Iterator[tuple[int, int, int, int]]:
    """Each margin of successes for `first`, then its ways with fewer 6s than `second`, as many, and more.

    A polynomial is packed into one integer, a coefficient every `width` bytes, so that a shift multiplies it by x.
    The exponent counts `first`'s successes plus `second`'s failures.
    """
    width = (6 ** (first.dice + second.dice)).bit_length() // 8 + 1
    bits = 8 * width
    other_faces = accumulate(
        range(second.dice), lambda p, _: p * (6 - second.tn) + (p * (second.tn - 1) << bits), initial=1
    )
    by_sixes = [math.comb(second.dice, n) * p for n, p in enumerate(other_faces)][::-1]
    above, below, fewer, level, more = sum(by_sixes), 0, 0, 0, 0
    for sixes in range(first.dice + 1):
        same = by_sixes[sixes] if sixes <= second.dice else 0
        above -= same
        # Horner's rule: the throws with fewer 6s than this each get one more die that is not a 6.
        fewer, level, more = (
            so_far * (first.tn - 1)
            + (so_far * (6 - first.tn) << bits)
            + (math.comb(first.dice, sixes) * p << bits * sixes)
            for so_far, p in ((fewer, above), (level, same), (more, below))
        )
        below += same
    margins = range(-second.dice, first.dice + 1)
    return zip(margins, *(unpack(p, width, len(margins)) for p in (fewer, level, more)), strict=True)


def _opening(fight: Engagement) -> Stage:
    return Stage(False, bool(fight.main.has(SUPPRESSED)), bool(fight.target.has(SUPPRESSED)))


def _pools(fight: Engagement, stage: Stage) -> tuple[Pool, Pool]:
    attack = fight.attacker_pool(charging=not stage.refight, suppressed=stage.attacker_suppressed)
    return attack, fight.defender_pool(suppressed=stage.defender_suppressed)


def _endings(fight: Engagement) -> tuple[dict[Ending, int], int]:
    """The ways to each ending, and their total."""
    reached = defaultdict(Fraction, {_opening(fight): Fraction(1)})
    decided: list[tuple[Fraction, dict[Ending, int]]] = []
    while reached:
        stage = min(reached)
        ends, ties = _round(stage, *_pools(fight, stage))
        ties.pop(stage, None)  # a tie that changes nothing might as well not have been rolled
        each_way = reached.pop(stage) / (sum(ends.values()) + sum(ties.values()))
        decided.append((each_way, ends))
        for later, ways in ties.items():
            if ways:
                reached[later] += each_way * ways
    total = math.lcm(*(each_way.denominator for each_way, _ in decided))
    endings: dict[Ending, int] = defaultdict(int)
    for each_way, ends in decided:
        scale = each_way.numerator * (total // each_way.denominator)
        for ending, ways in ends.items():
            endings[ending] += scale * ways
    return endings, total


def _round(stage: Stage, attack: Pool, defence: Pool) -> tuple[dict[Ending, int], dict[Stage, int]]:
    _, attacker, defender = stage
    if not attack.dice and not defence.dice:
        return {(0, attacker, defender): 1}, {}
    ends: dict[Ending, int] = defaultdict(int)
    ties: dict[Stage, int] = defaultdict(int)
    for margin, fewer, level, more in opposed(attack, defence):
        if margin > 0:
            ends[margin, True, True] += fewer
            ends[margin, attacker, True] += level + more
        elif margin < 0:
            ends[margin, True, True] += more
            ends[margin, True, defender] += level + fewer
        else:
            ties[Stage(True, True, defender)] += fewer
            ties[Stage(True, attacker, defender)] += level
            ties[Stage(True, attacker, True)] += more
    return ends, ties


def _fate(fight: Engagement, unit: HqUnit, endings: dict[Ending, int], total: int) -> tuple[Spread, tuple[Chance, ...]]:
    """The DP that a unit takes, up to what disperses it, and the chances that it is Dispersed or left suppressed."""
    room = stats_of(unit).cohesion - disruption(unit)
    taken, suppressed = [0] * (room + 1), 0
    for (margin, attacker, defender), ways in endings.items():
        points = margin if unit is fight.target else -margin if unit is fight.main else half(-margin)
        taken[max(0, min(points, room))] += ways
        if points < room and (defender if unit is fight.target else attacker):
            suppressed += ways
    spread = Spread(f"DP taken by {unit.name}", tuple(Fraction(ways, total) for ways in taken), "Dispersed")
    return spread, possible(
        Chance(f"{unit.name} Dispersed", spread.chances[-1]),
        Chance(f"{unit.name} left suppressed", Fraction(suppressed, total)),
    )
