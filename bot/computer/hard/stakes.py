"""What the objectives are worth to a side, now and in the turns that are left, given where every unit is."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.computer.aims import Goal
from bot.tabletop.model import Point

_FURTHER = 0.38
"""What is left of a unit's claim on an objective for each turn that it needs to get there."""
_MIGHT = 0.5
"""The chance that a unit which can still reach an objective this turn will."""


class Force(NamedTuple):
    """A unit, as the objectives see it."""

    own: bool
    at: Point
    radius: float
    strength: float
    """With that of its passengers, who can get out as it arrives."""
    pace: float
    """How far it can go in a turn."""
    may_move: bool


class Stakes:
    """Holding every objective for one turn is worth 1, and the enemy's doing so -1."""

    def __init__(self, goals: Sequence[Goal], side: int, forces: Mapping[int, Force], turns_after: float) -> None:
        self.goals, self.side, self.forces, self.turns_after = goals, side, dict(forces), turns_after
        self._claims = {unit: self._claim(force) for unit, force in forces.items()}
        self._token = 0.1 * sum(force.strength for force in forces.values()) / max(1, len(forces)) or 1
        self._others: dict[int, list[list[float]]] = {}

    def move(self, unit: int, to: Point) -> None:
        """From now on it is taken to be there."""
        self.forces[unit] = self.forces[unit]._replace(at=to, may_move=False)
        self._claims[unit], self._others = self._claim(self.forces[unit]), {}

    def with_unit_at(self, unit: int, at: Point) -> list[float]:
        """By objective, with its move for this turn made."""
        force = self.forces[unit]._replace(at=at, may_move=False)
        return self._values(unit, self._claim(force), force.own)

    def share_of(self, unit: int) -> float:
        """What its own side would lose with it."""
        own = self.forces[unit].own
        with_it, without = (
            self._values(unit, claim, own) for claim in (self._claims[unit], [(0.0, 0.0)] * len(self.goals))
        )
        return abs(sum(with_it) - sum(without))

    def _values(self, unit: int, claim: Sequence[tuple[float, float]], own: bool) -> list[float]:
        if unit not in self._others:
            self._others[unit] = self._totals(without=unit)
        values = []
        for goal, (now, later), totals in zip(self.goals, claim, self._others[unit], strict=True):
            mine_now, mine_later, theirs_now, theirs_later = totals
            if own:
                mine_now, mine_later = mine_now + now, mine_later + later
            else:
                theirs_now, theirs_later = theirs_now + now, theirs_later + later
            held = 0 if goal.holder is None else 1 if goal.holder == self.side else -1
            this_turn = self._control(mine_now, theirs_now, held)
            values.append(
                goal.share * (this_turn + self.turns_after * self._control(mine_later, theirs_later, this_turn))
            )
        return values

    def _totals(self, without: int) -> list[list[float]]:
        totals = [[0.0] * 4 for _ in self.goals]
        for unit, claim in self._claims.items():
            column = 0 if self.forces[unit].own else 2
            for total, (now, later) in zip(totals, claim if unit != without else (), strict=False):
                total[column] += now
                total[column + 1] += later
        return totals

    def _control(self, mine: float, theirs: float, held: float) -> float:
        """From -1 to 1. Where neither side is strong, it stays with whoever `held` it."""
        token = self._token**2
        return (mine**2 - theirs**2 + held * token) / (mine**2 + theirs**2 + token)

    def _claim(self, force: Force) -> list[tuple[float, float]]:
        """By objective, the strength that it brings this turn and later. It can be at only one."""
        now, later = [], []
        for goal in self.goals:
            distance = math.dist(force.at, goal.at)
            inside = min(1, max(0, (goal.reach + force.radius - distance) / (2 * force.radius)))
            turns = max(0, distance - goal.reach / 2) / max(1, force.pace)
            now.append(max(inside, _MIGHT * (force.may_move and turns <= 1)))
            turns = max(0, turns - force.may_move)
            later.append(_FURTHER**turns * min(1, max(0, self.turns_after + 1 - turns)))
        shares = zip(_shared(now), _shared(later), strict=True)
        return [(force.strength * a, force.strength * b) for a, b in shares]


def _shared(claims: Sequence[float]) -> list[float]:
    """Most goes to the likeliest."""
    total = sum(claim**3 for claim in claims)
    return [max(claims) * claim**3 / total if total else 0 for claim in claims]
