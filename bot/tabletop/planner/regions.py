"""Where a stand can go and what it can see, as areas to shade. No ruling rests on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.tabletop.ground import Ground
from bot.tabletop.libraries import shapely
from bot.tabletop.model import Disc, TableRules
from bot.tabletop.moves import Site

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Shape


def reachable(site: Site, disc: Disc, allowances: Sequence[int]) -> list["Shape"]:
    """For each allowance, where the stand's centre can end a move."""
    return [shapely.Point(disc.centre).buffer(allowance) for allowance in allowances]


def visible(ground: Ground, rules: TableRules, discs: Sequence[Disc], friends: Sequence[Disc]) -> "Shape":
    """Where a stand would be seen by one of these."""
    return shapely.box(*ground.layout.table)
