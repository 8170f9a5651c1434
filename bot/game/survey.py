"""What a player asks of the table before an order: how far, in sight or not, and who could answer. Nothing is ruled."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.events import Event
from bot.game.field import Field
from bot.game.handlers.deployment import Placed
from bot.game.handlers.movement import Intended, Shifted
from bot.game.ruling import gone
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.tabletop import geometry, sight
from bot.tabletop.model import Disc, Placement
from bot.tabletop.planner import marches, routes
from bot.tabletop.sight import Sight
from bot.text import names

_PAIRS = 3
"""Of two units' stands, the nearest pairs for which a charge's route is sought."""


class Threat(NamedTuple):
    enemy: AnyUnit
    line: Sight
    shoots: bool
    """It is in range too. Otherwise the enemy only sees it."""


class Measurement(Frozen):
    unit: AnyUnit
    target: AnyUnit | None
    """None for a place."""
    place: str
    line: Sight
    route: int | None
    """What it costs to get there, or into contact. None if there is no way, or the target is a friend."""


def threats(field: Field, unit: AnyUnit) -> list[Threat]:
    """The enemies that can see a unit, nearest first."""
    found = []
    for enemy in field.placed(1 - unit.side):
        if (line := field.sight(enemy, unit)).clear:
            reach = field.system.weapon_range(enemy, unit)
            found.append(Threat(enemy, line, reach is not None and line.gap <= reach))
    return sorted(found, key=lambda threat: threat.line.gap)


def setting_out(events: Iterable[Event], unit: int) -> Intended | Shifted | Placed | None:
    """Of what an order would do before any die, the part that moves this unit."""
    return next((e for e in events if isinstance(e, Intended | Shifted | Placed) and e.unit == unit), None)


def if_all_arrive(field: Field, events: Iterable[Event]) -> Field:
    """The table after those events, had every move gone the whole way."""
    placed = dict(field.map.placed)
    for event in events:
        if not isinstance(event, Intended | Shifted | Placed):
            continue
        unit = field.game.units[event.unit]
        if isinstance(event, Placed):
            discs = dict(event.stands)
        else:
            discs = field.stands(unit)
            discs |= {index: discs[index].at(path[-1]) for index, path in event.paths.items()}
        placed[unit.id] = Placement(tuple(map(discs.get, range(len(unit.stands)))))
    return Field(field.system, replace(field.game, map=replace(field.map, placed=placed)))


def measure(field: Field, unit: AnyUnit, to: str) -> Measurement:
    """To a unit, between the nearest bases. To a place, from the nearest base to that point."""
    if target := _unit_named(field, to):
        if target.id == unit.id:
            raise Refusal(f"That is {unit.name} itself. Name another unit, or a place such as F7.")
        return _to_a_unit(field, unit, target)
    places = field.places(to, unit)
    if places[-1].unit is not None:
        return _to_a_unit(field, unit, field.game.units[places[-1].unit])
    spot, site = Disc(*places[-1].at, 0), field.site(unit)
    line = sight.best_look(field.ground, field.rules, field.discs(unit), [spot], site.friends)
    try:
        cost = site.cost(marches.route_by(site, line.firer, places))
    except Refusal:
        cost = None
    return Measurement(unit, None, places[-1].name or field.where(spot.centre), line, cost)


def _unit_named(field: Field, typed: str) -> AnyUnit | None:
    """A name wins over a square here, because nothing is done on a misreading."""
    named = (unit for unit in field.game.units.values() if names.loose(unit.name) == names.loose(typed))
    if (unit := next(named, None)) and unit.destroyed:
        raise Refusal(gone(field.system, unit))
    return unit


def _to_a_unit(field: Field, unit: AnyUnit, target: AnyUnit) -> Measurement:
    costs = []
    if target.side != unit.side:
        site = field.site(unit)
        pairs = itertools.product(field.discs(unit), field.discs(target))
        for own, theirs in sorted(pairs, key=lambda pair: geometry.gap(*pair))[:_PAIRS]:
            if route := routes.route_to_contact(site, own, theirs):
                costs.append(site.cost(route))
    return Measurement(unit, target, target.name, field.sight(unit, target), min(costs, default=None))
