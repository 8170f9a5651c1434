"""`hard` in Combat HQ, where orders are scarce and Morale decides. All is reckoned in points of Morale."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from statistics import fmean
from typing import NamedTuple

from bot.computer.advice import Advice
from bot.computer.desk import chance_of, odds
from bot.computer.hard.arms import HqArms, health, loss_of
from bot.computer.hard.deploying import place_the_next
from bot.computer.hard.fights import Attack, Fights
from bot.computer.hard.outlook import Outlook, Readiness, Spot, Temper
from bot.computer.hard.reasons import why_move
from bot.computer.hard.worth import by_match_ups
from bot.computer.mind import Mind
from bot.game.decisions import Decision
from bot.game.forecast import Spread
from bot.game.handlers import assaults
from bot.game.state import ACTIVATED, SUPPRESSED, AnyUnit
from bot.rules.combat_hq import shots, table
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.decisions import bankable
from bot.rules.combat_hq.engagement import APPROACHES
from bot.rules.combat_hq.fire import why_not_fire
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.rules.combat_hq.on_map import marches
from bot.rules.combat_hq.state import FIRED, GROUP, in_command, may_join
from bot.rules.combat_hq.stats import disruption, stats_of
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH

_MORALE, _USE = 1.6, 2.6
"""An average unit is worth the Morale that its loss costs, and what it could have done."""
_TEMPER = Temper(
    ground=1.3,
    caution=0.95,
    foresight=0.3,
    haste=0.02,
    hidden=0.4,
    company=0.5,
    menace=0.5,
    holding=0.5,
)
_PATIENCE, _BOLDER = 20, 0.6
"""Over this many turns it loses that much of its caution, so that two careful sides do not sit for ever."""
_UNITS = 6
"""The budget of work: the units that it tries for one order."""
_RESTLESS, _WORTH_A_SHOT = 0.04, 0.12
_LATER, _ORDERED, _CHARGES = 0.6, 0.65, 1.2
"""How much it fears what can't come until the next turn, what takes an order, and an assault as against a shot."""
_SHAKEN, _MENDING = 0.3, 0.35
"""As a share of a unit, the worth of taking off its suppression, and a DP that is one short of Dispersal."""
_RUSHES, _ANSWERS = 0.35, 0.55
"""The same for an assault from three moves away, and for opportunity fire."""
_SCOOT = 0.15
"""As a share of the unit, the most that it counts on gaining by a move after its shot."""
_KEEP = 0.4
"""The chance that a shot which it keeps is used in its own pulse."""
_SUPPORT = 0.6
"""What a support gives up: its own activation, and its place."""
_RASH = 0.6
"""What counts of being worse placed after an assault, as the winner may move on."""


class Course(NamedTuple):
    gain: float
    """Less the price of its orders."""
    advice: Callable[[], Advice | None]
    leads: bool = True
    """Others can share its order."""


class HardHq(Mind):
    @cached_property
    def outlook(self) -> Outlook:
        boldness = min(1, self.game.turn / _PATIENCE)
        caution, haste = _TEMPER.caution * (1 - _BOLDER * boldness), _TEMPER.haste * (1 + 2 * boldness)
        return Outlook(
            self.desk, self._arms, _TEMPER._replace(caution=caution, haste=haste), self._worth, 3, _readiness
        )

    @cached_property
    def _worth(self) -> dict[int, float]:
        """Morale is the dearer for a side that has little left."""
        game, parts = self.game, by_match_ups(self.desk, self._arms)
        morale = {side: command.morale for side, command in game.play.commands.items()}
        dearness = {side: (2 + fmean(morale.values())) / (2 + left) for side, left in morale.items()}
        return {
            unit.id: _MORALE * dearness.get(unit.side, 1) + _USE * parts[unit.id] * len(parts) / 2
            for unit in game.living()
        }

    @cached_property
    def _arms(self) -> HqArms:
        return HqArms(self.system, self.game)

    @cached_property
    def _fights(self) -> Fights:
        return Fights(
            self.desk, self._arms, self.outlook.prize if self.game.map else lambda u: self._worth[u.id], _loss
        )

    @cached_property
    def _price(self) -> float:
        """Of an order. One of the chain in play is lost unless it is used, but a Wild die or a Staff Order keeps."""
        pulse = self.game.play.pulse
        return (
            0 if pulse is None else 0.02 if pulse.orders else 0.15 if self.game.play.commands[self.side].wild else 0.3
        )

    def deploy(self) -> Advice | None:
        return place_the_next(self.desk)

    def pick_a_chain(self, decision: Decision) -> Advice | None:
        """With nothing left to order, the dice are saved for the next turn."""
        if any(not unit.has(ACTIVATED) or unit.has(SUPPRESSED) or disruption(unit) for unit in self.desk.own):
            return self.desk.press(decision, decision.options[0].key, "No other chain gives more orders.")
        earned = bankable(self.game.play.commands[self.side])
        chain = max(earned, key=earned.__getitem__, default="")
        return self.desk.press(decision, f"bank-{chain}", "All have acted, so the orders are saved for the next turn.")

    def react(self) -> Advice | None:
        chances = ((self.game.units[each.firer], self.game.units[each.target]) for each in table.openings(self.game))
        own = (
            (unit, target)
            for unit, target in chances
            if unit.side == self.side and self._has_its_shot(unit, reacting=True)
        )
        found = ((unit, self._shot(unit, [target], "react")) for unit, target in own)
        return _best(shot._replace(gain=shot.gain - self._kept(unit)) for unit, shot in found if shot)

    def _kept(self, unit: AnyUnit) -> float:
        """What its shot may be worth later in the turn."""
        return _WORTH_A_SHOT + (0 if unit.has(ACTIVATED) else _KEEP * self.outlook.shot_to_come(unit))

    def order(self) -> Advice | None:
        if not self.desk.enemies or not self.desk.own:
            return None
        if not self.game.map:
            return _best([*self._rallies(), *self._assaults(self.desk.own)])
        placed = self.desk.field.placed(self.side)
        paid_for = [unit for unit in placed if self._is_paid_for(unit)][:_UNITS]
        if advice := _best(course for unit in paid_for for course in self._courses(unit, 0)):
            return advice
        if self.system.why_not_order(self.game, self.side):
            return None
        fresh = [unit for unit in placed if not unit.has(ACTIVATED) and not unit.has(SUPPRESSED)]
        own = {unit.id: list(self._courses(unit, self._price)) for unit in fresh[:_UNITS]}
        hopes = {unit: max([0, *(each.gain for each in courses if each.leads)]) for unit, courses in own.items()}
        led = (
            each._replace(gain=each.gain + each.leads * self._followers(self.game.units[unit], hopes))
            for unit, courses in own.items()
            for each in courses
            if each.gain > 0
        )
        return _best([*led, *self._rallies()]) or self._any_other(fresh[_UNITS:])

    def _any_other(self, units: list[AnyUnit]) -> Advice | None:
        """In a large army whose first units have nothing to do."""
        return next(filter(None, (_best(self._courses(unit, self._price)) for unit in units[: 2 * _UNITS])), None)

    def _followers(self, leader: AnyUnit, hopes: Mapping[int, float]) -> float:
        """What the units that could share its order would gain."""
        at, units = self.desk.field.centre(leader), self.game.units
        near = [hope for unit, hope in hopes.items() if unit != leader.id and in_command(self.game, units[unit], at)]
        return sum(sorted(near, reverse=True)[: GROUP - 1])

    def _is_paid_for(self, unit: AnyUnit) -> bool:
        """It has its order, or can join the group that has."""
        pulse = self.game.play.pulse
        if marches.has_won_a_move(self.game, unit) and not unit.has(SUPPRESSED):
            return True
        if pulse is None or unit.has(SUPPRESSED):
            return pulse is None and not unit.has(SUPPRESSED) and unit.id in self.game.play.moved
        return unit.id in pulse.moves or (not unit.has(ACTIVATED) and may_join(self.game, unit))

    def _has_its_shot(self, unit: AnyUnit, *, reacting: bool = False) -> bool:
        return not unit.destroyed and not why_not_fire(self.game, unit, opportunity=reacting)

    def _courses(self, unit: AnyUnit, price: float) -> Iterator[Course]:
        """Each gain is over doing nothing, which draws no opportunity fire."""
        outlook, game, shoots = self.outlook, self.game, self._has_its_shot(unit)
        moved = unit.id in game.play.moved
        idle, here = (outlook.staying(unit, shoots=fires, moves=moved) for fires in (False, shoots))
        shot = self._shot(unit, shots.targets(game, unit), "fire") if shoots else None
        if shot:
            yield shot._replace(gain=shot.gain + here.value - here.shot - idle.value - price - _WORTH_A_SHOT / 4)
        if marches.has_won_a_move(game, unit):
            reach = marches.winners_reach(game, unit)
            for spot in self._elsewhere(unit, (3 * reach.sure + 2 * reach.most) // 5, 1)[:2]:
                yield Course(spot.value - idle.value - _RESTLESS, partial(self._advance, unit, here, spot))
            yield from self._assaults([unit])
            return
        if marches.why_not_move(game, unit):
            return
        sure, most = self.system.move_reach(game, unit)
        pulse, step = game.play.pulse, (3 * sure + 2 * most) // 5
        paid = pulse.moves.get(pulse.group[0], 0) if pulse and pulse.group and not price else 0
        spare = not self.system.why_not_order(game, self.side, 1 + bool(price)) and (
            stats_of(unit).armoured or not here.shot
        )
        for moves in [1, 2] if (paid or spare) and unit.id not in game.play.shot else [1]:
            cost = idle.value + price + _RESTLESS + (self._price + 0.1) * (moves > 1 + paid)
            spots = self._elsewhere(unit, moves * step, moves)
            if shot and spots and moves == 1 and not moved:  # It can fire first, and then move.
                then = min(here.value - here.shot + _SCOOT * outlook.prize(unit), max(s.value - s.shot for s in spots))
                yield shot._replace(gain=shot.gain + then - cost)
            for spot in spots[:2]:
                yield Course(spot.value - cost, partial(self._move, unit, here, spot, moves))
        yield from self._assaults([unit])

    def _elsewhere(self, unit: AnyUnit, reach: int, moves: int) -> list[Spot]:
        """A shuffle of an inch or two would only draw fire."""
        spots = self.outlook.spots(unit, reach, shoots=self._has_its_shot(unit), moves=moves)
        return [spot for spot in spots if math.dist(spot.at, self.outlook.stakes.forces[unit.id].at) > 2 * INCH]

    def _advance(self, unit: AnyUnit, was: Spot, spot: Spot) -> Advice | None:
        """With the move that it won in an assault."""
        answers = {"unit.1": str(unit.id), "to": self.desk.place(spot.at)}
        facing = {"facing": self.outlook.facing(unit, spot.at, spot.target)}
        return self.desk.take("group", why_move(self.outlook, unit, was, spot, aimed=False), answers, facing)

    def _move(self, unit: AnyUnit, was: Spot, spot: Spot, moves: int) -> Advice | None:
        answers = {"unit.1": str(unit.id), "approach": APPROACHES[moves - 1], "to": self.desk.place(spot.at)}
        wishes = {"facing": self.outlook.facing(unit, spot.at, spot.target)}
        wishes |= {"target.1": str(spot.target.id)} if spot.target else {}
        return self.desk.take("group", why_move(self.outlook, unit, was, spot, aimed=True), answers, wishes)

    def _shot(self, unit: AnyUnit, targets: list[AnyUnit], offer: str) -> Course | None:
        courses = []
        for target in targets[: 2 * _UNITS]:
            if forecast := odds(
                partial(odds_of_shot, self.game, Fire(unit.id, target.id, opportunity=offer == "react"))
            ):
                share = _loss(forecast.spreads[0], health(target)) + 0.15 * float(forecast.results[1].value) * (
                    not target.has(SUPPRESSED)
                )
                why = chance_of(forecast) + (", and it costs no order." if offer == "react" else ", its best shot.")
                answers = {"unit.1": str(unit.id), "target.1": str(target.id)}
                courses.append(
                    Course(share * self.outlook.bounty(target), partial(self.desk.take, offer, why, answers))
                )
        return max(courses, key=lambda course: course.gain, default=None)

    def _assaults(self, units: list[AnyUnit]) -> Iterator[Course]:
        if self.system.why_not_order(self.game, self.side):
            return
        free = [unit for unit in units if assaults.may_attack(self.system, self.game, unit)][: 4 * _UNITS]
        pairs = (
            (unit, enemy, self._approach(unit, enemy)) for unit in free for enemy in self.desk.enemies[: 4 * _UNITS]
        )
        for attack in self._fights.weighed(
            (u, e, way) for u, e, way in pairs if way and self._fights.promise(u, e) > 0
        ):
            cost = self._price * (1 + APPROACHES.index(attack.approach)) + self._exposure(attack)
            yield Course(attack.value - cost, partial(self._assault, attack), leads=False)

    def _approach(self, unit: AnyUnit, enemy: AnyUnit) -> str:
        """The shortest that arrives on an average roll, or nothing if the side can't pay for one that does."""
        if not self.game.map:
            return APPROACHES[0]
        if not self.desk.field.is_placed(enemy):
            return ""
        moves = max(
            1, math.ceil(self.desk.field.gap(unit, enemy) / max(1, sum(self.system.move_reach(self.game, unit)) / 2))
        )
        return (
            APPROACHES[moves - 1] if moves <= 3 and not self.system.why_not_order(self.game, self.side, moves) else ""
        )

    def _exposure(self, attack: Attack) -> float:
        """Opportunity fire as it comes in, which the odds leave out, and being worse placed afterwards."""
        if not self.game.map:
            return 0
        (unit, *_), target, outlook = attack.units, attack.target, self.outlook
        start, end = (outlook.stakes.forces[each.id].at for each in (unit, target))
        contact = geometry.rounded(geometry.step(end, geometry.direction(end, start), 2 * INCH))
        there, here = (
            outlook.spot(unit, contact, shoots=False, moves=1, fighting=target),
            outlook.staying(unit, shoots=False),
        )
        stopped = 1 - there.unstopped
        return stopped * (0.7 * outlook.prize(unit) + attack.value) + _RASH * (here.value - there.value)

    def _assault(self, attack: Attack) -> Advice | None:
        free = (unit for unit in self.desk.own if assaults.may_attack(self.system, self.game, unit))
        cheaper = (unit for unit in free if self._fights.prize(unit) <= 1.3 * self._fights.prize(attack.units[0]))
        helpers = [unit for unit in cheaper if self._approach(unit, attack.target) in ("single", attack.approach)]
        joint = self._fights.supported(attack, helpers, self._price + _SUPPORT)
        objective = self.outlook.objective_at(attack.target) if self.game.map else None
        return joint.advice(self.desk, objective) or (
            attack.advice(self.desk, objective) if joint is not attack else None
        )

    def _rallies(self) -> Iterator[Course]:
        """With no Command Dice, taking DP off needs consent."""
        for unit in self.desk.own:
            answers, prize = {"unit": str(unit.id)}, self._fights.prize(unit)
            if unit.has(SUPPRESSED):
                gain = prize * _SHAKEN * (0.5 if unit.has(ACTIVATED) else 1)
                yield Course(
                    gain - self._price, partial(self.desk.take, "rally", "It can't fight while suppressed.", answers)
                )
            elif disruption(unit) and self.game.play.pulse:
                why = "One more DP would Disperse it." if health(unit) == 1 else "Its DP make it easier to Disperse."
                yield Course(
                    _MENDING * prize / health(unit) - self._price, partial(self.desk.take, "rally", why, answers)
                )


def _readiness(unit: AnyUnit) -> Readiness:
    """A shot that it still has costs it no order."""
    shaken, ranges = unit.has(SUPPRESSED), stats_of(unit).range
    loaded, fresh, later = not (shaken or unit.has(FIRED)), not unit.has(ACTIVATED), _LATER * (0.6 if shaken else 1)
    acts = _ORDERED * (later + fresh * (0.5 if shaken else 1))
    watches = ranges.close * INCH if loaded and ranges else -1
    now = _ORDERED * (fresh and loaded)
    return Readiness(
        fresh, now + later, now + _ORDERED * later, _CHARGES * acts, _ANSWERS * loaded, _RUSHES * acts, watches
    )


def _best(courses: Iterator[Course] | list[Course]) -> Advice | None:
    worthwhile = sorted((course for course in courses if course.gain > 0), key=lambda course: -course.gain)
    return next(filter(None, (course.advice() for course in worthwhile[:4])), None)


def _loss(points: Spread, left: int) -> float:
    return sum(float(chance) * loss_of(taken, left) for taken, chance in enumerate(points.chances))
