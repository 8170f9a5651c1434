"""The odds of one round between two lines. A rule system says how its duels go; the counting is done here."""

from bot.dice.stream import Dice
from bot.game.forecast import Chance, Forecast, Spread, possible
from bot.rules.detachments.charges import contact_of
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Battle, Combat, line_name
from bot.rules.detachments.events import Contact
from bot.rules.detachments.odds.estimate import estimate
from bot.rules.detachments.odds.exact import exact
from bot.rules.detachments.odds.model import Matchup, Round, RoundRules, ways_to_lose

__all__ = ["Matchup", "RoundRules", "round_odds", "ways_to_lose"]


def round_odds(game: Battle, combat: Combat, side: int, rules: RoundRules, dice: Dice) -> Forecast:
    """As `side` sees it, even if its charge joins the defending line."""
    coming = Round.of(game, combat, rules)
    outlook = exact(coming) or estimate(coming, dice)
    own = ATTACKER if combat.lines[ATTACKER].side == side else DEFENDER
    names, enemy = [line_name(game, line) for line in combat.lines], 1 - own
    results = (
        Chance(f"Win for {names[own]}", outlook.beaten[enemy]),
        Chance(f"Win for {names[enemy]}", outlook.beaten[own]),
        *([Chance("Draw", 1 - outlook.beaten[own] - outlook.beaten[enemy])] if rules.level_loses is None else []),
    )
    effects: list[Chance] = []
    for role in (enemy, own):
        effects.append(Chance(f"{names[role]} wiped out", outlook.wiped_out[role]))
        effects += [Chance(f"{game.units[u].name}: {rules.flight}", outlook.flees[u]) for u in combat.lines[role].units]
    spreads = tuple(Spread(f"Wounds lost by {names[role]}", tuple(outlook.casualties[role])) for role in (enemy, own))
    subject = f"{names[own]} against {names[enemy]}"
    given: tuple[Contact | str, ...] = (contact_of(game, combat), *rules.facts)
    return Forecast(subject, given, results, possible(*effects), spreads, trials=outlook.trials)
