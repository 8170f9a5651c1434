"""Routes for all of a unit's stands at once, by way of the turning points that they share."""

import math

from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc, Route
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, apart, held, packed, point_of, within
from bot.tabletop.planner.chart import chart_of
from bot.tabletop.planner.routes import route_to

_FEWEST_HUBS, _MOST_HUBS = 16, 40
_RESCUES = 6
_DETOUR = 100
"""What a turn must save to be worth making."""


class Network:
    """The stands follow a guide, which is the route of their middle, and go by way of each of its `waypoints`."""

    def __init__(self, site: Site, starts: Array, sizes: Array, guide: Array, waypoints: Array) -> None:
        self.starts, self.sizes, self.size, self.whole = starts, sizes, int(sizes.max()), chart_of(site)
        self.entries, self.lead_in = starts, np.zeros(len(starts))
        self.before: list[Route] = [() for _ in starts]
        self.hubs = self._hubs(site, guide)
        self._link()
        self._enter()
        self._rescue(site, len(guide) - 1)
        self.costs_of_waypoints = []
        """For the stand that has furthest to go."""
        for waypoint in waypoints:
            self._pass(site, waypoint)
            self.costs_of_waypoints.append(self.lead_in.max())

    def costs(self, stands: Array, ends: Array, limit: float = math.inf) -> Array:
        """For each stand to the end that is paired with it. Past the limit, it may be given as infinity."""
        return self._ways(stands, ends, limit).min(axis=1)

    def routes(self, ends: Array) -> list[Route]:
        """For every stand. One that has no way there stays."""
        ways, found = self._ways(np.arange(len(ends)), ends), []
        for stand, last in enumerate(ways.argmin(axis=1).tolist()):
            hubs = [] if last == len(self.hubs) else [self.first[stand, last]]
            while hubs and hubs[-1] != last:
                hubs.append(self.onward[hubs[-1], last])
            onward = [*self.hubs[hubs], ends[stand]] if ways[stand, last] < np.inf else []
            points = (*self.before[stand], *map(point_of, [self.entries[stand], *onward]))
            found.append(tuple(at for at, before in zip(points, (None, *points), strict=False) if at != before))
        return found

    def _ways(self, stands: Array, ends: Array, limit: float = math.inf) -> Array:
        """A column for each hub as the last turn, and one for going straight. Only those that could win are costed."""
        entries, sizes = self.entries[stands], self.sizes[stands]
        ways = np.full((len(ends), len(self.hubs) + 1), np.inf)
        chart = self.whole.near(np.concatenate([entries, ends]), self.size / 2)
        ways[:, -1] = self.lead_in[stands] + chart.costs(entries, ends, sizes)
        least = self.to_hubs[stands] + apart(ends, self.hubs)
        end, hub = np.nonzero(least < np.minimum(ways[:, -1:] - _DETOUR, limit))
        if len(end):
            chart = self.whole.near(np.concatenate([self.hubs[hub], ends]), self.size / 2)
            ways[end, hub] = self.to_hubs[stands[end], hub] + chart.costs(self.hubs[hub], ends[end], sizes[end])
        return ways

    def _hubs(self, site: Site, guide: Array) -> Array:
        spread = abs(self.starts - self.starts.mean()).max() + self.size
        turns = self.whole.near(np.concatenate([self.starts, guide]), spread).turns(self.size, ring=8)
        turns = held(site.ground.layout.table, turns, self.size)
        turns = turns[~within(site.ground.closed(site.going), turns)]
        along = (guide[:-1] + np.diff(guide) * np.linspace(0, 1, 5)[:, None]).ravel()
        away = apart(turns, np.concatenate([self.starts, along])).min(axis=1)
        nearest = away.argsort(kind="stable")[: min(_MOST_HUBS, _FEWEST_HUBS + len(self.starts) // 2)]
        return np.concatenate([guide, turns[nearest[away[nearest] < spread]]])

    def _rescue(self, site: Site, goal: int) -> None:
        """A stand that has no way to that hub looks for its own, and the others may then use it."""
        for stand in np.flatnonzero(self.to_hubs[:, goal] == np.inf)[:_RESCUES]:
            disc = Disc(*point_of(self.starts[stand]), int(self.sizes[stand]))
            is_cut_off = self.to_hubs[stand, goal] == np.inf
            if is_cut_off and (route := route_to(site, disc, point_of(self.hubs[goal]), hasty=True)):
                self.hubs = np.append(self.hubs, packed(route[1:]))
                self._link()
                self._enter()

    def _link(self) -> None:
        """Floyd and Warshall's cheapest ways between the hubs."""
        count, chart = len(self.hubs), self.whole.near(self.hubs, self.size / 2)
        self.between = chart.costs(self.hubs[:, None], self.hubs, self.size) + _DETOUR * (1 - np.eye(count))
        self.onward = np.tile(np.arange(count), (count, 1))
        for hub in range(count):
            through = self.between[:, hub, None] + self.between[hub]
            self.onward = np.where(through < self.between, self.onward[:, hub, None], self.onward)
            self.between = np.minimum(through, self.between)

    def _enter(self) -> None:
        chart = self.whole.near(np.concatenate([self.entries, self.hubs]), self.size / 2)
        legs = self.lead_in[:, None] + chart.costs(self.entries[:, None], self.hubs, self.sizes[:, None])
        totals = legs[:, :, None] + self.between
        self.to_hubs, self.first = totals.min(axis=1), totals.argmin(axis=1)

    def _pass(self, site: Site, waypoint: complex) -> None:
        """Each stand keeps its place in the unit there, or goes through the point itself if that place is cut off."""
        everyone, point = np.arange(len(self.starts)), np.full(len(self.starts), waypoint)
        abreast = held(site.ground.layout.table, self.starts - self.starts.mean() + waypoint, self.sizes)
        aside = self.whole.near(np.append(abreast, waypoint), self.size / 2).costs(abreast, point, self.sizes)
        ends = np.where(np.isfinite(aside + self.costs(everyone, abreast)), abreast, point)
        self.before, self.lead_in = [route[:-1] for route in self.routes(ends)], self.costs(everyone, ends)
        self.entries = np.where(np.isfinite(self.lead_in), ends, self.starts)
        self.before = [route if cost < np.inf else () for route, cost in zip(self.before, self.lead_in, strict=True)]
        self._enter()
