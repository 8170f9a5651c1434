"""Routes for a whole unit."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Refusal
from bot.tabletop.geometry import groups, heading, middle
from bot.tabletop.lengths import MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc, Formation, Route
from bot.tabletop.moves import Site, Stop, travel
from bot.tabletop.places import Place
from bot.tabletop.planner.arrays import Array, held, packed, within
from bot.tabletop.planner.destinations import area_to_enter, goals_at
from bot.tabletop.planner.formations import brought_in, files_of, settle, slots
from bot.tabletop.planner.network import Network
from bot.tabletop.planner.room import Room
from bot.tabletop.planner.routes import route_to, route_to_any

_ROUNDING = 3
_TRIES = 4


class March(NamedTuple):
    routes: tuple[Route, ...]
    stop: Stop | None = None
    """Why the unit did not get there."""
    short: int = 0
    """What the rest of the way would cost."""


def route_by(site: Site, disc: Disc, places: Sequence[Place], allowance: float = math.inf) -> Route:
    """For one stand, by way of each place, however far that is. It goes into what is named, or as near as is allowed.

    In a wood it makes for the edge that faces the enemy, unless that costs more than `allowance`.
    Refuses, with the cause, a place in closed ground and one that there is no way to.
    """
    return _joined(_legs(site, disc, places, allowance))


def march(
    site: Site,
    discs: Sequence[Disc],
    places: Sequence[Place],
    allowance: int,
    formation: Formation,
    chain: int,
    facing: int = 0,
) -> March:
    """A route for each stand, costing `allowance` at most, as far toward the last place as the unit can go.

    They end clear of each other, of friends and of the stand-off, and in no more chains than they began in.
    A unit that only changes its formation forms up across `facing`. Refuses as `route_by` does.
    """
    if len(discs) > 1:
        return _Marching(site, discs, places, allowance, chain).plan(formation, complex(*heading(facing)))
    route = route_by(site, discs[0], places, allowance)
    trip = travel(site, discs[0], route, allowance)
    return March((trip.path,), trip.stop, max(0, site.cost(route) - trip.cost) if trip.stop else 0)


def _joined(legs: Sequence[Route]) -> Route:
    return (legs[0][0], *itertools.chain.from_iterable(leg[1:] for leg in legs))


def _legs(site: Site, disc: Disc, places: Sequence[Place], allowance: float) -> list[Route]:
    legs = []
    for place in places:
        legs.append(leg := _leg(site, disc, place, allowance))
        disc, allowance = disc.at(leg[-1]), allowance - site.cost(leg)
    return legs


def _leg(site: Site, disc: Disc, place: Place, allowance: float) -> Route:
    goal, route = site.ground.layout.table.nearest(disc.at(place.at)), None
    if place.stands:
        goal = min((stand.centre for stand in place.stands), key=lambda centre: math.dist(centre, disc.centre))
        goal = site.ground.layout.table.nearest(disc.at(goal))
    closed = site.closed_at(goal)
    if closed and not place.name:
        raise Refusal(f"That place is in {closed.name}, which is closed to this unit. Choose a place beside it.")
    if piece := place.piece or closed:
        route = _to_terrain(site, disc, place._replace(piece=piece), allowance)
    if not route and not closed:
        route = route_to(site, disc, goal, place.stands)
    if route:
        return travel(site, disc, route, site.cost(route)).path if place.name else route
    if barrier := site.ground.bars(site.going, (disc.centre, goal)):
        raise Refusal(f"{barrier.name} is in the way, and I found no way round. Choose another place.")
    raise Refusal("The enemy is in the way, and I found no way round. Choose another place.")


def _to_terrain(site: Site, disc: Disc, place: Place, allowance: float) -> Route | None:
    sets = goals_at(site, disc, place, allowance)
    routes = (route_to_any(site, disc, goals) for goals in sets)
    if len(sets) > 2 and (lookout := next(routes)) and site.cost(lookout) <= allowance:
        return lookout
    return next(filter(None, routes), None)


class _Track:
    """A route, measured by its cost."""

    def __init__(self, site: Site, route: Route) -> None:
        stretches = [each for each in site.ground.stretches(site.going, route) if each.start != each.end]
        self.points = packed([route[0], *(each.end for each in stretches)])
        self.spent = np.cumsum([0, *(math.dist(each.start, each.end) * each.rate for each in stretches)])
        self.cost = float(self.spent[-1])

    def at(self, cost: Array) -> Array:
        return np.interp(cost, self.spent, self.points)

    def within(self, allowance: float) -> Array:
        """Its end, or a point that is safely short of costing too much."""
        return self.at(self.cost if self.cost <= allowance + _ROUNDING else allowance - MM / 4)


class _Marching:
    """The unit's middle follows one route, and its stands form up around a point on that."""

    def __init__(self, site: Site, discs: Sequence[Disc], places: Sequence[Place], allowance: int, chain: int) -> None:
        self.site, self.discs, self.allowance, self.chain, self.place = site, discs, allowance, chain, places[-1]
        self.starts, self.sizes, self.everyone = packed(discs), np.array([d.size for d in discs]), np.arange(len(discs))
        self.room, self.area = Room(site), area_to_enter(site, self.place)
        self.spread = float(abs(self.starts - self.starts.mean()).max() + self.sizes.max())
        legs = _legs(site, self._leader(), places, allowance - self.spread)
        self.track = _Track(site, _joined(legs))
        self.furthest = min(self.track.cost, allowance)
        self.legs = legs
        self.waypoints = np.cumsum([site.cost(leg) for leg in legs[:-1]])
        self.networks: dict[int, Network] = {}

    def plan(self, formation: Formation, facing: complex) -> March:
        """Ranks, which nobody has to ask for, give way to getting there. A line or a column does not."""
        arrives = self.track.cost <= self.allowance + _ROUNDING
        formed = self._in_formation(formation, facing)
        if formed and formed.stop != "distance":
            return formed
        lost = formed.short - (self.track.cost - self.furthest) if formed else math.inf
        is_worth_it = formation != "ranks" or (not arrives and lost < self.furthest / 4)
        if formed and is_worth_it and not (arrives and self.area):
            return formed
        loose = self._loosely(formation, facing)
        return formed if formed and formed.short <= loose.short else loose

    def _leader(self) -> Disc:
        """The largest base, at the unit's middle if that is among its stands."""
        centre, size = middle(self.discs), int(self.sizes.max())
        nearest = sorted(self.discs, key=lambda disc: math.dist(disc.centre, centre))
        largest = next(disc for disc in nearest if disc.size == size)
        is_clear = self.site.allows(Disc(*centre, size), (centre, largest.centre))
        return Disc(*centre, size) if is_clear else largest

    def _network(self, along: float) -> Network:
        """For getting that far along the track."""
        passed = int((self.waypoints < along).sum())
        if passed not in self.networks:
            route, horizon = packed(_joined(self.legs)), self.allowance + 2 * self.spread
            guide = route[np.append(0, abs(np.diff(route)).cumsum()) < horizon]
            guide = np.append(guide, self.track.at(min(horizon, self.track.cost)).round())
            waypoints = packed(leg[-1] for leg in self.legs[:passed])
            self.networks[passed] = Network(self.site, self.starts, self.sizes, guide, waypoints)
        return self.networks[passed]

    def _wanted(self, along: float, formation: Formation, facing: complex) -> tuple[Array, complex]:
        """Each stand's slot in the formation, and the way that it faces. The foremost stands make the front rank."""
        centre = self.track.at(along)
        moved = centre - self.track.at(along - self.spread)
        way = moved / abs(moved) if abs(moved) > MM else facing
        seen, files = ((self.starts - centre) / way / MM).round(), files_of(formation, len(self.discs))
        ranks = np.lexsort((seen.imag, -seen.real)).argsort() // files
        order, wanted = np.lexsort((seen.imag, ranks)), self.starts.copy()
        wanted[order] = centre + way * slots(self.sizes[order], files, self.chain)
        return brought_in(self.room.box, wanted, self.sizes), way

    def _in_formation(self, formation: Formation, facing: complex) -> March | None:
        along = self.track.cost if self.track.cost <= self.allowance + _ROUNDING else self.furthest
        for _ in range(_TRIES):
            area = self.area if along == self.track.cost else None
            wanted, way = self._wanted(along, formation, facing)
            back, enemy = self.room.backing(wanted, self.sizes, way, friends=not area)
            if area or back > min(along + MM, 3 * self.spread):
                back = 0
            if (ends := settle(self.room, self.sizes, wanted - back * way, self.chain, area)) is None:
                return None
            over = self._network(along).costs(self.everyone, ends).max() - self.allowance
            if over <= _ROUNDING:
                routes = tuple(self._network(along).routes(ends))
                if along < self.track.cost:
                    cause: Stop = "distance" if not back else "enemy" if enemy else "friend"
                    return March(routes, cause, round(self.track.cost - along + back))
                return self._arrived(routes, ends, ("enemy" if enemy else "friend") if back else None)
            if (along := along - min(over + back + MM / 4, self.furthest / 2 + MM)) < 0:
                break
        return None

    def _arrived(self, routes: tuple[Route, ...], ends: Array, obstacle: Stop | None) -> March:
        """It is short of a place that was not named only if something keeps its middle off that."""
        off = round(abs(ends.mean() - complex(*self.place.at)))
        if self.place.name or not (obstacle or off > self.sizes.max()):
            return March(routes)
        wanted = held(self.room.box, ends - ends.mean() + complex(*self.place.at), 0)
        discs = (Disc(int(at.real), int(at.imag), disc.size) for at, disc in zip(wanted, self.discs, strict=True))
        obstacle = obstacle or next(filter(None, map(self.site.obstacle_at, discs)), None)
        return March(routes, obstacle, off if obstacle else 0)

    def _loosely(self, formation: Formation, facing: complex) -> March:
        """Each stand goes as far as it can toward its own goal, and none leaves the slowest behind."""
        along = min(self.track.cost, self.allowance + 2 * self.spread)
        if (later := self.waypoints[self.waypoints >= self.allowance]).size:
            along = min(along, later[0])
        area, network = self.area if along == self.track.cost else None, self._network(along)
        goals = self._goals(along, formation, facing, area is not None)
        goals = np.where(np.isfinite(network.costs(self.everyone, goals)), goals, self.track.at(along).round())
        tracks = [_Track(self.site, route) for route in network.routes(goals)]
        slowest, chains = int(np.argmax([track.cost for track in tracks])), groups(self.discs, self.chain)

        def reaches(stand: int, points: Array) -> Array:
            able = abs(points - self.starts[stand]) <= self.allowance + _ROUNDING
            if able.any():
                able[able] = network.costs(np.full(able.sum(), stand), points[able]) <= self.allowance + _ROUNDING
            return able

        for share in (1, 0.75, 0.4):
            budget = self.allowance * share
            wanted = np.array([track.within(budget) for track in tracks])
            ends = settle(self.room, self.sizes, wanted, self.chain, area, reaches, slowest, chains)
            if ends is not None:
                routes = tuple(network.routes(ends))
                left = np.mean([max(0, track.cost - budget - _ROUNDING) for track in tracks]) + self.track.cost - along
                if left < self.sizes.min() / 4 and self.track.cost <= self.allowance + _ROUNDING:
                    return self._arrived(routes, ends, None)
                is_in = area and within(area, ends).all()
                return March(routes) if is_in else March(routes, "distance", math.ceil(left))
        return March(tuple((disc.centre,) for disc in self.discs), "distance", round(self.track.cost))

    def _goals(self, along: float, formation: Formation, facing: complex, enters: bool) -> Array:
        """A unit that was asked for no other formation keeps the shape that it has."""
        if formation == "ranks" and not enters:
            wanted = brought_in(self.room.box, self.starts - self.starts.mean() + self.track.at(along), self.sizes)
        else:
            wanted = self._wanted(along, formation, facing)[0]
        found = settle(self.room, self.sizes, wanted, self.chain, self.area if enters else None)
        return held(self.room.box, wanted, self.sizes) if found is None else found
