"""What a place on the table is worth to a unit: its objectives, its shot, what it threatens and what threatens it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.computer.aims import goals
from bot.computer.desk import Desk
from bot.computer.hard.arms import Arms
from bot.computer.hard.stakes import Force, Stakes
from bot.computer.hard.worth import strength
from bot.game.state import AnyUnit
from bot.tabletop import geometry, sight
from bot.tabletop.model import Disc, Piece, Point
from bot.tabletop.planner.suggestions import places_in_reach

_ENEMIES, _LOOKED_AT = 8, 9
"""The budget of work for one unit: the nearest enemies that it minds, and the places from which it checks sight."""
_UNCERTAIN = 0.8
"""What a later turn's objectives count for."""
_STOPPED = 1.2
"""The chance that a shot stops its target, as against the share of it that is lost."""
_SCREEN = 0.08
"""Of what a charge at a gun would gain, the worth of standing in its way."""
_look = lru_cache(maxsize=8192)(sight.look)


class Temper(NamedTuple):
    """How a game's things compare. Holding every objective for a turn is worth `ground`."""

    ground: float
    caution: float
    """The share of the enemy's possible attacks on a unit that is expected to come."""
    foresight: float
    """The weight of what the unit could do in its next turn."""
    haste: float
    """Of an average unit's worth, what it gives to be a move nearer to the fighting."""
    hidden: float
    """The chance that a unit which has no line of sight finds one by moving."""
    company: float
    """How far an enemy's other targets draw its attack away."""
    menace: float
    """What the harm that an enemy is placed to do adds to its worth as a target."""
    holding: float
    """The part of a unit's hold on objectives that adds to its worth. Others may take its place."""


class Readiness(NamedTuple):
    may_move: bool
    """In this turn."""
    fires: float
    moves_and_fires: float
    charges: float
    """How much to fear its doing each of those, before its target can get away."""
    answers: float = 0
    """And its opportunity fire at a unit that moves or shoots."""
    rushes: float = 0
    """The same as `charges`, for one of three moves."""
    watches: int = -1
    """Within this, it fires at a mover before the mover can."""


class View(NamedTuple):
    """An enemy, as seen from a place."""

    enemy: AnyUnit
    gap: float
    matters: bool
    """One of the two could attack the other soon."""
    clear: bool
    cover: Sequence[Piece]
    behind: bool
    """The place is on its flank or rear, and that matters."""


class Spot(NamedTuple):
    at: Point
    value: float
    target: AnyUnit | None
    """Its best shot from there."""
    shot: float
    danger: float
    grounds: list[float]
    unstopped: float
    """The chance that it gets there past opportunity fire."""


class Outlook:
    def __init__(
        self,
        desk: Desk,
        arms: Arms,
        temper: Temper,
        worth: Mapping[int, float],
        turns_after: int,
        readiness: Callable[[AnyUnit], Readiness],
    ) -> None:
        self.desk, self.arms, self.temper, self.field = desk, arms, temper, desk.field
        self._turns_after, placed = turns_after, self.field.placed()
        everyone = desk.game.living()
        self._ready = {unit.id: readiness(unit) for unit in everyone}
        self._aboard: dict[int, list[AnyUnit]] = {unit.id: [] for unit in everyone}
        for unit in everyone:
            if carrier := desk.system.carrier_of(desk.game, unit):
                self._aboard[carrier.id].append(unit)
        self._discs = {unit.id: self.field.discs(unit) for unit in placed}
        self._enemies = [unit for unit in placed if unit.side != desk.side]
        self._steps = {unit.id: sum(desk.system.move_reach(desk.game, unit)) // 2 for unit in everyone}
        self._in_combat = {unit.id for unit in placed if desk.system.engaged(desk.game, unit)}
        forces = {unit.id: self._force(unit) for unit in placed}
        self.stakes = Stakes(goals(self.field), desk.side, forces, turns_after * _UNCERTAIN)
        self._areas_at = cache(self.field.ground.areas_at)
        self._standing_in = {unit: self.field.ground.areas_at(force.at) for unit, force in forces.items()}
        self._targets = cache(self._threats_of)
        self._worth = worth
        self.average = sum(self._worth.values()) / len(self._worth)
        self._prize, self._brawl, self._range = cache(self._weigh), cache(self._fight), cache(self._reach)
        self._exposed = cache(lambda screen: list(self._exposed_guns(screen)))

    def prize(self, unit: AnyUnit) -> float:
        """What its loss would cost its side."""
        return self._prize(unit.id)

    def bounty(self, enemy: AnyUnit) -> float:
        """What it is worth as a target."""
        return self.prize(enemy) + self.temper.menace * max(
            (threat for _, threat in self._targets(enemy.id)), default=0
        )

    def shot_to_come(self, unit: AnyUnit) -> float:
        """Its best, after half a move."""
        at = self.stakes.forces[unit.id].at
        return max((self._next_turn(unit, self._view(unit, at, enemy)) for enemy in self._near(unit, at)), default=0)

    def staying(self, unit: AnyUnit, *, shoots: bool, moves: int = 0) -> Spot:
        return self.spot(unit, self.stakes.forces[unit.id].at, shoots=shoots, moves=moves)

    def spots(self, unit: AnyUnit, reach: int, *, shoots: bool, moves: int = 1) -> list[Spot]:
        """The best first. All are weighed as if nothing blocked sight, and the most promising again as it is."""
        here = self.stakes.forces[unit.id].at
        aims = sorted((goal.at for goal in self.stakes.goals), key=lambda at: math.dist(at, here))[:3]
        aims += [self.stakes.forces[enemy.id].at for enemy in self._near(unit, here)[:1]]
        places = list(dict.fromkeys(places_in_reach(self.field.site(unit), self._discs[unit.id], reach, aims)))
        rough = sorted(places, key=lambda at: -self.spot(unit, at, shoots=shoots, moves=moves, blind=True).value)
        short = dict.fromkeys([*places[: len(aims) + 2], *rough[: 2 * _LOOKED_AT : 2], *rough[2 * _LOOKED_AT :: 6]])
        return sorted((self.spot(unit, at, shoots=shoots, moves=moves) for at in short), key=lambda spot: -spot.value)

    def spot(
        self,
        unit: AnyUnit,
        at: Point,
        *,
        shoots: bool,
        moves: int,
        blind: bool = False,
        fighting: AnyUnit | None = None,
    ) -> Spot:
        """An enemy that it is `fighting` is no further danger."""
        temper, prize, shelters = self.temper, self.prize(unit), self._areas_at(at)
        views = [self._view(unit, at, enemy, blind=blind) for enemy in self._near(unit, self.stakes.forces[unit.id].at)]
        near = [view for view in views if view.matters]
        shots = [(self._shot(unit, view, moves), view.enemy) for view in near if shoots]
        shot, target = max((each for each in shots if each[0]), key=lambda each: each[0], default=(0.0, None))
        unstopped = self._unstopped(unit, near, shelters) if moves else 1
        shot *= unstopped
        threats = [self._drawn(unit, view, shelters) for view in near if view.enemy is not fighting]
        if target or moves:
            threats += [
                prize * self._answer(unit, at, view, blind=blind) for view in near if view.enemy is not fighting
            ]
        danger = prize * (1 - math.exp(-sum(threats) / prize)) if prize else 0
        grounds = [temper.ground * each for each in self.stakes.with_unit_at(unit.id, at)]
        value = sum(grounds) + shot - temper.caution * danger + self.screening(unit, at)
        if self._turns_after:
            value += temper.foresight * max((self._next_turn(unit, view) for view in near), default=0)
            value -= temper.haste * self.average * min([9, *(self._moves_to_go(unit, view) for view in views)])
        return Spot(at, value, target, shot, danger, grounds, unstopped)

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

    def screening(self, unit: AnyUnit, at: Point) -> float:
        return sum(_SCREEN * loss for gun, enemy, loss in self._exposed(unit.id) if self._is_between(at, gun, enemy))

    def objective_at(self, unit: AnyUnit) -> str | None:
        force = self.stakes.forces[unit.id]
        return next((g.name for g in self.stakes.goals if math.dist(g.at, force.at) <= g.reach + force.radius), None)

    def _force(self, unit: AnyUnit) -> Force:
        system, discs, riding = self.desk.system, self._discs[unit.id], self._aboard[unit.id]
        radius = discs[0].size * (0.5 + 0.45 * math.sqrt(len(discs) - 1))
        where = geometry.middle(discs), radius
        return Force(
            unit.side == self.desk.side,
            *where,
            sum(strength(system, each) for each in (unit, *riding)),
            1.8 * self._step(unit),
            self._ready[unit.id].may_move,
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

    def _view(self, unit: AnyUnit, at: Point, enemy: AnyUnit, *, blind: bool = False) -> View:
        own, theirs = self.stakes.forces[unit.id], self.stakes.forces[enemy.id]
        gap = max(0, math.dist(at, theirs.at) - own.radius - theirs.radius)
        reaches = [(self._range(a.id, b.id), self._step(a)) for a, b in ((unit, enemy), (enemy, unit))]
        behind = self.arms.has_a_flank(enemy) and geometry.is_behind(
            at, self._discs[enemy.id][0], self.field.facing(enemy), 10
        )
        if blind or all(gap > reach + step for reach, step in reaches):
            matters = any(gap <= max(reach + 2 * step, 3 * step) for reach, step in reaches)
            return View(enemy, gap, matters, True, self._standing_in[enemy.id], behind)
        line = self._line(unit, at, enemy)
        return View(enemy, gap, True, line.clear, line.shelters, behind)

    def _shot(self, unit: AnyUnit, view: View, moves: int) -> float:
        """With that of its passengers, once they are out."""
        if not view.clear or view.enemy.id in self._in_combat:
            return 0
        depth, bounty = 2 * self.stakes.forces[unit.id].radius, self.bounty(view.enemy)
        firers = (unit, *self._aboard[unit.id])
        return bounty * min(
            1,
            sum(
                self.arms.shot(each, view.enemy, view.gap, depth, view.cover, moves, flank=view.behind)
                for each in firers
            ),
        )

    def _unstopped(self, unit: AnyUnit, views: Sequence[View], shelters: Sequence[Piece]) -> float:
        watching = (view for view in views if view.clear and view.gap <= self._ready[view.enemy.id].watches)
        shots = (self.arms.shot(view.enemy, unit, view.gap, 0, shelters, 0) for view in watching)
        return math.prod(max(0, 1 - _STOPPED * shot) for shot in shots)

    def _next_turn(self, unit: AnyUnit, view: View) -> float:
        gap, depth = max(0, view.gap - self._step(unit) / 2), 2 * self.stakes.forces[unit.id].radius
        shot = self.arms.shot(unit, view.enemy, gap, depth, view.cover, 1) * self.prize(view.enemy)
        charge = self._brawl(unit.id, view.enemy.id) * self._arrives(unit, view.gap)
        return max(shot * (1 if view.clear else self.temper.hidden), charge)

    def _moves_to_go(self, unit: AnyUnit, view: View) -> float:
        """Until it is at half its range of an enemy that it can hurt."""
        reach = self._range(unit.id, view.enemy.id)
        if not reach and not self._brawl(unit.id, view.enemy.id):
            return math.inf
        return max(0, view.gap - reach / 2) / max(1, self._step(unit))

    def _threat(self, unit: AnyUnit, view: View, shelters: Sequence[Piece]) -> float:
        """The most that the enemy and its passengers can expect to gain against the unit."""
        enemy, gap, ready = view.enemy, view.gap, self._ready[view.enemy.id]
        depth, step = 2 * self.stakes.forces[enemy.id].radius, self._step(enemy)
        standing = self.arms.shot(enemy, unit, gap, depth, shelters, 0) * ready.fires if view.clear else 0
        moving = self.arms.shot(enemy, unit, max(0, gap - 0.7 * step), depth, shelters, 1) * ready.moves_and_fires
        for rider in self._aboard[enemy.id]:
            closer = max(0, gap - 1.5 * step * ready.may_move - self._step(rider) / 2)
            moving += self.arms.shot(rider, unit, closer, depth, shelters, 1) * self._ready[rider.id].moves_and_fires
        fire = self.prize(unit) * max(standing, moving * (1 if view.clear else self.temper.hidden))
        comes = max(self._arrives(enemy, gap) * ready.charges, self._arrives(enemy, gap - step) * ready.rushes)
        return max(fire, self._brawl(enemy.id, unit.id) * comes)

    def _answer(self, unit: AnyUnit, at: Point, view: View, *, blind: bool) -> float:
        """The share of the unit that an enemy's opportunity fire may take, as it sets out, on its way or there."""
        enemy, start = view.enemy, self.stakes.forces[unit.id].at
        if not (weight := self._ready[enemy.id].answers):
            return 0
        way = [] if blind or at == start else [start, geometry.middle([start, at])]
        seen = [(at, view), *((point, self._view(unit, point, enemy)) for point in way)]
        shots = (self.arms.shot(enemy, unit, v.gap, 0, self._areas_at(point), 0) for point, v in seen if v.clear)
        return weight * max(shots, default=0)

    def _drawn(self, unit: AnyUnit, view: View, shelters: Sequence[Piece]) -> float:
        """An enemy attacks only one unit, so what counts is how much this one improves on its other targets."""
        others = max((threat for each, threat in self._targets(view.enemy.id) if each != unit.id), default=0)
        others *= self.temper.company
        return math.hypot(self._threat(unit, view, shelters), others) - others

    def _threats_of(self, enemy: int) -> list[tuple[int, float]]:
        """To each of our nearest units, where it now stands."""
        forces, units = self.stakes.forces, self.desk.game.units
        own = sorted((u for u in forces if forces[u].own), key=lambda u: math.dist(forces[u].at, forces[enemy].at))
        views = ((u, self._view(units[u], forces[u].at, units[enemy])) for u in own[:_ENEMIES])
        return [(u, self._threat(units[u], view, self._standing_in[u])) for u, view in views if view.matters]

    def _friends(self, unit: AnyUnit) -> tuple[Disc, ...]:
        others = (other for other in self.desk.own if other is not unit and other.id in self._discs)
        return tuple(disc for other in others for disc in self._discs[other.id])

    def _weigh(self, unit: int) -> float:
        aboard = (other.id for other in self._aboard[unit])
        on_objectives = self.temper.ground * self.stakes.share_of(unit) if unit in self._discs else 0
        return self._worth[unit] + self.temper.holding * on_objectives + 0.4 * sum(self._worth[each] for each in aboard)

    def _fight(self, attacker: int, target: int) -> float:
        """What the attacker's side can expect to gain by a charge, or 0 if it would do better not to."""
        units = self.desk.game.units
        inflicted, suffered = self.arms.melee(units[attacker], units[target])
        return max(0, inflicted * self._prize(target) - suffered * self._prize(attacker))

    def _reach(self, firer: int, target: int) -> int:
        return self.desk.system.weapon_range(self.desk.game.units[firer], self.desk.game.units[target]) or 0

    def _arrives(self, unit: AnyUnit, gap: float) -> float:
        return min(1, max(0, 0.5 + (1.9 * self._step(unit) - gap) / max(1, self._step(unit) / 2)))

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
