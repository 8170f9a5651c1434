"""The odds of the round that a charge would lead to, from the same bouts that the fight rolls."""

from fractions import Fraction
from functools import cache

from bot.dice.stream import Dice
from bot.game.odds import Forecast
from bot.game.system import Charge
from bot.rules.detachments.charges import combat_after
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.detachments.odds import Matchup, RoundRules, margins, round_odds
from bot.rules.imperius.duels import bouts, duel_loser, passes
from bot.rules.imperius.stats import PASSES, TIES, ImperiusGame, Stats

_D10 = range(1, 11)


def charge_odds(game: ImperiusGame, charge: Charge[Stats], dice: Dice, *, markers_count: bool) -> Forecast:
    combat = combat_after(game, charge)
    planned = bouts(game, combat, markers_count=markers_count)
    ways_to_lose = cache(lambda lead: _ways_to_lose(game, lead))
    failing = cache(lambda needs: sum(not passes(game, needs, face) for face in _D10))
    matchups = []
    for places, (attack, defence) in planned:
        losses = ways_to_lose(sum(m.amount for m in attack) - sum(m.amount for m in defence))
        saves = [game.units[place.unit].stands[place.stand].stats.save for place in places]
        unsaved = [len(_D10) if save is None else failing(save) for save in saves]
        wounded = (losses[ATTACKER] * unsaved[ATTACKER], losses[DEFENDER] * unsaved[DEFENDER])
        matchups.append(Matchup(places, wounded, len(_D10) ** 5))
    house = [f"{rule.label}: {rule.meanings[rule.value(game)]}." for rule in (PASSES, TIES)]
    rules = RoundRules(
        matchups,
        level_loses=ATTACKER,
        fails_morale=lambda _, stats: Fraction(0 if stats.morale is None else failing(stats.morale), len(_D10)),
        flight="Fall Back",
        facts=(*house, "For the coming round only. Level casualties are a win for the defender."),
    )
    return round_odds(game, combat, rules, dice)


def _ways_to_lose(game: ImperiusGame, lead: int) -> list[int]:
    """For each side, of the 10,000 throws of a duel in which the attacker adds `lead` more than the defender."""
    losses = [0, 0]
    for margin, ways in margins(2, 2, 10).items():
        if (loser := duel_loser(game, margin + lead, 0)) is not None:
            losses[loser] += ways
    return losses
