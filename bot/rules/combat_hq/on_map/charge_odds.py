"""The exact odds of an assault that may not arrive."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bot.errors import Refusal
from bot.game.forecast import Chance, Forecast, Spread, possible
from bot.game.plans import Plans
from bot.game.rulebook import AnyRulebook
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import table
from bot.rules.combat_hq.engagement import HqCharge
from bot.rules.combat_hq.odds import DEADLOCK, assault_odds
from bot.rules.combat_hq.on_map import charges, distances
from bot.rules.combat_hq.state import HqGame

Cases = list[tuple[Fraction, Forecast]]
"""Each fight that there may be, and its chance."""


def odds(system: AnyRulebook, game: HqGame, charge: HqCharge) -> Forecast:
    situation = charges.measured(game, charge).situation
    planned = charges.approaches(system, game, charge, Plans())
    arrives = [distances.chance_to_cover(each.unit, each.leeway, each.cost) for each in planned]
    main, supported = arrives[0], arrives[1] if charge.support else Fraction(1)
    charge = charges.with_cover(charge, situation.cover)
    full = assault_odds(charge)
    cases = [(main * supported, full)]
    if supported < 1:
        with suppress(Refusal):  # Alone, neither side may have a die.
            cases.append((main * (1 - supported), assault_odds(replace(charge, support=None))))
    wins, losses = (sum((share * each.results[i].value for share, each in cases), Fraction()) for i in (0, 1))
    results = (
        Chance(full.results[0].label, wins),
        Chance(full.results[1].label, losses),
        *possible(Chance(DEADLOCK, main - wins - losses), Chance("The assault falls short", 1 - main)),
    )
    effects = defaultdict[str, Fraction](Fraction)
    for share, case in cases:
        for effect in case.effects:
            effects[effect.label] += share * effect.value
    if charge.target.has(SUPPRESSED):
        effects[f"{charge.target.name} left suppressed"] += 1 - sum(share for share, _ in cases)
    if charge.support:
        effects[f"{charge.support.name} too slow to support"] = main * (1 - supported)
    ways = (f"{each.unit.name} must cover {table.shown(each.cost)}." for each in planned)
    given = (*(situation if type(each) is type(situation) else each for each in full.given), *ways)
    return Forecast(
        full.subject,
        (*given, "Opportunity fire is not counted."),
        results,
        possible(*(Chance(label, value) for label, value in effects.items())),
        tuple(_mixed(spread, cases) for spread in full.spreads),
    )


def _mixed(spread: Spread, cases: Cases) -> Spread:
    """A unit that does not fight takes no DP."""
    alike = [(share, each) for share, case in cases for each in case.spreads if each.label == spread.label]
    some = [sum((share * each.chances[n] for share, each in alike), Fraction()) for n in range(1, len(spread.chances))]
    return replace(spread, chances=(1 - sum(some, Fraction()), *some))
