"""How `hard` values what a detachment might do on a map: by the place itself, and by the battle that would follow."""

import math
from collections.abc import Mapping

from bot.computer.desk import Desk
from bot.computer.hard.arms import DetachmentArms
from bot.computer.hard.outlook import Outlook, Readiness, Spot, Temper
from bot.computer.hard.playout import Intent, Playout
from bot.computer.hard.worth import shares
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import combat_of
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.orders import ADVANCE, CHARGE, FIRST_FIRE, order_of

_HORIZON = 4
"""The turns that it looks ahead in a game with no last one."""
_GOALS, _PLAYED_OUT = 3, 24
"""The budget of work: the objectives that it tries a move toward, and the most units in a battle that it plays out."""
_TEMPER = Temper(ground=1, caution=0.3, foresight=0.4, haste=0.03, hidden=0.5, company=0.7, menace=0.4, holding=0.5)
_ARMY = 0.9
"""What its army is worth for each turn that is left."""
_LOCAL = 0.4
"""The weight of the place itself, against 1 for the battle that would follow."""
_LATER, _CHARGES = 0.6, 1.5
"""How much it fears what can't come until the next turn, and a charge as against a shot."""


class Survey:
    def __init__(self, desk: Desk, arms: DetachmentArms) -> None:
        self.desk, game, last = desk, desk.game, desk.system.last_turn(desk.game)
        self.turns_after = _HORIZON if last is None else min(_HORIZON, max(0, last - game.turn))
        army, haste = _ARMY * (self.turns_after + 0.15), _TEMPER.haste * (1 if game.objectives else 3)
        parts = shares(desk)
        worth = {unit: army * part for unit, part in parts.items()}
        self.outlook = Outlook(desk, arms, _TEMPER._replace(haste=haste), worth, self.turns_after, self._readiness)
        self._playout = None
        if len(game.living()) <= _PLAYED_OUT:
            self._playout = Playout(desk, arms, self.outlook.stakes.forces, parts, self.turns_after)

    def value(self, local: float, intents: Mapping[int, Intent], first: int | None = None) -> float:
        return _LOCAL * local + (self._playout.value(intents, first) if self._playout else 0)

    def places(self, unit: AnyUnit, moves: int, *, shoots: bool) -> list[Spot]:
        """The best, the safest, and the nearest to each objective."""
        reach = moves * self.desk.system.move_reach(self.desk.game, unit).sure
        if not (spots := self.outlook.spots(unit, reach, shoots=shoots, moves=moves)):
            return []
        goals = sorted(self.outlook.stakes.goals, key=lambda goal: math.dist(goal.at, spots[0].at))[:_GOALS]
        nearest = (min(spots, key=lambda spot: math.dist(spot.at, goal.at)) for goal in goals)
        return list({s.at: s for s in (*spots[:2], min(spots, key=lambda spot: spot.danger), *nearest)}.values())

    def after_charging(self, unit: AnyUnit, target: AnyUnit, gain: float) -> Spot:
        forces = self.outlook.stakes.forces
        start, end = forces[unit.id].at, forces[target.id].at
        part = max(0, 1 - (forces[unit.id].radius + forces[target.id].radius) / max(1, math.dist(start, end)))
        at = (round(start[0] + part * (end[0] - start[0])), round(start[1] + part * (end[1] - start[1])))
        spot = self.outlook.spot(unit, at, shoots=False, moves=2, fighting=target)
        return spot._replace(value=spot.value + gain)

    def in_reach(self, unit: AnyUnit, *, closing: bool = False) -> list[AnyUnit]:
        """The enemies that it could charge. If they are `closing`, that is after a move of their own."""
        (system, game), forces = (self.desk.system, self.desk.game), self.outlook.stakes.forces
        reach = 2 * system.move_reach(game, unit).sure
        placed = (enemy for enemy in self.desk.enemies if enemy.id in forces)
        far = {e.id: 0.95 * reach + closing * system.move_reach(game, e).sure for e in placed}
        near = (e for e in far if math.dist(forces[unit.id].at, forces[e].at) < 2 * far[e] + 4 * forces[e].radius)
        return [game.units[e] for e in near if self.desk.field.gap(unit, game.units[e]) <= far[e]]

    def _readiness(self, unit: AnyUnit) -> Readiness:
        """Orders that have been revealed say what an enemy can do in this round."""
        order, fresh = order_of(self.desk.game, unit), not unit.has(ACTIVATED)
        later = _LATER if self.turns_after else 0
        if combat_of(self.desk.game, unit) or unit.has(FALL_BACK):
            return Readiness(False, later / 2, later / 2, later / 2)
        fires = order in (FIRST_FIRE, ADVANCE) if order else fresh
        may_move, charges = fresh and order != FIRST_FIRE, fresh and order in (CHARGE, None)
        fears = [1 if will else later for will in (fires, fires and may_move, charges)]
        return Readiness(may_move, fears[0], fears[1], _CHARGES * fears[2])
