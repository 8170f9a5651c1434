"""A round's exact odds, by convolving its duels.

Who wins and who then checks Morale depend on the margin of casualties and on whether certain stands all die. So the
duels are swept once for each such set of stands, and never over the joint fate of them all.
"""

import math
from fractions import Fraction
from itertools import accumulate

from bot.dice.polynomials import unpack
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.detachments.odds.model import Outlook, Round, Stands, Tiers

WORK = 900_000_000
"""The bytes of big-integer arithmetic that exact odds may take: about half a second."""
_OVERHEAD = 400
"""What a step of a sweep costs however small its integers are, in the same measure."""
_NOBODY: Stands = frozenset()
_NEVER = (0, 0, 0)
_ROLES = (ATTACKER, DEFENDER)


def exact(coming: Round) -> Outlook | None:
    """None if it would be too much work."""
    total = math.prod([duel[-1] for gang in coming.gangs for duel in gang.duels])
    width, doomed = total.bit_length() // 8 + 1, _sets_that_matter(coming)
    steps = sum([len(duels) * (1 + min(wounds, len(duels))) for _, _, wounds, duels in coming.gangs])
    if (len(doomed) + 1) * steps * (_OVERHEAD + width * coming.duels) > WORK:
        return None
    casualties = [_sweep(coming, width, score, _NOBODY) for score in ((1, 0, 0), (0, 0, 1))]
    counts = _routs(coming, doomed, casualties)
    counts |= {dead: _by_result(coming, _sweep(coming, width, (0, 1, 2), dead)) for dead in doomed.difference(counts)}

    def beaten(role: int, dead: Stands) -> int:
        """The ways in which a line loses and `dead` all die. A line with no stand left loses whatever the count."""
        behind, but_wipes_out = counts.get(dead, _NEVER), counts.get(dead | coming.lines[1 - role], _NEVER)
        wiped_out = counts.get(coming.lines[role], _NEVER)
        return behind[role] - but_wipes_out[role] + sum(wiped_out) - wiped_out[role]

    flees = {}
    for role in _ROLES:
        for unit, tiers in coming.nerve[role].items():
            lost = [beaten(role, dead) for dead in _dying_in_turn(tiers)]
            scale = math.lcm(*[fails.denominator for fails, _ in tiers])
            ways = sum(
                [f.numerator * scale // f.denominator * (lost[n] - lost[n + 1]) for n, (f, _) in enumerate(tiers)]
            )
            flees[unit] = Fraction(ways, total * scale)
    return Outlook(
        beaten=[Fraction(beaten(role, _NOBODY), total) for role in _ROLES],
        wiped_out=[Fraction(sum(counts.get(line, ())), total) for line in coming.lines],
        casualties=[[Fraction(ways, total) for ways in line] for line in casualties],
        flees=flees,
    )


def _dying_in_turn(tiers: Tiers) -> list[Stands]:
    """A detachment checks on a tier when all better ones are dead and that one is not."""
    return list(accumulate((stands for _, stands in tiers), frozenset.union, initial=_NOBODY))


def _sets_that_matter(coming: Round) -> set[Stands]:
    mortal = coming.frail.union([place for place, _, wounds, duels in coming.gangs if wounds <= len(duels)])
    asked = {
        stands
        for role in _ROLES
        for tiers in coming.nerve[role].values()
        for dead in _dying_in_turn(tiers)
        for stands in (dead, dead | coming.lines[1 - role])
        if stands <= mortal
    }
    # Whoever kills a lone stand has had its one duel, and lives. So a whole gang never dies.
    gangs = [{place, *[duel[0] for duel in duels]} for place, _, _, duels in coming.gangs]
    return {stands for stands in asked if not any(map(stands.issuperset, gangs))}


def _routs(coming: Round, doomed: set[Stands], casualties: list[list[int]]) -> dict[Stands, tuple[int, ...]]:
    """A line whose wipe-out takes more than half of the duels has lost the count too, so that needs no sweep."""
    counts: dict[Stands, tuple[int, ...]] = {}
    for role, line in enumerate(coming.lines):
        toll = sum([gang.wounds if gang.role == role else len(gang.duels) for gang in coming.gangs])
        if line in doomed and 2 * toll > coming.duels:
            ways = sum(casualties[role][toll:])
            counts[line] = (ways, 0, 0) if role == ATTACKER else (0, ways, 0)
    return counts


def _sweep(coming: Round, width: int, score: tuple[int, int, int], dead: Stands) -> list[int]:
    """The ways to each total score in which `dead` all die.

    A duel scores `score[0]` if the attacker is wounded, `score[2]` if the defender is, and otherwise `score[1]`.
    The polynomial of scores is packed into one integer, so that a shift adds to the score.
    """
    shifts = [8 * width * points for points in score]
    packed = 1
    for place, role, wounds, duels in coming.gangs:
        on_hurt, on_neither, on_hit = shifts if role == ATTACKER else shifts[::-1]
        by_wounds, fallen = [packed], 0
        for other, hurt, hits, ways in duels:
            spared = other not in dead
            neither, just_hurt = (ways - hurt - hits) * spared, 0
            for lost, before in enumerate(by_wounds):
                by_wounds[lost] = (before * hits << on_hit) + (before * neither << on_neither) + just_hurt
                just_hurt = before * (hurt * spared) << on_hurt
            if len(by_wounds) < wounds:
                by_wounds.append(just_hurt)
            else:
                fallen = (fallen * (ways * spared) << on_neither) + just_hurt
        packed = fallen if place in dead else sum(by_wounds, fallen)
    return unpack(packed, width, packed.bit_length() // (8 * width) + 1)


def _by_result(coming: Round, by_margin: list[int]) -> tuple[int, ...]:
    """The ways in which the count of casualties goes against the attacker, against the defender, and neither."""
    level = coming.duels
    ways = [sum(by_margin[:level]), sum(by_margin[level + 1 :]), 0]
    ways[2 if coming.level_loses is None else coming.level_loses] += sum(by_margin[level : level + 1])
    return tuple(ways)
