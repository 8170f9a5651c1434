"""An assault's way into contact."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.errors import Refusal
from bot.game.field import Field
from bot.game.handlers import assaults, movement
from bot.game.plans import Plans
from bot.game.rulebook import AnyRulebook
from bot.game.state import ACTIVATED
from bot.rules.combat_hq import spending, table
from bot.rules.combat_hq.assault import orders_for
from bot.rules.combat_hq.effects import halt
from bot.rules.combat_hq.engagement import APPROACHES, Engagement, HqCharge, engagement
from bot.rules.combat_hq.events import FellShort
from bot.rules.combat_hq.on_map import distances, sequels
from bot.rules.combat_hq.state import HqGame, HqRuling, Leeway, Underway, base_of, remember
from bot.rules.combat_hq.stats import HqUnit
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Route
from bot.tabletop.planner.routes import route_to_contact

_UNSEEN = 3 * INCH
"""A target this near need not be in anyone's sight [A]."""


class Approach(NamedTuple):
    unit: HqUnit
    route: Route
    cost: int
    leeway: Leeway


def measured(game: HqGame, charge: HqCharge) -> Engagement:
    """With the cover as seen from where the main unit stands. Refuses what needs no route to be ruled out."""
    target = table.placed(game, charge.target)
    for unit in charge.attackers:
        gap = geometry.gap(table.placed(game, unit), target)
        _require_in_reach(game, charge, unit, gap, len(APPROACHES))
    line = table.Lookout(game, charge.attacker).at(target)
    spotters = (unit for unit in game.living(charge.attacker.side) if base_of(game, unit))
    if not line.clear and line.gap > _UNSEEN and not any(table.Lookout(game, u).at(target).clear for u in spotters):
        raise Refusal(
            f"No unit of {game.side_name(charge.attacker.side)} can see {charge.target.name}. "
            f"Bring one into sight, or start the assault from within {table.stated(_UNSEEN)}."
        )
    cover, shelter = table.cover_along(line)
    fight = engagement(with_cover(charge, charge.options.cover or cover))
    return replace(fight, situation=replace(fight.situation, shelter=shelter if fight.situation.cover == cover else ""))


def with_cover(charge: HqCharge, cover: str) -> HqCharge:
    return replace(charge, options=replace(charge.options, cover=cover))


def leeway_for(game: HqGame, unit: HqUnit, moves: int) -> Leeway:
    """A second assault must be reached with the roll of the advance."""
    if unit.id in game.play.advanced:
        return game.play.leeway.get(unit.id, Leeway(0))
    return distances.full_move(unit, moves)


def could_reach(game: HqGame, unit: HqUnit, cost: int, moves: int) -> bool:
    return distances.covers(distances.reach(unit, leeway_for(game, unit, moves)).most, cost)


def ask_to_overrule(ruling: HqRuling, charge: HqCharge) -> None:
    line = table.Lookout(ruling.game, charge.attacker).at(table.placed(ruling.game, charge.target))
    cover, _ = table.cover_along(line)
    if charge.options.cover and charge.options.cover != cover:
        approaches(ruling.system, ruling.game, charge, ruling.plans)
        terms = movement.Overruled(charge.attacker.name, charge.target.name, (("cover", cover, charge.options.cover),))
        ruling.need_consent(terms)
        ruling.emit(terms)


def approaches(system: AnyRulebook, game: HqGame, charge: HqCharge, plans: Plans) -> list[Approach]:
    """The cheapest route of the main unit, then of the support. Refuses one that no roll could cover."""
    moves, found = _moves(charge), list[Approach]()
    if moves > 1 and all(unit.id in game.play.advanced for unit in charge.attackers):
        raise Refusal("A second assault must be reached with the roll of the advance. Leave the approach option out.")
    field, target = Field(system, game), table.placed(game, charge.target)
    for unit in charge.attackers:
        base, site = table.placed(game, unit), field.site(unit)
        site = site.beside(*(table.placed(game, each.unit).at(each.route[-1]) for each in found))
        route: Route | None = (base.centre,)
        if not geometry.touch(base, target):
            route = plans.take(Route | None, partial(route_to_contact, site, base, target))
        if not route:
            raise Refusal(f"There is no way for {unit.name} into contact with {charge.target.name}. Pick another.")
        end = base.at(route[-1])
        if not site.allows(base, route) or not geometry.touch(end, target) or site.obstacle_at(end, charging=True):
            raise Refusal(movement.ILLEGAL)
        _require_in_reach(game, charge, unit, cost := site.cost(route), moves)
        found.append(Approach(unit, route, cost, leeway_for(game, unit, moves)))
    return found


def charge_home(ruling: HqRuling, charge: HqCharge) -> None:
    """The support rolls its own move, and supports only if both arrive [A]."""
    situation, side = measured(ruling.game, charge).situation, charge.attacker.side
    planned = approaches(ruling.system, ruling.game, charge, ruling.plans)
    spending.close_openings(ruling, side)
    spending.pay(ruling, side, orders_for(charge))
    for unit, route, cost, leeway in planned:
        distances.announce(ruling, unit, route, cost, distances.reach(unit, leeway))
    rolled = [each._replace(leeway=distances.roll_for(ruling, each.unit, each.leeway, each.cost)) for each in planned]
    arrived, paths = list[Approach](), {}
    for each in rolled:
        unit, lengthened = each.unit, _moves(charge) - 1
        second = unit.id in ruling.game.play.advanced
        halt(ruling, unit.id)
        ruling.mark(unit.id, ACTIVATED)
        remember(ruling, moved={**ruling.game.play.moved, unit.id: lengthened})
        if distances.covers(each.leeway.length, each.cost) and (arrived or each is rolled[0]):
            arrived.append(each)
            paths[unit.id] = _arrive(ruling, each)
        else:
            paths[unit.id] = distances.go(ruling, unit, "charge", each.route, each.leeway.length).paths[0]
            ruling.emit(FellShort(unit.name, charge.target.name, max(0, each.cost - each.leeway.length)))
            if not second:
                _keep_a_shot(ruling, unit, lengthened)
    if not arrived:
        sequels.follow(ruling, Underway(paths))
        return
    main = arrived[0]
    left = Leeway(max(0, main.leeway.length - main.cost), main.leeway.rolls, only_to_assault=True)
    remember(ruling, leeway={**ruling.game.play.leeway, main.unit.id: left})
    charge = replace(with_cover(charge, situation.cover), support=charge.support if len(arrived) > 1 else None)
    sequels.follow(ruling, Underway(paths, assault=assaults.pinned(charge), shelter=situation.shelter))


def _moves(charge: HqCharge) -> int:
    return 1 + APPROACHES.index(charge.options.approach or "single")


def _arrive(ruling: HqRuling, approach: Approach) -> Route:
    unit, route, cost, leeway = approach
    if len(route) > 1:
        moved = movement.Shifted(unit.id, unit.name, "charge", {0: route}, min(cost, leeway.length), leeway.length)
        movement.shift(ruling, moved, movement.last_heading(moved.paths))
    return route


def _keep_a_shot(ruling: HqRuling, unit: HqUnit, lengthened: int) -> None:
    play = ruling.game.play
    remember(ruling, fell_short=(*play.fell_short, unit.id))
    if play.pulse:
        remember(ruling, pulse=replace(play.pulse, moves={**play.pulse.moves, unit.id: lengthened}))


def _require_in_reach(game: HqGame, charge: HqCharge, unit: HqUnit, cost: int, moves: int) -> None:
    if could_reach(game, unit, cost, moves):
        return
    most = table.stated(distances.reach(unit, leeway_for(game, unit, moves)).most)
    needed = f"{unit.name} can't reach {charge.target.name}: it takes {table.shown(cost)}"
    if unit.id in game.play.advanced:
        raise Refusal(f"{needed}, with {most} left of the advance.")
    longer = [name for more, name in enumerate(APPROACHES, 1) if could_reach(game, unit, cost, more)]
    way_out = f"Try approach:{longer[0]}." if longer else "Move closer first."
    raise Refusal(f"{needed}, and a {APPROACHES[moves - 1]} move is {most} at most. {way_out}")
