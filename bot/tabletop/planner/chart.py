"""What many straight legs cost at once, and the points at which a cheap route may turn."""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple

from bot.tabletop.ground import Ground
from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Going
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, around, circle, packed, radii, unit

CLEARANCE = 20
"""How far outside an outline a route turns, so that rounding never puts it inside."""
_RING = 16
"""The corners of the way round an enemy. It is 1.3% longer than the circle."""
_BENDS = 2000
_CELLS = 200_000
"""The most pairs of a leg and a corner that are held in memory at once."""


class Outlines(NamedTuple):
    """The corners of patches of slow and closed ground, ring after ring. Each ring ends with its first corner again."""

    at: Array
    side: Array
    """To the next corner, or zero at the end of a ring."""
    outside: Array
    """Just clear of the corner."""
    juts: Array
    closed: Array
    patch: Array

    def only(self, kept: Array) -> "Outlines":
        return Outlines(*(column[kept] for column in self))


class Chart(NamedTuple):
    """A site, or a part of one."""

    outlines: Outlines
    bounds: Array
    """Of each patch of the whole site."""
    enemies: Array
    radii: Array

    def only(self, patches: Array, enemies: Array) -> "Chart":
        outlines = self.outlines.only(patches[self.outlines.patch])
        return Chart(outlines, self.bounds, self.enemies[enemies], self.radii[enemies])

    def near(self, points: Array, margin: float) -> "Chart":
        """Enough for legs that stay within a margin of the box that holds the points."""
        (west, north, east, south), x, y = self.bounds.T, points.real, points.imag
        patches = (east >= x.min() - margin) & (west <= x.max() + margin)
        patches &= (south >= y.min() - margin) & (north <= y.max() + margin)
        return self.only(patches, around(points, self.enemies, self.radii + margin))

    def costs(self, starts: Array, ends: Array, size: Array) -> Array:
        """Of each leg, for a base of that size. One that is not allowed costs infinity. The arguments broadcast."""
        starts, ends, size = np.broadcast_arrays(starts, ends, size)
        shape, starts, legs, size = starts.shape, starts.ravel(), (ends - starts).ravel(), size.ravel()
        costs, batch = abs(legs), max(1, _CELLS // (1 + len(self.outlines.at) + len(self.enemies)))
        for first in range(0, len(legs), batch):
            part = slice(first, first + batch)
            if len(self.outlines.at):
                leg, corner, share = self._crossings(starts[part], legs[part])
                closed, count = self.outlines.closed[corner], len(legs[part])
                costs[part] *= 1 + np.bincount(leg, share * ~closed, count)
                costs[part][np.bincount(leg, share * closed, count) > 1e-12] = np.inf
            if len(self.enemies):
                costs[part][self._collisions(starts[part], legs[part], size[part])[0]] = np.inf
        return costs.reshape(shape)

    def met(self, route: Array, size: int) -> tuple[Array, Array]:
        """Which patches a route enters, and which enemies."""
        starts, legs = route[:-1], np.diff(route)
        _, corner, share = self._crossings(starts, legs)
        _, enemy = self._collisions(starts, legs, np.full(len(legs), size))
        patches = np.bincount(self.outlines.patch[corner], share, len(self.bounds)) > 1e-12
        return patches, np.bincount(enemy, minlength=len(self.enemies)) > 0

    def turns(self, size: int, ring: int = _RING) -> Array:
        """The corners that jut out, and a ring round each enemy."""
        reach = (self.radii + size / 2) / math.cos(math.pi / ring) + CLEARANCE
        rings = self.enemies[:, None] + reach[:, None] * circle(ring)
        return np.concatenate([self.outlines.outside[self.outlines.juts], rings.ravel()])

    def along_slow_edges(self, spacing: float) -> Array:
        """Evenly spaced points, at which a route may bend as it goes in or comes out."""
        slow = self.outlines.only(~self.outlines.closed & (self.outlines.side != 0))
        ends, total = abs(slow.side).cumsum(), abs(slow.side).sum()
        marks = np.arange(0, total, max(spacing, total / _BENDS, 1))
        side = np.searchsorted(ends[:-1], marks)
        return slow.at[side] + slow.side[side] + unit(slow.side[side]) * (marks - ends[side] - 1j * CLEARANCE)

    def ranges(self, starts: Array, ways: Array, budgets: Array, size: int) -> Array:
        """How far a base gets in a straight line: by row of `budgets`, by start, and by way."""
        longest, count = max(1, budgets.max(initial=0)), len(starts) * len(ways)
        parts = [self._crossings(np.full(len(ways), start), ways * longest) for start in starts]
        leg = np.concatenate([part[0] + number * len(ways) for number, part in enumerate(parts)])
        corner, share = (np.concatenate([part[column] for part in parts]) for column in (1, 2))
        weight = np.sign(share) * np.where(self.outlines.closed[corner], 1000, 1)
        budget, found = np.repeat(budgets, len(ways), axis=1), np.zeros((len(budgets), count))
        for row, halving in itertools.product(range(len(budgets)), range(1, 12)):
            tried = found[row] + longest / 2**halving
            cost = tried + np.bincount(leg, weight * np.minimum(abs(share) * longest, tried[leg]), count)
            found[row] = np.where(cost <= budget[row], tried, found[row])
        touch = first_touch(starts, ways, self.enemies, self.radii + size / 2)
        return np.minimum(found.reshape(len(budgets), len(starts), len(ways)), touch)

    def _crossings(self, starts: Array, legs: Array) -> tuple[Array, Array, Array]:
        """Each leg and side that its line crosses. A leg's shares add up to the part of it that is inside."""
        at, sides = self.outlines.at, self.outlines.side
        left = legs.real[:, None] * at.imag - legs.imag[:, None] * at.real > (legs.conj() * starts).imag[:, None]
        leg, corner = np.nonzero((left[:, :-1] != left[:, 1:]) & (sides[:-1] != 0))
        across = sides[corner].conj()
        slant = (across * legs[leg]).imag
        along = (across * (at[corner] - starts[leg])).imag / np.where(slant, slant, 1)
        along = np.minimum(np.maximum(along, 0), 1)
        return leg, corner, np.where(left[leg, corner], -along, along)

    def _collisions(self, starts: Array, legs: Array, size: Array) -> tuple[Array, Array]:
        """Each leg and enemy that it passes through."""
        seen = (self.enemies - starts[:, None]) * unit(legs).conj()[:, None]
        beyond = seen.real - np.minimum(np.maximum(seen.real, 0), abs(legs)[:, None])
        leg, enemy = np.nonzero(beyond**2 + seen.imag**2 < (self.radii + size[:, None] / 2 - 1) ** 2)
        return leg, enemy


def first_touch(starts: Array, ways: Array, centres: Array, reach: Array) -> Array:
    """By start and by way, how far it is to the first of these circles."""
    found = []
    for start in starts:
        seen = (centres - start) * ways.conj()[:, None]
        depth = reach**2 - seen.imag**2
        entry = np.where((depth > 0) & (seen.real > 0), seen.real - np.sqrt(abs(depth)), np.inf)
        found.append(entry.min(axis=1, initial=np.inf))
    return np.maximum(found, 0)


def chart_of(site: Site) -> Chart:
    return Chart(*_terrain(site.ground, site.going), packed(site.enemies), radii(site.enemies))


@lru_cache(maxsize=32)
def _terrain(ground: Ground, going: Going) -> tuple[Outlines, Array]:
    """Slow ground is a micrometre wider here, because the referee counts its very edge as slow."""
    slow, closed = (
        [part for part in shapely.get_parts(area) if part.area]
        for area in (ground.slow(going).buffer(1, join_style="mitre"), ground.closed(going))
    )
    patches = shapely.orient_polygons(np.array([*slow, *closed], dtype=object))
    rings, patch_of_ring = shapely.get_rings(patches, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    at, last = points.view(complex).ravel(), np.diff(ring, append=-1) != 0
    side = np.where(last, 0, np.roll(at, -1) - at)
    before = np.roll(side, 1)
    before[np.roll(last, 1)] = before[last]
    turn = np.angle(side * before.conj())
    outside = at - 1j * CLEARANCE * unit(before) * np.exp(0.5j * turn) / np.maximum(np.cos(turn / 2), 0.1)
    patch = patch_of_ring[ring]
    return Outlines(at, side, outside, (turn > 0) & ~last, patch >= len(slow), patch), shapely.bounds(patches)
