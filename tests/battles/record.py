"""Plays a whole battle of each rule system through the service, and keeps its export beside this file.

Run `python -m tests.battles.record [name ...]` after raising the rules version. The same code gives the same files.
"""

import asyncio
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.errors import Refusal
from bot.game import actions as a
from bot.service.games import sealed_orders
from tests.battles.tactics import next_move
from tests.support.match import ANN, BOB, UMPIRE
from tests.support.post import fixed_seeds
from tests.support.served import Served, service

SCENARIOS = {
    "combat-hq": "combat-hq-battle",
    "imperius": "imperius-battle",
    "imperius-alternating": "imperius-alternating-battle",
    "legions": "legions-example",
    "imperius-outpost": "imperius-outpost",
    "legions-no-mans-land": "legions-no-mans-land",
}
MOST_STEPS = 400
ORDERS = (("march",), ("first-fire", "advance", "advance", "charge"))
"""To pick from: in the first round, and in the others."""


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
            actor, action = next_move(game, chance)
            if isinstance(action, a.Press) and action.option == "seal":
                for unit in game.living(game.decision(action.decision).side):
                    order = chance.choice(ORDERS[game.turn > 1])
                    with suppress(Refusal):
                        await sealed_orders.orders(table.context(actor), unit.name, order, None)
            await table.act(actor, action)
    raise RuntimeError(f"{scenario} was not over after {MOST_STEPS} steps")


if __name__ == "__main__":
    for name, scenario in SCENARIOS.items():
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        with tempfile.TemporaryDirectory() as folder, fixed_seeds():
            export = asyncio.run(battle(scenario, Path(folder) / "umpire.db"))
        Path(__file__).with_name(f"{name}.json").write_bytes(export)
