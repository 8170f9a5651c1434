"""Places that a unit might want to go."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.tabletop.geometry import direction, gap, heading, rounded, step
from bot.tabletop.lengths import MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, Objective, Point, TableRules
from bot.tabletop.moves import Site, travel
from bot.tabletop.planner.arrays import Array, apart, circle, held, packed, point_of
from bot.tabletop.planner.destinations import COVER, spots_in
from bot.tabletop.planner.marches import leader_of
from bot.tabletop.planner.room import Room
from bot.tabletop.planner.routes import route_to
from bot.tabletop.planner.spread import Spread
from bot.tabletop.sight import look

_MOST, _LOOKS, _COVERS, _EFFORT = 6, 24, 4, 100_000
_SLACK = MM // 2
"""A place is offered as it would be typed, to a hundredth, and must still be legal then."""
_HORIZON = 3
"""How many moves ahead the way to something is worked out."""


class Suggestion(NamedTuple):
    at: Point
    aim: Literal["cover", "objective", "enemy", "firing", "back"]
    name: str = ""
    """Of the terrain, the objective or the enemy."""


class Foe(NamedTuple):
    name: str
    discs: tuple[Disc, ...]
    range: int | None
    """How far the mover can shoot at it."""


def suggest(
    site: Site,
    rules: TableRules,
    discs: Sequence[Disc],
    reach: int,
    foes: Sequence[Foe],
    objectives: Sequence[Objective],
    home: int,
) -> list[Suggestion]:
    """Up to six legal places for the unit's centre, well apart, and each within `reach`. `home` is a bearing."""
    if reach <= 2 * _SLACK:
        return []
    scout = _Scout(site, discs, reach - 2 * _SLACK)
    lead, cover = scout.disc, scout.cover()
    foes = sorted(foes, key=lambda foe: min(gap(lead, disc) for disc in foe.discs))
    objectives = sorted(objectives, key=lambda objective: math.dist(lead.centre, objective.at))
    firing = scout.firing(rules, foes, packed(each.at for each in cover))
    to_objectives = (Suggestion(scout.toward(each.at), "objective", each.name) for each in objectives[:2])
    to_foes = (Suggestion(scout.toward_foe(foe), "enemy", foe.name) for foe in foes[:2])
    back = Suggestion(scout.nearest(complex(*step(lead.centre, heading(home), reach))), "back")
    kinds: list[Iterator[Suggestion]] = [firing, iter(cover), to_objectives, to_foes, iter([back])]
    found: list[Suggestion] = []
    for kind in kinds * 2:
        taken = [lead.centre, *(each.at for each in found)]
        fresh = (each for each in kind if min(math.dist(each.at, at) for at in taken) >= min(lead.size, reach / 3))
        found += itertools.islice(fresh, min(1, _MOST - len(found)))
    return sorted(found, key=lambda each: each.aim == "back")


def places_in_reach(site: Site, discs: Sequence[Disc], reach: int, goals: Sequence[Point]) -> list[Point]:
    """For the computer to weigh: first the way to each goal, then cover, and then rings of legal places."""
    if reach <= 2 * _SLACK:
        return []
    scout = _Scout(site, discs, reach - 2 * _SLACK)
    return [*map(scout.toward, goals), *(each.at for each in scout.cover()), *map(point_of, scout.places)]


class _Scout:
    """It stands for the whole unit. One of several stands needs room for two ranks."""

    def __init__(self, site: Site, discs: Sequence[Disc], reach: int) -> None:
        self.site, self.disc, self.reach = site, leader_of(site, discs), reach
        self.start, self.size = complex(*self.disc.centre), self.disc.size * min(2, len(discs)) + 2 * _SLACK
        self.spread = Spread(site, self.disc, reach, _EFFORT)
        self.room = Room(site.near([self.disc], reach + self.size))
        rings = self.start + np.array([0.25, 0.5, 0.75, 0.999])[:, None] * reach * circle(16)
        self.places = self._legal(held(self.room.box, rings.ravel(), self.size))

    def cover(self) -> list[Suggestion]:
        here = shapely.Point(self.disc.centre)
        near = self.site.ground.meeting(here.buffer(self.reach, quad_segs=4))
        near = [(p, area) for p, area in near if p.kind in COVER and p.kind not in self.site.going.closed]
        found = []
        for piece, area in sorted(near, key=lambda pair: pair[1].distance(here))[:_COVERS]:
            spots = spots_in(self.room, area, self.disc.size)
            spots = self._legal(spots[abs(spots - self.start).argsort()][::2][:8])
            if len(spots) and not area.intersects(here):
                found.append(Suggestion(point_of(spots[0]), "cover", piece.name))
        return found

    def firing(self, rules: TableRules, foes: Sequence[Foe], cover: Array) -> Iterator[Suggestion]:
        """For the nearest enemies that it can't fire at now: from cover if it can, or else after the shortest move."""
        places = np.concatenate([[self.start], cover, self.places])
        for foe in [foe for foe in foes if foe.range][:2]:
            assert foe.range
            targets = apart(places, packed(foe.discs)).argmin(axis=1).tolist()
            pairs = [(self.disc.at(point_of(at)), foe.discs[n]) for at, n in zip(places.tolist(), targets, strict=True)]
            pairs = [pair for pair in pairs if gap(*pair) <= foe.range - _SLACK]
            for firer, target in [*pairs[: 1 + len(cover)], *pairs[1 + len(cover) :: 1 + len(pairs) // _LOOKS]]:
                if look(self.site.ground, rules, firer, target, self._screens(rules, firer, target)).clear:
                    yield Suggestion(firer.centre, "firing", foe.name)
                    break

    def toward_foe(self, foe: Foe) -> Point:
        return self.toward(min(foe.discs, key=lambda disc: gap(self.disc, disc)).centre, foe.discs)

    def toward(self, goal: Point, stands: Sequence[Disc] = ()) -> Point:
        far = min(math.dist(self.disc.centre, goal), _HORIZON * self.reach)
        ahead = rounded(step(self.disc.centre, direction(self.disc.centre, goal), far))
        aim = self.room.box.nearest(self.disc.at(goal if self.site.closed_at(ahead) else ahead))
        if not (route := route_to(self.site, self.disc, aim, stands, hasty=True)):
            return self.nearest(complex(*goal))
        path = packed(travel(self.site, self.disc, route, self.reach).path)
        back = (path[-1] - path[-2:][0]) / max(1, abs(path[-1] - path[-2:][0]))
        ends = (path[-1] - back * np.array([0, 2 * _SLACK, self.size / 4 + MM, self.size / 2])).round()
        ends = ends[self._free(ends) & (abs(ends - path[-1]) <= abs(path[-1] - path[-2:][0]))]
        return point_of(ends[0]) if len(ends) else self.nearest(path[-1])

    def nearest(self, goal: complex) -> Point:
        """Where it stands, if no other place is nearer."""
        itself = self._legal(held(self.room.box, np.array([goal]), self.size))
        places = np.concatenate([[self.start], itself, self.places])
        return point_of(places[abs(places - goal).argmin()])

    def _screens(self, rules: TableRules, firer: Disc, target: Disc) -> Sequence[Disc]:
        return self.site.near([firer, target], 0).friends if rules.screens else ()

    def _legal(self, points: Array) -> Array:
        points = points[(abs(points - self.start) <= self.reach) & self._free(points)]
        return points[self.spread.costs(points) <= self.reach]

    def _free(self, points: Array) -> Array:
        is_clear = ~shapely.dwithin(self.room.closed, shapely.points(points.real, points.imag), _SLACK)
        return self.room.free(points, self.size) & is_clear
