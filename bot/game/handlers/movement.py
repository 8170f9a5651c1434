"""Moving stands on the map. Every system's moves end here, where the planner's routes are checked."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.errors import Refusal
from bot.game.events import Event
from bot.game.field import Field
from bot.game.ruling import AnyRuling
from bot.game.state import AnyUnit
from bot.tabletop import geometry, moves
from bot.tabletop.geometry import Vector
from bot.tabletop.model import FORMATIONS, Disc, Formation, Placement, Point, Route
from bot.tabletop.moves import Site, Stop
from bot.tabletop.planner import charges, formations, marches
from bot.text import values
from bot.text.words import quoted

ILLEGAL = "I found no legal way to do that. Choose another place."
ROUNDING = 5
"""Micrometres by which a route, whose points are rounded, may seem to cost more than it does."""


class Shifted(Event, tag="shifted"):
    """A unit's stands went along these paths."""

    is_order: ClassVar[bool] = True
    unit: int
    name: str
    kind: str
    """A key, such as `move`, `charge` or `forced-back`."""
    paths: Mapping[int, Route]
    """By the number of the stand."""
    spent: int
    """The cost of the dearest path."""
    due: int
    """How far it could go or, in a retreat, had to."""
    stop: Stop | None = None
    """Why it did not get where it was going."""
    short: int = 0
    """How much more that would have cost."""


class Intended(Event, tag="intended"):
    """Where a unit sets out for, before its move is rolled."""

    unit: int
    name: str
    paths: Mapping[int, Route]
    spent: int
    """What the whole route costs."""
    sure: int
    most: int
    """How far it goes on any roll, and on the best."""


class Sighted(Event, tag="sighted"):
    """The line along which a shot was taken."""

    is_order: ClassVar[bool] = True
    firer: int
    target: int
    start: Point
    end: Point
    gap: int


class Overruled(Event, tag="overruled"):
    """A player's options say otherwise than the table."""

    holds_clocks: ClassVar[bool] = True
    subject: str
    """The name of the unit that acts."""
    target: str
    facts: tuple[tuple[str, str, str], ...]
    """Each option, what the table says, and what the player says."""


def field_of(ruling: AnyRuling) -> Field:
    return Field(ruling.system, ruling.game)


def read_formation(typed: str | None) -> Formation:
    found = values.normalise(typed or "ranks").removeprefix("two ")
    for formation in FORMATIONS:
        if found == formation:
            return formation
    raise Refusal(f"There is no formation called {quoted(found)}. Give ranks, line or column.")


def set_down(ruling: AnyRuling, unit: AnyUnit, discs: Mapping[int, Disc], facing: int | None = None) -> None:
    """With no check. Stands that are not given stay where they are."""
    table = field_of(ruling).map
    old = table.placed.get(unit.id, Placement(()))
    stands = {**dict(enumerate(old.stands)), **discs}
    new = Placement(tuple(map(stands.get, range(len(unit.stands)))), old.facing if facing is None else facing % 360)
    ruling.update(map=replace(table, placed={**table.placed, unit.id: new}))
    ruling.show(unit.id)


def shift(ruling: AnyRuling, moved: Shifted, facing: int | None = None) -> None:
    """Carry out paths that have been checked."""
    unit = ruling.game.units[moved.unit]
    stands = field_of(ruling).stands(unit)
    set_down(ruling, unit, {index: stands[index].at(path[-1]) for index, path in moved.paths.items()}, facing)
    ruling.emit(moved)


def last_heading(paths: Mapping[int, Route]) -> int | None:
    """The way that a unit was going as it stopped."""
    legs = [path[-2:] for path in paths.values() if len(path) > 1]
    if not legs:
        return None
    return geometry.bearing(*(geometry.middle(ends) for ends in zip(*legs, strict=True)))


def planned_facing(ruling: AnyRuling, unit: AnyUnit, typed: str | None, at: Point) -> int | None:
    return ruling.plans.take(int, partial(field_of(ruling).read_facing, typed, unit, at)) % 360 if typed else None


def planned_route(ruling: AnyRuling, site: Site, disc: Disc, propose: Callable[[], Route]) -> Route:
    """For one stand, of any length."""
    route = ruling.plans.take(Route, propose)
    if not site.allows(disc, route):
        raise Refusal(ILLEGAL)
    return route


def require_paths(
    field: Field, unit: AnyUnit, paths: Mapping[int, Route], allowance: int, *, charging: bool = False
) -> int:
    """For some or all of a unit's stands, moving together. Returns the cost of the dearest path."""
    stands = field.stands(unit)
    if not paths.keys() <= stands.keys() or not all(paths.values()):
        raise Refusal(ILLEGAL)
    site = field.site(unit).near(list(stands.values()), allowance)
    ends = {index: disc.at(paths[index][-1]) if index in paths else disc for index, disc in stands.items()}
    dearest, around = 0, site.near(list(ends.values()), 0)
    for index, path in paths.items():
        if not site.allows(stands[index], path) or (cost := site.cost(path)) > allowance + ROUNDING:
            raise Refusal(ILLEGAL)
        fellows = around.beside(*(disc for other, disc in ends.items() if other != index))
        if ends[index] != stands[index] and fellows.obstacle_at(ends[index], charging=charging):
            raise Refusal(ILLEGAL)
        dearest = max(dearest, min(cost, allowance))
    return dearest


def march(
    ruling: AnyRuling, unit: AnyUnit, kind: str, to: str, allowance: int, formation: str | None, facing: str | None
) -> Shifted:
    """Move a unit of any number of stands, with no dice, as far toward a place as it can go."""
    field, shape = field_of(ruling), read_formation(formation)
    stands, chain = field.stands(unit), field.rules.chain or 0

    def propose() -> marches.March:
        places, discs = field.places(to, unit), list(stands.values())
        return marches.march(field.site(unit), discs, places, allowance, shape, chain, field.facing(unit))

    routes, stop, short = ruling.plans.take(marches.March, propose)
    paths = dict(zip(stands, routes, strict=True))
    cost = require_paths(field, unit, paths, allowance)
    ends = [stands[index].at(path[-1]) for index, path in paths.items()]
    if geometry.groups(ends, chain) > geometry.groups(list(stands.values()), chain):
        raise Refusal(ILLEGAL)
    turned = planned_facing(ruling, unit, facing, geometry.middle(ends))
    if not cost and turned in (None, field.facing(unit)):
        raise Refusal(f"{unit.name} can get no nearer to that place. Choose another.")
    moved = Shifted(unit.id, unit.name, kind, paths, cost, allowance, stop, short)
    shift(ruling, moved, last_heading(paths) if turned is None else turned)
    return moved


def away_from(field: Field, unit: AnyUnit, cause: Point) -> Vector:
    """The way of a retreat: straight away from the centre of the unit that caused it [A]."""
    return geometry.direction(cause, field.centre(unit))


def retreat(
    ruling: AnyRuling, unit: AnyUnit, kind: str, way: Vector, distance: int, fought: Collection[int] = ()
) -> Shifted:
    """Every stand goes the same way, the foremost first. One that can't get clear takes the nearest legal place [A].

    The units that it has just `fought` may have stands all round it, so it goes round those.
    """
    field = field_of(ruling)
    stands, site = field.stands(unit), field.site(unit)
    trips: dict[int, moves.Trip] = {}
    for index in sorted(stands, key=lambda index: -round(stands[index].x * way[0] + stands[index].y * way[1])):
        disc, among = stands[index], site.beside(*(other for key, other in stands.items() if key != index))
        trip = moves.retreat(nearby := among.near([disc], distance), disc, way, distance)
        if nearby.obstacle_at(end := disc.at(trip.path[-1])):
            clear = ruling.plans.take(Point | None, partial(formations.nearest_place, among, end))
            if clear and not among.obstacle_at(disc.at(clear)):
                trip = moves.Trip((disc.centre, clear), round(math.dist(disc.centre, clear)), trip.stop or "enemy")
        trips[index], stands[index] = trip, disc.at(trip.path[-1])
    trips |= _going_round(ruling, field, unit, trips, way, distance, fought)
    shortest = min(trips.values(), key=lambda trip: (trip.stop is None, trip.cost))
    paths, furthest = {index: trips[index].path for index in stands}, max(trip.cost for trip in trips.values())
    short = max(0, distance - shortest.cost) if shortest.stop else 0
    moved = Shifted(unit.id, unit.name, kind, paths, furthest, distance, shortest.stop, short)
    shift(ruling, moved)
    return moved


def _going_round(
    ruling: AnyRuling,
    field: Field,
    unit: AnyUnit,
    trips: Mapping[int, moves.Trip],
    way: Vector,
    distance: int,
    fought: Collection[int],
) -> dict[int, moves.Trip]:
    """Stands that a retreat would leave behind follow the others round what stopped them, within its distance [A]."""
    best = max(trips.values(), key=lambda trip: trip.cost)
    if fought and best.stop:
        clear = field.site(unit, leaving=fought).near(field.discs(unit), distance)
        best = max((moves.retreat(clear, disc, way, distance) for disc in field.discs(unit)), key=lambda t: t.cost)
    lead = best.cost - (field.rules.chain or 0)
    if not (behind := {index for index, trip in trips.items() if trip.cost < lead and trip.stop != "edge"}):
        return {}
    ends = {index: disc.at(trips[index].path[-1]) for index, disc in field.stands(unit).items()}
    site = replace(field.site(unit), going=replace(field.system.going(unit), slow=frozenset()))
    site, order, better = site.near(list(ends.values()), distance), list(ends), {}

    def propose() -> dict[int, Route]:
        movers = [charges.Mover(unit.id, disc, site, distance - trips[index].cost) for index, disc in ends.items()]
        ahead = {place: trips[index].path for place, index in enumerate(order) if index not in behind}
        routes = charges.follow(movers, ahead) if ahead else charges.break_out(movers, best.path[-1])
        return {order[place]: route for place, route in routes.items() if len(route) > 1}

    for index, route in ruling.plans.take(dict[int, Route], propose).items():
        if index not in behind or not site.allows(ends[index], route):
            continue
        end, cost = ends[index].at(route[-1]), trips[index].cost + site.cost(route)
        fellows = site.beside(*(disc for key, disc in ends.items() if key != index))
        if cost <= distance + ROUNDING and not fellows.obstacle_at(end):
            ends[index], better[index] = end, moves.Trip(trips[index].path + route[1:], min(cost, distance), None)
    return better
