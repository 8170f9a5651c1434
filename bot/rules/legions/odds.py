"""The odds of the round that a charge would lead to, from the same hands that the fight rolls."""

import itertools
from fractions import Fraction
from functools import cache

from bot.dice.stream import Dice
from bot.game.forecast import Forecast
from bot.rules.detachments.blows import added
from bot.rules.detachments.charges import DetachmentCharge, arrive, under_way
from bot.rules.detachments.odds import Matchup, RoundRules, round_odds, ways_to_lose
from bot.rules.legions.fights import CHARGE_BONUS, Hand, morale_dice, passes_morale, planned_fights
from bot.rules.legions.stats import BROKEN, Detachment, LegionsRuling, Stats


def charge_odds(trial: LegionsRuling, charge: DetachmentCharge, dice: Dice) -> Forecast:
    combat = under_way(trial.game, charge) or arrive(trial, charge)
    game = trial.game
    charged = {f.unit for line in combat.lines for f in line.fighters if f.charged and f.present}
    facts = [f"{game.units[unit].name} charged: {CHARGE_BONUS:+}." for unit in combat.units if unit in charged]
    facts += [f"{game.units[unit].name}: Broken." for unit in combat.units if game.units[unit].has(BROKEN)]
    rules = RoundRules(
        [_matchup(*hands) for hands in planned_fights(game, combat, trial.plans)],
        level_loses=None,
        fails_morale=_fails_morale,
        flight="fail Morale and withdraw",
        facts=(*facts, "For the coming round only. Equal fights won is a draw."),
    )
    return round_odds(game, combat, charge.attacker.side, rules, dice)


def _matchup(attack: Hand, defence: Hand) -> Matchup:
    """Every fight lost is a wound lost, so the count of wounds is also the count of fights."""
    lost = ways_to_lose(attack.dice, defence.dice, 6, added(attack.modifiers) - added(defence.modifiers), None)
    return Matchup((attack.place, defence.place), lost, 6 ** (attack.dice + defence.dice))


def _fails_morale(unit: Detachment, stats: Stats) -> Fraction:
    return Fraction() if stats.morale is None else _fails(stats.morale, bool(unit.has(BROKEN)))


@cache
def _fails(needs: int, broken: bool) -> Fraction:
    throws = list(itertools.product(range(1, 7), repeat=morale_dice(broken)))
    return Fraction(sum(not passes_morale(needs, faces, broken) for faces in throws), len(throws))
