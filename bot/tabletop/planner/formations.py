"""Laying a unit's stands out."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from bot.tabletop.geometry import heading
from bot.tabletop.lengths import MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Box, Disc, Formation, Point
from bot.tabletop.moves import Site
from bot.tabletop.places import Place
from bot.tabletop.planner.arrays import Array, apart, around, circle, held, point_of, unit, within
from bot.tabletop.planner.destinations import area_to_enter, spots_in
from bot.tabletop.planner.room import Room

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

Reaches = Callable[[int, Array], Array]
"""Which of these points the stand of that number can get to."""

_SPACING = 4 * MM
_NEIGHBOURS, _TRIED = 6, 24


def nearest_place(site: Site, disc: Disc, within: Box | None = None) -> Point | None:
    """The nearest at which the stand may end a move."""
    found = next(_free_places(Room(site, within), complex(*disc.centre), disc.size), None)
    return None if found is None else point_of(found[0])


def lay_out(
    site: Site, sizes: Sequence[int], place: Place, facing: int, formation: Formation, chain: int, within: Box | None
) -> tuple[Point, ...] | None:
    """A place for each stand: around `place` or in the piece that it names, in one chain, and all in `within`."""
    room, bases, way = Room(site, within), np.array(sizes), complex(*heading(facing))
    centre, area = complex(*place.at), area_to_enter(site, place.piece)
    if area and not room.free(np.array([centre]), max(sizes))[0] and len(spots := spots_in(room, area, max(sizes))):
        centre = spots[abs(spots - centre).argmin()]
    wanted = brought_in(room.box, centre + way * slots(bases, files_of(formation, len(sizes)), chain), bases)
    found = settle(room, bases, wanted, chain, area)
    return None if found is None else tuple(map(point_of, found.tolist()))


def files_of(formation: Formation, count: int) -> int:
    """Two stands go side by side."""
    return {"ranks": max(2, math.ceil(count / 2)), "line": count, "column": 1}[formation]


def slots(sizes: Array, files: int, chain: int) -> Array:
    """About their middle and facing east: from the front rank to the rear, each from left to right."""
    spacing, front, ranks = min(_SPACING, chain // 2), 0.0, []
    for first in range(0, len(sizes), files):
        widths = sizes[first : first + files] + spacing
        ranks.append(front - widths.max() / 2 + 1j * (widths.cumsum() - widths / 2 - widths.sum() / 2))
        front -= widths.max()
    found = np.concatenate(ranks)
    return found - found.mean()


def brought_in(box: Box, points: Array, sizes: Array) -> Array:
    """Moved together, so that a formation at the edge keeps its shape."""
    moves = held(box, points, sizes) - points.round()
    return points + complex(moves.real.max() + moves.real.min(), moves.imag.max() + moves.imag.min())


def settle(
    room: Room,
    sizes: Array,
    wanted: Array,
    chain: int,
    area: "Shape | None" = None,
    reaches: Reaches | None = None,
    first: int | None = None,
    chains: int = 1,
) -> Array | None:
    """Each stand as near as it can be to where it is wanted, in `area` while that has room, and in so many chains."""
    wanted = held(room.box, wanted, sizes)
    gaps = apart(wanted, wanted) - (sizes[:, None] + sizes) / 2
    fits = room.free(wanted, sizes)
    if area:
        fits &= within(area, wanted)
    order, widest = _outwards(gaps, int(abs(wanted - wanted.mean()).argmin()) if first is None else first)
    if not reaches and fits.all() and widest <= chain and (gaps < 0).sum() == len(sizes):
        return wanted
    found = wanted.copy()
    for count, stand in enumerate(order):
        placed = order[:count]
        point = None
        for points in _beside(wanted[stand], sizes[stand], found[placed], sizes[placed], chain, fits[stand]):
            if (point := _best(room, points, stand, sizes, found, placed, wanted[stand], area, reaches)) is not None:
                break
        if point is None and (chains := chains - 1) >= 0:
            rings = _free_places(room, wanted[stand], sizes[stand])
            points = np.concatenate([next(rings, wanted[:0]), next(rings, wanted[:0]) if reaches or area else []])
            point = _best(room, points, stand, sizes, found, placed, wanted[stand], area, reaches)
        if point is None:
            return None
        found[stand] = point
    return found


def leapfrog(room: Room, sizes: Array, starts: Array, wanted: Array, chain: int, reaches: Reaches) -> Array:
    """One at a time, each stand gets as near to where it is wanted as it can without breaking a chain."""
    found = starts.copy()
    for stand in (-abs(starts - wanted.mean())).argsort(kind="stable").tolist():
        others = [other for other in range(len(starts)) if other != stand]
        links = apart(found[others], found[others]) - (sizes[others, None] + sizes[others]) / 2 < chain + 0.5
        labels = np.arange(len(others))
        while ((lowest := np.where(links, labels, len(others)).min(axis=1)) < labels).any():
            labels = lowest[lowest]
        beside = next(_beside(wanted[stand], sizes[stand], found[others], sizes[others], chain, False))
        points = np.concatenate([np.linspace(found[stand], wanted[stand], 8).round(), beside])
        linked = apart(points, found[others]) - (sizes[others] + sizes[stand]) / 2 < chain + 0.5
        joins = (linked[:, :, None] & (labels[:, None] == np.unique(labels))).any(axis=1).sum(axis=1)
        points = points[(joins >= joins[0]) & (abs(points - wanted[stand]) < abs(found[stand] - wanted[stand]))]
        if (point := _best(room, points, stand, sizes, found, others, wanted[stand], None, reaches)) is not None:
            found[stand] = point
    return found


def _outwards(gaps: Array, first: int) -> tuple[list[int], float]:
    """An order in which each stand is the nearest to those before it, and the widest such gap."""
    order, nearest, widest = [first], gaps[first].copy(), 0.0
    for _ in range(len(gaps) - 1):
        nearest[order] = np.inf
        order.append(int(nearest.argmin()))
        widest, nearest = max(widest, nearest[order[-1]]), np.minimum(nearest, gaps[order[-1]])
    return order, widest


def _beside(wanted: complex, size: int, placed: Array, sizes: Array, chain: int, fits: bool) -> Iterator[Array]:
    """Places that are in a chain with those already taken, the likeliest first."""
    if not len(placed):
        return
    touching = (sizes + size) / 2
    gaps = abs(placed - wanted) - touching
    if fits and 0 <= gaps.min() <= chain:
        yield np.array([wanted])
    spacings = np.array([min(_SPACING, chain // 2), max(0, chain - 2)])[:, None, None]
    for near in np.split(gaps.argsort(), [_NEIGHBOURS]):
        if len(near):
            ways = unit(wanted - placed[near])[:, None] * circle(12)
            yield (placed[near, None] + ways * (touching[near, None] + spacings)).ravel().round()


def _best(
    room: Room,
    points: Array,
    stand: int,
    sizes: Array,
    found: Array,
    placed: list[int],
    wanted: complex,
    area: "Shape | None",
    reaches: Reaches | None,
) -> complex | None:
    points = points[(apart(points, found[placed]) - (sizes[placed] + sizes[stand]) / 2 > -0.5).all(axis=1)]
    points = points[room.free(points, sizes[stand])]
    points = points[abs(points - wanted).argsort(kind="stable")]
    if area:
        points = points[(~within(area, points)).argsort(kind="stable")]
    for some in np.split(points, [_TRIED]):
        if len(some := some[reaches(stand, some)] if reaches and len(some) else some):
            return complex(some[0])
    return None


def _free_places(room: Room, centre: complex, size: int) -> Iterator[Array]:
    """In ever wider rings, each with its nearest first. They include the places that just clear another stand."""
    box, inner, outer = room.box, 0.0, float(size)
    start = held(box, np.array([centre]), size)
    if room.free(start, size)[0]:
        yield start
    while inner < math.dist(box[:2], box[2:]):
        rings = start + np.linspace(inner, outer, 9)[1:, None] * circle(48)
        near = around(start, room.others, room.kept + outer)
        others, reach = room.others[near], room.kept[near] + size / 2 + 1
        rims = (others[:, None] + (unit(start - others) * reach)[:, None] * circle(12)).ravel()
        rims = rims[(abs(rims - start) > inner) & (abs(rims - start) <= outer)]
        points = held(box, np.concatenate([rings.ravel(), rims]), size)
        if len(points := points[room.free(points, size)]):
            yield points[abs(points - centre).argsort(kind="stable")]
        inner, outer = outer, outer * 1.6
