"""Where a stand may be, which routes it may take, and how far along one it gets. The referee checks plans with this."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.records import Frozen
from bot.tabletop.geometry import Vector, at_gap, crossing, direction, gap, nearest_on, rounded, step
from bot.tabletop.ground import GRAZE, Ground, line_of, spans
from bot.tabletop.model import Disc, Going, Piece, Point, Route

Obstacle = Literal["edge", "closed", "friend", "enemy"]
Stop = Literal["distance"] | Obstacle


class Site(Frozen):
    """What one unit moves among."""

    ground: Ground
    going: Going
    friends: tuple[Disc, ...]
    enemies: tuple[Disc, ...]
    stand_off: int

    def beside(self, *friends: Disc) -> "Site":
        return replace(self, friends=(*self.friends, *friends))

    def near(self, discs: Sequence[Disc], reach: int) -> "Site":
        """Without the stands that these can't come near, which makes every check quicker."""
        margin = reach + self.stand_off + max(disc.size for disc in discs) // 2 + GRAZE
        west, east = min(disc.x for disc in discs) - margin, max(disc.x for disc in discs) + margin
        north, south = min(disc.y for disc in discs) - margin, max(disc.y for disc in discs) + margin

        def kept(others: tuple[Disc, ...]) -> tuple[Disc, ...]:
            return tuple(
                d for d in others if west - d.size < d.x < east + d.size and north - d.size < d.y < south + d.size
            )

        return replace(self, friends=kept(self.friends), enemies=kept(self.enemies))

    def obstacle_at(self, disc: Disc, *, charging: bool = False) -> Obstacle | None:
        """Why a stand may not end a move there. Only a charge ends within the stand-off."""
        if not self.ground.layout.table.holds(disc):
            return "edge"
        if any(gap(disc, enemy) < (0 if charging else self.stand_off) for enemy in self.enemies):
            return "enemy"
        if any(gap(disc, friend) < 0 for friend in self.friends):
            return "friend"
        return "closed" if self.closed_at(disc.centre) else None

    def closed_at(self, point: Point) -> Piece | None:
        return self.ground.bars(self.going, (point,))

    def allows(self, disc: Disc, route: Route) -> bool:
        """It starts at the stand, stays on the table and out of closed ground, and passes through no enemy."""
        table = self.ground.layout.table
        if not route or route[0] != disc.centre or not all(table.holds(disc.at(point)) for point in route):
            return False
        passes = all(self._passes(disc.size, start, end) for start, end in itertools.pairwise(route))
        return passes and (len(route) == 1 or not self.ground.bars(self.going, route))

    def cost(self, route: Route) -> int:
        return self.ground.cost(self.going, route)

    def _passes(self, size: int, start: Point, end: Point) -> bool:
        (west, east), (north, south) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        for enemy in self.enemies:
            reach = (size + enemy.size) / 2 - GRAZE
            near = west - reach < enemy.x < east + reach and north - reach < enemy.y < south + reach
            if near and math.dist(nearest_on(start, end, enemy.centre), enemy.centre) < reach:
                return False
        return True


class Trip(NamedTuple):
    """The part of a route that a stand travels."""

    path: Route
    cost: int
    stop: Stop | None
    """Why it did not get to the end."""


def travel(site: Site, disc: Disc, route: Route, allowance: int) -> Trip:
    """As far along an allowed route as `allowance` goes, then back until it is clear of friends and the stand-off."""
    stop: Stop | None = None
    path = route
    if site.cost(route) > allowance:
        path, stop = _cut(site, route, allowance), "distance"
    path, obstacle = _backed_clear(site, disc, path)
    return Trip(path, min(allowance, site.cost(path)), obstacle or stop)


def retreat(site: Site, disc: Disc, way: Vector, distance: int) -> Trip:
    """In a straight line, at no extra cost for slow ground. A stand that can't get clear is left where it was."""
    length, stop, enemy = min([(distance, None, None), *_in_the_way(site, disc, way, distance)], key=lambda s: s[0])
    reached = step(disc.centre, way, length)
    end = at_gap(reached, disc.size, enemy, site.stand_off) if enemy and length else rounded(reached)
    end = site.ground.layout.table.nearest(disc.at(end))
    path, obstacle = _backed_clear(site, disc, tuple(dict.fromkeys((disc.centre, end))))
    return Trip(path, min(distance, round(math.dist(path[0], path[-1]))), obstacle or stop)


def _cut(site: Site, route: Route, allowance: int) -> Route:
    left = float(allowance)
    for place, leg in enumerate(itertools.pairwise(route), 1):
        for start, end, rate in site.ground.stretches(site.going, leg):
            if (cost := math.dist(start, end) * rate) > left:
                return (*route[:place], rounded(step(start, direction(*leg), left / rate)))
            left -= cost
    return route


def _backed_clear(site: Site, disc: Disc, path: Route) -> tuple[Route, Obstacle | None]:
    """Each pass goes back to where the last leg came too near to one stand, or else to that leg's start."""
    stop: Obstacle | None = None
    kept_from: list[tuple[Disc, int, Obstacle]] = [(enemy, site.stand_off, "enemy") for enemy in site.enemies]
    kept_from += [(friend, 0, "friend") for friend in site.friends]
    while len(path) > 1:
        end = disc.at(path[-1])
        if not (crowding := next((each for each in kept_from if gap(end, each[0]) < each[1]), None)):
            break
        other, least, stop = crowding
        start, way = path[-2], direction(path[-2], path[-1])
        entry = crossing(start, way, other.centre, (disc.size + other.size) / 2 + least)
        point = at_gap(step(start, way, entry[0]), disc.size, other, least) if entry and entry[0] > 0 else start
        shorter = 0 < math.dist(start, point) < math.dist(start, path[-1]) and site.ground.layout.table.holds(
            disc.at(point)
        )
        path = (*path[:-1], point) if shorter else path[:-1]
    return path, stop


def _in_the_way(site: Site, disc: Disc, way: Vector, distance: int) -> Iterator[tuple[float, Obstacle, Disc | None]]:
    """How far a retreat goes before each thing that would stop it."""
    layout, reach = site.ground.layout, disc.size // 2
    for at, rate, size in zip(disc.centre, way, (layout.width, layout.height), strict=True):
        if rate:
            yield ((size - reach if rate > 0 else reach) - at) / rate, "edge", None
    line = line_of((disc.centre, step(disc.centre, way, distance)))
    for entry, _ in spans(line, site.ground.closed(site.going))[:1]:
        yield max(0, math.dist(disc.centre, entry) - 100 * GRAZE), "closed", None
    for enemy in site.enemies:
        bases = (disc.size + enemy.size) / 2
        if gap(disc, enemy) >= site.stand_off:
            if (span := crossing(disc.centre, way, enemy.centre, bases + site.stand_off)) and sum(span) > 0:
                yield max(0, span[0]), "enemy", enemy
        elif (span := crossing(disc.centre, way, enemy.centre, bases)) and sum(span) > 0:
            yield 0, "enemy", None  # It may slip past an enemy that is already this near, but not go through it.
