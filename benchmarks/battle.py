"""Whole Combat HQ battles of 9 against 9, with nothing typed after /game start: python -m benchmarks.battle

The real bot plays in a simulated Discord. Exits 1 if anything more is typed, if a turn takes more public messages than
the target, or if an export does not verify. docs/performance.md has the method.
"""

import argparse
import asyncio
import random
import re
import statistics
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from benchmarks.rig import judge
from benchmarks.screen_player import ScreenPlayer
from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from tests.support.club import Club, Loaded, Seen
from tests.support.post import checked, fixed_seeds

TARGET = 25
"""Public messages in one turn."""
_MOST_MOVES = 2000


@dataclass(frozen=True)
class Battle:
    typed: int
    presses: int
    set_up: int
    """Public messages before the first Command Dice are rolled."""
    turns: list[int]
    """Public messages in each turn."""
    orders: Counter[str]
    result: str
    verified: bool

    def summary(self) -> str:
        return (
            f"{self.typed} typed, {self.presses} presses, {self.set_up} messages to set up, "
            f"then {' '.join(map(str, self.turns))} a turn. {self.result}"
        )


async def battle(seed: int, database: Path) -> Battle:
    chance = random.Random(seed)
    with fixed_seeds(seed * 1000):
        async with simulated_server(Options(str(database))) as server:
            club = Club(server, Loaded(), database)
            red, blue = ScreenPlayer(club.ann, "Red", chance), ScreenPlayer(club.bob, "Blue", chance)
            await _set_up(red, blue)
            set_up = len(club.public()) - 1
            await _fight(red, blue)
            shown = club.public()
    last = shown[-1]
    export = last.json()
    verdict = checked(last.files.get("game.json") or last.files["game.json.gz"])
    return Battle(
        red.typed + blue.typed,
        red.presses + blue.presses,
        set_up,
        _by_turn(shown[set_up:]),
        red.orders + blue.orders,
        last.title,
        not verdict.problems and verdict.complete and verdict.results_checked == len(export["journal"]),
    )


async def _set_up(red: ScreenPlayer, blue: ScreenPlayer) -> None:
    await red.slash("game start", system="combat-hq")
    for player in (red, blue):
        await player.join()
    for player in (red, blue):
        await player.add_army()
    await red.turn_on_command_dice()
    for player in (red, blue):
        await player.take_command_dice()


async def _fight(red: ScreenPlayer, blue: ScreenPlayer) -> None:
    for _ in range(_MOST_MOVES):
        card = red.newest()
        if "Play" not in card.buttons:
            return
        mover, other = (red, blue) if red.is_awaited(card) else (blue, red)
        if await mover.move(card) == "Move and fire":
            await other.react()
    raise RuntimeError(f"the battle was not over after {_MOST_MOVES} moves:\n{red.newest()}")


def _by_turn(messages: list[Seen]) -> list[int]:
    """A card that begins a turn counts towards it, and a message that names no turn towards the last one named."""
    counts, turn = Counter[int](), 1
    for message in messages:
        if found := re.match(r"Turn (\d+)", message.footer or ""):
            turn = int(found[1])
        counts[turn] += 1
    return list(counts.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=10)
    battles = []
    for seed in range(1, parser.parse_args().battles + 1):
        with tempfile.TemporaryDirectory() as folder:
            battles.append(asyncio.run(battle(seed, Path(folder, "umpire.db"))))
        print(f"Seed {seed}: {battles[-1].summary()}", flush=True)
    orders = sum((each.orders for each in battles), Counter[str]())
    print("Orders:", ", ".join(f"{name} {times}" for name, times in orders.most_common()))
    turns = [messages for each in battles for messages in each.turns]
    mean = f"mean {statistics.mean(turns):.1f} over {len(turns)} turns"
    met = [
        judge("commands typed after /game start", sum(each.typed - 1 for each in battles), 0, "", unit=""),
        judge("public messages in the busiest turn", max(turns), TARGET, mean, unit=""),
        judge("exports that do not verify wholly", sum(not each.verified for each in battles), 0, "", unit=""),
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
