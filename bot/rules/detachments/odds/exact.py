"""A round's exact odds, by convolving its duels.

Who wins and who then checks Morale depend on the margin of casualties and on whether certain stands all die. So the
duels are swept once for each such set of stands, and never over the joint fate of them all.
"""

import math
from fractions import Fraction
from itertools import accumulate

from bot.game.odds import unpack
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.detachments.odds.model import Outlook, Round

WORK = 400_000_000
"""The bytes of big-integer arithmetic that exact odds may take: about half a second."""
_OVERHEAD = 400
"""What a step of a sweep costs however small its integers are, in the same measure."""
_NOBODY: frozenset[int] = frozenset()
_ROLES = (ATTACKER, DEFENDER)


def exact(coming: Round) -> Outlook | None:
    """None if it would be too much work."""
    total = math.prod(ways for gang in coming.gangs for *_, ways in gang.duels)
    width, doomed = total.bit_length() // 8 + 1, _sets_that_matter(coming)
    steps = sum(min(gang.wounds, 1 + n) + 1 for gang in coming.gangs for n in range(len(gang.duels)))
    if (len(doomed) + 1) * steps * (_OVERHEAD + width * coming.duels) > WORK:
        return None
    counts = {dead: _by_result(coming, _sweep(coming, width, (0, 1, 2), dead)) for dead in doomed}

    def beaten(role: int, dead: frozenset[int]) -> int:
        """The ways in which a line loses and `dead` all die. A line with no stand left loses whatever the count."""
        behind, but_wipes_out, wiped_out = (
            counts.get(stands, (0, 0, 0)) for stands in (dead, dead | coming.lines[1 - role], coming.lines[role])
        )
        return behind[role] - but_wipes_out[role] + sum(wiped_out) - wiped_out[role]

    flees = {}
    for role in _ROLES:
        for unit, tiers in coming.nerve[role].items():
            lost = [beaten(role, dead) for dead in _dying_in_turn(tiers)]
            flees[unit] = sum((f * (lost[n] - lost[n + 1]) for n, (f, _) in enumerate(tiers)), Fraction()) / total
    return Outlook(
        beaten=[Fraction(beaten(role, _NOBODY), total) for role in _ROLES],
        wiped_out=[Fraction(sum(counts.get(line, ())), total) for line in coming.lines],
        casualties=[[Fraction(n, total) for n in _sweep(coming, width, s, _NOBODY)] for s in ((1, 0, 0), (0, 0, 1))],
        flees=flees,
    )


def _dying_in_turn(tiers: list[tuple[Fraction, frozenset[int]]]) -> list[frozenset[int]]:
    """A detachment checks on a tier when all better ones are dead and that one is not."""
    return list(accumulate((stands for _, stands in tiers), frozenset.union, initial=_NOBODY))


def _sets_that_matter(coming: Round) -> set[frozenset[int]]:
    mortal = {gang.place for gang in coming.gangs if gang.wounds <= len(gang.duels)}
    mortal |= {other for gang in coming.gangs for other, *_ in gang.duels if coming.wounds[other] == 1}
    return {
        stands
        for role in _ROLES
        for tiers in coming.nerve[role].values()
        for dead in _dying_in_turn(tiers)
        for stands in (dead, dead | coming.lines[1 - role])
        if stands <= mortal and not _fatal_to_both(coming, stands)
    }


def _fatal_to_both(coming: Round, dead: frozenset[int]) -> bool:
    """Whoever kills a lone stand has had its one duel, and lives."""
    return any(gang.place in dead and all(duel[0] in dead for duel in gang.duels) for gang in coming.gangs)


def _sweep(coming: Round, width: int, score: tuple[int, int, int], dead: frozenset[int]) -> list[int]:
    """The ways to each total score in which `dead` all die.

    A duel scores `score[0]` if the attacker is wounded, `score[2]` if the defender is, and otherwise `score[1]`.
    The polynomial of scores is packed into one integer, so that a shift adds to the score.
    """
    shifts = [8 * width * points for points in score]
    on_hurt, on_neither, on_hit = shifts if coming.outnumbered == ATTACKER else shifts[::-1]
    packed = 1
    for place, wounds, duels in coming.gangs:
        by_wounds, fallen = [packed], 0
        for other, hurt, hits, ways in duels:
            after = [p * hits << on_hit for p in by_wounds] + [0]
            if other in dead:
                fallen = 0
            else:
                fallen = fallen * ways << on_neither
                for lost, p in enumerate(by_wounds):
                    after[lost] += p * (ways - hurt - hits) << on_neither
                    after[lost + 1] += p * hurt << on_hurt
            by_wounds, fallen = after[:wounds], fallen + sum(after[wounds:])
        packed = fallen if place in dead else fallen + sum(by_wounds)
    return unpack(packed, width, max(score) * coming.duels + 1)


def _by_result(coming: Round, by_margin: list[int]) -> tuple[int, ...]:
    """The ways in which the count of casualties goes against the attacker, against the defender, and neither."""
    level = len(by_margin) // 2
    ways = [sum(by_margin[:level]), sum(by_margin[level + 1 :]), 0]
    ways[2 if coming.level_loses is None else coming.level_loses] += by_margin[level]
    return tuple(ways)
