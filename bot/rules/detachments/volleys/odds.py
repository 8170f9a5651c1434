"""The exact odds of a volley, a die at a time, over the states that the target can be left in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.forecast import Chance, Forecast, Spread, possible
from bot.game.rulebook import AnyRulebook
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.aiming import Volley, aim
from bot.rules.detachments.volleys.firing import with_damage
from bot.rules.detachments.volleys.gunnery import gunnery_of
from bot.rules.detachments.volleys.salvos import Salvo

MOST_STEPS = 400_000
Damage = tuple[int, ...]
"""Of each of the target's stands."""
Ways = Mapping[tuple[int, int], int]
"""Weights, by the number of a state of the target and the further dice that Deflagrate has earned."""


def odds_of_volley(system: AnyRulebook, game: Battle, action: Shoot, dice: Dice) -> Forecast:
    """As a `Forecaster`. These odds are exact, so they take no dice."""
    volley, gunnery = aim(system, game, action), gunnery_of(system)
    target, ways = volley.target, outcomes(volley)
    total, already = sum(ways.values()), sum(stand.damage for stand in target.stands)
    stands, wounds, checks, fails = Counter[int](), Counter[int](), 0, Counter[Fraction]()
    for damage, weight in ways.items():
        after = with_damage(target, damage)
        stands[len(target.living) - len(after.living)] += weight
        wounds[sum(damage) - already] += weight
        if volley.shakes(after) and (failure := gunnery.morale_failure(game, after)):
            checks += weight
            fails[failure] += weight

    def spread(label: str, counts: Counter[int], last: str = "") -> Spread:
        return Spread(label, tuple(Fraction(counts[number], total) for number in range(max(counts) + 1)), last)

    wiped_out = Fraction(stands[len(target.living)], total)
    spreads = [spread(f"Stands lost by {target.name}", stands, "Destroyed" if wiped_out else "")]
    if wounds != stands:
        spreads.append(spread(f"Wounds taken by {target.name}", wounds))
    results = (
        Chance(f"Wounds for {target.name}", 1 - Fraction(wounds[0], total)),
        Chance("No effect", Fraction(wounds[0], total)),
    )
    effects = possible(
        Chance(f"{target.name} destroyed", wiped_out),
        Chance(f"Morale check for {target.name}", Fraction(checks, total)),
        Chance(f"{target.name} on Fall Back", sum((chance * n for chance, n in fails.items()), Fraction()) / total),
    )
    subject = f"{volley.firer.name} firing at {target.name}"
    return Forecast(subject, (volley.aimed,), results, effects, tuple(spreads), goal="wound")


def outcomes(volley: Volley) -> dict[Damage, int]:
    """Each state that it can leave the target in, with a weight in proportion to its chance."""
    chain = _Chain(volley)
    ways: Ways = {(0, 0): 1}
    for salvo in volley.salvos:
        ways = chain.after(salvo, ways)
    return {chain.states[state]: weight for (state, _), weight in ways.items()}


class _Chain:
    def __init__(self, volley: Volley) -> None:
        self.volley, self.whole, self.steps = volley, volley.die.sides**2, 0
        self.states: list[Damage] = [tuple(stand.damage for stand in volley.target.stands)]
        self._numbers = {self.states[0]: 0}
        self._next: dict[int, tuple[int, int]] = {}

    def after(self, salvo: Salvo, ways: Ways) -> Ways:
        self._next.clear()
        for _ in range(salvo.pool.dice):
            ways = self._die(salvo, ways, earns=int(salvo.deflagrates))
        owed: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
        for (state, earned), weight in ways.items():
            owed[earned][state, 0] = weight
        # A state joins in when as many dice are left as it has earned, scaled up by those that it has missed.
        scale, ways = 1, owed[max(owed)]
        for left in reversed(range(max(owed))):
            scale *= self.whole ** (3 if salvo.pool.to_hit.rapid else 2)
            ways = _mixed([(self._die(salvo, ways, earns=0), 1), (owed[left], scale)])
        return ways

    def _die(self, salvo: Salvo, ways: Ways, earns: int) -> Ways:
        none, one, two = self.volley.die.hit_ways(salvo.pool.to_hit)
        once, whole = self._hit(salvo, ways, earns), self.whole
        if not salvo.pool.to_hit.rapid:
            return _mixed([(ways, none * whole), (once, one)])
        return _mixed([(ways, none * whole**2), (once, one * whole), (self._hit(salvo, once, earns), two)])

    def _hit(self, salvo: Salvo, ways: Ways, earns: int) -> Ways:
        self._spend(len(ways))
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (state, earned), weight in ways.items():
            wounded, saves = self._next.get(state) or self._next.setdefault(state, self._wounded(salvo, state))
            if saves:
                after[state, earned] += weight * saves
            if saves < self.whole:
                after[wounded, earned + earns] += weight * (self.whole - saves)
        return after

    def _wounded(self, salvo: Salvo, state: int) -> tuple[int, int]:
        """The state after an unsaved hit, and the ways to save it. A hit that no stand can take counts as saved."""
        damage = self.states[state]
        self._spend(len(damage) // 4)
        if (index := self.volley.victim(salvo, damage)) is None:
            return state, self.whole
        (save, wounds), endurance = salvo.harms[index], self.volley.target.stands[index].stats.wounds
        damage = (*damage[:index], min(endurance, damage[index] + wounds), *damage[index + 1 :])
        if damage not in self._numbers:
            self._numbers[damage] = len(self.states)
            self.states.append(damage)
        return self._numbers[damage], self.volley.die.save_ways(save)

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refusal("That volley can end in too many ways to work out exactly. Ask about fewer weapons.")


def _mixed(parts: Iterable[tuple[Ways, int]]) -> Ways:
    mixed: dict[tuple[int, int], int] = defaultdict(int)
    for ways, factor in parts:
        for key, weight in ways.items() if factor else ():
            mixed[key] += weight * factor
    return mixed
