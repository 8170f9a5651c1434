"""The rest of a battle of detachments, played roughly: each is a disc, losses are fractions, and nothing hides.

It shows what no look at one unit can: who gets there first, who joins whose fight, and what the objectives then score.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, zip_longest
from statistics import NormalDist, fmean
from typing import NamedTuple

from bot.computer.aims import goals
from bot.computer.desk import Desk
from bot.computer.hard.arms import DetachmentArms, health
from bot.computer.hard.stakes import Force
from bot.computer.hard.worth import strength
from bot.dice.stream import Stream
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import combat_of
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.orders import ADVANCE, CHARGE, FIRST_FIRE, MARCH, order_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Point

_GAMES, _ROUNDS = 10, 4
"""The budget of work. The last round's score stands for any that follow."""
_SEEN, _OVERWATCH = 0.8, 0.4
"""What is left of a shot, for the cover and sight that are left out, and on overwatch."""
_FLEES = 0.3
"""The share of a beaten side that leaves its objective."""
_ARMY = 0.25
"""What a whole army is still worth at the end."""
_LUCK, _LASTS = 0.45, 0.3
"""The spread of a unit's luck in a round, and the chance that a combat goes on into the next."""
_GONE = 0.3
"""A unit with less than this of a model left is destroyed."""


class Intent(NamedTuple):
    """What a detachment does in this round."""

    order: str
    to: Point | None = None
    target: int | None = None
    """Of a charge. With none, it picks one when its turn comes."""


@dataclass
class _Token:
    id: int
    own: bool
    at: complex
    radius: float
    move: int
    models: float
    wounds: float
    strength: float
    carrier: int | None
    combat: int | None
    order: str | None
    moved: bool
    life: float = 1
    """The share that is left of what it has now."""
    charged: bool = False
    fled: float = 0
    luck: float = 1
    stride: float = 1
    sticks: bool = False

    def gap(self, other: "_Token") -> float:
        return abs(self.at - other.at) - self.radius - other.radius


class Playout:
    def __init__(
        self,
        desk: Desk,
        arms: DetachmentArms,
        forces: Mapping[int, Force],
        worth: Mapping[int, float],
        turns_after: int,
    ) -> None:
        self.desk, self.forces, self.worth, self.turns_after = desk, forces, worth, turns_after
        self.goals, units = goals(desk.field), desk.game.units
        self.shot = cache(lambda a, b, inches: _SEEN * arms.shot(units[a], units[b], inches * INCH, 2 * INCH, (), 0))
        self.reach = cache(lambda a, b: desk.system.weapon_range(units[a], units[b]) or 0)
        self.duel = cache(lambda a, b, ganging, charge: arms.duel(units[a], units[b], ganging, charge))
        self.tokens = [token for unit in (*desk.own, *desk.enemies) if (token := self._token(unit))]
        self.ranks = {token.id: rank for rank, token in enumerate(self.tokens)}
        """Ours come first, so that a position is judged alike from either side."""

    def value(self, intents: Mapping[int, Intent], first: int | None = None) -> float:
        """`first` acts at once. Holding every objective for a turn is worth 1. It is the mean of several games."""
        return fmean(_Battle(self, game).play(intents, first) for game in range(_GAMES))

    def _token(self, unit: AnyUnit) -> _Token | None:
        system, game = self.desk.system, self.desk.game
        carrier, combat = system.carrier_of(game, unit), combat_of(game, unit)
        if (force := self.forces.get((carrier or unit).id)) is None:
            return None
        where = force.own, complex(*force.at), force.radius, system.move_reach(game, unit).sure
        size, moved = (
            (len(unit.living), health(unit), strength(system, unit)),
            bool(unit.has(ACTIVATED) or unit.has(FALL_BACK)),
        )
        order = order_of(game, unit) or (MARCH if moved else None)
        return _Token(
            unit.id, *where, *size, carrier.id if carrier else None, combat.units[0] if combat else None, order, moved
        )


class _Battle:
    def __init__(self, playout: Playout, game: int) -> None:
        self.playout, self.game, self.leads = playout, game, False
        self.tokens = {token.id: _Token(**vars(token)) for token in playout.tokens}
        side = playout.desk.side
        self.held = [0.0 if goal.holder is None else 1 if goal.holder == side else -1 for goal in playout.goals]
        self.standing = list(self.held)

    def play(self, intents: Mapping[int, Intent], first: int | None) -> float:
        total, rounds = 0.0, 1 + self.playout.turns_after
        for number in range(min(_ROUNDS, rounds)):
            self.leads = (first is None or number > 0) and (self.game + self.game // 2 * number) % 2 == 0
            for token in self.tokens.values():
                token.luck, token.stride, token.sticks = _fortune(self.game, number, self.playout.ranks[token.id])
            self._move_all({} if number else intents, None if number else first)
            self._fire(FIRST_FIRE)
            self._fight()
            self._fire(ADVANCE)
            total += self._score() * (1 if number < _ROUNDS - 1 else rounds - number)
            self._end_round()
        left = (self.playout.worth[t.id] * t.life * (1 if t.own else -1) for t in self.tokens.values())
        return total + _ARMY * sum(left)

    def _side(self, own: bool) -> list[_Token]:
        return [token for token in self.tokens.values() if token.own == own and token.carrier is None]

    def _move_all(self, intents: Mapping[int, Intent], first: int | None) -> None:
        for token in self.tokens.values():
            token.order = intents[token.id].order if token.id in intents else token.order or self._order(token)
        if first is not None:
            self._move(self.tokens[first], intents.get(first))
        sides = (sorted(self._side(own), key=lambda t: t.order != CHARGE) for own in (self.leads, not self.leads))
        lines = ([token for token in side if not token.moved] for side in sides)
        for token in filter(None, chain(*zip_longest(*lines))):
            self._move(token, intents.get(token.id))
        for token in self.tokens.values():
            if token.carrier is not None and not token.moved:
                self._get_out(token)

    def _order(self, token: _Token) -> str:
        enemy = min(self._side(not token.own), key=token.gap, default=None)
        if enemy is None or token.combat is not None or token.carrier is not None:
            return ADVANCE
        if self._quarry(token):
            return CHARGE
        return ADVANCE if token.gap(enemy) <= self.playout.reach(token.id, enemy.id) + token.move else MARCH

    def _quarry(self, token: _Token) -> _Token | None:
        """An enemy is expected to charge whatever is nearest. We charge only with the better of it."""
        reach = (1.9 if token.own else 2) * token.move * token.stride
        near = [enemy for enemy in self._side(not token.own) if token.gap(enemy) <= reach]
        if not token.own or not near:
            return min(near, key=token.gap, default=None)
        gain, number = max((self._gain(token, enemy), enemy.id) for enemy in near)
        return self.tokens[number] if gain > 0 else None

    def _gain(self, token: _Token, enemy: _Token) -> float:
        joined = [t for t in self.tokens.values() if t.combat == enemy.combat] if enemy.combat is not None else [enemy]
        token.charged, worth = True, self.playout.worth
        with_it, without = (
            sum(loss * worth[t.id] * (-1 if t.own else 1) for t, loss in self._losses(line))
            for line in ([token, *joined], joined)
        )
        token.charged = False
        return with_it - without

    def _move(self, token: _Token, intent: Intent | None) -> None:
        token.moved = True
        if token.combat is not None or token.order == FIRST_FIRE:
            return
        named = self.tokens.get(intent.target) if intent and intent.target is not None else None
        if token.order == CHARGE and not (intent and intent.to) and (enemy := named or self._quarry(token)):
            self._charge(token, enemy)
        elif intent and intent.to:
            token.at = complex(*intent.to)
        elif (goal := self._goal(token)) is not None:
            _step(token, goal, token.move * (2 if token.order == MARCH else 1))

    def _charge(self, token: _Token, enemy: _Token) -> None:
        if enemy.combat is None and enemy.order in (FIRST_FIRE, ADVANCE):
            token.life -= _OVERWATCH * enemy.life * self.playout.shot(enemy.id, token.id, 1)
            enemy.order = None
        _step(token, enemy.at, max(0, token.gap(enemy)) + token.radius / 2)
        token.combat = enemy.combat = enemy.id if enemy.combat is None else enemy.combat
        token.charged = True

    def _goal(self, token: _Token) -> complex | None:
        """The nearest objective that its side is not sure of, or else the nearest enemy."""
        sign, goals = 1 if token.own else -1, self.playout.goals
        wanted = [complex(*goal.at) for goal, mine in zip(goals, self.standing, strict=True) if sign * mine < 0.6]
        wanted = wanted or [complex(*goal.at) for goal in goals] or [enemy.at for enemy in self._side(not token.own)]
        return min(wanted, key=lambda at: abs(at - token.at), default=None)

    def _get_out(self, token: _Token) -> None:
        assert token.carrier is not None
        token.at = self.tokens[token.carrier].at if token.carrier in self.tokens else token.at
        goal = self._goal(token)
        if goal is None or abs(goal - token.at) <= 2 * token.move or token.carrier not in self.tokens:
            token.carrier = None
            _step(token, goal or token.at, token.move / 2)

    def _fire(self, order: str) -> None:
        shot, worth = self.playout.shot, self.playout.worth
        for token in (*self._side(self.leads), *self._side(not self.leads)):
            if token.order != order or token.combat is not None or token.life <= 0:
                continue
            free = (enemy for enemy in self._side(not token.own) if enemy.combat is None and enemy.life > 0)
            shots = [
                (min(e.life, token.life * shot(token.id, e.id, int(max(0, token.gap(e)) // INCH))), e) for e in free
            ]
            if shots:
                loss, enemy = max(shots, key=lambda each: each[0] * worth[each[1].id])
                enemy.life -= loss * token.luck

    def _fight(self) -> None:
        for combat in {token.combat for token in self.tokens.values()} - {None}:
            tokens = [token for token in self.tokens.values() if token.combat == combat]
            losses = list(self._losses(tokens))
            lead = sum(loss * token.wounds * (-1 if token.own else 1) for token, loss in losses)
            for token, loss in losses:
                token.life -= loss / token.luck
                token.combat = token.combat if tokens[0].sticks else None
                token.fled = _FLEES * _logistic(-lead if token.own else lead)

    def _losses(self, tokens: list[_Token]) -> Iterator[tuple[_Token, float]]:
        ours, theirs = ([t for t in tokens if t.own == own and t.life > 0] for own in (True, False))
        mine, yours = (sum(t.models * t.life for t in line) for line in (ours, theirs))
        if not ours or not theirs:
            return
        duels = min(max(mine, yours), 2.5 * min(mine, yours))
        ganging = round((duels / min(mine, yours) - 1) / 2 * (1 if mine > yours else -1), 1)
        lost = dict.fromkeys((token.id for token in tokens), 0.0)
        for a in ours:
            for b in theirs:
                number = 0.85 * duels * a.models * a.life / mine * b.models * b.life / yours
                kills, dies = self.playout.duel(a.id, b.id, ganging, a.charged - b.charged)
                lost[a.id] += number * dies / a.wounds
                lost[b.id] += number * kills / b.wounds
        yield from ((token, min(token.life, lost[token.id])) for token in (*ours, *theirs))

    def _score(self) -> float:
        for number, goal in enumerate(self.playout.goals):
            at, there = complex(*goal.at), {True: 0.0, False: 0.0}
            for t in self.tokens.values():
                if t.carrier is None and (inside := goal.reach + t.radius - abs(t.at - at)) > 0:
                    there[t.own] += t.strength * max(0, t.life) * (1 - t.fled) * min(1, inside / (1.5 * t.radius))
            empty, lead = math.exp(-sum(there.values())), math.log((there[True] + 0.3) / (there[False] + 0.3))
            ours, theirs = ((1 - empty) * _logistic(3 * (each - math.log(2))) for each in (lead, -lead))
            self.standing[number] = ours - theirs + empty * self.held[number]
            self.held[number] = ours - theirs + (1 - ours - theirs) * self.held[number]
        return sum(goal.share * each for goal, each in zip(self.playout.goals, self.standing, strict=True))

    def _end_round(self) -> None:
        self.tokens = {number: token for number, token in self.tokens.items() if token.life * token.models > _GONE}
        fighting = {(token.combat, token.own) for token in self.tokens.values()}
        for token in self.tokens.values():
            token.order, token.moved, token.charged, token.fled = None, False, False, 0
            token.combat = token.combat if (token.combat, not token.own) in fighting else None


@lru_cache(maxsize=4096)
def _fortune(game: int, round_: int, rank: int) -> tuple[float, float, bool]:
    """Its luck with the dice, the error in its reach, and whether its combat lasts. Every choice meets the same."""
    dice, sign = Stream(b"computer", game // 2, f"{round_} {rank}"), 1 if game % 2 else -1
    luck, error = (sign * NormalDist().inv_cdf(dice.roll(99) / 100) for _ in range(2))
    return math.exp(_LUCK * luck), 1 + 0.08 * error, dice.roll(100) <= 100 * _LASTS


def _step(token: _Token, toward: complex, reach: float) -> None:
    way = toward - token.at
    token.at += way if abs(way) <= reach else way * reach / abs(way)


def _logistic(x: float) -> float:
    return 0.5 + math.tanh(x / 2) / 2
