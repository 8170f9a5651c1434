"""Giving orders before their time, and knowing when one may still be carried out."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

from bot import limits
from bot.errors import Refusal
from bot.game import survey
from bot.game.actions import Action, Done
from bot.game.field import Field
from bot.game.foresight import Part
from bot.game.people import Actor
from bot.game.queued import Aim, Condition, Order, Plan, Stop
from bot.game.referee import legality, require_legal
from bot.game.scoring import is_last_turn
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.records import Frozen, Record
from bot.tabletop.model import Placement

R = TypeVar("R", bound=Record)
OFFERS = ("move", "group", "fire", "assault", "rally", "hold", "moved", "activate", "embark", "disembark", "withdraw")
"""The offers whose orders can be planned, in the order of the plan's buttons."""
_UNIT_FIELDS = ("unit", "attacker", "firer", "support", "target", "transport")


class Planner(Frozen):
    """One player's plan for one side, in a game as it stands."""

    system: AnySystem
    game: AnyGame
    actor: Actor
    plan: Plan

    @property
    def has_the_go(self) -> bool:
        return side_to_order(self.system, self.game) == self.plan.side

    def parts(self, action: Action) -> list[Part]:
        """None, if one of its units has been taken out of the game."""
        try:
            return self.system.foresight.parts(self.game, action)
        except Refusal:
            return []

    def turn_of(self, order: Order) -> int:
        return max(order.turn, self.game.turn)

    def why_not(self, turn: int) -> str | None:
        """Why no order can be planned for a turn."""
        game = self.game
        if game.lesson and game.lesson.next:
            return "An example is played step by step, with no plans."
        if (game.map and not game.map.begun) or (game.settings.whole_battle and not game.begun):
            return "Orders can be planned once both sides have pressed Ready."
        if turn > game.turn and is_last_turn(self.system, game):
            return "This is the last turn."
        if turn not in (game.turn, game.turn + 1):
            return "A plan covers this turn and the next."
        return self.system.foresight.why_not_plan(game, turn)

    def imagined(self, turn: int, *, shooting: bool, earlier: Sequence[Order] | None = None) -> AnyGame:
        """The game in which the next order is given: the `earlier` ones are done, and the enemy has not stirred."""
        earlier = [each for each in self.plan.orders if self.turn_of(each) <= turn] if earlier is None else earlier
        game, foresight = self.game.changed(decisions=(), go=self.plan.side), self.system.foresight
        if game.map:
            arrivals = {
                unit: place for each in earlier for unit, place in each.arrivals.items() if self._fits(unit, place)
            }
            game = game.changed(map=replace(game.map, placed={**game.map.placed, **arrivals}))
        if turn > game.turn:
            game = foresight.next_turn(game)
        done = [part for each in earlier if self.turn_of(each) == turn for part in self.parts(each.action)]
        return foresight.at_the_go(game, self.plan.side, done, shooting=shooting)

    def adding(self, action: Action, turn: int) -> Plan:
        """Raises Refusal for an order that would be refused even if nothing changed meanwhile."""
        if reason := self.why_not(turn):
            raise Refusal(reason)
        if len(self.plan.orders) >= limits.PLANNED_ORDERS:
            raise Refusal(f"A plan holds {limits.PLANNED_ORDERS} orders at most. Take one out with /plan.")
        action, orders = numbered(self.game, action), self.plan.orders
        if not isinstance(action, Done) and not self.system.foresight.parts(self.game, action):
            raise Refusal("That answers something that the enemy does, so it can't be planned. See /auto.")
        place = self._place_for(action, turn)
        order = self._given(action, turn, orders[:place])
        return replace(
            self.plan, orders=(*orders[:place], order, *orders[place:]), held=self.plan.held or self.has_the_go
        )

    def reviewed(self) -> Iterator[tuple[Order, Stop | None]]:
        """Each order, with what would stop it as things stand."""
        for place, order in enumerate(self.plan.orders):
            game = self._imagined_for(order.action, self.turn_of(order), self.plan.orders[:place])
            known = self.plan.stop if self.plan.stop and order is self.next_order() else None
            yield order, self._changed(order, game) or self._illegal(order, game) or known

    def accepting(self) -> Plan:
        """The player has seen what has changed. Orders that can no longer be given go."""
        kept: list[Order] = []
        for order in self.plan.orders:
            try:
                kept.append(self._given(order.action, self.turn_of(order), kept))
            except Refusal:
                continue
        return replace(self.plan, orders=tuple(kept), stop=None)

    def without_the_overtaken(self, acted: Sequence[Part]) -> Plan:
        """Less this turn's orders that the same units have just ruled out, by hand."""
        units, kept = {part.unit for part in acted}, list[Order]()
        for order in self.plan.orders:
            turn, same = self.turn_of(order), units & {each.unit for each in order.units}
            if not (
                same and turn == self.game.turn and self._illegal(order, self._imagined_for(order.action, turn, kept))
            ):
                kept.append(order)
        return replace(self.plan, orders=tuple(kept))

    def kept_up(self) -> Plan:
        """After any step: without the orders of a past turn, and free to go on once the go has left its side."""
        plan, game = self.plan, self.game
        if not self.system.foresight.carries_over(game):
            plan = replace(plan, orders=tuple(order for order in plan.orders if order.turn >= game.turn))
        return plan if game.go == plan.side else replace(plan, held=False, stop=None)

    def next_order(self) -> Order | None:
        due = (order for order in self.plan.orders if order.turn <= self.game.turn)
        return next((order for order in due if self.system.foresight.is_due(self.game, self.parts(order.action))), None)

    def step_for(self, order: Order) -> Action | Stop:
        """With the go: the order itself, or what must be done before it."""
        unhindered = self._imagined_for(order.action, self.game.turn, ())
        if stop := self._changed(order, unhindered) or self._illegal(order, unhindered):
            return stop
        return self.system.foresight.prelude(self.game, order.action, self._trial) or order.action

    def _trial(self, game: AnyGame, action: Action) -> AnyGame | None:
        found = legality(self.system, game, self.actor, action, planner=False)
        return None if found.refused else found.game or game

    def _imagined_for(self, action: Action, turn: int, earlier: Sequence[Order]) -> AnyGame:
        parts = self.parts(action)
        return self.imagined(turn, shooting=bool(parts) and all(part.deed == "fire" for part in parts), earlier=earlier)

    def _place_for(self, action: Action, turn: int) -> int:
        """Last in its turn, except that a shot follows its unit's move."""
        places = [place for place, order in enumerate(self.plan.orders) if self.turn_of(order) <= turn]
        firers = {part.unit for part in self.parts(action) if part.deed == "fire"}
        moves = [
            place
            for place in places
            if self.turn_of(order := self.plan.orders[place]) == turn and firers & {each.unit for each in order.units}
        ]
        return max(moves or places, default=-1) + 1

    def _given(self, action: Action, turn: int, earlier: Sequence[Order]) -> Order:
        if isinstance(action, Done):
            return Order(action, turn)
        game = self._imagined_for(action, turn, earlier)
        events = require_legal(self.system, game, self.actor, action).events
        units = dict.fromkeys(part.unit for part in self.parts(action))
        order = Order(action, turn, tuple(map(self._condition, units)))
        if not game.map:
            return order
        after = survey.if_all_arrive(Field(self.system, game), events).map.placed
        arrivals = {
            unit: after[unit] for unit in units if unit in after and after[unit] is not game.map.placed.get(unit)
        }
        return replace(order, aims=tuple(self.system.foresight.aims(game, action)), arrivals=arrivals)

    def _condition(self, number: int) -> Condition:
        unit, lasting = self.game.unit(number), (m.key for m in self.system.markers_in(self.game) if m.lasts)
        damage = sum(stand.damage for stand in unit.stands)
        return Condition(number, damage, self.system.engaged(self.game, unit), tuple(filter(unit.has, lasting)))

    def _changed(self, order: Order, game: AnyGame) -> Stop | None:
        """`game` is the one in which it would be given."""
        try:
            for was in order.units:
                if stop := self._worse(was, self._condition(was.unit), game):
                    return stop
            aims = self.system.foresight.aims(game, order.action) if game.map and order.aims else []
        except Refusal as reason:
            return Stop("illegal", str(reason))
        return next(filter(None, (self._moved(was, now) for was, now in zip(order.aims, aims, strict=False))), None)

    def _worse(self, was: Condition, now: Condition, game: AnyGame) -> Stop | None:
        unit = game.units[was.unit]
        if unit.destroyed:
            return Stop("hurt", f"{unit.name} has been lost.")
        if now.engaged and not was.engaged and self.system.engaged(game, unit):
            return Stop("engaged", f"{unit.name} has been engaged.")
        if now.damage > was.damage:
            return Stop("hurt", f"{unit.name} has been hurt.")
        if gained := [marker for marker in now.markers if marker not in was.markers and unit.has(marker)]:
            return Stop("hurt", f"{unit.name} now has {self.system.marker_label(gained[0])}.")
        return None

    def _moved(self, was: Aim, now: Aim) -> Stop | None:
        unit, target = self.game.names((was.unit, was.target))
        if now.band != was.band:
            return Stop("band", f"{target} is no longer at the same range from {unit}.")
        if now.cover not in ("", was.cover):
            return Stop("cover", f"{target} now has cover from {unit}.")
        return None

    def _illegal(self, order: Order, game: AnyGame) -> Stop | None:
        if isinstance(order.action, Done):
            return None
        refusal = legality(self.system, game, self.actor, order.action, planner=False).refusal
        return Stop("illegal", refusal) if refusal else None

    def _fits(self, number: int, place: Placement) -> bool:
        unit = self.game.units.get(number)
        on_the_table = self.game.map is not None and number in self.game.map.placed
        return unit is not None and on_the_table and not unit.destroyed and len(unit.stands) == len(place.stands)


def side_to_order(system: AnySystem, game: AnyGame) -> int | None:
    """The side whose next order is all that the game waits for."""
    waiting = [decision for decision in game.decisions if decision.waits]
    return waiting[0].side if len(waiting) == 1 and waiting[0].kind in system.foresight.go_kinds else None


def numbered(game: AnyGame, record: R) -> R:
    """With every unit that it names given by number."""
    changes: dict[str, Any] = {}
    for each in fields(record):
        value = getattr(record, each.name)
        if each.name in _UNIT_FIELDS and value is not None:
            changes[each.name] = game.unit(value).id
        elif isinstance(value, Record):
            changes[each.name] = numbered(game, value)
        elif isinstance(value, tuple):
            changes[each.name] = tuple(numbered(game, item) for item in value)
    return replace(record, **changes)
