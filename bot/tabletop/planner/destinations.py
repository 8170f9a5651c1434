"""Where exactly a stand goes when it is sent to a piece of terrain."""

from typing import TYPE_CHECKING

from bot.tabletop.ground import shape_of
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, Piece, Point
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, corners_of, packed, point_of, unit, within
from bot.tabletop.planner.room import Room

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

COVER = ("wood", "ruins", "building", "bunker")
_GOALS, _RIM = 16, 48


def area_to_enter(site: Site, piece: Piece | None) -> "Shape | None":
    """The shape of the piece that was named, if the unit may be in it."""
    if not piece or piece.kind in ("water", "hedge", "wall", *site.going.closed):
        return None
    shapely.prepare(area := shape_of(piece))
    return area


def spots_in(room: Room, area: "Shape", size: int) -> Array:
    """Free places round the inside of its edge: for the whole base if there are any, and else for its centre."""
    for depth in (size / 2, size / 4, 1.5 * size, MM):
        spots = _along(area.buffer(-depth, quad_segs=2))
        if len(spots := spots[room.free(spots, size)]):
            break
    return spots


def goals_at(site: Site, disc: Disc, piece: Piece, allowance: float) -> list[list[Point]]:
    """Three sets of places: in the piece and looking out at the enemy, in it, and beside it."""
    room, start, area = Room(site), complex(*disc.centre), area_to_enter(site, piece)
    inside, lookouts = spots_in(room, area, disc.size) if area else packed(()), packed(())
    if area and piece.kind in ("wood", "ruins") and site.enemies:
        lookouts = _lookouts(site, area, inside[abs(inside - start) <= allowance], disc.size)
    return [_spread(spots, start) for spots in (lookouts, inside, _beside(room, piece, disc))]


def _lookouts(site: Site, area: "Shape", spots: Array, size: int) -> Array:
    """Those from which the wood does not hide the nearest enemy."""
    enemies = packed(site.enemies)
    enemy = enemies[abs(enemies - complex(*area.centroid.coords[0])).argmin()]
    return spots[~within(area, spots + unit(enemy - spots) * (size / 2 + 0.8 * INCH))]


def _beside(room: Room, piece: Piece, disc: Disc) -> Array:
    rim = shape_of(piece).buffer(disc.size / 2 + MM, quad_segs=2)
    nearest = corners_of(shapely.shortest_line(rim.boundary, shapely.Point(disc.centre)))[:1]
    spots = np.concatenate([nearest.round(), _along(rim)])
    return spots[room.free(spots, disc.size)]


def _along(area: "Shape") -> Array:
    if area.is_empty:
        return packed(())
    return corners_of(area.boundary.segmentize(area.length / _RIM)).round()


def _spread(spots: Array, start: complex) -> list[Point]:
    """The nearest, and a few of the rest in case the way to those is barred."""
    spots = spots[abs(spots - start).argsort(kind="stable")]
    rest = spots[_GOALS // 2 :: 1 + 2 * len(spots) // _GOALS]
    return [point_of(spot) for spot in (*spots[: _GOALS // 2], *rest)]
