"""A good route across a table that is too crowded to search for the cheapest."""

import heapq
import math

from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, coordinates, corners_of, held, within
from bot.tabletop.planner.chart import Chart

_TURNS, _LATTICE, _LOOK_AHEAD = 4000, 36, 24


def route_by_mesh(site: Site, chart: Chart, size: int, start: complex, goals: Array) -> Array | None:
    """Along the sides of triangles that cover the table, and then with its corners cut."""
    nodes = np.unique(np.concatenate([[start], goals, _nodes(site, chart, size)]))
    edges: Array = shapely.get_parts(
        shapely.delaunay_triangles(shapely.multipoints(coordinates(nodes)), only_edges=True)
    )
    allowed: Array = ~shapely.intersects(site.ground.closed(site.going), edges)
    edge, enemy = _near(edges, chart, size)
    hit = shapely.distance(edges[edge], shapely.points(coordinates(chart.enemies[enemy])))
    allowed[edge[hit < chart.radii[enemy] + size / 2 - 1]] = False
    ends = corners_of(edges[allowed]).reshape(-1, 2)
    samples = ends[:, :1] + np.diff(ends) * np.array([0.25, 0.75])
    costs = abs(np.diff(ends)).ravel() * (1 + within(site.ground.slow(site.going), samples).mean(axis=1))
    first, last = int(np.searchsorted(nodes, start)), set(np.flatnonzero(np.isin(nodes, goals)).tolist())
    path = _cheapest(len(nodes), np.searchsorted(nodes, ends).tolist(), costs.tolist(), first, last)
    return _straightened(chart, size, nodes[path]) if path else None


def _near(edges: Array, chart: Chart, size: int) -> Array:
    corner = (chart.radii + size / 2) * (1 + 1j)
    low, high = chart.enemies - corner, chart.enemies + corner
    return shapely.STRtree(shapely.box(low.real, low.imag, high.real, high.imag)).query(edges)


def _nodes(site: Site, chart: Chart, size: int) -> Array:
    layout = site.ground.layout
    turns, cell = chart.turns(size), 1000.0
    turns = turns[~within(site.ground.closed(site.going), turns)]
    turn, enemy = _near(shapely.points(coordinates(turns)), chart, size)
    turns = np.delete(turns, turn[abs(turns[turn] - chart.enemies[enemy]) < chart.radii[enemy] + size / 2])
    while len(turns) > _TURNS:
        turns, cell = turns[np.unique((turns / cell).round(), return_index=True)[1]], cell * 1.3
    lattice = np.linspace(0, layout.width, _LATTICE) + 1j * np.linspace(0, layout.height, _LATTICE)[:, None]
    return held(layout.table, np.concatenate([turns, lattice.ravel()]), size)


def _cheapest(count: int, edges: list[list[int]], costs: list[float], start: int, goals: set[int]) -> list[int]:
    neighbours: list[list[tuple[int, float]]] = [[] for _ in range(count)]
    for (first, second), cost in zip(edges, costs, strict=True):
        neighbours[first].append((second, cost))
        neighbours[second].append((first, cost))
    best, before, waiting = {start: 0.0}, {start: start}, [(0.0, start)]
    while waiting:
        spent, node = heapq.heappop(waiting)
        if node in goals:
            path = [node]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[::-1]
        for other, cost in neighbours[node]:
            if spent + cost < best.get(other, math.inf):
                best[other], before[other] = spent + cost, node
                heapq.heappush(waiting, (spent + cost, other))
    return []


def _straightened(chart: Chart, size: int, path: Array) -> Array:
    best, before = np.zeros(len(path)), [0]
    for end in range(1, len(path)):
        first = max(0, end - _LOOK_AHEAD)
        legs = chart.near(path[first : end + 1], size / 2).costs(path[first:end], path[end], size)
        best[end] = (best[first:end] + legs).min()
        before.append(first + int((best[first:end] + legs).argmin()))
    kept = [len(path) - 1]
    while kept[-1]:
        kept.append(before[kept[-1]])
    return path[kept[::-1]]
