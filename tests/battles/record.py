"""Plays a whole battle of each rule system through the service, and keeps its export beside this file.

Run `python -m tests.battles.record` after raising the rules version. The same code gives the same files.
"""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.game import actions as a
from tests.battles.tactics import next_move
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.post import fixed_seeds
from tests.support.served import Served, service

SCENARIOS = {
    "combat-hq": "combat-hq-battle",
    "imperius": "imperius-battle",
    "imperius-alternating": "imperius-alternating-battle",
    "legions": "legions-example",
}
MOST_STEPS = 400


async def battle(scenario, database):
    chance = random.Random(scenario)
    async with service(database) as umpire:
        table = Served(umpire, 1)
        await table.start(scenario=scenario)
        if scenario.startswith("combat-hq"):
            await table.act(UMPIRE, a.Configure(house={"command_dice": "on"}))
        for side, player in enumerate((ANN, BOB)):
            await table.act(player, a.Join(side))
        for _ in range(MOST_STEPS):
            if (game := await table.game()).ending:
                return await table.export()
            await table.act(*next_move(game, chance))
    raise RuntimeError(f"{scenario} was not over after {MOST_STEPS} steps")


if __name__ == "__main__":
    for system, scenario in SCENARIOS.items():
        with tempfile.TemporaryDirectory() as folder, fixed_seeds():
            export = asyncio.run(battle(scenario, Path(folder) / "umpire.db"))
        Path(__file__).with_name(f"{system}.json").write_bytes(export)
