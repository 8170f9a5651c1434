"""The places that are worth holding, whichever way a game scores them."""

from typing import NamedTuple

from bot.game import scoring
from bot.game.field import Field
from bot.rules.combat_hq.on_map.objective import holder
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Point

_ON_IT = 2 * INCH
"""Take and Hold wants a unit on the terrain itself."""


class Goal(NamedTuple):
    name: str
    at: Point
    reach: int
    share: float
    """Of all that the objectives are worth."""
    holder: int | None = None
    scorer: int | None = None
    """Who would score it, if the turn ended now."""


def goals(field: Field) -> list[Goal]:
    game, found = field.game, []
    total = sum(each.points for each in game.objectives) + len(field.map.objectives) or 1
    for each, control in zip(game.objectives, scoring.control(field.system, game), strict=True):
        assert each.at
        found.append(
            Goal(each.name, each.at, field.system.objective_reach, each.points / total, each.holder, control.scorer)
        )
    for mission in field.map.objectives:
        side = holder(field.map, mission)
        found.append(Goal(mission.name, mission.at, _ON_IT, 1 / total, side, side))
    return found
