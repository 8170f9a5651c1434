"""The odds of the round that a charge would lead to, from the same bouts that the fight rolls."""

from fractions import Fraction
from functools import cache

from bot.dice.stream import Dice
from bot.game.odds import Forecast
from bot.game.system import Charge
from bot.game.words import count
from bot.rules.detachments.blows import added
from bot.rules.detachments.charges import combat_after
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Combat, line_name
from bot.rules.detachments.odds import Matchup, RoundRules, round_odds, ways_to_lose
from bot.rules.imperius.duels import PER_MARKER, bouts, duel_loser, passes
from bot.rules.imperius.stats import CLOSE_COMBAT, PASSES, TIES, ImperiusGame, Stats

_D10 = range(1, 11)


def charge_odds(game: ImperiusGame, charge: Charge[Stats], dice: Dice, *, markers_count: bool) -> Forecast:
    combat = combat_after(game, charge)
    planned = bouts(game, combat, markers_count=markers_count)
    losing = cache(lambda lead: ways_to_lose(2, 2, 10, lambda margin: duel_loser(game, margin + lead, 0)))
    failing = cache(lambda needs: sum(not passes(game, needs, face) for face in _D10))
    matchups = []
    for places, (attack, defence) in planned:
        losses = losing(added(attack) - added(defence))
        saves = [game.units[place.unit].stands[place.stand].stats.save for place in places]
        unsaved = [len(_D10) if save is None else failing(save) for save in saves]
        wounded = (losses[ATTACKER] * unsaved[ATTACKER], losses[DEFENDER] * unsaved[DEFENDER])
        matchups.append(Matchup(places, wounded, len(_D10) ** 5))
    rules = RoundRules(
        matchups,
        level_loses=ATTACKER,
        fails_morale=lambda _, stats: Fraction(0 if stats.morale is None else failing(stats.morale), len(_D10)),
        flight="Fall Back",
        facts=_facts(game, combat, markers_count),
    )
    return round_odds(game, combat, charge.attacker.side, rules, dice)


def _facts(game: ImperiusGame, combat: Combat, markers_count: bool) -> tuple[str, ...]:
    defenders = combat.lines[DEFENDER]
    facts = [
        f"{game.units[unit].name}: {count(markers, 'Close Combat marker')}, {PER_MARKER * markers:+} to attackers."
        for unit in defenders.units
        if markers_count and (markers := game.units[unit].has(CLOSE_COMBAT))
    ]
    facts += [f"{rule.label}: {rule.meanings[rule.value(game)]}." for rule in (PASSES, TIES)]
    return (*facts, f"For the coming round only. Level casualties are a win for {line_name(game, defenders)}.")
