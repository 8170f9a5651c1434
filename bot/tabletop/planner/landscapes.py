"""Terrain for a new table: shipped, or random."""

from bot.tabletop.model import Layout, Piece

SHIPPED: dict[str, str] = {}
"""Each map's name, and a line about it."""


def shipped_terrain(name: str, layout: Layout) -> tuple[Piece, ...]:
    """Stretched to the table."""
    return ()


def random_terrain(seed: int, layout: Layout) -> tuple[Piece, ...]:
    """Fair to both sides, and the same for the same seed."""
    return ()
