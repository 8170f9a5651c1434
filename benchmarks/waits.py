"""How often two players wait for each other in four turns of Imperius at 8 against 8: python -m benchmarks.waits

The real bot plays in a simulated Discord, by button. Exits 1 if a target is missed. docs/performance.md has the method.
"""

import argparse
import asyncio
import itertools
import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.imperius_player import ImperiusPlayer
from benchmarks.planning_player import PlanningPlayer
from benchmarks.rig import judge
from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from tests.support.club import Club, Loaded
from tests.support.post import checked, fixed_seeds

MODES = ("imperius", "imperius-alternating")
TURNS = 4
WAITS_WITH_PLANS = 24
_MOST_MOVES = 600


@dataclass(frozen=True)
class Battle:
    typed: int
    waits: int
    activations: int
    choices: int
    """In combats."""
    turns: int
    verified: bool

    @property
    def allowed(self) -> int:
        return self.activations + self.choices + self.turns

    def summary(self) -> str:
        return f"{self.waits} waits, {self.activations} activations, {self.choices} choices, {self.turns} turns"


async def battle(
    system: str, on_a_map: bool, seed: int, database: Path, kind: type[ImperiusPlayer] = ImperiusPlayer
) -> Battle:
    chance = random.Random(seed)
    with fixed_seeds(seed * 1000):
        async with simulated_server(Options(str(database))) as server:
            club = Club(server, Loaded(), database)
            players = kind(club.ann, "Red", chance), kind(club.bob, "Blue", chance)
            await _set_up(players, system, on_a_map)
            movers = await _fight(players)
            last = await club.ann.slash("game export")
    export, verdict = last.json(), checked(last.files.get("game.json") or last.files["game.json.gz"])
    return Battle(
        sum(player.typed for player in players) - 1,
        len(list(itertools.groupby(movers))) - 1,
        sum(player.activations for player in players),
        sum(player.choices for player in players),
        export["turn"],
        not verdict.problems and verdict.results_checked == len(export["journal"]),
    )


async def _set_up(players: tuple[ImperiusPlayer, ImperiusPlayer], system: str, on_a_map: bool) -> None:
    await players[0].slash("game start", system=system)
    for player in players:
        await player.join()
    await players[0].ask_for_a_whole_battle(TURNS)
    if on_a_map:
        await players[0].make_a_map()
    for player in players:
        await player.add_army()
    for player in players:
        await player.get_ready()


async def _fight(players: tuple[ImperiusPlayer, ImperiusPlayer]) -> list[ImperiusPlayer]:
    """Who made each move. A player goes on for as long as the newest card waits for them."""
    movers, (mover, other) = [], players
    for _ in range(_MOST_MOVES):
        if "Play" not in (card := mover.newest()).buttons:
            return movers
        if not mover.is_awaited(card):
            mover, other = other, mover
        await mover.move(card)
        movers.append(mover)
    raise RuntimeError(f"the battle was not over after {_MOST_MOVES} moves:\n{mover.newest()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=3, help="of each mode, with a map and without")
    battles, planned = [], []
    for system, on_a_map, seed in itertools.product(MODES, (False, True), range(1, parser.parse_args().battles + 1)):
        with tempfile.TemporaryDirectory() as folder:
            battles.append(asyncio.run(battle(system, on_a_map, seed, Path(folder, "umpire.db"))))
            planned.append(asyncio.run(battle(system, on_a_map, seed, Path(folder, "plans.db"), PlanningPlayer)))
        summary = f"{battles[-1].summary()}. With plans, {planned[-1].waits} waits in {planned[-1].turns} turns"
        print(f"{system}, {'map' if on_a_map else 'no map'}, seed {seed}: {summary}", flush=True)
    worst = max(battles, key=lambda each: each.waits - each.allowed)
    met = [
        judge("commands typed after /game start", sum(each.typed for each in battles + planned), 0, "", unit=""),
        judge("waits, in the battle nearest its allowance", worst.waits, worst.allowed, worst.summary(), unit=""),
        judge("waits with plans, at most", max(each.waits for each in planned), WAITS_WITH_PLANS, "", unit=""),
        judge(
            "exports that do not verify wholly", sum(not each.verified for each in battles + planned), 0, "", unit=""
        ),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
