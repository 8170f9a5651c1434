"""Where a stand can go and what it can see, as areas to shade. No ruling rests on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.tabletop.ground import Ground
from bot.tabletop.lengths import INCH, MM
from bot.tabletop.libraries import numpy as np
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, TableRules
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, apart, circle, coordinates, corners_of, packed, radii
from bot.tabletop.planner.chart import first_touch
from bot.tabletop.planner.room import Room
from bot.tabletop.planner.spread import Spread

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape

_EFFORT = 3_000_000
_WAYS, _SIGHT_LINES = 96, 720
_VIEWERS, _CORNERS_VIEWED = 8, 24_000
"""The most stands that are looked from, and the most corners that they look at between them."""


def reachable(site: Site, disc: Disc, allowances: Sequence[int]) -> list["Shape"]:
    """For each allowance, where the stand's centre can end a move."""
    furthest, layout, half = max(allowances, default=0), site.ground.layout, disc.size / 2
    spread, room = Spread(site, disc, furthest, _EFFORT), Room(site.near([disc], furthest))
    ways = circle(_WAYS)
    lengths = spread.chart.ranges(spread.hubs, ways, np.array(allowances)[:, None] - spread.spent, disc.size)
    stands = shapely.buffer(shapely.points(coordinates(room.others)), room.kept + half, quad_segs=4)
    table = shapely.box(half, half, layout.width - half, layout.height - half)
    allowed = table.difference(shapely.union_all(stands)).difference(site.ground.closed(site.going))
    fans = (_fans(spread.hubs, ways, each) for each in lengths)
    return [shapely.union_all(each).intersection(allowed) for each in fans]


def visible(ground: Ground, rules: TableRules, discs: Sequence[Disc], friends: Sequence[Disc]) -> "Shape":
    """Where a stand of their size would be seen by one of these."""
    view, seen = _View(ground, rules, friends), []
    for disc in _outermost(discs, max(2, min(_VIEWERS, _CORNERS_VIEWED // (1 + len(view.corners))))):
        level, to_hills = view.ranges(disc)
        fans = _fans(packed([disc, disc]), view.ways, np.stack([level, to_hills]))
        seen += [fans[0], fans[1].intersection(view.hills)] if (level < to_hills).any() else [fans[0]]
    return shapely.union_all(seen).intersection(shapely.box(*ground.layout.table))


def _fans(centres: Array, ways: Array, lengths: Array) -> Array:
    rims = coordinates(centres[:, None] + ways * np.maximum(lengths, MM / 10))
    return shapely.simplify(shapely.polygons(rims[lengths.max(axis=1) > 0]), MM / 2)


def _outermost(discs: Sequence[Disc], most: int) -> list[Disc]:
    """Each is the furthest from those before it."""
    points = packed(discs)
    chosen = [int(abs(points - points.mean()).argmax())]
    while len(chosen) < min(most, len(discs)):
        chosen.append(int(apart(points, points[chosen]).min(axis=1).argmax()))
    return [discs[index] for index in chosen]


class _View:
    """The rules of `sight.look`, for many lines from one stand."""

    def __init__(self, ground: Ground, rules: TableRules, friends: Sequence[Disc]) -> None:
        self.ground, self.rules, self.ways = ground, rules, circle(_SIGHT_LINES)
        self.friends = list(friends) if rules.screens else []
        self.high_friends = [friend for friend in self.friends if ground.on_a_hill(friend.centre)]
        kinds = ("wood", "ruins", "building", "bunker", "hill", *(("hedge", "wall") if rules.screens else ()))
        pairs = [pair for pair in zip(ground.layout.terrain, ground.shapes, strict=True) if pair[0].kind in kinds]
        outlines = [corners_of(shapely.orient_polygons(shape)) for _, shape in pairs]
        self.pieces = [piece for piece, _ in pairs]
        self.corners = np.concatenate([packed(()), *outlines])
        self.piece = np.repeat(np.arange(len(pairs)), np.array([len(outline) for outline in outlines], int))
        self.is_wood = np.array([piece.kind in ("wood", "ruins") for piece in self.pieces], bool)
        self.is_area = np.array([piece.is_area for piece in self.pieces], bool)
        self.hills = shapely.union_all([shapely.Polygon(), *(shape for piece, shape in pairs if piece.kind == "hill")])

    def ranges(self, disc: Disc) -> tuple[Array, Array]:
        """How far off a stand is seen along each line: on the level, and on a hill."""
        own, half = self.ground.areas_at(disc.centre), disc.size / 2
        is_high = any(piece.kind == "hill" for piece in own)
        line, piece, far, enters = self._crossings(complex(*disc.centre))
        is_own = np.array([each in own for each in self.pieces], bool)[piece]
        wood, area = self.is_wood[piece], self.is_area[piece]
        limit = np.where(area & ~is_own & ~enters & (far > half), far, np.inf)
        limit = np.where(wood & enters, np.maximum(far, half) + half + np.where(is_own, 0, INCH), limit)
        for index in np.unique(piece[is_own & wood]):
            nearest = np.full(len(self.ways), np.inf)
            np.minimum.at(nearest, line[piece == index], far[piece == index])
            deep = (piece == index) & (far == nearest[line]) & (far > half + INCH)
            limit[deep] = np.maximum(disc.size + INCH, far[deep] if self.rules.sees_through_own_wood else 0)
        screens = self.high_friends if is_high else self.friends
        to_hills = first_touch(packed([disc]), self.ways, packed(screens), radii(screens))[0] + half
        to_hills = np.minimum(to_hills, self.ground.layout.width + self.ground.layout.height)
        np.minimum.at(to_hills, line, limit)
        level, hedge = to_hills.copy(), ~area & (far > half + INCH) & (not is_high)
        np.minimum.at(level, line[hedge], far[hedge] + INCH + half)
        return level, to_hills

    def _crossings(self, start: complex) -> tuple[Array, Array, Array, Array]:
        """Each line and piece whose outline it crosses, how far away, and whether it is going in."""
        at, ways = self.corners - start, self.ways
        left = ways.real[:, None] * at.imag > ways.imag[:, None] * at.real
        line, corner = np.nonzero((left[:, :-1] != left[:, 1:]) & (np.diff(self.piece) == 0))
        across = (at[corner + 1] - at[corner]).conj()
        slant = (across * ways[line]).imag
        far = (across * at[corner]).imag / np.where(slant, slant, 1)
        return line[far > 0], self.piece[corner[far > 0]], far[far > 0], left[line, corner][far > 0]
