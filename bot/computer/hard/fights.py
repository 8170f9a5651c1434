"""Assaults, by their exact odds."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from bot.computer.advice import Advice
from bot.computer.desk import Desk, chance_of, odds
from bot.computer.hard.arms import Arms, health
from bot.game.actions import Assault
from bot.game.forecast import Forecast, Spread
from bot.game.handlers import assaults
from bot.game.state import AnyUnit
from bot.rules.detachments.combats import combat_of

Prize = Callable[[AnyUnit], float]
_WEIGHED, _SUPPORTS = 3, 2
"""The budget of work: how many assaults get exact odds, and how many supports are tried for the best."""
FORLORN = 0.2
"""A fight with less chance than this is a lost one."""
_BEATEN = 0.15
"""What losing costs beyond the casualties, as a share of the unit."""


class Attack(NamedTuple):
    value: float
    units: tuple[AnyUnit, ...]
    """The attacker, and any support."""
    target: AnyUnit
    forecast: Forecast
    approach: str = ""

    def is_forlorn(self) -> bool:
        return self.value < 0 and self.forecast.results[0].value < FORLORN

    def advice(self, desk: Desk, objective: str | None = None) -> Advice | None:
        answers = {"attacker": str(self.units[0].id), "target": str(self.target.id)}
        answers |= {"support": str(self.units[1].id)} if self.units[1:] else {}
        why = chance_of(self.forecast) + (" together" if self.units[1:] else "")
        if self.forecast.results[0].value >= self.forecast.results[1].value:
            why += f", and it fights for {objective}." if objective else "."
        elif desk.system.engaged(desk.game, self.target):
            why += ", but its friends would fare worse alone."
        else:
            why += f", but it fights for {objective}." if objective else ", but the exchange is worth it."
        return desk.take("assault", why, answers, {"approach": self.approach} if self.approach else {})


class Fights:
    def __init__(self, desk: Desk, arms: Arms, prize: Prize, loss: Callable[[Spread, int], float]) -> None:
        """`loss` is the share of a unit with so much health that a spread of casualties amounts to."""
        self.desk, self.arms, self.prize, self.loss = desk, arms, prize, loss

    def promise(self, unit: AnyUnit, target: AnyUnit) -> float:
        inflicted, suffered = self.arms.melee(unit, target)
        return inflicted * self.prize(target) - suffered * self.prize(unit)

    def weighed(self, pairs: Iterable[tuple[AnyUnit, AnyUnit, str]]) -> Iterator[Attack]:
        """The most promising of these attackers, targets and approaches."""
        for unit, target, approach in sorted(pairs, key=lambda pair: -self.promise(*pair[:2]))[:_WEIGHED]:
            if attack := self._exact((unit,), target, approach):
                yield attack

    def supported(self, attack: Attack, helpers: Iterable[AnyUnit], price: float) -> Attack:
        """With the support that adds most, if that is more than the `price` of what it could do instead."""
        others = sorted((u for u in helpers if u is not attack.units[0]), key=lambda u: -self.promise(u, attack.target))
        joint = (self._exact((attack.units[0], unit), attack.target, attack.approach) for unit in others[:_SUPPORTS])
        priced = (each._replace(value=each.value - price) for each in joint if each)
        return max((attack, *priced), key=lambda each: each.value)

    def value(self, forecast: Forecast, own: Iterable[AnyUnit], enemies: Iterable[AnyUnit]) -> float:
        """A forecast has the enemy's casualties first, and then ours: as one line, or unit by unit."""
        own, enemies, (theirs, *ours) = list(own), list(enemies), forecast.spreads
        lines = [own] if len(ours) == 1 else [[unit] for unit in own]
        wins, loses = (float(each.value) for each in forecast.results[:2])
        gain = (self.loss(theirs, sum(map(health, enemies))) + _BEATEN * wins) * sum(map(self.prize, enemies))
        cost = (
            (self.loss(spread, sum(map(health, line))) + _BEATEN * loses) * sum(map(self.prize, line))
            for spread, line in zip(ours, lines, strict=True)
        )
        return gain - sum(cost)

    def _exact(self, units: tuple[AnyUnit, ...], target: AnyUnit, approach: str) -> Attack | None:
        system, game, options = self.desk.system, self.desk.game, {"approach": approach} if approach else {}
        action = Assault(units[0].id, target.id, units[1].id if units[1:] else None, options)
        if (forecast := odds(partial(assaults.odds, system, game, action))) is None:
            return None
        friends, enemies = self._in_combat_with(target)
        value = self.value(forecast, [*units, *friends], enemies)
        if friends and (as_it_is := odds(partial(assaults.odds, system, game, Assault(friends[0].id, target.id)))):
            value -= self.value(as_it_is, friends, enemies)
        return Attack(value, units, target, forecast, approach)

    def _in_combat_with(self, target: AnyUnit) -> tuple[list[AnyUnit], list[AnyUnit]]:
        """Ours and theirs, in the combat that a charge at it would join."""
        game = self.desk.game
        combat = combat_of(game, target) if self.desk.system.engaged(game, target) else None
        units = [game.units[unit] for unit in combat.units] if combat else [target]
        return [unit for unit in units if unit.side != target.side], [
            unit for unit in units if unit.side == target.side
        ]
