"""Take and Hold: an objective in the defender's zone, and the Morale that goes with it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.handlers.movement import field_of
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.actions import SetObjective
from bot.rules.combat_hq.events import ObjectiveTaken
from bot.rules.combat_hq.morale import morale_of
from bot.rules.combat_hq.state import HqRuling, enemy_of, set_command
from bot.tabletop import terrain
from bot.tabletop.model import Disc, Objective, Tabletop
from bot.text import names

_MORALE = 3


def set_objective(ruling: HqRuling, action: SetObjective) -> None:
    ruling.require_part()
    field = field_of(ruling)
    piece = names.find(action.terrain, field.layout.terrain, lambda piece: piece.name, "terrain")
    at = terrain.heart(piece)
    in_a_zone = any(zone.holds(Disc(*at, 0)) for zone in field.layout.zones)
    if field.map.begun or piece.kind not in ("building", "hill") or not in_a_zone:
        raise Refusal("The objective is a building or a hill in the defender's zone, named before the battle.")
    ruling.update(map=replace(field.map, objectives=(Objective(piece.name, at),)))


def holder(table: Tabletop, objective: Objective) -> int:
    """Until it is first captured, the side in whose zone it lies."""
    defender = 0 if table.layout.zones[0].holds(Disc(*objective.at, 0)) else 1
    return defender if objective.holder is None else objective.holder


def change_hands(ruling: HqRuling) -> None:
    """As soon as an order leaves an unsuppressed unit on it, with no enemy there [A]."""
    game = ruling.game
    if not game.map or not game.map.objectives or not game.play.pulse or game.play.underway:
        return
    field = field_of(ruling)
    for objective in game.map.objectives:
        taker = enemy_of(holder(game.map, objective))
        there = [
            u for u in field.placed() if objective.name in (p.name for p in field.ground.areas_at(field.centre(u)))
        ]
        if all(unit.side == taker for unit in there) and any(not unit.has(SUPPRESSED) for unit in there):
            _take(ruling, objective, taker)


def _take(ruling: HqRuling, objective: Objective, side: int) -> None:
    """The first capture only adds Morale. A later one moves it, but a taker on zero gains only 1."""
    game, table = ruling.game, field_of(ruling).map
    own, theirs = before = morale_of(game, side), morale_of(game, enemy_of(side))
    after = (own + _MORALE, theirs)
    if objective.holder is not None:
        after = (own + _MORALE if own else 1, max(0, theirs - _MORALE))
    for each, morale in zip((side, enemy_of(side)), after, strict=True):
        set_command(ruling, each, replace(game.play.commands[each], morale=morale))
    objectives = tuple(replace(each, holder=side) if each == objective else each for each in table.objectives)
    ruling.update(map=replace(table, objectives=objectives))
    ruling.emit(ObjectiveTaken(objective.name, side, before, after))
