"""Setting passengers down beside their carriers."""

from collections.abc import Sequence

from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Box, Disc, Point
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, circle, point_of
from bot.tabletop.planner.room import Room

_SLACK = 20
"""Micrometres, for rounding."""
_WAYS, _CARRIERS_TRIED = 120, 4


def beside(
    site: Site, sizes: Sequence[int], carriers: Sequence[Disc], reach: int, chain: int, toward: Point, box: Box | None
) -> tuple[Point, ...] | None:
    """A place for each stand within `reach` of a carrier, in one chain, on the side of `toward` if that has room."""
    room = Room(site.near(carriers, reach + max(sizes)), box)
    goals = [complex(*point) for point in (toward, *(disc.centre for disc in carriers[:_CARRIERS_TRIED]))]
    for rings in (2, 5):  # Two pack best in the open, and more find the gaps in a crowd.
        spots = {size: _spots(room, size, carriers, np.linspace(_SLACK, reach - _SLACK, rings)) for size in set(sizes)}
        for goal in goals:
            if found := _fill(spots, sizes, chain, goal):
                return found
    return None


def _spots(room: Room, size: int, carriers: Sequence[Disc], gaps: Array) -> Array:
    rims = [complex(*disc.centre) + (gaps[:, None] + (disc.size + size) / 2) * circle(_WAYS) for disc in carriers]
    points = np.concatenate(rims).ravel().round()
    return points[room.free(points, size)]


def _fill(spots: dict[int, Array], sizes: Sequence[int], chain: int, goal: complex) -> tuple[Point, ...] | None:
    """Each stand takes the spot nearest to the goal that is in a chain with those before it."""
    nearest = {size: np.full(len(points), np.inf) for size, points in spots.items()}
    found: list[complex] = []
    for size in sizes:
        points = spots[size][(nearest[size] > 0) & (nearest[size] < chain)] if found else spots[size]
        if not len(points):
            return None
        found.append(complex(points[abs(points - goal).argmin()]))
        for other, gaps in nearest.items():
            nearest[other] = np.minimum(gaps, abs(spots[other] - found[-1]) - (size + other) / 2)
    return tuple(map(point_of, found))
