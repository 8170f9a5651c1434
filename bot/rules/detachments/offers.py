"""The offers that every game of detachments has: a charge with its questions and, on a map, a move."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, NamedTuple

from bot.game.actions import Action, Activate, MoveTo, Value
from bot.game.field import Field
from bot.game.offer import Interview, Offer
from bot.game.offers.assaults import AssaultOffer, assault_offers
from bot.game.offers.base import SideOffer
from bot.game.offers.modifiers import ask_modifier
from bot.game.offers.places import ask_destination, ask_facing
from bot.game.offers.turn import ActivateOffer
from bot.game.rulebook import AnyRulebook, Reach
from bot.game.state import AnyUnit
from bot.rules.detachments.charges import DetachmentCharge
from bot.rules.detachments.combats import Battle, combat_of
from bot.rules.detachments.modifiers import FIGHT
from bot.rules.detachments.moves import APPROACHES, can_arrive, move_of
from bot.rules.detachments.turns import rules_for
from bot.rules.detachments.whole_battle import WholeBattle
from bot.tabletop.model import FORMATIONS, Point


class MoveOffer(SideOffer):
    name: ClassVar[str] = "move"
    why_not: Callable[[Battle, AnyUnit], str | None]

    def is_main(self) -> bool:
        return not all(map(self._why_not, self.own))

    def is_suggested(self) -> bool:
        guided = self.game.lesson and self.game.lesson.next
        begun = self.game.map and self.game.map.begun
        return bool(begun) and not guided and not self.held_up and self.is_main()

    def why_closed(self) -> str:
        if reason := rules_for(self.system, self.game).why_not_now(self.game, self.side, "move"):
            return reason
        reasons = dict.fromkeys(map(self._why_not, self.own[:3]))
        return " ".join(["None of your detachments can move now.", *filter(None, reasons)])

    def build(self, ask: Interview) -> Action:
        field = Field(self.system, self.game)
        unit = ask.unit("unit", (unit for unit in self.own if not self._why_not(unit)))
        rules, approach = rules_for(self.system, self.game), "single"
        if not rules.why_not_this_turn(self.game, unit, "double"):
            approach = ask.switch("approach", APPROACHES, rules.usual_approach(self.game, unit))
        allowance = APPROACHES[approach] * move_of(field, unit)
        to = ask_destination(ask, field, unit, Reach(allowance, allowance))
        formation = ask.switch("formation", FORMATIONS, "ranks") if len(unit.living) > 1 else None
        return MoveTo(unit.id, to, ask_facing(ask, field, unit), formation, approach)

    def _why_not(self, unit: AnyUnit) -> str | None:
        rules = rules_for(self.system, self.game)
        reason = rules.why_not_now(self.game, self.side, "move") or rules.why_not_this_turn(self.game, unit, "move")
        return reason or self.why_not(self.game, unit)


class HoldOffer(SideOffer):
    """In a whole battle, a detachment takes its turn and does nothing."""

    name: ClassVar[str] = "hold"

    def is_main(self) -> bool:
        return len(self._units) > 1

    def why_closed(self) -> str:
        reason = rules_for(self.system, self.game).why_not_now(self.game, self.side, "hold")
        return reason or "None of your detachments is left to act."

    def build(self, ask: Interview) -> Action:
        return Activate(ask.unit("unit", self._units).id)

    @cached_property
    def _units(self) -> list[AnyUnit]:
        rules = rules_for(self.system, self.game)
        assert isinstance(rules, WholeBattle)
        return [] if rules.why_not_now(self.game, self.side, "hold") else rules.to_act(self.game, self.side)


class MovedOffer(HoldOffer):
    """Beside a real table, where it may have made its move."""

    name: ClassVar[str] = "moved"

    def is_main(self) -> bool:
        return bool(self._units)

    def is_suggested(self) -> bool:
        return self.is_main()


class _Extent(NamedTuple):
    """A circle round one stand that holds the whole unit, and how far the unit can charge."""

    centre: Point
    radius: float
    charge: int


class ChargeOffer(AssaultOffer):
    """On a map, where there may be nobody within reach."""

    def is_main(self) -> bool:
        nearest = self._nearest if super().is_main() else None
        return nearest is not None and nearest[0] <= 0

    def why_closed(self) -> str:
        if not super().is_main() or not self._nearest:
            return super().why_closed()
        lacking, unit, enemy = self._nearest
        if lacking <= 0:
            return "No enemy that is near enough can be charged: the way is blocked or slow, or a combat is unfinished."
        short = f"{unit.name} would fall {Field(self.system, self.game).shown(lacking)} short of {enemy.name}"
        return f"No enemy is within reach of a charge, which is twice Move. At best, {short}. Move closer."

    def _can_fight(self, attacker: AnyUnit, target: AnyUnit, support: AnyUnit | None = None) -> bool:
        charger = support if support and not self.system.carrier_of(self.game, support) else attacker
        far = charger.id in self._extents and target.id in self._extents and self._lacks_at_least(charger, target) > 1
        if (far and not self.for_odds) or not super()._can_fight(attacker, target, support):
            return False
        if (key := (charger.id, target.id)) not in self._arrivals:
            under_way = self.system.engaged(self.game, charger)
            self._arrivals[key] = under_way or can_arrive(Field(self.system, self.game), charger, target)
        return self._arrivals[key]

    @cached_property
    def _arrivals(self) -> dict[tuple[int, int], bool]:
        return {}

    @cached_property
    def _nearest(self) -> tuple[int, AnyUnit, AnyUnit] | None:
        """A charge that is within reach, or else the one that lacks least, with the distance that it lacks."""
        field, free = Field(self.system, self.game), (unit for unit in self.own if self._may_attack(unit))
        pairs = ((own, foe) for own in free for foe in self.enemies if {own.id, foe.id} <= self._extents.keys())
        best = None
        for bound, own, enemy in sorted((self._lacks_at_least(own, foe), own.id, foe.id) for own, foe in pairs):
            if best and (best[0] <= 0 or best[0] <= bound):
                break
            unit, target = self.game.units[own], self.game.units[enemy]
            lacking = field.gap(unit, target) - self._extents[own].charge
            if not best or lacking < best[0]:
                best = lacking, unit, target
        return best

    def _lacks_at_least(self, unit: AnyUnit, enemy: AnyUnit) -> float:
        """Quick enough to ask of every pair in the largest game."""
        ours, theirs = self._extents[unit.id], self._extents[enemy.id]
        return math.dist(ours.centre, theirs.centre) - ours.radius - theirs.radius - ours.charge

    @cached_property
    def _extents(self) -> dict[int, _Extent]:
        field, found = Field(self.system, self.game), {}
        for unit in field.placed():
            discs = field.discs(unit)
            radius = max(math.dist(disc.centre, discs[0].centre) + disc.size / 2 for disc in discs)
            found[unit.id] = _Extent(discs[0].centre, radius, 2 * move_of(field, unit))
        return found


def activate_offer(system: AnyRulebook, game: Battle, side: int) -> Offer:
    if not system.runs_turns(game):
        return ActivateOffer(system, game, side, main=not game.map)
    may_move = not game.map and not rules_for(system, game).why_not_now(game, side, "move")
    return (MovedOffer if may_move else HoldOffer)(system, game, side)


def charge_offers(system: AnyRulebook, game: Battle, side: int) -> list[Offer]:
    *amendments, assault = assault_offers(system, game, side, ask_options)
    return [*amendments, ChargeOffer(system, game, side, ask_options) if game.map else assault]


def ask_options(ask: Interview, game: Battle, charge: DetachmentCharge) -> dict[str, Value]:
    given, options = charge.options, dict[str, Value]()
    roles = (
        ("attacker_stands", charge.attacker, given.attacker_stands),
        ("support_stands", charge.support, given.support_stands),
        ("target_stands", charge.target, given.target_stands),
    )
    for key, unit, stands in roles:
        if unit is None or game.map:
            continue
        counts = range(len(unit.living), 0, -1)
        if combat := combat_of(game, unit):
            # A target that is in a combat already gains only the stands that are named.
            touching = {i for line in combat.lines for f in line.fighters if f.unit == unit.id for i in f.contact}
            counts = range(len(set(unit.living) - touching) + 1)
        if len(counts) > 1:
            usual = counts[0] if stands is None else min(stands, max(counts))
            if (chosen := int(ask.pick(f"more_{key}" if combat else key, counts, usual))) != counts[0]:
                options[key] = chosen
    for key, typed in (("attacker_mod", given.attacker_mod), ("target_mod", given.target_mod)):
        if modifier := ask_modifier(ask, game, FIGHT, key, typed or ""):
            options[key] = modifier
    return options
