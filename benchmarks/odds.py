"""Our exact odds against icepool's. Run `python -m benchmarks.odds`; docs/odds.md has the method.

The tests use the icepool code below as an oracle.
"""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from operator import add

from icepool import Die

from bot.dice.stream import Given
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.forecast import Forecast
from bot.game.handlers.setup import blank
from bot.game.people import Actor
from bot.game.rulebook import Charge
from bot.rules import SYSTEMS

TARGET = 3
ROUNDS = 200
BASE = 1000
"""Two counts travel as one integer, `first * BASE + second`: icepool adds those far faster than its vectors."""

Figures = list[Fraction]


def figures(forecast: Forecast) -> Figures:
    """Every chance of a forecast that is not zero, in order."""
    chances = (chance.value for chance in (*forecast.results, *forecast.effects))
    return _nonzero([*chances, *(chance for spread in forecast.spreads for chance in spread.chances)])


def pools_apart(attack: Die, attackers: int, defence: Die, defenders: int) -> Die:
    return attackers @ attack - defenders @ defence


def dice_in_pairs(attack: Die, attackers: int, defence: Die, defenders: int) -> Die:
    pairs = min(attackers, defenders)
    return pairs @ (attack - defence) + ((attackers - pairs) @ attack - (defenders - pairs) @ defence)


def icepool_assault(attackers: int, defenders: int, difference: Callable[..., Die] = pools_apart) -> Figures:
    """Infantry of cohesion 3 in the open."""
    die = {tn: Die({0: tn - 1, BASE: 6 - tn, BASE + 1: 1}) for tn in (3, 4, 5)}
    stages = [(False, False, False), *((True, a, d) for a in (False, True) for d in (False, True))]
    reached, ends = Counter({stages[0]: Fraction(1)}), Counter()
    for stage in stages:
        refight, attacker, defender = stage
        rolled = difference(die[3 + refight + attacker], attackers, die[4 + defender], defenders)
        ways = Counter()
        for outcome, quantity in rolled.items():
            margin, sixes = divmod(outcome + BASE // 2, BASE)
            fewer, more = sixes < BASE // 2, sixes > BASE // 2
            ways[max(-3, min(3, margin)), attacker or fewer or margin < 0, defender or more or margin > 0] += quantity
        each = reached[stage] / Fraction(rolled.denominator() - (ways.pop((0, attacker, defender)) if refight else 0))
        for (margin, *suppressed), quantity in ways.items():
            if margin:
                ends[margin, *suppressed] += each * quantity
            else:
                reached[True, *suppressed] += each * quantity
    taken = [[sum(p for (m, _, _), p in ends.items() if max(0, m * s) == dp) for dp in range(4)] for s in (1, -1)]
    defender_pinned = sum(p for (margin, _, defender), p in ends.items() if defender and margin < 3)
    attacker_pinned = sum(p for (margin, attacker, _), p in ends.items() if attacker and margin > -3)
    effects = [taken[0][3], defender_pinned, taken[1][3], attacker_pinned]
    return _nonzero([taken[1][0], taken[0][0], *effects, *taken[0], *taken[1]])


def icepool_round(attackers: int, defenders: int) -> Figures:
    """CAF +2 against +3, with one wound, Save 7+ and Morale 4+ all round. The attackers are more in number."""
    two_d10 = 2 @ Die(range(1, 11))
    margin = two_d10 - two_d10
    gangs, lost = [], Die([0])
    for earlier in range(-(-attackers // defenders)):
        lead = 2 - 3 + 5 * earlier
        wins, losses = 6 * margin.quantity(">", -lead), 6 * margin.quantity("<", -lead)
        duel = Die({1: wins, BASE: losses, 0: 100_000 - wins - losses})
        lost = Die([n if n % BASE else duel + n for n in lost], times=lost.quantities()) if gangs else duel
        gangs.append(lost)
    each, larger = divmod(attackers, defenders)
    pairs = min(larger, defenders - larger)
    parts = [(pairs, gangs[each - 1] + gangs[-1])] if pairs else []
    parts += [(defenders - larger - pairs, gangs[each - 1]), (larger - pairs, gangs[-1])]
    joint = reduce(add, (_by_doubling(copies, die) for copies, die in parts if copies))
    ours, theirs, won = [0] * (attackers + 1), [0] * (defenders + 1), 0
    for outcome, quantity in joint.items():
        attacker, defender = divmod(outcome, BASE)
        ours[attacker] += quantity
        theirs[defender] += quantity
        if defender > attacker or defender == defenders:
            won += quantity
    total = joint.denominator()
    win, ours, theirs = Fraction(won, total), *([Fraction(n, total) for n in side] for side in (ours, theirs))
    fails = Fraction(3, 10)
    effects = [theirs[-1], (win - theirs[-1]) * fails, ours[-1], (1 - win - ours[-1]) * fails]
    return _nonzero([win, 1 - win, *effects, *theirs, *ours])


def ours(key: str, attacker: str, target: str) -> Callable[[], Forecast]:
    """The whole forecast, from the units to the labelled chances and the facts."""
    system = SYSTEMS[key]
    units = [recruits.build(system, Recruit(f"Unit {n}", (s,)), n + 1, n) for n, s in enumerate((attacker, target))]
    game = replace(blank(system, Actor(1, "Umpire")), units={unit.id: unit for unit in units})
    return partial(system.odds, game, Charge(*units, None, system.options_type()), Given())


def our_assault(attackers: int, defenders: int) -> Callable[[], Forecast]:
    return ours("combat-hq", f"infantry fp {attackers}", f"infantry fp {defenders}")


def our_round(attackers: int, defenders: int) -> Callable[[], Forecast]:
    rest = "save 7+ morale 4+"
    return ours("imperius", f"stands {attackers} caf +2 {rest}", f"stands {defenders} caf +3 {rest}")


def race(name: str, own: Callable[[], Forecast], *rivals: Callable[[], Figures]) -> bool:
    if any(rival() != figures(own()) for rival in rivals):
        sys.exit(f"{name}: the answers differ")
    caches = [
        value
        for module_name, module in sys.modules.items()
        if module_name.startswith(("bot.rules", "bot.game.forecast", "icepool"))
        for value in vars(module).values()
        if hasattr(value, "cache_clear")
    ]
    seconds: list[list[float]] = [[] for _ in (own, *rivals)]
    for _ in range(ROUNDS):
        for runner, times in zip((own, *rivals), seconds, strict=True):
            for cache in caches:
                cache.cache_clear()
            start = time.process_time()
            runner()
            times.append(time.process_time() - start)
    mine, *theirs = map(statistics.median, seconds)
    ratio = min(theirs) / mine
    rivals_ms = " / ".join(f"{each * 1000:.2f}" for each in theirs)
    print(f"{name}: ours {mine * 1000:.2f} ms, icepool {rivals_ms} ms, {ratio:.1f}x (target {TARGET}x)")
    return ratio >= TARGET


def _by_doubling(copies: int, die: Die) -> Die:
    """Faster than `copies @ die`, which adds one at a time."""
    if copies == 1:
        return die
    half = _by_doubling(copies // 2, die)
    return half + half + die if copies % 2 else half + half


def _nonzero(chances: Iterable[Fraction]) -> Figures:
    return [chance for chance in chances if chance]


if __name__ == "__main__":
    both_ways = (partial(icepool_assault, 12, 12, way) for way in (pools_apart, dice_in_pairs))
    met = [
        race("12 dice against 12", our_assault(12, 12), *both_ways),
        race("12 stands against 8", our_round(12, 8), partial(icepool_round, 12, 8)),
    ]
    sys.exit(not all(met))
