"""Putting units on the table, beginning the battle, and keeping every living stand on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Ref
from bot.game.decisions import DEPLOYING, Decision, Option
from bot.game.events import Event
from bot.game.field import Field
from bot.game.handlers import derived
from bot.game.handlers.corrections import can_change
from bot.game.handlers.movement import ILLEGAL, field_of, planned_facing, read_formation, set_down
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, AnyUnit
from bot.tabletop import geometry, grid
from bot.tabletop.model import Box, Disc, Placement, Point
from bot.tabletop.places import Place
from bot.tabletop.planner import deployment, formations
from bot.text.words import series

Points = tuple[Point, ...]


class PlaceUnit(Action, tag="place"):
    since: ClassVar[int] = 2
    unit: Ref
    at: str | None = None
    facing: str | None = None
    formation: str | None = None


class Deploy(Action, tag="deploy"):
    """Spread the units that are not yet on the table over their zone."""

    since: ClassVar[int] = 2
    side: Ref | None = None


class Ready(Action, tag="ready"):
    since: ClassVar[int] = 2
    side: int


class Placed(Event, tag="placed"):
    unit: int
    name: str
    stands: Mapping[int, Disc]
    facing: int
    was: Point | None


class Deployed(Event, tag="deployed"):
    side: int
    names: tuple[str, ...]
    no_room: tuple[str, ...]


class SideReady(Event, tag="side-ready"):
    side: int


class BattleBegan(Event, tag="battle-began"):
    pass


class LeftOff(Event, tag="left-off"):
    """A unit that has grown has no room where it stood."""

    name: str


def place(ruling: AnyRuling, action: PlaceUnit) -> None:
    field = field_of(ruling)
    ruling.require_part()
    unit = ruling.living(ruling.game.unit(action.unit)) if field.map.begun else ruling.own(action.unit)
    field.require_not_aboard(unit)
    if not can_change(ruling.system, ruling.game, unit):
        raise Refusal(f"{unit.name} can't be put elsewhere while in a combat. Finish that first.")
    neutral = ruling.game.seats.is_neutral_umpire(ruling.actor.id)
    within = None if neutral or field.map.begun else field.layout.zones[unit.side]
    was = field.centre(unit) if field.is_placed(unit) else None
    usual = field.facing(unit) if was else _forward(field, unit.side)
    points = ruling.plans.take(Points, partial(_propose, field, unit, action, within, usual))
    stands = checked(field, unit, points, within)
    facing = planned_facing(ruling, unit, action.facing, geometry.middle(points))
    placed = Placed(unit.id, unit.name, stands, usual if facing is None else facing, was)
    if was and (stands, placed.facing) == (field.stands(unit), usual):
        raise Refusal(f"{unit.name} would not move. Give another place, a facing or a formation.")
    if field.map.begun:
        ruling.need_consent(placed)
    set_down(ruling, unit, stands, placed.facing)
    ruling.emit(placed)


def deploy(ruling: AnyRuling, action: Deploy) -> None:
    ruling.require_part()
    game, field = ruling.game, field_of(ruling)
    own = game.seats.side_of(ruling.actor.id) if action.side is None else game.side(action.side)
    sides = list(filter(ruling.may_act, (0, 1))) if own is None else [own]
    ruling.require_side(sides or [0], "that army")
    if not any(map(game.living, sides)):
        raise Refusal("There is no unit to deploy. Add some first, with /play or /unit add.")
    if not (events := [event for side in sides if (event := _deploy(ruling, side))]):
        raise Refusal("Every unit is on the table already. Move one with /map place, or press Play.")
    if not any(event.names for event in events):
        way_out = "Clear some terrain from it with /map remove, or lay a larger table."
        raise Refusal(f"The zone has no room left for {series(events[0].no_room, most=4)}. {way_out}")
    if field.map.begun:
        ruling.need_consent(events[0])
    for event in events:
        ruling.emit(event)


def ready(ruling: AnyRuling, action: Ready) -> None:
    """Whatever the side has left off the table is deployed for it."""
    ruling.require_side([action.side], "that army")
    if field_of(ruling).map.begun or action.side in field_of(ruling).map.ready:
        raise Refusal(f"{ruling.game.side_name(action.side)} finished deploying already.")
    if deployed := _deploy(ruling, action.side):
        ruling.emit(deployed)
    table = field_of(ruling).map
    ruling.update(map=replace(table, ready=(*table.ready, action.side), begun=bool(table.ready)))
    ruling.emit(SideReady(action.side))
    if table.ready:
        ruling.emit(BattleBegan())


def keep_the_table(ruling: AnyRuling, before: AnyGame) -> None:
    """After every action."""
    if not (table := ruling.game.map):
        ruling.close(lambda decision: decision.kind == DEPLOYING)
        return
    if not table.begun and any(event.is_order or event.is_round for event in ruling.events):
        for side in (0, 1):  # Or one side could keep the other off the table, by giving an order and no consent.
            if not ruling.may_act(side) and (deployed := _deploy(ruling, side)):
                ruling.emit(deployed)
        ruling.update(map=replace(field_of(ruling).map, begun=True))
        ruling.emit(BattleBegan())
    if ruling.game.units is not before.units:
        follow_the_units(ruling, before)
    derived.settle(ruling, [DEPLOYING], _wanted(ruling))


def _wanted(ruling: AnyRuling) -> list[Decision]:
    field, wanted = field_of(ruling), []
    for side in () if field.map.begun else (0, 1):
        if side not in field.map.ready and (army := ruling.game.living(side)):
            options = [Option("ready", Ready(side))]
            if any(map(field.awaits_place, army)):
                options.insert(0, Option("deploy", Deploy(side)))
            wanted.append(Decision(DEPLOYING, side, tuple(options), default="ready"))
    return wanted


def _forward(field: Field, side: int) -> int:
    return (field.home(side) + 180) % 360


def sizes_of(field: Field, unit: AnyUnit) -> tuple[int, ...]:
    return tuple(field.system.base(unit.stands[index].stats) for index in unit.living)


def _propose(field: Field, unit: AnyUnit, action: PlaceUnit, within: Box | None, facing: int) -> Points:
    site, sizes, chain = field.site(unit), sizes_of(field, unit), field.rules.chain or 0
    if action.at is None and not field.is_placed(unit):
        arrival = deployment.Arrival(site, sizes, field.system.symbol(unit))
        (points,) = deployment.deploy([arrival], field.layout.zones[unit.side], facing, chain)
    else:
        place = field.places(action.at, unit)[-1] if action.at else Place(field.centre(unit))
        if (piece := site.closed_at(place.at)) and not place.name:
            raise Refusal(f"{unit.name} can't stand in {piece.name}. Choose a place beside it.")
        if within and not within.holds(Disc(*place.at, 0)):
            corners = (within[:2], (within.east - 1, within.south - 1))
            zone = " to ".join(grid.square_of(field.layout, corner) for corner in corners)
            deep = field.stated(min(within.south - within.north, within.east - within.west))
            raise Refusal(f"That is outside the zone of {field.game.side_name(unit.side)}, {deep} deep from {zone}.")
        facing = field.read_facing(action.facing, unit, place.at) if action.facing else facing
        points = formations.lay_out(site, sizes, place, facing, read_formation(action.formation), chain, within)
    if points is None:
        raise Refusal(f"There is no room for {unit.name} there. Choose another place or formation.")
    return points


def checked(field: Field, unit: AnyUnit, points: Sequence[Point], within: Box | None) -> dict[int, Disc]:
    discs = [Disc(*point, size) for point, size in zip(points, sizes_of(field, unit), strict=True)]
    site = field.site(unit).near(discs, 0)
    crowded = any(site.beside(*discs[:place]).obstacle_at(disc) for place, disc in enumerate(discs))
    if crowded or (within and not all(map(within.holds, discs))) or geometry.groups(discs, field.rules.chain or 0) > 1:
        raise Refusal(ILLEGAL)
    return dict(zip(unit.living, discs, strict=True))


def _deploy(ruling: AnyRuling, side: int) -> Deployed | None:
    field = field_of(ruling)
    if not (army := [unit for unit in ruling.game.living(side) if field.awaits_place(unit)]):
        return None
    zone, facing = field.layout.zones[side], _forward(field, side)

    def propose() -> tuple[Points | None, ...]:
        site = field.site(army[0])
        arrivals = [
            deployment.Arrival(replace(site, going=field.system.going(u)), sizes_of(field, u), field.system.symbol(u))
            for u in army
        ]
        return deployment.deploy(arrivals, zone, facing, field.rules.chain or 0)

    found = list(zip(army, ruling.plans.take(tuple[Points | None, ...], propose), strict=True))
    for unit, points in found:
        if points:
            set_down(ruling, unit, checked(field_of(ruling), unit, points, zone), facing)
    return Deployed(
        side, tuple(unit.name for unit, at in found if at), tuple(unit.name for unit, at in found if not at)
    )


def follow_the_units(ruling: AnyRuling, before: AnyGame) -> None:
    """The dead come off. A stand that is restored, attached or changed goes to the nearest place that it may have."""
    game, table = ruling.game, field_of(ruling).map
    placed, changed = {}, []
    for key, placement in table.placed.items():
        if (unit := game.units.get(key)) and not unit.destroyed:
            placed[key] = placement
            if key not in before.units or unit.stands != before.units[key].stands:
                changed.append((unit, geometry.middle(filter(None, placement.stands))))
                placed[key] = replace(placement, stands=_still_standing(ruling, unit, placement))
    ruling.update(map=replace(table, placed=placed))
    for unit, around in changed:
        for index in (index for index in unit.living if not placed[unit.id].stands[index]):
            if not _find_room(ruling, unit, index, around):
                break


def _still_standing(ruling: AnyRuling, unit: AnyUnit, placement: Placement) -> tuple[Disc | None, ...]:
    field, going, discs = field_of(ruling), ruling.system.going(unit), dict(enumerate(placement.stands))

    def stays(index: int, disc: Disc) -> bool:
        stand = unit.stands[index]
        return (
            stand.alive and disc.size == ruling.system.base(stand.stats) and not field.ground.bars(going, (disc[:2],))
        )

    return tuple(disc if (disc := discs.get(i)) and stays(i, disc) else None for i in range(len(unit.stands)))


def _find_room(ruling: AnyRuling, unit: AnyUnit, index: int, around: Point) -> bool:
    field = field_of(ruling)
    site = field.site(unit).beside(*filter(None, field.map.placed[unit.id].stands))
    wanted = Disc(*around, ruling.system.base(unit.stands[index].stats))
    point = ruling.plans.take(Point | None, partial(formations.nearest_place, site, wanted))
    if point and not site.obstacle_at(wanted.at(point)):
        set_down(ruling, unit, {index: wanted.at(point)})
        return True
    ruling.update(map=replace(field.map, placed={k: each for k, each in field.map.placed.items() if k != unit.id}))
    ruling.emit(LeftOff(unit.name))
    return False
