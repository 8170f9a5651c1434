"""The cheapest route for one stand.

The search starts on an empty table, and takes in only the terrain and the enemies that its best route so far has met.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from bot.tabletop.geometry import at_gap, crossing, direction, gap, step
from bot.tabletop.lengths import CONTACT
from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc, Point, Route
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, apart, circle, held, packed, point_of, radii, unit, within
from bot.tabletop.planner.chart import CLEARANCE, Chart, chart_of
from bot.tabletop.planner.mesh import route_by_mesh

_GOOD_ENOUGH = 1.005
_STEPS = 20
"""A route may bend on the edge of slow ground at this many places in each stretch as long as itself."""
_BATCH = 8
_EFFORT, _HASTY_EFFORT, _EFFORT_OF_A_BATCH = 20_000_000, 1_500_000, 20_000
"""In pairs of a leg and a corner. Past this a search gives way to the mesh."""


class _TooCrowded(Exception):
    pass


def route_to(
    site: Site, disc: Disc, goal: Point, ignoring: Sequence[Disc] = (), *, hasty: bool = False
) -> Route | None:
    """One that `site` allows, within 5% of the cheapest. Its end may be on a friend or within the stand-off.

    It ends where it first touches an enemy that is on the goal, or one of those that it is `ignoring`.
    A `hasty` search gives up on a route that is hard to find.
    """
    met = [enemy for enemy in site.enemies if enemy in ignoring or gap(disc.at(goal), enemy) < 0]
    clear = replace(site, enemies=tuple(enemy for enemy in site.enemies if enemy not in met)) if met else site
    route = route_to_any(clear, disc, [goal], hasty=hasty)
    return _until_touching(site, disc, route, met) if route and met else route


def route_to_contact(site: Site, disc: Disc, target: Disc) -> Route | None:
    """The cheapest that ends touching `target`, one of the site's enemies, on no base and touching no other."""
    near = site.near([target], disc.size)
    others = [*near.friends, *(enemy for enemy in near.enemies if enemy != target)]
    centres, centre, reach = packed(others), complex(*target.centre), (disc.size + target.size) / 2
    least = radii(others) + disc.size / 2 + np.where(np.arange(len(others)) < len(near.friends), 0, CONTACT + 1)
    away = abs(centres - centre)
    cosine = (reach**2 + away**2 - (least + 4) ** 2) / np.maximum(2 * reach * away, 1)
    aside, towards = np.exp(1j * np.arccos(cosine[abs(cosine) < 1])), unit(centres - centre)[abs(cosine) < 1]
    ways = np.concatenate([unit(complex(*disc.centre) - centre) * circle(36), towards * aside, towards / aside])
    ends = centre + reach * ways
    ends = ends[(apart(ends, centres) >= least + 2).all(axis=1)]
    return route_to_any(site, disc, [at_gap((end.real, end.imag), disc.size, target, 0) for end in ends.tolist()])


def route_to_any(site: Site, disc: Disc, goals: Sequence[Point], *, hasty: bool = False) -> Route | None:
    """To whichever is the cheapest to reach."""
    table = site.ground.layout.table
    if not (goals := [goal for goal in goals if table.holds(disc.at(goal))]):
        return None
    nearest = min(goals, key=lambda goal: math.dist(goal, disc.centre))
    straight = tuple(dict.fromkeys((disc.centre, nearest)))
    if site.allows(disc, straight) and site.cost(straight) <= math.dist(disc.centre, nearest) * _GOOD_ENOUGH:
        return straight
    ends, chart = packed(goals), chart_of(site)
    if not len(ends := ends[~within(site.ground.closed(site.going), ends)]):
        return None
    try:
        found = _Search(site, disc, ends, _HASTY_EFFORT if hasty else _EFFORT).route(chart)
    except _TooCrowded:
        found = None if hasty else route_by_mesh(site, chart, disc.size, complex(*disc.centre), ends)
    route = () if found is None else tuple(dict.fromkeys(map(point_of, found.tolist())))
    return route if site.allows(disc, route) else None


def _until_touching(site: Site, disc: Disc, route: Route, enemies: Sequence[Disc]) -> Route:
    for place, (start, end) in enumerate(itertools.pairwise(route), 1):
        way = direction(start, end)
        spans = ((crossing(start, way, enemy.centre, (disc.size + enemy.size) / 2), enemy) for enemy in enemies)
        if entries := [(s[0], enemy) for s, enemy in spans if s and sum(s) > 0 and s[0] < math.dist(start, end)]:
            length, enemy = min(entries)
            cut = (*route[:place], at_gap(step(start, way, length), disc.size, enemy, 0))
            return cut if length > 1 and site.allows(disc, cut) else route[:place]
    return route


class _Search:
    def __init__(self, site: Site, disc: Disc, goals: Array, effort: int) -> None:
        self.table, self.size, self.goals = site.ground.layout.table, disc.size, goals
        self.start, self.effort = complex(*disc.centre), effort
        self.nearest = goals[abs(goals - self.start).argmin()]

    def route(self, chart: Chart) -> Array | None:
        route: Array = np.array([self.start, self.nearest])
        patches, enemies = chart.met(route, self.size)
        while True:
            if enemies.any():  # Neighbours that it can't pass between would be met next.
                room = apart(chart.enemies[enemies], chart.enemies) - chart.radii - chart.radii[enemies, None]
                enemies = (room < self.size).any(axis=0)
            known = chart.only(patches, enemies)
            bound = known.costs(route[:-1], route[1:], self.size).sum()
            if (route := self._cheapest(known, self._nodes(known, route, bound))) is None:
                return None
            more_patches, more_enemies = chart.met(route, self.size)
            if not (more_patches & ~patches).any() and not (more_enemies & ~enemies).any():
                return route
            patches, enemies = patches | more_patches, enemies | more_enemies

    def _nodes(self, chart: Chart, last: Array, bound: float) -> Array:
        """The start, the goals, and the turns of every route that could cost less than `bound`."""
        turns = np.concatenate([chart.turns(self.size), self._bends(chart, abs(np.diff(last)).sum()), last[1:-1]])
        self._spend(len(turns) * (len(chart.enemies) + len(self.goals)))
        turns = held(self.table, turns, self.size)
        turns = turns[abs(turns - self.start) + apart(turns, self.goals).min(axis=1) <= bound + 1]
        turns = turns[(apart(turns, chart.enemies) >= chart.radii + self.size / 2).all(axis=1)]
        return np.concatenate([[self.start], self.goals, turns])

    def _bends(self, chart: Chart, length: float) -> Array:
        """Along the edges of slow ground: evenly, and where a route from either end would leave it to go round."""
        slow = ~chart.outlines.closed & (chart.outlines.side != 0)
        at, side = chart.outlines.at[slow], chart.outlines.side[slow]
        long, way, spacing = abs(side), unit(side), length / _STEPS
        seen = (np.array([[self.start], [self.nearest]]) - at) / way
        along = seen.real + seen.imag * np.array([-1, 0, 1])[:, None, None] / math.sqrt(3)
        close = (along > 0) & (along < long) & (abs(seen.imag) < 2 * spacing)
        return np.concatenate([chart.along_slow_edges(spacing), (at + way * (along - 1j * CLEARANCE))[close]])

    def _cheapest(self, chart: Chart, nodes: Array) -> Array | None:
        """A*, from several nodes at a time, with a straight leg between any two."""
        goals, left = slice(1, 1 + len(self.goals)), apart(nodes, self.goals).min(axis=1)
        spent, before, waiting = np.full(len(nodes), np.inf), np.zeros(len(nodes), int), np.zeros(len(nodes), bool)
        spent[0], waiting[0] = 0, True
        while True:
            best, hope = spent[goals].min() / _GOOD_ENOUGH, spent + left
            if not len(batch := np.flatnonzero(waiting & (hope < best))):
                break
            batch = batch[hope[batch].argsort()[:_BATCH]]
            waiting[batch] = False
            least = spent[batch, None] + apart(nodes[batch], nodes)
            row, end = np.nonzero((least < spent - CLEARANCE) & (least + left < best))
            self._spend(_EFFORT_OF_A_BATCH + len(row) * (10 + len(chart.outlines.at) + 3 * len(chart.enemies)))
            totals = np.full(least.shape, np.inf)
            totals[row, end] = spent[batch[row]] + chart.costs(nodes[batch[row]], nodes[end], self.size)
            better = totals.min(axis=0) < spent - CLEARANCE
            spent[better], before[better] = totals.min(axis=0)[better], batch[totals.argmin(axis=0)[better]]
            waiting |= better
        if best == np.inf:
            return None
        path = [1 + spent[goals].argmin()]
        while path[-1]:
            path.append(before[path[-1]])
        return nodes[path[::-1]]

    def _spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort < 0:
            raise _TooCrowded
