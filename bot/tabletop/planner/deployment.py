"""Spreading an army over its zone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tabletop.model import Box, Disc, Point
from bot.tabletop.moves import Site
from bot.tabletop.places import Place
from bot.tabletop.planner.formations import lay_out


class Arrival(NamedTuple):
    site: Site
    sizes: tuple[int, ...]
    symbol: str


def deploy(army: Sequence[Arrival], zone: Box, facing: int, chain: int) -> tuple[tuple[Point, ...] | None, ...]:
    """The places of each unit's stands, or None for a unit that there is no room for."""
    placed: list[Disc] = []
    found = []
    for number, unit in enumerate(army):
        at = (zone.west + (zone.east - zone.west) * (2 * number + 1) // (2 * len(army)), (zone.north + zone.south) // 2)
        found.append(points := lay_out(unit.site.beside(*placed), unit.sizes, Place(at), facing, "ranks", chain, zone))
        placed += [Disc(*point, size) for point, size in zip(points or (), unit.sizes, strict=False)]
    return tuple(found)
