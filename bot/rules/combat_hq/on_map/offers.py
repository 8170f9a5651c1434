"""What a side can do on a map. No question is about anything that the table knows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, MoveTo, Value
from bot.game.field import Field
from bot.game.forecast import Forecaster
from bot.game.offer import Interview, Offer
from bot.game.offers.assaults import AmendOffer, AssaultOffer
from bot.game.offers.base import Choice, SideOffer, open_options
from bot.game.offers.modifiers import ask_modifier
from bot.game.offers.places import ask_destination, ask_facing
from bot.game.plans import Plans
from bot.game.rulebook import AnyRulebook, Charge
from bot.game.state import SUPPRESSED, AnyUnit
from bot.rules.combat_hq import offers, spending, table
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member, Volley
from bot.rules.combat_hq.engagement import APPROACHES, AssaultOptions, HqCharge, can_overrun
from bot.rules.combat_hq.fire import charging_at, still_to_fire, why_not_fire
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.rules.combat_hq.on_map import charges, distances, marches, overwatch
from bot.rules.combat_hq.pools import ROLL
from bot.rules.combat_hq.shots import has_a_target, targets, why_no_shot
from bot.rules.combat_hq.state import GROUP, HqGame, base_of, in_command
from bot.rules.combat_hq.stats import HqUnit
from bot.tabletop import geometry
from bot.tabletop.model import Placement
from bot.tabletop.moves import travel


def map_offers(system: AnyRulebook, game: HqGame, side: int) -> list[Offer]:
    about, ask_options = (system, game, side), partial(_ask_options, system)
    orders: list[Offer] = [
        *(AdvanceOffer(*about, *option) for option in open_options(game, side, "consolidate")),
        *(AmendOffer(*about, *option, ask_options) for option in open_options(game, side, "amend")),
        ReactOffer(*about),
        MoveOffer(*about),
        ChargeOffer(*about, ask_options),
        ShotOffer(*about),
        offers.RallyOffer(*about),
    ]
    return offers.with_command_dice(*about, orders)


def _ask_options(system: AnyRulebook, ask: Interview, game: HqGame, charge: HqCharge) -> dict[str, Value]:
    """The move starts at the shortest that could arrive."""
    given, options = charge.options, dict[str, Value]()
    moves = [move for move in APPROACHES if _could_arrive(system, game, charge, move)] or ["single"]
    usual = given.approach if given.approach in moves else moves[0]
    if (approach := ask.switch("approach", moves, usual) if moves != ["single"] else "single") != "single":
        options["approach"] = approach
    if given.cover:
        options["cover"] = given.cover
    cover = charges.measured(game, charge).situation.cover
    if can_overrun(charge.attacker, charge.target, cover) and not ask.flag("overrun", given.overrun is not False):
        options["overrun"] = False
    for key, typed in (("attacker_mod", given.attacker_mod), ("target_mod", given.target_mod)):
        if modifier := ask_modifier(ask, game, ROLL, key, typed or ""):
            options[key] = modifier
    return options


def _could_arrive(system: AnyRulebook, game: HqGame, charge: HqCharge, approach: str) -> bool:
    try:
        charges.approaches(system, game, replace(charge, options=replace(charge.options, approach=approach)), Plans())
    except Refusal:
        return False
    return True


class AdvanceOffer(Choice):
    def answers(self, ask: Interview) -> dict[str, str]:
        unit = self.game.units[self.decision.units[0]]
        if spending.why_held_up(self.game):
            return {}
        return {
            "to": ask_destination(ask, Field(self.system, self.game), unit, marches.winners_reach(self.game, unit), "")
        }


class MoveOffer(SideOffer):
    name: ClassVar[str] = "group"

    def is_main(self) -> bool:
        return bool(self.game.map and self.game.map.begun)

    def is_suggested(self) -> bool:
        guided = self.game.lesson and self.game.lesson.next
        return self.is_main() and not guided and not self.held_up and any(map(self._may_move, self.own))

    def why_closed(self) -> str:
        return self.system.why_not_order(self.game, self.side) or "None of your units on the table has a move left."

    def build(self, ask: Interview) -> Action:
        game, field = self.game, Field(self.system, self.game)
        leader = ask.unit("unit", filter(self._may_move, self.own), 1)
        if marches.has_won_a_move(game, leader):
            to = ask_destination(ask, field, leader, marches.winners_reach(game, leader))
            return MoveTo(leader.id, to, ask_facing(ask, field, leader))
        approach = self._ask_approach(ask, leader)
        reach = distances.reach(leader, distances.full_move(leader, 1 + APPROACHES.index(approach)))
        order = GroupOrder((), approach, ask_destination(ask, field, leader, reach), ask_facing(ask, field, leader))
        others = [] if leader.has(SUPPRESSED) else [unit for unit in self.own if self._may_follow(leader, unit)]
        unit: HqUnit | None = leader
        while unit:
            row = len(order.members) + 1
            member = Member(unit.id, row == 1 or ask.flag("moves", True, row))
            there = self._after(replace(order, members=(*order.members, member)))
            armed = not why_not_fire(game, unit, opportunity=False)
            if target := ask.unit_if_any("target", targets(there, unit) if armed else (), row):
                member = replace(member, shot=Fire(unit.id, target.id))
            order = replace(order, members=(*order.members, member))
            others = [other for other in others if other is not unit]
            unit = ask.unit_if_any("unit", others, row + 1) if row < GROUP else None
        return order

    def forecasts(self, action: Action) -> list[Forecaster]:
        """Of each shot, should its unit get where it is going."""
        if not isinstance(action, GroupOrder) or not (shots := [each.shot for each in action.members if each.shot]):
            return []
        there = self._after(action)
        return [partial(odds_of_shot, there, shot) for shot in shots if not why_no_shot(there, shot)]

    def _may_move(self, unit: HqUnit) -> bool:
        game = self.game
        if not base_of(game, unit) or spending.why_held_up(game):
            return False
        if marches.has_won_a_move(game, unit):
            return True
        if marches.why_not_move(game, unit):
            return False
        return not self.system.why_not_order(game, self.side, marches.orders_to_activate(game, [unit]))

    def _may_follow(self, leader: HqUnit, unit: HqUnit) -> bool:
        free = not unit.has(SUPPRESSED) and not marches.why_not_move(self.game, unit) and self._may_move(unit)
        return free and in_command(self.game, unit, table.placed(self.game, leader).centre)

    def _ask_approach(self, ask: Interview, leader: HqUnit) -> str:
        game, pulse = self.game, self.game.play.pulse
        if leader.has(SUPPRESSED) or leader.id in game.play.shot:
            return "single"
        orders = marches.orders_to_activate(game, [leader])
        paid = pulse.moves[pulse.group[0]] if pulse and pulse.group and not orders else 0
        costs = {move: orders + max(0, more - paid) for more, move in enumerate(APPROACHES)}
        moves = [move for move, cost in costs.items() if not self.system.why_not_order(game, self.side, cost)]
        return ask.switch("approach", moves, "single") if len(moves) > 1 else "single"

    def _after(self, order: GroupOrder) -> HqGame:
        """The game as it would be on the best roll."""
        game, field = self.game, Field(self.system, self.game)
        movers = [game.unit(member.unit) for member in order.members if member.moves]
        placed, lengthened = dict(field.map.placed), APPROACHES.index(order.approach)
        slowest = marches.slowest_of(movers)
        sure, most = distances.reach(slowest, distances.full_move(slowest, 1 + lengthened))
        with suppress(Refusal):  # The page then says what is wrong with the place.
            for unit, route in zip(movers, marches.propose_routes(field, movers, order.to or "", sure), strict=True):
                base = table.placed(game, unit)
                trip = travel(field.site(unit, [each.id for each in movers]), base, route, most)
                placed[unit.id] = Placement((base.at(trip.path[-1]),))
        moved = {**game.play.moved, **{unit.id: lengthened for unit in movers}}
        return replace(game, map=replace(field.map, placed=placed), play=replace(game.play, moved=moved))


class ChargeOffer(AssaultOffer):
    def is_main(self) -> bool:
        if not self._may_order():
            return False
        return any(self._is_near(unit, enemy) for unit in filter(self._may_attack, self.own) for enemy in self.enemies)

    def why_closed(self) -> str:
        if self.enemies and self._may_order() and any(map(self._may_attack, self.own)):
            return "No enemy that your side can see is within reach of an assault. Move closer first."
        return super().why_closed()

    @cached_property
    def _longest(self) -> int:
        """The longest move that the side can pay for."""
        return max((moves for moves in range(1, len(APPROACHES) + 1) if self._may_order(moves)), default=1)

    def _is_near(self, unit: AnyUnit, enemy: AnyUnit) -> bool:
        own, theirs = base_of(self.game, unit), base_of(self.game, enemy)
        return bool(own and theirs and charges.could_reach(self.game, unit, geometry.gap(own, theirs), self._longest))

    def _can_fight(self, attacker: AnyUnit, target: AnyUnit, support: AnyUnit | None = None) -> bool:
        if not self._is_near(support or attacker, target) or not super()._can_fight(attacker, target, support):
            return False
        charge = Charge(attacker, target, support, AssaultOptions())
        moves = [move for more, move in enumerate(APPROACHES) if self._may_order(len(charge.attackers) + more)]
        return any(_could_arrive(self.system, self.game, charge, move) for move in reversed(moves))


class ShotOffer(offers.FireOffer):
    def is_main(self) -> bool:
        return bool(self.game.map and self.game.map.begun)

    def is_suggested(self) -> bool:
        """For a unit that has just moved."""
        game = self.game
        units = still_to_fire(game) if game.play.pulse else [game.units[unit] for unit in game.play.moved]
        armed = (unit for unit in units if unit.side == self.side and not why_not_fire(game, unit, opportunity=False))
        return any(has_a_target(game, unit) for unit in armed)

    def why_closed(self) -> str:
        if not any(map(self._may_fire, self.own)):
            return self.system.why_not_order(self.game, self.side) or "None of your units has a shot left."
        if not any(map(table.longest_shot, self.own)):
            return "A shot on a map needs a range stat. Add one with Change stats, such as range 8/16/32."
        return "None of your units that can fire has an enemy in sight and range. Move first."

    def build(self, ask: Interview) -> Action:
        shots, ready = list[Fire](), [unit for unit in self.own if self._may_fire(unit) and self._has_a_target(unit)]
        firer: HqUnit | None = ask.unit("unit", ready, 1)
        while firer:
            row = len(shots) + 1
            target = ask.unit("target", self._targets(firer), row)
            shot = Fire(
                firer.id,
                target.id,
                ambush=ask.flag("ambush", row=row),
                opportunity=self.opportunity,
                attacker_mod=ask_modifier(ask, self.game, ROLL, "attacker_mod", row=row) or None,
                target_mod=ask_modifier(ask, self.game, ROLL, "target_mod", row=row) or None,
            )
            shots.append(shot)
            ready.remove(firer)
            firer = ask.unit_if_any("unit", ready, row + 1) if row < GROUP else None
        return shots[0] if len(shots) == 1 else Volley(tuple(shots))

    def _may_fire(self, unit: HqUnit) -> bool:
        return not why_not_fire(self.game, unit, opportunity=self.opportunity)

    def _has_a_target(self, firer: HqUnit) -> bool:
        return has_a_target(self.game, firer)

    def _targets(self, firer: HqUnit) -> Sequence[HqUnit]:
        return targets(self.game, firer)


class ReactOffer(ShotOffer):
    name: ClassVar[str] = "react"
    opportunity: ClassVar[bool] = True

    def is_main(self) -> bool:
        return any(self._may_fire(unit) and self._has_a_target(unit) for unit in self.own)

    def is_suggested(self) -> bool:
        """A move that waits has buttons of its own."""
        game = self.game
        own = {unit.id for unit in self.own}
        chances = (each for each in game.play.openings if each.firer in own)
        return not game.play.underway and any(overwatch.can_be_taken(game, each) for each in chances)

    def why_closed(self) -> str:
        return "None of your units with a shot left saw the enemy's last move or shot."

    def _has_a_target(self, firer: HqUnit) -> bool:
        return bool(self._targets(firer))

    def _targets(self, firer: HqUnit) -> Sequence[HqUnit]:
        game = self.game
        charging = charging_at(game, self.side)
        seen = (unit for unit in self.enemies if unit.id in charging or table.opening_for(game, firer, unit))
        return [unit for unit in seen if not why_no_shot(game, Fire(firer.id, unit.id, opportunity=True))]
