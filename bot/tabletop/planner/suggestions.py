"""Places that a unit might want to go."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.tabletop.geometry import heading, middle, rounded, step
from bot.tabletop.model import Disc, Objective, Point, TableRules
from bot.tabletop.moves import Site


class Suggestion(NamedTuple):
    at: Point
    aim: Literal["cover", "objective", "enemy", "firing", "back"]
    name: str = ""
    """Of the terrain, the objective or the enemy."""


class Foe(NamedTuple):
    name: str
    discs: tuple[Disc, ...]
    range: int | None
    """How far the mover can shoot at it."""


def suggest(
    site: Site,
    rules: TableRules,
    discs: Sequence[Disc],
    reach: int,
    foes: Sequence[Foe],
    objectives: Sequence[Objective],
    home: int,
) -> list[Suggestion]:
    """Up to six legal places for the unit's centre, well apart, and each within `reach`. `home` is a bearing."""
    at = rounded(step(middle(discs), heading(home), reach))
    return [Suggestion(site.ground.layout.table.nearest(discs[0].at(at)), "back")]
