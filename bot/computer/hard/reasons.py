"""Why `hard` makes a move, in words that the table bears out."""

import math
from collections.abc import Iterator

from bot.computer.hard.outlook import Outlook, Spot
from bot.game.state import AnyUnit

_WORTH_SAYING = 0.01
"""Of an average unit's worth."""
_HEADING = 0.5
"""A move is toward or away from something if it changes the distance by this much of its length."""


def why_move(outlook: Outlook, unit: AnyUnit, was: Spot, spot: Spot, *, aimed: bool) -> str:
    """Whichever gains most by it. Only a move that is `aimed` has its target in the same order."""
    gains = [(_WORTH_SAYING * outlook.average, _plainly(outlook, unit, was, spot)), *_ground(outlook, unit, was, spot)]
    if spot.target:
        shot, target = "a better shot" if was.shot else "a shot", f" at {spot.target.name}" if aimed else ""
        gains.append((spot.shot - was.shot, f"It moves for {shot}{target}."))
    cover = outlook.desk.system.cover(outlook.field.ground.areas_at(spot.at))[1]
    safer = f"It takes cover in {cover.name}." if cover else "It is under less threat there."
    gains.append((outlook.temper.caution * (was.danger - spot.danger), safer))
    gains.append((outlook.screening(unit, spot.at) - outlook.screening(unit, was.at), "It screens the guns."))
    return max(gains)[1]


def _ground(outlook: Outlook, unit: AnyUnit, was: Spot, spot: Spot) -> Iterator[tuple[float, str]]:
    """A unit that ends on one objective is not making for another."""
    radius, goals = outlook.stakes.forces[unit.id].radius, outlook.stakes.goals
    reached = [goal for goal in goals if math.dist(spot.at, goal.at) <= goal.reach + radius / 2]
    for goal, before, after in zip(goals, was.grounds, spot.grounds, strict=True):
        nearer = math.dist(was.at, goal.at) - math.dist(spot.at, goal.at)
        if goal in reached:
            verb = "strengthens" if goal.scorer == unit.side else "goes in for"
            yield after - before, f"It {verb} {goal.name}."
        elif not reached and nearer > _HEADING * math.dist(was.at, spot.at):
            yield after - before, f"It makes for {goal.name}."


def _plainly(outlook: Outlook, unit: AnyUnit, was: Spot, spot: Spot) -> str:
    enemies = [force.at for force in outlook.stakes.forces.values() if not force.own]
    before, after = (min((math.dist(each.at, at) for at in enemies), default=0) for each in (was, spot))
    if abs(after - before) <= _HEADING * math.dist(was.at, spot.at):
        return "It is better placed there for what comes next."
    return "It closes with the enemy." if after < before else "It draws back from the nearest enemy."
