"""Asking where a unit goes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from bot.errors import Refusal
from bot.game.events import Event
from bot.game.field import Field
from bot.game.offer import Ask, Interview, Whereabouts
from bot.game.rulebook import Reach
from bot.game.state import AnyUnit
from bot.game.survey import if_all_arrive, setting_out
from bot.tabletop import grid
from bot.tabletop.geometry import heading, middle, rounded, step
from bot.tabletop.lengths import CM, INCH, MM
from bot.tabletop.model import Disc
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
    objectives = field.game.objectives_on_map
    found = _suggest(field.site(unit), field.rules, tuple(field.discs(unit)), usual, foes, objectives, home)
    choices = (grid.coordinates(field.layout, each.at) for each in found)
    return ask.place("to", choices, Whereabouts(unit.id, reach, tuple(found)), default, row)


def ask_facing(ask: Interview, field: Field, unit: AnyUnit, row: int = 0) -> str | None:
    """Only a vehicle has one. None is the way that it moves."""
    if field.system.symbol(unit) != "vehicle":
        return None
    return ask.text("facing", ("", *POINTS), row=row) or None


def nudge_length(field: Field, *, long: bool) -> int:
    short = INCH if field.layout.measure == "in" else 2 * CM
    return grid.square_size(field.layout) if long else short


def nudged(field: Field, ask: Ask, events: Sequence[Event], bearing: int, *, long: bool) -> str:
    """The answer, a little further that way. It starts from where the order would take the unit, or where that is."""
    assert ask.whereabouts
    unit = field.game.units[ask.whereabouts.unit]
    by_way_of, then, _ = (ask.answer or "").rpartition(" then ")
    zone = field.layout.zones[unit.side]
    at = field.centre(unit) if field.is_placed(unit) else middle([zone[:2], zone[2:]])
    if setting_out(events, unit.id):
        at = if_all_arrive(field, events).centre(unit)
    elif ask.answer:
        with suppress(Refusal):
            at = field.places(ask.answer, unit)[-1].at
    size = max(field.system.base(stand.stats) for stand in unit.stands) + MM  # Coordinates are rounded.
    wanted = Disc(*rounded(step(at, heading(bearing), nudge_length(field, long=long))), size)
    return by_way_of + then + grid.coordinates(field.layout, field.layout.table.nearest(wanted))
