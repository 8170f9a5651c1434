"""Routes for a whole unit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.tabletop.geometry import groups, heading, middle
from bot.tabletop.lengths import MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc, Formation, Route
from bot.tabletop.moves import Site, Stop, travel
from bot.tabletop.places import Place
from bot.tabletop.planner.arrays import Array, held, packed, within
from bot.tabletop.planner.destinations import area_to_enter
from bot.tabletop.planner.formations import brought_in, files_of, leapfrog, settle, slots
from bot.tabletop.planner.network import Network
from bot.tabletop.planner.room import Room
from bot.tabletop.planner.tracks import ROUNDING, Track, joined, legs_by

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
    return joined(legs_by(site, disc, places, allowance))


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


def leader_of(site: Site, discs: Sequence[Disc]) -> Disc:
    """The largest base, at the unit's middle unless something parts that from it."""
    centre, size = middle(discs), max(disc.size for disc in discs)
    largest = min((disc for disc in discs if disc.size == size), key=lambda disc: math.dist(disc.centre, centre))
    return largest.at(centre) if site.allows(largest.at(centre), (centre, largest.centre)) else largest


class _Marching:
    """The unit's middle follows one route, and its stands form up around a point on that."""

    def __init__(self, site: Site, discs: Sequence[Disc], places: Sequence[Place], allowance: int, chain: int) -> None:
        self.site, self.discs, self.allowance, self.chain, self.place = site, discs, allowance, chain, places[-1]
        self.starts, self.sizes, self.everyone = packed(discs), np.array([d.size for d in discs]), np.arange(len(discs))
        self.room, self.area = Room(site), area_to_enter(site, self.place.piece)
        self.spread = float(abs(self.starts - self.starts.mean()).max() + self.sizes.max())
        legs = legs_by(site, leader_of(site, discs), places, allowance - self.spread)
        self.track = Track(site, joined(legs))
        self.furthest = min(self.track.cost, allowance)
        self.legs = legs
        self.waypoints = np.cumsum([site.cost(leg) for leg in legs[:-1]])
        self.networks: dict[int, Network] = {}

    def plan(self, formation: Formation, facing: complex) -> March:
        """Ranks, which nobody has to ask for, give way to getting there. A line or a column does not."""
        arrives = self.track.cost <= self.allowance + ROUNDING
        if formation == "ranks" and arrives and not self.area and MM < self.track.cost <= self.spread:
            return self._loosely(formation, facing)  # A step shorter than the unit is no reason to wheel it.
        formed = self._in_formation(formation, facing)
        if formed and formed.stop != "distance":
            return formed
        lost = formed.short - (self.track.cost - self.furthest) if formed else math.inf
        is_worth_it = formation != "ranks" or (not arrives and lost < self.furthest / 4)
        if formed and is_worth_it and not (arrives and self.area):
            return formed
        loose = self._loosely(formation, facing)
        return formed if formed and formed.short <= loose.short else loose

    def _network(self, along: float) -> Network:
        """For getting that far along the track."""
        passed = int((self.waypoints < along).sum())
        if passed not in self.networks:
            route, horizon = packed(joined(self.legs)), self.allowance + 2 * self.spread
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
        along = self.track.cost if self.track.cost <= self.allowance + ROUNDING else self.furthest
        for _ in range(_TRIES):
            area = self.area if along == self.track.cost else None
            wanted, way = self._wanted(along, formation, facing)
            back, enemy = self.room.backing(wanted, self.sizes, way, friends=not area)
            if area or back > min(along + MM, 3 * self.spread):
                back = 0
            if (ends := settle(self.room, self.sizes, wanted - back * way, self.chain, area)) is None:
                return None
            over = self._network(along).costs(self.everyone, ends).max() - self.allowance
            if over <= ROUNDING:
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
        along = min([along, *self.waypoints[self.waypoints >= self.allowance]])
        passed = zip(self.waypoints, self._network(along).costs_of_waypoints, strict=False)
        along = min([along, *(waypoint for waypoint, cost in passed if cost > self.allowance)])
        area, network = self.area if along == self.track.cost else None, self._network(along)
        goals = self._goals(along, formation, facing, area is not None)
        goals = np.where(np.isfinite(network.costs(self.everyone, goals)), goals, self.track.at(along).round())
        tracks = [Track(self.site, route) for route in network.routes(goals)]
        slowest, chains = int(np.argmax([track.cost for track in tracks])), groups(self.discs, self.chain)

        def reaches(stand: int, points: Array) -> Array:
            limit = self.allowance + ROUNDING
            if (able := abs(points - self.starts[stand]) <= limit).any():
                able[able] = network.costs(np.full(able.sum(), stand), points[able], limit) <= limit
            return able

        wanted = np.array([track.within(self.allowance) for track in tracks])
        nearer = np.array([track.within(0.6 * self.allowance) for track in tracks])
        for aim in (wanted, nearer):
            if (ends := settle(self.room, self.sizes, aim, self.chain, area, reaches, slowest, chains)) is not None:
                break
        else:
            ends = leapfrog(self.room, self.sizes, self.starts, wanted, self.chain, reaches)
        able = network.costs(self.everyone, ends) <= self.allowance + ROUNDING
        routes = tuple(route if can else route[:1] for route, can in zip(network.routes(ends), able, strict=True))
        left = np.mean([track.left(end) for track, end in zip(tracks, ends, strict=True)]) + self.track.cost - along
        if area and within(area, ends).all():
            return March(routes)
        if left < self.sizes.min() / 4 and self.track.cost <= self.allowance + ROUNDING:
            return self._arrived(routes, ends, None)
        return March(routes, "distance", round(max(left, self.track.cost - self.allowance)))

    def _goals(self, along: float, formation: Formation, facing: complex, enters: bool) -> Array:
        """A unit that was asked for no other formation keeps the shape that it has."""
        if formation == "ranks" and not enters:
            wanted = self.starts - self.starts.mean() + self.track.at(along)
        else:
            wanted = self._wanted(along, formation, facing)[0]
        found = settle(self.room, self.sizes, wanted, self.chain, self.area if enters else None)
        return held(self.room.box, wanted, self.sizes) if found is None else found
