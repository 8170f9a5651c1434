"""Moves to a named place: a unit's, a Command Group's, and a winner's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.game.actions import Consolidate, MoveTo
from bot.game.decisions import WINNING
from bot.game.events import Move
from bot.game.field import Field
from bot.game.handlers import go, movement
from bot.game.handlers.assaults import require_enemies
from bot.game.rulebook import Reach
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import spending, table
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member
from bot.rules.combat_hq.assault import take_advance
from bot.rules.combat_hq.effects import variable_move
from bot.rules.combat_hq.engagement import APPROACH, APPROACHES
from bot.rules.combat_hq.events import GroupOrdered
from bot.rules.combat_hq.fire import why_not_fire
from bot.rules.combat_hq.groups import why_not_join
from bot.rules.combat_hq.on_map import distances, sequels
from bot.rules.combat_hq.shots import aim, weapon_for
from bot.rules.combat_hq.state import COMMAND_RADIUS, GROUP, HqGame, HqRuling, Leeway, Underway, may_join, remember
from bot.rules.combat_hq.stats import HqUnit
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc, Point, Route
from bot.tabletop.moves import travel
from bot.tabletop.places import Place
from bot.tabletop.planner import formations
from bot.tabletop.planner.marches import route_by
from bot.text import names


def move_to(ruling: HqRuling, action: MoveTo) -> None:
    leader = ruling.own(action.unit)
    if action.formation:
        raise Refusal("A unit in Combat HQ is one stand, so it has no formation. Leave that option out.")
    if has_won_a_move(ruling.game, leader):
        if action.group or action.approach not in (None, "single"):
            raise Refusal(f"{leader.name} can only make the move that the assault earned, alone and at its length.")
        _move_as_winner(ruling, Consolidate(leader.id, to=action.to), action.facing)
        return
    members = (Member(unit) for unit in (leader.id, *_read_group(ruling.game, leader, action.group or "")))
    order_group(ruling, GroupOrder(tuple(members), action.approach or "single", action.to, action.facing))


def order_group(ruling: HqRuling, action: GroupOrder) -> None:
    """All is checked and paid for before the first die. The group rolls once [A], at its slowest member's rate."""
    units = [ruling.own(member.unit) for member in action.members]
    if not 1 <= len({unit.id for unit in units}) == len(units) <= GROUP or len({unit.side for unit in units}) > 1:
        raise Refusal(f"A Command Group is 1 to {GROUP} different units of one side.")
    movers = [unit for unit, member in zip(units, action.members, strict=True) if member.moves]
    if action.to is None or not action.members[0].moves:
        raise Refusal("On a map a group moves to a place, behind its leader. Use /move, or /fire to stay and shoot.")
    spending.begin_order(ruling, units[0].side)
    approach = str(APPROACH.read(action.approach))
    lengthened = APPROACHES.index(approach)
    _require_a_group(ruling.game, units, movers, lengthened)
    shots = tuple(_shot(ruling.game, u, member) for u, member in zip(units, action.members, strict=True) if member.shot)
    _pay(ruling, units, lengthened)
    slowest = slowest_of(movers)
    leeway = distances.full_move(slowest, 1 + lengthened)
    routes, facing = _plan(ruling, movers, action.to, action.facing, distances.reach(slowest, leeway).sure)
    remember(ruling, moved={**ruling.game.play.moved, **{unit.id: lengthened for unit in movers}})
    if len(units) > 1:
        ruling.emit(GroupOrdered(tuple(unit.name for unit in units), approach))
    paths, _ = _march(ruling, "move", routes, slowest, leeway, facing)
    sequels.follow(ruling, Underway(paths, shots))
    go.acted(ruling, units[0].side)


def consolidate(ruling: HqRuling, action: Consolidate) -> None:
    _move_as_winner(ruling, action, None)


def has_won_a_move(game: HqGame, unit: HqUnit) -> bool:
    return _is_unfinished(game, unit) or any(d.kind == WINNING and unit.id in d.units for d in game.decisions)


def why_not_move(game: HqGame, unit: HqUnit) -> str | None:
    """A unit that has fired in this pulse may still move."""
    if unit.id in game.play.moved:
        return f"{unit.name} already moved this turn."
    if game.play.pulse and unit.id in game.play.pulse.moves:
        return None
    return f"{unit.name} had an activation earlier this turn." if unit.has(ACTIVATED) else None


def orders_to_activate(game: HqGame, units: Sequence[HqUnit]) -> int:
    """None for units that have their order already, or that can all join the open group."""
    pulse = game.play.pulse
    if pulse is None or units[0].has(SUPPRESSED):
        return 1
    fresh = [unit for unit in units if unit.id not in pulse.moves]
    return int(bool(fresh) and (len(pulse.group) + len(fresh) > GROUP or not all(may_join(game, u) for u in fresh)))


def slowest_of(units: Sequence[HqUnit]) -> HqUnit:
    """On an average roll."""
    return min(units, key=lambda unit: sum(distances.reach(unit, distances.full_move(unit, 1))))


def winners_reach(game: HqGame, unit: HqUnit) -> Reach:
    return distances.reach(unit, game.play.leeway.get(unit.id, Leeway(0, 1)))


def propose_routes(field: Field, movers: Sequence[HqUnit], to: str, sure: int) -> tuple[Route, ...]:
    """The leader's to the place, and the others' to where they keep the group's shape."""
    leader, group = movers[0], [unit.id for unit in movers]
    places, (x, y) = field.places(to, leader), field.centre(leader)
    routes = [route_by(field.site(leader, group), field.discs(leader)[0], places, sure)]
    for unit in movers[1:]:
        site, (base,) = field.site(unit, group), field.discs(unit)
        points = (*(place.at for place in places[:-1]), routes[0][-1])
        beside = (field.layout.table.nearest(base.at((at[0] + base.x - x, at[1] + base.y - y))) for at in points)
        clear = (formations.nearest_place(site, base.at(at)) if site.closed_at(at) else at for at in beside)
        routes.append(route_by(site, base, [Place(at) for at in clear if at]))
    return tuple(routes)


def _read_group(game: HqGame, leader: HqUnit, typed: str) -> list[int]:
    """A name may hold a comma or an "and" of its own."""
    known = {names.loose(unit.name) for unit in game.units.values()}
    parts = [typed] if names.loose(typed) in known else re.split("[,;]", typed)
    parts = [name for p in parts for name in ([p] if names.loose(p) in known else re.split(r"\s(?:and|&|\+)\s", p))]
    units = (game.unit(part.strip()).id for part in parts if part.strip())
    return [unit for unit in dict.fromkeys(units) if unit != leader.id]


def _require_a_group(game: HqGame, units: Sequence[HqUnit], movers: Sequence[HqUnit], lengthened: int) -> None:
    leader = Disc(*table.placed(game, units[0]).centre, 0)
    for unit in units:
        if reason := why_not_move(game, unit) if unit in movers else why_not_join(game, unit):
            raise Refusal(reason)
        if unit.has(SUPPRESSED) and (len(units) > 1 or lengthened):
            raise Refusal(f"While suppressed, {unit.name} can only move alone, by one Variable Move.")
        if lengthened and unit in movers and unit.id in game.play.shot:
            raise Refusal(f"{unit.name} fired first, and so can only make a single move.")
        if (gap := geometry.gap(leader, table.placed(game, unit))) > COMMAND_RADIUS:
            raise Refusal(
                f"It is {table.shown(gap)} from the centre of {units[0].name} to {unit.name}, and a Command Group "
                f"reaches {table.stated(COMMAND_RADIUS)}. Leave that unit out, or pick another leader."
            )


def _shot(game: HqGame, firer: HqUnit, member: Member) -> tuple[int, int]:
    """A mover's sight and range are known only once it has moved."""
    assert member.shot
    target = game.unit(member.shot.target)
    if replace(member.shot, attacker=firer.id, target=target.id) != (shot := Fire(firer.id, target.id)):
        raise Refusal("A group's shots on a map take their facts from the table. For any option, move and then /fire.")
    require_enemies(game, firer, target)
    weapon_for(firer, target, shot)
    if reason := why_not_fire(game, firer, opportunity=False):
        raise Refusal(reason)
    if not member.moves or not table.longest_shot(firer) or target.destroyed:
        aim(game, shot)
    return firer.id, target.id


def _pay(ruling: HqRuling, units: Sequence[HqUnit], lengthened: int) -> None:
    game, leader = ruling.game, units[0]
    orders, pulse = orders_to_activate(game, units), game.play.pulse
    if reason := spending.why_not_order(game, leader.side, orders + lengthened if orders else 0):
        raise Refusal(reason)
    for unit in units:
        ruling.mark(unit.id, ACTIVATED)
    if pulse is None:
        return
    if orders:
        spending.pay(ruling, leader.side, 1 + lengthened)
        pulse = replace(ruling.game.play.pulse or pulse, leader_at=table.placed(game, leader).centre)
    if leader.has(SUPPRESSED):
        return
    joining = [unit.id for unit in units if orders or unit.id not in pulse.moves]
    paid = pulse.moves[pulse.group[0]] if pulse.group else lengthened
    moves = {**pulse.moves, **dict.fromkeys(joining, paid)}
    remember(ruling, pulse=replace(pulse, group=(*pulse.group, *joining), moves=moves))
    for unit in units:
        spending.pay_for_move(ruling, unit.id, lengthened)


def _plan(
    ruling: HqRuling, movers: Sequence[HqUnit], to: str, facing: str | None, sure: int
) -> tuple[dict[int, Route], int | None]:
    field = movement.field_of(ruling)
    routes = ruling.plans.take(tuple[Route, ...], partial(propose_routes, field, movers, to, sure))
    sites, goes = [field.site(unit, [each.id for each in movers]) for unit in movers], False
    for unit, site, route in zip(movers, sites, routes, strict=True):
        if not site.allows(base := field.discs(unit)[0], route):
            raise Refusal(movement.ILLEGAL)
        goes = goes or bool(travel(site, base, route, site.cost(route)).cost)
    turned = movement.planned_facing(ruling, movers[0], facing, routes[0][-1])
    if not goes and turned in (None, field.facing(movers[0])):
        raise Refusal(f"{movers[0].name} can get no nearer to that place. Choose another.")
    return {unit.id: route for unit, route in zip(movers, routes, strict=True)}, turned


def _march(
    ruling: HqRuling, kind: str, routes: dict[int, Route], slowest: HqUnit, leeway: Leeway, facing: int | None
) -> tuple[dict[int, Route], int]:
    """The foremost goes first, to make room for the next. Returns the paths, and what is left of the move."""
    field, units = movement.field_of(ruling), [ruling.game.units[unit] for unit in routes]
    costs = [field.ground.cost(ruling.system.going(unit), routes[unit.id]) for unit in units]
    for unit, cost in zip(units, costs, strict=True):
        distances.announce(ruling, unit, routes[unit.id], cost, distances.reach(slowest, leeway))
    length = distances.roll_for(ruling, slowest, leeway, max(costs)).length
    way = geometry.direction(*routes[units[0].id][:2]) if costs[0] else (0, 0)

    def ahead(point: Point) -> int:
        return round(point[0] * way[0] + point[1] * way[1])

    units.sort(key=lambda unit: -ahead(routes[unit.id][0]))
    moves = {unit.id: distances.go(ruling, unit, kind, routes[unit.id], length, facing) for unit in units}
    return {unit: moves[unit].paths[0] for unit in routes}, length - max(each.spent for each in moves.values())


def _is_unfinished(game: HqGame, unit: HqUnit) -> bool:
    left = game.play.leeway.get(unit.id)
    return left is not None and not left.only_to_assault


def _move_as_winner(ruling: HqRuling, action: Consolidate, facing: str | None) -> None:
    """With no place, as from a standing order, the unit keeps its roll for a place or for a second assault."""
    unit, is_new = _winner(ruling, action)
    drives_on, plan = unit.id in ruling.game.play.overran, None
    if action.to is not None:
        spending.begin_order(ruling, unit.side)
        plan = _plan(ruling, [unit], action.to, facing, winners_reach(ruling.game, unit).sure)
    leeway = ruling.game.play.leeway.get(unit.id, Leeway(0))
    if is_new and not drives_on:
        if plan:
            route = plan[0][unit.id]
            cost = movement.field_of(ruling).site(unit).cost(route)
            distances.announce(ruling, unit, route, cost, winners_reach(ruling.game, unit))
        leeway = Leeway(variable_move(ruling, unit, "advance", fixed=False) * INCH)
        remember(ruling, advanced=(*ruling.game.play.advanced, unit.id))
    if plan is None:
        remember(ruling, leeway={**ruling.game.play.leeway, unit.id: replace(leeway, only_to_assault=False)})
        if drives_on:
            ruling.emit(Move(unit.id, unit.name, "drive-on", optional=True))
        return
    paths, left = _march(ruling, "drive-on" if drives_on else "advance", plan[0], unit, leeway, plan[1])
    remember(ruling, leeway={**ruling.game.play.leeway, unit.id: Leeway(left, only_to_assault=True)})
    sequels.follow(ruling, Underway(paths))


def _winner(ruling: HqRuling, action: Consolidate) -> tuple[HqUnit, bool]:
    """The unit, and whether its move is yet to be taken up."""
    game = ruling.game
    if action.to is not None and not ruling.open_to("consolidate", action.unit):
        named = game.living() if action.unit is None else [ruling.own(action.unit)]
        kept = [unit for unit in named if ruling.may_act(unit.side) and _is_unfinished(game, unit)]
        if len(kept) > 1:
            raise Refusal(f"That could be for {kept[0].name} or {kept[1].name}. Name the unit.")
        if kept:
            return kept[0], False
    return take_advance(ruling, action), True
