"""A detachment's moves on a map: its own, into contact, and away from the enemy."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.errors import Refusal
from bot.game.actions import MoveTo
from bot.game.decisions import DECLARED
from bot.game.field import Field
from bot.game.handlers import movement
from bot.game.handlers.movement import ILLEGAL, Shifted, field_of
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments import rides, turns
from bot.rules.detachments.combats import Battle, BattleRuling, Combat, Deed
from bot.rules.detachments.contact import discs_of, touches
from bot.rules.detachments.events import MoveAssumed
from bot.tabletop.contact import touching
from bot.tabletop.geometry import Vector, middle, nearest_pair
from bot.tabletop.model import Disc, Route
from bot.tabletop.planner import charges as planner
from bot.tabletop.planner.charges import Mover

APPROACHES = {"single": 1, "double": 2}
Paths = Mapping[int, Mapping[int, Route]]
"""By unit, and then by stand."""


def move_of(field: Field, unit: AnyUnit) -> int:
    return field.system.move_reach(field.game, unit).most


def note_usual_move(ruling: BattleRuling, unit: AnyUnit) -> None:
    if any(unit.stands[index].stats.move is None for index in unit.living):
        ruling.emit(MoveAssumed(unit.name, move_of(field_of(ruling), unit)))


def why_not_set_out(game: Battle, unit: AnyUnit) -> str | None:
    """What rules out a move and a charge alike."""
    if reason := rides.why_aboard(game, unit):
        return reason
    if not discs_of(game, [unit.id]):
        return f"{unit.name} must be put on the table first. Use /map place, or press Play."
    if unit.has(ACTIVATED):
        return f"{unit.name} already activated this turn, and a detachment moves or charges once a turn."
    return None


def why_held(game: Battle, unit: AnyUnit) -> str | None:
    if any(decision.kind == DECLARED and unit.id in decision.units for decision in game.decisions):
        return f"{unit.name} can't move while an assault waits for its answer. /board has the buttons."
    return None


def allowance_for(field: Field, unit: AnyUnit, action: MoveTo) -> int:
    if action.group:
        raise Refusal("Only Combat HQ has Command Groups. Leave the group out, and move one detachment at a time.")
    if (times := APPROACHES.get(_approach(field, unit, action))) is None:
        raise Refusal("A detachment goes its Move, or twice that. Give an approach of single or double.")
    if not (move := move_of(field, unit)):
        raise Refusal(f"{unit.name} can't move, with a Move of 0. /unit edit changes that.")
    return times * move


def march(ruling: BattleRuling, unit: AnyUnit, action: MoveTo) -> Deed:
    """The caller spends the deed."""
    allowance = allowance_for(field_of(ruling), unit, action)
    deed: Deed = "double" if _approach(field_of(ruling), unit, action) == "double" else "move"
    turns.require(ruling, unit, deed)
    movement.march(ruling, unit, "move", action.to, allowance, action.formation, action.facing)
    note_usual_move(ruling, unit)
    return deed


def _approach(field: Field, unit: AnyUnit, action: MoveTo) -> str:
    return action.approach or turns.rules_for(field.system, field.game).usual_approach(field.game, unit)


def require_within_reach(field: Field, unit: AnyUnit, target: AnyUnit) -> int:
    """In a straight line, which needs no planner. Returns the gap."""
    gap, reach = field.gap(unit, target), 2 * move_of(field, unit)
    if gap > reach:
        raise Refusal(_out_of_reach(field, unit, target, gap - reach, "Move closer, or choose another target."))
    return gap


def can_arrive(field: Field, unit: AnyUnit, target: AnyUnit) -> bool:
    """By the ground as well. It runs the planner, so it is for offers and never for a ruling."""
    movers, targets = list(_movers(field, {unit.id: 2 * move_of(field, unit)}, set()).values()), field.discs(target)
    nearest, _ = nearest_pair(field.discs(unit), targets)
    return any(planner.engage(some, targets, 1) for some in ([m for m in movers if m.disc == nearest], movers))


def planned_charge(ruling: BattleRuling, chargers: Sequence[AnyUnit], target: AnyUnit) -> list[Shifted]:
    """Checked, and not yet made."""
    field = field_of(ruling)
    reach = {unit.id: 2 * move_of(field, unit) for unit in chargers}
    paths = ruling.plans.take(Paths, partial(_propose_charge, field, reach, target))
    moves = _checked(field, "charge", paths, reach, [target.id])
    if [moved.unit for moved, arrived in moves if arrived] != list(reach):
        raise Refusal(ILLEGAL)
    return [moved for moved, _ in moves]


def charge(ruling: BattleRuling, chargers: Sequence[AnyUnit], target: AnyUnit) -> None:
    for moved in planned_charge(ruling, chargers, target):
        movement.shift(ruling, moved, movement.last_heading(moved.paths))
    for unit in chargers:
        note_usual_move(ruling, unit)
        ruling.mark(unit.id, ACTIVATED)


def close_in(
    ruling: BattleRuling, kind: str, reach: Mapping[int, int], enemies: Sequence[int], most: int | None = None
) -> int:
    """Stands of the units in `reach` that touch no enemy move into contact with `enemies`. Returns how many did."""
    field = field_of(ruling)
    engaged = touches(ruling.game, reach, enemies)

    def propose() -> Paths:
        movers = _movers(field, reach, set(engaged))
        found = planner.engage(list(movers.values()), list(discs_of(field.game, enemies).values()), most)
        return _by_unit(list(movers), found)

    paths = ruling.plans.take(Paths, propose)
    moves = _checked(field, kind, paths, reach, enemies)
    moving = {(unit, stand) for unit, routes in paths.items() for stand in routes}
    arrivals = sum(arrived for _, arrived in moves)
    if arrivals != len(moving) or not moving.isdisjoint(engaged) or (most is not None and arrivals > most):
        raise Refusal(ILLEGAL)
    for moved, _ in moves:
        movement.shift(ruling, moved)
    return arrivals


def retreat(ruling: BattleRuling, unit: AnyUnit, kind: str, way: Vector, distance: int, fought: Sequence[int]) -> None:
    """By a distance that rests on its Move."""
    movement.retreat(ruling, unit, kind, way, distance, fought)
    note_usual_move(ruling, unit)


def away_from(field: Field, unit: AnyUnit, enemies: Sequence[int]) -> Vector:
    return movement.away_from(field, unit, middle(discs_of(field.game, enemies).values()))


def part(ruling: BattleRuling, combat: Combat) -> None:
    """A combat was cut short, so its attackers step back out of contact [A]."""
    attackers, defenders = (line.units for line in combat.lines)
    for unit in (ruling.game.units[unit_id] for unit_id in attackers):
        if touches(ruling.game, [unit.id], defenders):
            field = field_of(ruling)
            movement.retreat(ruling, unit, "parting", away_from(field, unit, defenders), field.rules.stand_off)


def _movers(field: Field, reach: Mapping[int, int], staying: set[tuple[int, int]]) -> dict[tuple[int, int], Mover]:
    movers = {}
    for unit_id, allowance in reach.items():
        stands = field.stands(unit := field.game.units[unit_id])
        site = field.site(unit).beside(*(disc for index, disc in stands.items() if (unit_id, index) in staying))
        site = site.near(list(stands.values()), allowance)
        for index, disc in stands.items():
            if (unit_id, index) not in staying:
                movers[unit_id, index] = Mover(unit_id, disc, site, allowance)
    return movers


def _by_unit(stands: Sequence[tuple[int, int]], routes: Mapping[int, Route]) -> Paths:
    paths: dict[int, dict[int, Route]] = {}
    for position in sorted(routes):
        unit, index = stands[position]
        paths.setdefault(unit, {})[index] = routes[position]
    return paths


def _propose_charge(field: Field, reach: Mapping[int, int], target: AnyUnit) -> Paths:
    by_stand, targets = _movers(field, reach, set()), field.discs(target)
    movers = list(by_stand.values())
    engaged = planner.engage(movers, targets)
    for place, unit in enumerate(field.game.units[unit_id] for unit_id in reach):
        if not any(movers[position].unit == unit.id for position in engaged):
            way_out = "Leave the support out." if place else "Move first, or choose another target."
            own = [mover._replace(site=field.site(unit)) for mover in movers if mover.unit == unit.id]
            if (lacking := planner.lacking(own, targets)) and lacking > 0:
                raise Refusal(_out_of_reach(field, unit, target, lacking, f"The ground lengthens the way. {way_out}"))
            raise Refusal(f"{unit.name} can find no room to touch {target.name}, or no way there. {way_out}")
    return _by_unit(list(by_stand), engaged | planner.follow(movers, engaged))


def _checked(
    field: Field, kind: str, paths: Paths, reach: Mapping[int, int], enemies: Sequence[int]
) -> list[tuple[Shifted, int]]:
    """Each unit's move, and how many of its stands that brings into contact. None may touch any other enemy."""
    if not paths.keys() <= reach.keys() or not all(paths.values()):
        raise Refusal(ILLEGAL)
    moves, taken, wanted = [], list[Disc](), set(discs_of(field.game, enemies).values())
    for unit in (field.game.units[unit_id] for unit_id in reach if unit_id in paths):
        own, stands = dict(sorted(paths[unit.id].items())), field.stands(unit)
        cost = movement.require_paths(field, unit, own, reach[unit.id], charging=True)
        ends = {index: stands[index].at(path[-1]) for index, path in own.items()}
        site = field.site(unit).beside(*taken).near(list(ends.values()), 0)
        touched = touching(ends, {disc: disc for disc in site.enemies})
        crowded = taken and any(site.obstacle_at(end, charging=True) for end in ends.values())
        if crowded or not all(map(wanted.issuperset, touched.values())):
            raise Refusal(ILLEGAL)
        taken += ends.values()
        moves.append((Shifted(unit.id, unit.name, kind, own, cost, reach[unit.id]), len(touched)))
    return moves


def _out_of_reach(field: Field, unit: AnyUnit, target: AnyUnit, lacking: int, way_out: str) -> str:
    reach = field.stated(2 * move_of(field, unit))
    return f"{unit.name} would fall {field.shown(lacking)} short of {target.name}, with {reach} to charge. {way_out}"
