"""`easy`: charge what is in reach, make for the nearest objective that it does not hold, shoot the nearest target."""

import math
from collections.abc import Iterable, Iterator

from bot.computer.advice import Advice
from bot.computer.aims import Goal, goals
from bot.computer.mind import Mind
from bot.game.decisions import Decision
from bot.game.state import ACTIVATED, SUPPRESSED, AnyUnit
from bot.rules.combat_hq.state import Play
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.orders import ADVANCE, CHARGE, MARCH
from bot.tabletop.planner.suggestions import places_in_reach


class Easy(Mind):
    def order(self) -> Advice | None:
        steps = [self._rally, self._charge]
        if self.game.map:
            steps = [self._follow_up, *steps, self._move, self._get_out, self._shoot, self._pile_in]
        return next(filter(None, (step() for step in steps)), None)

    def react(self) -> Advice | None:
        return self._shoot("react")

    def when_beaten(self, decision: Decision) -> Advice | None:
        stands = sum(len(self.game.units[unit].living) for unit in decision.units)
        if stands * 2 > sum(len(self.game.units[unit].stands) for unit in decision.units):
            return self.desk.press(decision, "stay", "More than half its stands are left.")
        return self.desk.press(decision, "withdraw", "Half its stands are gone.")

    def sealed_orders(self) -> dict[int, str]:
        wanted = {unit.id: self._order_for(unit) for unit in self.desk.own}
        allowed = self.system.why_not_sealed_order
        return {unit: order for unit, order in wanted.items() if not allowed(self.game, self.game.units[unit], order)}

    def _order_for(self, unit: AnyUnit) -> str:
        if not self.game.map:
            return CHARGE
        field = self.desk.field
        if not field.is_placed(unit) or not (enemy := self._nearest(unit, self.desk.enemies)):
            return ADVANCE
        gap, move = field.gap(unit, enemy), self.system.move_reach(self.game, unit).sure
        if gap <= 2 * move:
            return CHARGE
        return ADVANCE if gap <= (self.system.weapon_range(unit, enemy) or 0) + 2 * move else MARCH

    @property
    def _row(self) -> str:
        """Combat HQ asks for several units in one order."""
        return ".1" if isinstance(self.game.play, Play) else ""

    def _rally(self) -> Advice | None:
        shaken = (unit for unit in self.desk.own if unit.has(SUPPRESSED) or unit.has(FALL_BACK))
        able = (unit for unit in shaken if self._row or not unit.has(ACTIVATED))
        return _first(self.desk.take("rally", "It is shaken.", {"unit": str(unit.id)}) for unit in able)

    def _follow_up(self) -> Advice | None:
        """The shot of a detachment that has just moved."""
        return self._shoot() if not self._row and self.game.play.round.active else None

    def _charge(self) -> Advice | None:
        return _first(self._charges())

    def _charges(self) -> Iterator[Advice | None]:
        desk = self.desk
        for unit in desk.choices("assault", "attacker") if desk.offers["assault"].is_main() else ():
            answers = {"attacker": str(unit.id)}
            target = self._nearest(unit, desk.choices("assault", "target", answers))
            if target and self._is_in_reach(unit, target):
                yield desk.take("assault", f"{target.name} is in reach.", {**answers, "target": str(target.id)})

    def _is_in_reach(self, unit: AnyUnit, target: AnyUnit) -> bool:
        """Where moves are rolled for, that is one move of average length."""
        if not self.game.map or not self._row:
            return True
        return self.desk.field.gap(unit, target) <= sum(self.system.move_reach(self.game, unit)) / 2

    def _shoot(self, offer: str = "fire") -> Advice | None:
        desk, firer, aim = self.desk, f"unit{self._row}", f"target{self._row}"
        for unit in desk.choices(offer, firer):
            answers = {firer: str(unit.id)}
            if target := self._nearest(unit, desk.choices(offer, aim, answers)):
                return desk.take(offer, f"{target.name} is the nearest target.", {**answers, aim: str(target.id)})
        return None

    def _move(self) -> Advice | None:
        offer = "group" if self._row else "move"
        return _first(self._move_of(offer, unit) for unit in self.desk.choices(offer, f"unit{self._row}"))

    def _move_of(self, offer: str, unit: AnyUnit) -> Advice | None:
        desk, field = self.desk, self.desk.field
        if self.system.engaged(self.game, unit) or (goal := self._goal(unit)) is None:
            return None
        if self._row and (shot := self._paid_for_shot()):
            return shot
        marches = not self._row and self.game.play.round.orders.get(unit.id) == MARCH
        reach = sum(self.system.move_reach(self.game, unit)) // 2 * (2 if marches else 1)
        places = places_in_reach(field.site(unit), field.discs(unit), reach, [goal.at])
        if not places or math.dist(places[0], field.centre(unit)) < reach / 10:
            return None
        answers = {f"unit{self._row}": str(unit.id), "to": desk.place(places[0])}
        return desk.take(offer, f"It makes for {goal.name}.", answers)

    def _paid_for_shot(self) -> Advice | None:
        """A unit that has just moved fires before the next one sets out."""
        pulse, desk = self.game.play.pulse, self.desk
        for unit in desk.choices("fire", "unit.1") if pulse and pulse.moves else ():
            answers = {"unit.1": str(unit.id)}
            if unit.id in pulse.moves and (target := self._nearest(unit, desk.choices("fire", "target.1", answers))):
                return desk.take(
                    "fire", f"{target.name} is the nearest target.", {**answers, "target.1": str(target.id)}
                )
        return None

    def _goal(self, unit: AnyUnit) -> Goal | None:
        """None for a unit that is where it should be. With every objective held, it goes for the nearest enemy."""
        field, here = self.desk.field, self.desk.field.centre(unit)
        wanted = [goal for goal in goals(field) if goal.scorer != self.side]
        if goal := min(wanted, key=lambda each: math.dist(each.at, here), default=None):
            return None if math.dist(goal.at, here) < goal.reach / 2 else goal
        enemy = self._nearest(unit, self.desk.enemies)
        if enemy is None or any(math.dist(each.at, here) <= each.reach for each in goals(field)):
            return None
        in_range = field.gap(unit, enemy) <= (self.system.weapon_range(unit, enemy) or 0) / 2
        return None if in_range and field.sight(unit, enemy).clear else Goal(enemy.name, field.centre(enemy), 0, 0)

    def _get_out(self) -> Advice | None:
        units = self.desk.choices("disembark", "unit")
        return _first(self.desk.take("disembark", "It is needed on foot.", {"unit": str(unit.id)}) for unit in units)

    def _pile_in(self) -> Advice | None:
        units = self.desk.choices("pile-in", "unit")
        return _first(self.desk.take("pile-in", "More models can fight.", {"unit": str(unit.id)}) for unit in units)

    def _nearest(self, unit: AnyUnit, others: Iterable[AnyUnit]) -> AnyUnit | None:
        """With no map, all are as near."""
        if not self.game.map:
            return next(iter(others), None)
        field = self.desk.field
        return min(filter(field.is_placed, others), key=lambda other: field.gap(unit, other), default=None)


def _first(advice: Iterable[Advice | None]) -> Advice | None:
    return next(filter(None, advice), None)
