"""A round's odds by playing it many times, for combats too large to count."""

import hashlib
import struct
from collections import Counter
from fractions import Fraction

from bot.dice.stream import Dice
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Place
from bot.rules.detachments.odds.model import Outlook, Round

WORK = 2_500_000
"""The duels that an estimate may play: about half a second."""
_SPAN = 2**32


def estimate(coming: Round, dice: Dice) -> Outlook:
    # A few dice are stretched into many, because drawing each from `dice` would take five times as long.
    seed = bytes(dice.roll(256) - 1 for _ in range(16))
    duels, detachments = coming.duels, sum(map(len, coming.nerve))
    trials = WORK // (duels + len(coming.gangs) // 2 + 6 * detachments + 20)
    gangs = [
        (
            place,
            role,
            wounds,
            [(other, _SPAN * hurt // ways, _SPAN * (hurt + hits) // ways) for other, hurt, hits, ways in d],
        )
        for place, role, wounds, d in coming.gangs
    ]
    beaten, wiped_out, casualties = [0, 0], [0, 0], [[0] * (duels + 1), [0] * (duels + 1)]
    checks: Counter[tuple[int, int]] = Counter()
    for trial in range(trials):
        luck = struct.unpack(f">{duels}I", hashlib.shake_128(seed + trial.to_bytes(4)).digest(4 * duels))
        lost, dead = _play(coming, gangs, luck)
        gone = [role for role in (ATTACKER, DEFENDER) if coming.lines[role] <= dead]
        level = lost[ATTACKER] == lost[DEFENDER]
        loser = gone[0] if gone else coming.level_loses if level else lost.index(max(lost))
        for role in (ATTACKER, DEFENDER):
            casualties[role][lost[role]] += 1
            beaten[role] += role == loser
            wiped_out[role] += role in gone
        for unit, tiers in coming.nerve[loser].items() if loser is not None else ():
            checks[unit, next((n for n, (_, stands) in enumerate(tiers) if not stands <= dead), -1)] += 1
    flees = {
        unit: sum((fails * checks[unit, n] for n, (fails, _) in enumerate(tiers)), Fraction()) / trials
        for line in coming.nerve
        for unit, tiers in line.items()
    }
    seen = [tally[: 1 + max(n for n, times in enumerate(tally) if times)] for tally in casualties]
    shares = [[Fraction(times, trials) for times in tally] for tally in (beaten, wiped_out, *seen)]
    return Outlook(shares[0], shares[1], shares[2:], flees, trials)


def _play(
    coming: Round, gangs: list[tuple[Place, int, int, list[tuple[Place, int, int]]]], luck: tuple[int, ...]
) -> tuple[list[int], set[tuple[int, int]]]:
    """The wounds that each line loses, and the stands that die."""
    draws, lost, hit, dead = iter(luck), [0, 0], [], set[tuple[int, int]]()
    for place, role, wounds, duels in gangs:
        for other, hurt_below, hit_below in duels:
            draw = next(draws)
            if draw < hurt_below:
                lost[role] += 1
                wounds -= 1
                if not wounds:
                    dead.add(place)
                    break
            elif draw < hit_below:
                lost[1 - role] += 1
                hit.append(other)
    dead.update(coming.frail.intersection(hit))
    return lost, dead
