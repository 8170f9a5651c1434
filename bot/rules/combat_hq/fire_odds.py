"""The exact odds of a shot."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from bot.dice.stream import Dice
from bot.game.forecast import Chance, Forecast, Spread, possible
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.odds import opposed
from bot.rules.combat_hq.pools import NamedPool
from bot.rules.combat_hq.shots import Shot, aim
from bot.rules.combat_hq.state import HqGame
from bot.rules.combat_hq.stats import disruption, stats_of


def shot_odds(shot: Shot) -> Forecast:
    """A shot without hits has no margin and no 6s, so it needs no case of its own."""
    target, total = shot.target, 6 ** (shot.fire.dice + shot.reaction.dice)
    room = stats_of(target).cohesion - disruption(target)
    ways: Counter[tuple[int, bool]] = Counter()
    for margin, fewer, level, more in opposed(shot.fire, shot.reaction):
        points = max(0, min(margin, room))
        ways[points, False] += fewer + level
        ways[points, True] += more

    def chance(happens: Callable[[int, bool], bool]) -> Fraction:
        return Fraction(sum(number for outcome, number in ways.items() if happens(*outcome)), total)

    results = (
        Chance(f"DP for {target.name}", chance(lambda points, _: points > 0)),
        Chance("Suppressed, with no DP", Fraction(ways[0, True], total)),
        Chance("No effect", Fraction(ways[0, False], total)),
    )
    taken = tuple(Fraction(ways[points, False] + ways[points, True], total) for points in range(room + 1))
    effects = possible(
        Chance(f"{target.name} Dispersed", taken[room]),
        Chance(f"{target.name} suppressed by the shot", chance(lambda points, sixes: sixes and points < room)),
        Chance(f"{target.name} Forced Back", chance(lambda points, sixes: sixes and 0 < points < room)),
    )
    return Forecast(
        f"{shot.firer.name} firing at {target.name}",
        (NamedPool(shot.firer.name, shot.fire), NamedPool(target.name, shot.reaction), shot.situation),
        results,
        effects,
        (Spread(f"DP taken by {target.name}", taken, "Dispersed"),),
        goal="cause DP",
    )


def odds_of_shot(game: HqGame, shot: Fire, dice: Dice) -> Forecast:
    """As a `Forecaster`. These odds are exact, so they take no dice."""
    return shot_odds(aim(game, shot))
