"""Terrain for a new table: shipped, or random."""

import tomllib
from importlib import resources
from typing import Any

from bot.tabletop.model import Layout, Piece
from bot.tabletop.planner.arrays import point_of
from bot.tabletop.planner.countryside import Countryside
from bot.tabletop.planner.outlines import Chance, Outline, banks, blob, block, curve

_MAPS = tomllib.loads(resources.files(__package__).joinpath("maps.toml").read_text("utf-8"))
_WIDTH, _HEIGHT = 72, 48

SHIPPED: dict[str, str] = {name: each["about"] for name, each in _MAPS.items()}
"""Each map's name, and a line about it."""


def shipped_terrain(name: str, layout: Layout) -> tuple[Piece, ...]:
    """Stretched to the table."""
    pieces = []
    for entry in _MAPS[name]["terrain"]:
        outline = _outline(entry)
        twin = [complex(_WIDTH, _HEIGHT) - point for point in outline]
        for called, points in zip(entry["names"], (outline, twin), strict=False):
            stretched = (complex(at.real * layout.width / _WIDTH, at.imag * layout.height / _HEIGHT) for at in points)
            pieces.append(Piece(called, entry["kind"], tuple(map(point_of, stretched))))
    return tuple(pieces)


def random_terrain(seed: int, layout: Layout) -> tuple[Piece, ...]:
    """Fair to both sides, and the same for the same seed."""
    return Countryside(seed, layout).terrain()


def _outline(entry: dict[str, Any]) -> Outline:
    match entry:
        case {"oval": [x, y, length, width, degrees]}:
            return blob(Chance(entry["names"][0]), complex(x, y), length, width, degrees)
        case {"block": [x, y, length, width, degrees]}:
            return block(complex(x, y), length, width, degrees, wing=entry["kind"] == "ruins")
        case {"curve": points}:
            course = curve([complex(*point) for point in points])
            return banks(course, entry["width"]) if "width" in entry else course
    return [complex(*point) for point in entry["points"]]
