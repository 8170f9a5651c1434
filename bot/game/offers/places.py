"""Asking where a unit goes."""

from functools import lru_cache

from bot.game.field import Field
from bot.game.offer import Interview, Whereabouts
from bot.game.rulebook import Reach
from bot.game.state import AnyUnit
from bot.tabletop import grid
from bot.tabletop.places import POINTS
from bot.tabletop.planner.suggestions import Foe, suggest

_suggest = lru_cache(maxsize=128)(suggest)
"""An offer is filled in several times for one page."""


def ask_destination(
    ask: Interview, field: Field, unit: AnyUnit, reach: Reach, default: str | None = None, row: int = 0
) -> str:
    """A place, as it would be typed. With a default of nothing, the unit may stay where it is."""
    foes = tuple(
        Foe(enemy.name, tuple(field.discs(enemy)), field.system.weapon_range(unit, enemy))
        for enemy in field.placed(1 - unit.side)
    )
    usual, home = (reach.sure + reach.most) // 2, field.home(unit.side)
    found = _suggest(field.site(unit), field.rules, tuple(field.discs(unit)), usual, foes, field.map.objectives, home)
    choices = (grid.coordinates(field.layout, each.at) for each in found)
    return ask.place("to", choices, Whereabouts(unit.id, reach, tuple(found)), default, row)


def ask_facing(ask: Interview, field: Field, unit: AnyUnit, row: int = 0) -> str | None:
    """Only a vehicle has one. None is the way that it moves."""
    if field.system.symbol(unit) != "vehicle":
        return None
    return ask.text("facing", ("", *POINTS), row=row) or None
