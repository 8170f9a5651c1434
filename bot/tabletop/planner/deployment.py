"""Spreading an army over its zone: a line near the front, in cover where there is some, with the guns behind."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.tabletop.geometry import heading
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Box, Disc, Going, Point
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, held, point_of, within
from bot.tabletop.planner.destinations import COVER, spots_in
from bot.tabletop.planner.formations import brought_in, files_of, settle, slots
from bot.tabletop.planner.room import Room

_ON_FOOT = ("infantry", "heavy-weapon")
_ELBOW_ROOM = 2 * MM
_GUN_LINE = 0.65
"""How far back in the zone the guns stand. Cover is used only in front of that."""
_FURTHEST_COVER = 9 * INCH
_ROOM_IN_COVER = 6 * INCH**2
"""The area that is left to each stand that is there already."""
_SAMPLES = 8000


class Arrival(NamedTuple):
    site: Site
    sizes: tuple[int, ...]
    symbol: str


def deploy(army: Sequence[Arrival], zone: Box, facing: int, chain: int) -> tuple[tuple[Point, ...] | None, ...]:
    """The places of each unit's stands, or None for a unit that there is no room for."""
    if not army:
        return ()
    front = _Front(zone, facing)
    shapes = [front.formation(np.array(unit.sizes), chain) for unit in army]
    wanted, space = front.posts(army, shapes), _Space(army[0].site, zone)
    found: dict[int, tuple[Point, ...]] = {}
    for number, post in wanted.items():
        unit, sizes = army[number], np.array(army[number].sizes)
        if not (centres := space.centres(unit.site.going, post, unit.sizes)):
            continue
        room = Room(unit.site.beside(*space.taken), zone)
        tries = [(centre, None) for centre in centres]
        if unit.symbol in _ON_FOOT:
            tries[:0] = front.cover(unit, room, post, min(_FURTHEST_COVER, 1.5 * front.width / len(army)))
        for centre, area in tries:
            points = brought_in(zone, centre + front.way * shapes[number], sizes)
            if (points := settle(room, sizes, points, chain, area)) is not None:
                found[number] = tuple(map(point_of, points.tolist()))
                space.take([Disc(*point, size) for point, size in zip(found[number], unit.sizes, strict=True)])
                break
    return tuple(map(found.get, range(len(army))))


class _Front:
    """A zone as its own side sees it."""

    def __init__(self, zone: Box, facing: int) -> None:
        self.way = complex(*heading(90 * round(facing / 90)))
        extent = complex(zone.east - zone.west, zone.south - zone.north) / self.way
        self.depth, self.width = abs(extent.real), abs(extent.imag)
        self.middle = complex(zone.west + zone.east, zone.north + zone.south) / 2 + self.way * self.depth / 2
        """Of its front edge."""

    def formation(self, sizes: Array, chain: int) -> Array:
        """Two ranks, or more if those would take over a third of the width."""
        abreast, deep = (max(1, int(room / (sizes.max() + 2 * _ELBOW_ROOM))) for room in (self.width / 3, self.depth))
        return slots(sizes, max(min(files_of("ranks", len(sizes)), abreast), math.ceil(len(sizes) / deep)), chain)

    def posts(self, army: Sequence[Arrival], shapes: Sequence[Array]) -> dict[int, complex]:
        """By unit, from the front row to the rear."""
        pairs = list(zip(army, shapes, strict=True))
        widths = [np.ptp(shape.imag) + max(unit.sizes) + _ELBOW_ROOM for unit, shape in pairs]
        depths = [np.ptp(shape.real) + max(unit.sizes) + _ELBOW_ROOM for unit, shape in pairs]
        posts, back = {}, 0.0
        for guns in (False, True):
            rows = self._rows([n for n, unit in enumerate(army) if (unit.symbol == "gun") is guns], widths)
            deep = [max(depths[number] for number in row) for row in rows]
            back = max(back, min(_GUN_LINE * self.depth, self.depth - sum(deep)) if guns else 0)
            for row, depth in zip(rows, deep, strict=True):
                spare = (self.width - sum(widths[number] for number in row)) / (len(row) + 1)
                along = spare - self.width / 2
                for number in row:
                    posts[number] = self.middle + self.way * complex(-back - depth / 2, along + widths[number] / 2)
                    along += widths[number] + spare
                back += depth
        return posts

    def cover(self, unit: Arrival, room: Room, post: complex, furthest: float) -> list[tuple[complex, Array]]:
        """The forward edge of the nearest that is not crowded, if there is any."""
        near = unit.site.ground.meeting(shapely.Point(post.real, post.imag).buffer(furthest, quad_segs=3))
        areas = [area for piece, area in near if piece.kind in COVER and piece.kind not in unit.site.going.closed]
        needed = sum(size**2 for size in unit.sizes)
        areas = [area for area in areas if area.area >= needed + _ROOM_IN_COVER * within(area, room.others).sum()]
        for area in sorted(areas, key=shapely.Point(post.real, post.imag).distance)[:2]:
            spots = spots_in(room, area, max(unit.sizes))
            back = ((self.middle - spots) / self.way).real
            if (ahead := back < _GUN_LINE * self.depth).any():
                return [(spots[ahead][(abs(spots - post) + 2 * back)[ahead].argmin()], area)]
        return []

    def _rows(self, units: list[int], widths: Sequence[float]) -> list[list[int]]:
        rows: list[list[int]] = []
        left = 0.0
        for number in units:
            if widths[number] > left:
                rows.append([])
                left = self.width
            rows[-1].append(number)
            left -= widths[number]
        return rows


class _Space:
    """How much room is left at points all over a zone, so that a full one is soon found to be full."""

    def __init__(self, site: Site, zone: Box) -> None:
        self.pitch = pitch = math.sqrt((zone.east - zone.west) * (zone.south - zone.north) / _SAMPLES)
        x, y = np.meshgrid(np.arange(zone.west, zone.east, pitch), np.arange(zone.north, zone.south, pitch))
        self.zone, self.ground, self.points = zone, site.ground, np.sort((x + 1j * y).ravel().round())
        x, y = self.points.real, self.points.imag
        self.clear = np.minimum.reduce([x - zone.west, zone.east - x, y - zone.north, zone.south - y]) + pitch / 2
        self.taken: list[Disc] = []
        self._open: dict[Going, Array] = {}
        self._mark(site.friends, 0)
        self._mark(site.enemies, site.stand_off)

    def centres(self, going: Going, post: complex, sizes: Sequence[int]) -> list[complex]:
        """The post or the nearest room to it, and then where there is the most room."""
        if going not in self._open:
            self._open[going] = ~within(self.ground.closed(going), self.points)
        size, free = max(sizes), (self._open[going] & (self.clear >= min(sizes) / 2)).sum() * self.pitch**2
        if free < sum(each**2 for each in sorted(sizes)[:-1]) / 3:
            return []
        if not len(roomy := np.flatnonzero(self._open[going] & (self.clear >= size / 2))):
            return []
        nearest, widest = roomy[abs(self.points[roomy] - post).argmin()], roomy[self.clear[roomy].argmax()]
        first = post if abs(self.points[nearest] - post) < size / 2 else self.points[nearest]
        return list(held(self.zone, np.array([first, self.points[widest]]), size))

    def take(self, discs: Sequence[Disc]) -> None:
        self.taken += discs
        self._mark(discs, 0)

    def _mark(self, discs: Sequence[Disc], kept: int) -> None:
        for disc in discs:
            reach = disc.size / 2 + kept
            part = slice(*np.searchsorted(self.points, [disc.x - reach - 5 * INCH, disc.x + reach + 5 * INCH]))
            self.clear[part] = np.minimum(self.clear[part], abs(self.points[part] - complex(*disc.centre)) - reach)
