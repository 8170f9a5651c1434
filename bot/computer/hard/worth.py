"""What each unit is worth to its side."""

import math

from bot.computer.desk import Desk
from bot.computer.hard.arms import Arms, health
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit

_COMPARED = 30
"""The budget of work: the most units whose every match-up is weighed."""
_RISK = 0.25
"""The least danger that any unit is taken to be in, as a share of itself in a turn."""


def shares(desk: Desk) -> dict[int, float]:
    """Of what is left of each unit, by its points, its wounds and its strength on objectives. An army is about 1."""
    system, units = desk.system, desk.game.living()
    whole = {unit.id: sum(stand.stats.endurance for stand in unit.stands) for unit in units}
    measures: list[dict[int, float]] = [{unit.id: health(unit) for unit in units}]
    if all(unit.points for unit in units):
        measures.append({unit.id: (unit.points or 0) * (0.3 + 0.7 * health(unit) / whole[unit.id]) for unit in units})
    if desk.game.objectives:
        measures.append({unit.id: 1 + strength(system, unit) for unit in units})
    totals = [sum(measure.values()) * len(measures) for measure in measures]
    return {u.id: 2 * sum(m[u.id] / total for m, total in zip(measures, totals, strict=True)) for u in units}


def by_match_ups(desk: Desk, arms: Arms) -> dict[int, float]:
    """By what each does to the balance of the two armies, on the same scale.

    A tank is worth more as the enemy runs out of guns that can hurt it, and so is the last of those guns.
    """
    units = [*desk.own, *desk.enemies]
    if len(units) > _COMPARED or not desk.own or not desk.enemies:
        return shares(desk)
    harm = {(a.id, b.id): _harm(desk, arms, a, b) for a in units for b in units if desk.side in (a.side, b.side)}
    own, enemies = {unit.id for unit in desk.own}, {unit.id for unit in desk.enemies}

    def might(side: set[int], other: set[int]) -> float:
        deals = {a: sum(harm[a, b] for b in other) / max(1, len(other)) for a in side}
        return 0.1 + sum(deals[a] / (_RISK + sum(harm[b, a] for b in other)) for a in side)

    def balance(without: set[int]) -> float:
        return math.log(might(own - without, enemies - without) / might(enemies - without, own - without))

    swings = {unit.id: 0.02 + abs(balance({unit.id}) - balance(set())) for unit in units}
    return shares(desk) | {unit: 2 * swing / sum(swings.values()) for unit, swing in swings.items()}


def strength(system: AnyRulebook, unit: AnyUnit) -> int:
    return sum(system.tactical_strength(unit, unit.stands[index].stats) for index in unit.living)


def _harm(desk: Desk, arms: Arms, unit: AnyUnit, enemy: AnyUnit) -> float:
    """By a shot at half its range, or now and then by an assault."""
    shot = arms.shot(unit, enemy, (desk.system.weapon_range(unit, enemy) or 0) / 2, 0, (), 1)
    inflicted, suffered = arms.melee(unit, enemy)
    return shot + max(0, inflicted - suffered) / 2
