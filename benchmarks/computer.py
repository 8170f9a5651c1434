"""How well the computer plays, and whether the scenarios are even: python -m benchmarks.computer [scenario …]

`hard` meets random play, `easy` and itself in each battle scenario, with sides swapped from one game to the next. A
crash or a dead end stops the run. Exits 1 if a target is missed. docs/computer.md has the method.
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt

from benchmarks.duel import Duel, Result
from benchmarks.rig import judge

FIRST_SEED = 7000
"""The constants of `hard` were tuned on other seeds."""
GAMES = {"combat-hq-take-and-hold": 120, "imperius-outpost": 120, "legions-no-mans-land": 60}
"""Against each opponent. Those of Legions take much the longest."""
TARGETS = {"random": 95, "easy": 70, "hard": 35}
"""Against itself, it is the share of each side, which then can't be over 65 either."""
_Z = statistics.NormalDist().inv_cdf(0.975)


def play(scenario: str, opponent: str, number: int) -> Result:
    levels = (opponent, "hard") if number % 2 else ("hard", opponent)
    return Duel(scenario, levels, FIRST_SEED + number).play()


def share(what: str, won: int, results: list[Result], target: int) -> bool:
    """With Wilson's 95% interval. A draw is not a win."""
    games, drawn = len(results), sum(each.winner is None for each in results)
    middle, spread = won + _Z**2 / 2, _Z * sqrt(won * (games - won) / games + _Z**2 / 4)
    low, high = (100 * (middle + sign * spread) / (games + _Z**2) for sign in (-1, 1))
    detail = f"{won} of {games}, {drawn} drawn; {low:.0f}% to {high:.0f}%"
    return judge(what, 100 * won / games, target, detail, at_least=True, unit="%")


def report(scenario: str, pool: ProcessPoolExecutor) -> list[bool]:
    print(scenario, flush=True)
    met, played = [], []
    for opponent, target in TARGETS.items():
        results = list(pool.map(partial(play, scenario, opponent), range(GAMES[scenario])))
        played += results
        if opponent == "hard":
            for side, name in enumerate(("first", "second")):
                won = sum(each.winner == side for each in results)
                met.append(share(f"  hard v hard, won by the {name} side", won, results, target))
        else:
            won = sum(each.winner == number % 2 for number, each in enumerate(results))
            met.append(share(f"  hard v {opponent}", won, results, target))
    seconds = [each for result in played for each in result.seconds]
    slow = f"99th percentile {statistics.quantiles(seconds, n=100)[-1]:.2f} s, slowest {max(seconds):.2f} s"
    met.append(judge("  median decision of hard", statistics.median(seconds), 1, slow, unit="s"))
    unverified = sum(not each.verified for each in played)
    return [*met, judge("  exports that do not verify wholly", unverified, 0, f"of {len(played)}", unit="")]


def main(scenarios: list[str]) -> None:
    if unknown := set(scenarios) - GAMES.keys():
        sys.exit(f"No scenario called {', '.join(unknown)}. They are {', '.join(GAMES)}.")
    with ProcessPoolExecutor() as pool:
        met = [each for scenario in scenarios or GAMES for each in report(scenario, pool)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main(sys.argv[1:])
