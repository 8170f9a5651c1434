"""Plays a whole battle of each rule system through the service, and keeps its export beside this file.

Run `python -m tests.battles.record` after raising a rules version. The same rules give the same files.
"""

import asyncio
import itertools
import tempfile
from pathlib import Path

from bot.game import actions as a
from bot.game.decisions import GO
from bot.game.people import Actor
from bot.game.referee import is_legal
from bot.rules.combat_hq import actions as hq
from bot.service.core.context import Context
from bot.service.core.umpire import Options, open_umpire
from bot.service.games import play, starts
from tests.support.post import fixed_seeds

SCENARIOS = {
    "combat-hq": "combat-hq-battle",
    "imperius": "imperius-battle",
    "imperius-alternating": "imperius-alternating-battle",
    "legions": "legions-example",
}
UMPIRE, PLAYERS = Actor(1, "Umpire"), (Actor(2, "First"), Actor(3, "Second"))
MOST_STEPS = 400


def answers(game):
    """The first option of any choice, save that a pulse is played rather than passed."""
    for decision in game.decisions:
        if decision.waits and decision.kind != GO and not decision.option("done"):
            yield PLAYERS[decision.side], a.Press(decision.id, decision.options[0].key)


def attacks(game):
    """The side whose go it is comes first, and goes for the most damaged enemy."""
    for side in (game.go, 1 - game.go):
        enemies = sorted(game.living(1 - side), key=lambda unit: -sum(stand.damage for stand in unit.stands))
        for unit, enemy in itertools.product(game.living(side), enemies):
            yield PLAYERS[side], a.Assault(unit.id, enemy.id)
            yield PLAYERS[side], hq.Fire(unit.id, enemy.id, "close")
        if getattr(game.play, "pulse", None):
            return


def orders(game):
    """Everything worth trying, best first."""
    if game.settings.house.get("command_dice") != "on":
        yield from ((UMPIRE, a.End(1 - side)) for side in (0, 1) if not game.living(side))
    yield from answers(game)
    yield from attacks(game)
    yield from ((UMPIRE, a.Fight(unit.id)) for unit in game.living())
    yield from ((PLAYERS[unit.side], a.Rally(unit.id)) for unit in game.living())
    yield from ((PLAYERS[d.side], a.Press(d.id, "done")) for d in game.decisions if d.option("done"))
    yield UMPIRE, a.NextTurn()


async def battle(scenario, database):
    ids = itertools.count(1)
    async with open_umpire(None, Options(str(database))) as umpire:

        def context(actor):
            return Context(umpire, number := next(ids), actor, channel=1, server=1, at=60 * number)

        await starts.start(context(UMPIRE), None, scenario, starts.Wishes())
        if scenario.startswith("combat-hq"):
            await play.act(context(UMPIRE), a.Configure(house={"command_dice": "on"}))
        for side, player in enumerate(PLAYERS):
            await play.act(context(player), a.Join(side))
        for _ in range(MOST_STEPS):
            _, system, game = await context(UMPIRE).playing()
            actor, action = next(order for order in orders(game) if is_legal(system, game, *order))
            files = {file.name: file.data for file in (await play.act(context(actor), action)).card.files}
            if "game.json" in files:
                return files["game.json"]
    raise RuntimeError(f"{scenario} was not over after {MOST_STEPS} steps")


if __name__ == "__main__":
    for system, scenario in SCENARIOS.items():
        with tempfile.TemporaryDirectory() as folder, fixed_seeds():
            export = asyncio.run(battle(scenario, Path(folder) / "umpire.db"))
        Path(__file__).with_name(f"{system}.json").write_bytes(export)
