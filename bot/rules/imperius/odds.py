"""The odds of the round that a charge would lead to, from the same bouts that the fight rolls."""

from fractions import Fraction

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.forecast import Forecast
from bot.rules.detachments.blows import added
from bot.rules.detachments.charges import DetachmentCharge, arrive, under_way
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Combat, in_contact, line_name
from bot.rules.detachments.odds import Matchup, RoundRules, round_odds, ways_to_lose
from bot.rules.imperius.duels import PER_MARKER, bouts, duel_loser, passing_faces
from bot.rules.imperius.rounds import press_on
from bot.rules.imperius.stats import CLOSE_COMBAT, PASSES, TIES, ImperiusGame, ImperiusRuling
from bot.text.words import count


def charge_odds(trial: ImperiusRuling, charge: DetachmentCharge, dice: Dice, *, markers_count: bool) -> Forecast:
    combat = _consolidated(trial, under_way(trial.game, charge) or arrive(trial, charge))
    game = trial.game
    passing = passing_faces(game)

    def fails(needs: int | None) -> int:
        return 10 if needs is None else 10 - len(passing(needs))

    tie_loses, matchups = duel_loser(game, 0, 0), []
    known: dict[tuple[int, int | None, int | None], tuple[int, int]] = {}
    for places, (attack, defence) in bouts(game, combat, trial.plans, markers_count=markers_count):
        (attacker, first), (defender, second) = places
        saves = game.units[attacker].stands[first].stats.save, game.units[defender].stands[second].stats.save
        if (key := (added(attack) - added(defence), *saves)) not in known:
            lost = ways_to_lose(2, 2, 10, key[0], tie_loses)
            known[key] = (lost[ATTACKER] * fails(saves[ATTACKER]), lost[DEFENDER] * fails(saves[DEFENDER]))
        matchups.append(Matchup(places, known[key], 10**5))
    rules = RoundRules(
        matchups,
        level_loses=ATTACKER,
        fails_morale=lambda _, stats: Fraction(0 if stats.morale is None else fails(stats.morale), 10),
        flight="Fall Back",
        facts=_facts(game, combat, markers_count),
    )
    return round_odds(game, combat, charge.attacker.side, rules, dice)


def _consolidated(trial: ImperiusRuling, combat: Combat) -> Combat:
    """Between rounds: as it would stand if the loser stayed and the winner brought in every stand."""
    if combat.winner is None:
        return combat
    combat = press_on(trial, combat, None, 0)
    if all(in_contact(trial.game, line) for line in combat.lines):
        return combat
    if trial.game.map:
        raise Refusal("No stand of the winner can get back into contact, so there will be no next round.")
    raise Refusal("The loser has no stand left in contact, so the next round depends on whom the winner touches.")


def _facts(game: ImperiusGame, combat: Combat, markers_count: bool) -> tuple[str, ...]:
    defenders = combat.lines[DEFENDER]
    facts = [
        f"{game.units[unit].name}: {count(markers, 'Close Combat marker')}, {PER_MARKER * markers:+} to attackers."
        for unit in defenders.units
        if markers_count and (markers := game.units[unit].has(CLOSE_COMBAT))
    ]
    facts += [f"{rule.label}: {rule.meanings[rule.value(game)]}." for rule in (PASSES, TIES)]
    if combat.winner is not None:
        facts.append(f"The loser stays, and the winner brings in every stand{' that can reach' if game.map else ''}.")
    return (*facts, f"For the coming round only. Level casualties are a win for {line_name(game, defenders)}.")
