"""`hard` in Imperius Dominatus and Legions Imperialis."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from bot.computer.advice import Advice
from bot.computer.desk import chance_of, odds
from bot.computer.hard import sealing
from bot.computer.hard.arms import DetachmentArms, health
from bot.computer.hard.fights import FORLORN, Attack, Fights
from bot.computer.hard.outlook import Outlook, Spot
from bot.computer.hard.playout import Intent
from bot.computer.hard.reasons import why_move
from bot.computer.hard.survey import Survey
from bot.computer.hard.worth import shares
from bot.computer.mind import Mind
from bot.game.decisions import Decision
from bot.game.forecast import Spread
from bot.game.handlers import assaults
from bot.game.offers.base import choice_key
from bot.game.state import ACTIVATED, SUPPRESSED, AnyUnit
from bot.rules.detachments.combats import Deed, combat_of, foes_of
from bot.rules.detachments.moves import why_not_set_out
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.detachments.turns import rules_for
from bot.rules.detachments.volleys import aiming
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.odds import odds_of_volley
from bot.rules.legions.orders import ADVANCE, CHARGE, MARCH, order_of

_UNITS, _TARGETS = 6, 3
"""The budget of work: the detachments that it tries for one order, and the targets that get exact odds."""
_RESTLESS = 0.02
"""Of an average unit's worth, what a move must gain."""
_RALLY = 0.25
"""As a share of the unit."""
_LEAVING, _LEAVING_GROUND = 0.2, 0.3
"""As shares of the unit, what withdrawing costs, and how much more on an objective."""
_CLOSE = 2.5
"""Passengers get out with an enemy within this many moves."""


class Course(NamedTuple):
    value: float
    advice: Callable[[], Advice | None]


class HardDetachments(Mind):
    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.desk, self._arms)

    @property
    def outlook(self) -> Outlook:
        return self._survey.outlook

    @cached_property
    def _arms(self) -> DetachmentArms:
        return DetachmentArms(self.system, self.game)

    @cached_property
    def _fights(self) -> Fights:
        worth = shares(self.desk)
        return Fights(self.desk, self._arms, self.outlook.prize if self.game.map else lambda u: worth[u.id], _loss)

    def order(self) -> Advice | None:
        if not self.desk.enemies:
            return None
        if not self.game.map:
            return self._rally_anyone() or self._assault_anywhere()
        if active := self.game.units.get(self.game.play.round.active or 0):
            return self._shoot(active)
        able = [unit for unit in self.desk.own if any(self._may(unit, deed) for deed in ("move", "fire", "rally"))]
        first = sorted(able[: 4 * _UNITS], key=lambda unit: -self._urgency(unit))[:_UNITS]
        movers = [unit for unit in first if self._is_free_to_move(unit)]
        if len(movers) > 1:
            first = sorted(movers, key=lambda unit: -self._survey.value(self._urgency(unit) / 2, {}, unit.id))
        return next(filter(None, map(self._act, first)), None)

    def when_beaten(self, decision: Decision) -> Advice | None:
        stay, own = decision.option("stay"), [self.game.units[unit] for unit in decision.units]
        assert stay
        offer = self.desk.offers[choice_key(decision, stay)]
        if not (forecast := next(filter(None, map(odds, offer.forecasts(stay.action))), None)):
            return None
        enemies = [self.game.units[unit] for unit in foes_of(self.game, own[0])]
        objective = self.outlook.objective_at(own[0]) if self.game.map else None
        value, wins = self._fights.value(forecast, own, enemies), forecast.results[0].value
        leaving = (_LEAVING + (_LEAVING_GROUND if objective else 0)) * sum(map(self._fights.prize, own))
        chance = f"{chance_of(forecast)} the next round"
        if value <= -leaving or (wins < FORLORN and not objective):
            return self.desk.press(decision, "withdraw", f"{chance}, which is not worth the losses.")
        if objective:
            return self.desk.press(decision, "stay", f"{chance}, and it fights for {objective}.")
        return self.desk.press(decision, "stay", f"{chance}, which is worth the risk.")

    def sealed_orders(self) -> dict[int, str]:
        if self.game.map:
            return sealing.sealed_orders(self._survey, self._fights)
        refused = partial(self.system.why_not_sealed_order, self.game)
        return {unit.id: CHARGE for unit in self.desk.own if not refused(unit, CHARGE)}

    def _is_free_to_move(self, unit: AnyUnit) -> bool:
        return self.desk.field.is_placed(unit) and self._may(unit, "move") and not combat_of(self.game, unit)

    def _may(self, unit: AnyUnit, deed: Deed) -> bool:
        game = self.game
        if rules_for(self.system, game).why_not(game, unit, deed):
            return False
        if deed == "fire":
            return not aiming.why_not_fire(self.system, game, unit)
        if deed == "rally":
            return _is_shaken(unit) and not unit.has(ACTIVATED) and "rally" in self.desk.offers
        if deed == "charge":
            return assaults.may_attack(self.system, game, unit)
        return not unit.has(ACTIVATED) if self.system.carrier_of(game, unit) else not why_not_set_out(game, unit)

    def _urgency(self, unit: AnyUnit) -> float:
        """Whoever can strike goes first. Passengers wait for their carrier, and the rest keep the last word."""
        if not self.desk.field.is_placed(unit):
            return -1
        charges = (
            self._fights.promise(unit, enemy) for enemy in self._survey.in_reach(unit) if self._may(unit, "charge")
        )
        return max([self.outlook.staying(unit, shoots=self._may(unit, "fire")).shot, *charges])

    def _act(self, unit: AnyUnit) -> Advice | None:
        if not self.desk.field.is_placed(unit):
            return self._get_out(unit) or self._hold(unit, "It stays aboard for now.")
        if not self._is_free_to_move(unit):
            pile_in = self.desk.take("pile-in", "More models can fight.", {"unit": str(unit.id)})
            return pile_in or self._shoot(unit) or self._rally(unit) or self._hold(unit, "It can do no better.")
        courses = sorted(self._courses(unit), key=lambda course: -course.value)
        return next(filter(None, (course.advice() for course in islice(courses, 4))), None)

    def _courses(self, unit: AnyUnit) -> Iterator[Course]:
        outlook, move, given = self.outlook, self.system.move_reach(self.game, unit).sure, order_of(self.game, unit)
        shoots = given == ADVANCE or self._may(unit, "fire")
        here = outlook.staying(unit, shoots=shoots)

        def worth(spot: Spot, order: str, bonus: float = 0, target: int | None = None) -> float:
            intent = Intent(order, None if target else spot.at, target)
            return self._survey.value(spot.value + bonus, {unit.id: intent}, unit.id)

        yield Course(worth(here, ADVANCE if shoots else MARCH), partial(self._stand, unit))
        if self._may(unit, "rally") and self._survey.turns_after:
            yield Course(worth(here, ADVANCE, _RALLY * outlook.prize(unit) - here.shot), partial(self._rally, unit))
        lengths = [1, 2] if self._may(unit, "double") else [1]
        for moves in lengths[-1:] if given == MARCH else lengths:
            fires = shoots and moves == 1
            for spot in self._survey.places(unit, moves, shoots=fires):
                if math.dist(spot.at, here.at) > move / 5:
                    value = worth(spot, ADVANCE if fires else MARCH, -_RESTLESS * outlook.average)
                    yield Course(value, partial(self._move, unit, here, spot, moves))
        if self._may(unit, "charge"):
            for attack in self._fights.weighed((unit, enemy, "") for enemy in self._survey.in_reach(unit)):
                if attack.is_forlorn() and not self.system.engaged(self.game, attack.target):
                    continue
                after = self._survey.after_charging(unit, attack.target, attack.value)
                yield Course(worth(after, CHARGE, target=attack.target.id), partial(self._charge, attack))

    def _stand(self, unit: AnyUnit) -> Advice | None:
        return self._shoot(unit) or self._rally(unit) or self._hold(unit, self._why_stay(unit))

    def _charge(self, attack: Attack) -> Advice | None:
        free = (u for u in self.desk.own if self.desk.field.is_placed(u) and self._may(u, "charge"))
        helpers = [unit for unit in free if attack.target in self._survey.in_reach(unit)]
        joint, objective = (
            self._fights.supported(attack, helpers, 0.25 * self.outlook.average),
            self.outlook.objective_at(attack.target),
        )
        return joint.advice(self.desk, objective) or (
            attack.advice(self.desk, objective) if joint is not attack else None
        )

    def _move(self, unit: AnyUnit, was: Spot, spot: Spot, moves: int) -> Advice | None:
        answers = {"unit": str(unit.id), "approach": ("single", "double")[moves - 1], "to": self.desk.place(spot.at)}
        facing = {"facing": self.outlook.facing(unit, spot.at, spot.target)}
        return self.desk.take("move", why_move(self.outlook, unit, was, spot, aimed=False), answers, facing)

    def _shoot(self, unit: AnyUnit) -> Advice | None:
        if not self._may(unit, "fire"):
            return None
        field, prize, found = self.desk.field, self.outlook.bounty, []
        targets = list(islice(aiming.targets_of(self.system, self.game, unit), 4 * _TARGETS))
        targets.sort(key=lambda each: -self._arms.shot(unit, each, field.gap(unit, each), 1, (), 0) * prize(each))
        for target in targets[:_TARGETS]:
            if forecast := odds(partial(odds_of_volley, self.system, self.game, Shoot(unit.id, target.id))):
                found.append((_loss(forecast.spreads[-1], health(target)) * prize(target), target.id, forecast))
        if not found:
            return None
        _, number, forecast = max(found, key=lambda each: each[0])
        objective = self.outlook.objective_at(self.game.units[number])
        why = chance_of(forecast) + (f", and it thins the enemy at {objective}." if objective else ", its best shot.")
        return self.desk.take("fire", why, {"unit": str(unit.id), "target": str(number)})

    def _get_out(self, unit: AnyUnit) -> Advice | None:
        """Once its carrier has brought it to where it is of use."""
        if (carrier := self.system.carrier_of(self.game, unit)) is None or carrier.id not in self.outlook.stakes.forces:
            return None
        stakes, move = self.outlook.stakes, self.system.move_reach(self.game, unit).sure
        at, goals = stakes.forces[carrier.id].at, self.outlook.stakes.goals
        near = next((goal.name for goal in goals if math.dist(goal.at, at) <= goal.reach + move), None)
        enemies = (force for force in stakes.forces.values() if not force.own)
        if near is None and not any(math.dist(force.at, at) < _CLOSE * move for force in enemies):
            return None
        return self.desk.take(
            "disembark", f"It is needed at {near}." if near else "The enemy is close.", {"unit": str(unit.id)}
        )

    def _rally(self, unit: AnyUnit) -> Advice | None:
        shaken = self._may(unit, "rally")
        return self.desk.take("rally", "It is of little use while shaken.", {"unit": str(unit.id)}) if shaken else None

    def _rally_anyone(self) -> Advice | None:
        return next(filter(None, map(self._rally, self.desk.own)), None)

    def _hold(self, unit: AnyUnit, why: str) -> Advice | None:
        return self.desk.take("hold", why, {"unit": str(unit.id)})

    def _why_stay(self, unit: AnyUnit) -> str:
        objective = self.outlook.objective_at(unit)
        return f"It stays on {objective}." if objective else "No move would leave it better placed."

    def _assault_anywhere(self) -> Advice | None:
        """With no map, every enemy is in reach."""
        free = [unit for unit in self.desk.own if self._may(unit, "charge")][: 4 * _UNITS]
        attacks = self._fights.weighed((unit, enemy, "") for unit in free for enemy in self.desk.enemies[: 4 * _UNITS])
        if (best := max(attacks, key=lambda attack: attack.value, default=None)) is None:
            return None
        joint = self._fights.supported(best, free, 0.15 / len(self.desk.own))
        return next(filter(None, (each.advice(self.desk) for each in (joint, best) if each.value > 0)), None)


def _is_shaken(unit: AnyUnit) -> bool:
    return bool(unit.has(SUPPRESSED) or unit.has(FALL_BACK))


def _loss(wounds: Spread, left: int) -> float:
    """Half of a detachment brings a Morale check, and the whole of it an activation less."""
    shares = (min(1, lost / left) for lost in range(len(wounds.chances)))
    return sum(
        float(chance) * (0.85 * share + 0.1 * (share >= 0.5) + 0.05 * (share == 1))
        for chance, share in zip(wounds.chances, shares, strict=True)
    )
