"""Laying a unit's stands out."""

import itertools
import math
from collections.abc import Sequence

from bot.tabletop.geometry import heading, rounded, step
from bot.tabletop.lengths import MM
from bot.tabletop.model import Box, Disc, Formation, Point
from bot.tabletop.moves import Site
from bot.tabletop.places import Place


def nearest_place(site: Site, disc: Disc, within: Box | None = None) -> Point | None:
    """The nearest at which the stand may end a move."""
    for ring in range(60):
        for turn in range(max(1, 6 * ring)):
            point = rounded(step(disc.centre, heading(60 * turn / max(1, ring)), ring * disc.size / 3))
            if (not within or within.holds(disc.at(point))) and not site.obstacle_at(disc.at(point)):
                return point
    return None


def lay_out(
    site: Site, sizes: Sequence[int], place: Place, facing: int, formation: Formation, chain: int, within: Box | None
) -> tuple[Point, ...] | None:
    """A place for each stand: around `place` or in the piece that it names, in one chain, and all in `within`."""
    files = {"ranks": math.ceil(len(sizes) / 2), "line": len(sizes), "column": 1}[formation]
    pitch, ranks, points = max(sizes) + 4 * MM, math.ceil(len(sizes) / files), []
    for size, (rank, file) in zip(sizes, itertools.product(range(ranks), range(files)), strict=False):
        ahead = step(place.at, heading(facing), ((ranks - 1) / 2 - rank) * pitch)
        wanted = Disc(*rounded(step(ahead, heading(facing + 90), (file - (files - 1) / 2) * pitch)), size)
        if not (point := nearest_place(site, wanted, within)):
            return None
        points.append(point)
        site = site.beside(wanted.at(point))
    return tuple(points)
