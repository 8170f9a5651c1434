"""What a place on the table is worth to a unit: its objectives, its shot, what it threatens and what threatens it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.computer.aims import goals
from bot.computer.desk import Desk
from bot.computer.hard.arms import Arms, health
from bot.computer.hard.stakes import Force, Stakes
from bot.game.state import AnyUnit
from bot.tabletop import geometry, sight
from bot.tabletop.model import Disc, Point
from bot.tabletop.planner.suggestions import places_in_reach

_ENEMIES, _LOOKED_AT = 8, 9
"""The budget of work for one unit: the nearest enemies that it minds, and the places from which it checks sight."""
_look = lru_cache(maxsize=8192)(sight.look)


class Temper(NamedTuple):
    """How a game's things compare. Holding every objective for a turn is worth `ground`."""

    ground: float
    army: float
    """What a whole army is worth."""
    caution: float
    """The share of the enemy's possible attacks on a unit that is expected to come."""
    foresight: float
    """The weight of what the unit could do in its next turn."""
    haste: float
    """Of an average unit's worth, what it gives to be a move nearer to the fighting."""


class Spot(NamedTuple):
    at: Point
    value: float
    target: AnyUnit | None
    """Its best shot from there."""
    shot: float
    danger: float
    grounds: list[float]


class Outlook:
    def __init__(
        self, desk: Desk, arms: Arms, temper: Temper, turns_after: int, may_move: Callable[[AnyUnit], bool]
    ) -> None:
        self.desk, self.arms, self.temper, self.field = desk, arms, temper, desk.field
        self._turns_after, self._may_move = turns_after, may_move
        placed = self.field.placed()
        self._discs = {unit.id: self.field.discs(unit) for unit in placed}
        self._enemies = [unit for unit in placed if unit.side != desk.side]
        self._steps = {unit.id: sum(desk.system.move_reach(desk.game, unit)) // 2 for unit in placed}
        self._in_combat = {unit.id for unit in placed if desk.system.engaged(desk.game, unit)}
        forces = {unit.id: self._force(unit) for unit in placed}
        self.stakes = Stakes(goals(self.field), desk.side, forces, turns_after * 0.8)
        self._worth = worths(desk, temper.army)
        self.average = sum(self._worth.values()) / len(self._worth)
        self._prize, self._brawl, self._range = cache(self._weigh), cache(self._fight), cache(self._reach)
        self._exposed = cache(lambda screen: list(self._exposed_guns(screen)))

    def prize(self, unit: AnyUnit) -> float:
        """What its loss would cost its side."""
        return self._prize(unit.id)

    def staying(self, unit: AnyUnit, *, shoots: bool, moves: int = 0) -> Spot:
        return self.spot(unit, self.stakes.forces[unit.id].at, shoots=shoots, moves=moves)

    def spots(self, unit: AnyUnit, reach: int, *, shoots: bool, moves: int = 1) -> list[Spot]:
        """The best first. All are weighed as if nothing blocked sight, and the most promising again as it is."""
        here = self.stakes.forces[unit.id].at
        aims = sorted((goal.at for goal in self.stakes.goals), key=lambda at: math.dist(at, here))[:3]
        aims += [self.stakes.forces[enemy.id].at for enemy in self._near(unit, here)[:1]]
        places = list(dict.fromkeys(places_in_reach(self.field.site(unit), self._discs[unit.id], reach, aims)))
        rough = sorted(places, key=lambda at: -self.spot(unit, at, shoots=shoots, moves=moves, blind=True).value)
        short = dict.fromkeys([*places[: len(aims) + 2], *rough[: 3 * _LOOKED_AT : 3]])
        return sorted((self.spot(unit, at, shoots=shoots, moves=moves) for at in short), key=lambda spot: -spot.value)

    def spot(self, unit: AnyUnit, at: Point, *, shoots: bool, moves: int, blind: bool = False) -> Spot:
        temper, own = self.temper, self.stakes.forces[unit.id]
        grounds = [temper.ground * each for each in self.stakes.with_unit_at(unit.id, at)]
        shelters, prize = self.field.ground.areas_at(at), self.prize(unit)
        target, shot, next_turn, danger, out_of_it = None, 0.0, 0.0, 0.0, math.inf
        for enemy in self._near(unit, own.at):
            theirs = self.stakes.forces[enemy.id]
            gap = max(0, math.dist(at, theirs.at) - own.radius - theirs.radius)
            reach, their_reach = self._range(unit.id, enemy.id), self._range(enemy.id, unit.id)
            step, their_step = self._step(unit), self._step(enemy)
            out_of_it = min(
                out_of_it, (gap - reach / 2) / max(1, step) if reach or self._brawl(unit.id, enemy.id) > 0 else 9
            )
            if gap > max(reach + 2 * step, their_reach + 2 * their_step):
                continue
            line = None if blind or gap > max(reach + step, their_reach + their_step) else self._line(unit, at, enemy)
            clear, cover = line is None or line.clear, line.shelters if line else self.field.ground.areas_at(theirs.at)
            if shoots and clear and gap < reach and enemy.id not in self._in_combat:
                gain = self.arms.shot(unit, enemy, gap, 2 * own.radius, cover, moves) * self.prize(enemy)
                target, shot = (enemy, gain) if gain > shot else (target, shot)
            seen = 1 if clear else 0.4
            later = self.arms.shot(unit, enemy, max(0, gap - step / 2), 2 * own.radius, cover, 1) * self.prize(enemy)
            next_turn = max(next_turn, later * seen, self._brawl(unit.id, enemy.id) * self._arrives(unit, gap))
            if self._turns_after or theirs.may_move or not self.desk.system.has_acted(self.desk.game, enemy):
                fire = (
                    self.arms.shot(enemy, unit, max(0, gap - their_step * 0.7), 2 * theirs.radius, shelters, 0) * prize
                )
                danger += max(fire * seen, self._brawl(enemy.id, unit.id) * self._arrives(enemy, gap))
        danger = prize * (1 - math.exp(-danger / prize)) if prize else 0
        value = sum(grounds) + shot - temper.caution * danger + self._screening(unit, at)
        if self._turns_after:
            value += temper.foresight * next_turn - temper.haste * self.average * min(9, max(0, out_of_it))
        return Spot(at, value, target, shot, danger, grounds)

    def facing(self, unit: AnyUnit, at: Point, target: AnyUnit | None) -> str:
        """Toward whatever could hurt it, and its target, so that it shows its rear to neither."""
        x = y = 0.0
        for enemy in self._near(unit, at):
            there = self.stakes.forces[enemy.id].at
            weight = (0.02 + self.arms.shot(enemy, unit, 0, 1, (), 0)) / max(1, math.dist(at, there)) ** 2
            way = geometry.direction(at, there)
            x, y = (
                total + part * weight * (3 if enemy is target else 1) for total, part in zip((x, y), way, strict=True)
            )
        return str(geometry.bearing((0, 0), (x, y))) if x or y else ""

    def reason(self, unit: AnyUnit, was: Spot, spot: Spot) -> str:
        """Whichever gains most by the move."""
        gains = [(0.0, "It closes with the enemy.")]
        for goal, before, after in zip(self.stakes.goals, was.grounds, spot.grounds, strict=True):
            there = math.dist(spot.at, goal.at) <= goal.reach + self.stakes.forces[unit.id].radius / 2
            verb = "makes for" if not there else "strengthens" if goal.scorer == unit.side else "goes in for"
            gains.append((after - before, f"It {verb} {goal.name}."))
        if spot.target:
            gains.append((spot.shot - was.shot, f"It gets a {'better ' * bool(was.shot)}shot at {spot.target.name}."))
        cover = self.desk.system.cover(self.field.ground.areas_at(spot.at))[1]
        safer = f"It takes cover in {cover.name}." if cover else "It is under less threat there."
        gains.append((self.temper.caution * (was.danger - spot.danger), safer))
        gains.append((self._screening(unit, spot.at) - self._screening(unit, was.at), "It screens our guns."))
        return max(gains)[1]

    def objective_at(self, unit: AnyUnit) -> str | None:
        force = self.stakes.forces[unit.id]
        return next((g.name for g in self.stakes.goals if math.dist(g.at, force.at) <= g.reach + force.radius), None)

    def _force(self, unit: AnyUnit) -> Force:
        system, game, discs = self.desk.system, self.desk.game, self._discs[unit.id]
        riding = (other for other in game.living(unit.side) if system.carrier_of(game, other) is unit)
        radius = discs[0].size * (0.5 + 0.45 * math.sqrt(len(discs) - 1))
        strengths = [sum(system.tactical_strength(u, u.stands[i].stats) for i in u.living) for u in (unit, *riding)]
        where = geometry.middle(discs), radius
        return Force(
            unit.side == self.desk.side,
            *where,
            strengths[0],
            sum(strengths[1:]),
            1.8 * self._step(unit),
            self._may_move(unit),
        )

    def _step(self, unit: AnyUnit) -> int:
        return self._steps[unit.id]

    def _near(self, unit: AnyUnit, at: Point) -> Sequence[AnyUnit]:
        return sorted(self._enemies, key=lambda enemy: math.dist(at, self.stakes.forces[enemy.id].at))[:_ENEMIES]

    def _line(self, unit: AnyUnit, at: Point, enemy: AnyUnit) -> sight.Sight:
        """From the unit's front to the enemy's nearest stand."""
        size, radius = self._discs[unit.id][0].size, self.stakes.forces[unit.id].radius
        target = min(self._discs[enemy.id], key=lambda disc: math.dist(disc.centre, at))
        front = geometry.rounded(geometry.step(at, geometry.direction(at, target.centre), 0.7 * (radius - size / 2)))
        friends = self._friends(unit) if self.field.rules.screens else ()
        return _look(self.field.ground, self.field.rules, Disc(*front, size), target, friends)

    def _friends(self, unit: AnyUnit) -> tuple[Disc, ...]:
        others = (other for other in self.desk.own if other is not unit and other.id in self._discs)
        return tuple(disc for other in others for disc in self._discs[other.id])

    def _weigh(self, unit: int) -> float:
        game, system = self.desk.game, self.desk.system
        aboard = (other.id for other in game.living() if system.carrier_of(game, other) is game.units[unit])
        on_objectives = self.temper.ground * self.stakes.share_of(unit) if unit in self._discs else 0
        return self._worth[unit] + 0.5 * on_objectives + 0.4 * sum(self._worth[each] for each in aboard)

    def _fight(self, attacker: int, target: int) -> float:
        """What the attacker's side can expect to gain by a charge, or 0 if it would do better not to."""
        units = self.desk.game.units
        inflicted, suffered = self.arms.melee(units[attacker], units[target])
        return max(0, inflicted * self._prize(target) - suffered * self._prize(attacker))

    def _reach(self, firer: int, target: int) -> int:
        return self.desk.system.weapon_range(self.desk.game.units[firer], self.desk.game.units[target]) or 0

    def _arrives(self, unit: AnyUnit, gap: float) -> float:
        return min(1, max(0, 0.5 + (1.9 * self._step(unit) - gap) / max(1, self._step(unit) / 2)))

    def _screening(self, unit: AnyUnit, at: Point) -> float:
        return sum(0.08 * loss for gun, enemy, loss in self._exposed(unit.id) if self._is_between(at, gun, enemy))

    def _is_between(self, at: Point, gun: Point, enemy: Point) -> bool:
        return max(math.dist(at, gun), math.dist(at, enemy)) < 0.85 * math.dist(gun, enemy)

    def _exposed_guns(self, screen: int) -> Iterator[tuple[Point, Point, float]]:
        """Each friend that outranges a unit and may soon be charged: its place, the enemy's, and the loss."""
        for gun in (unit for unit in self.desk.own if unit.id != screen and unit.id in self._discs):
            here = self.stakes.forces[gun.id].at
            for enemy in self._near(gun, here)[:1]:
                there, outranges = (
                    self.stakes.forces[enemy.id].at,
                    self._range(gun.id, enemy.id) > self._range(screen, enemy.id),
                )
                if outranges and math.dist(here, there) < 4 * self._step(enemy):
                    yield here, there, self._brawl(enemy.id, gun.id)


def worths(desk: Desk, army: float) -> dict[int, float]:
    """Of what is left of each unit: by points if all have them, and otherwise by what it takes to destroy."""
    units = desk.game.living()
    by_points = all(unit.points for unit in units)
    whole = {unit.id: sum(stand.stats.endurance for stand in unit.stands) for unit in units}
    raw = {u.id: ((u.points or 0) if by_points else whole[u.id]) * (0.3 + 0.7 * health(u) / whole[u.id]) for u in units}
    mean = sum(raw.values()) / len(raw)
    return {unit: (0.75 * value + 0.25 * mean) / (mean * len(raw) / 2) * army for unit, value in raw.items()}
