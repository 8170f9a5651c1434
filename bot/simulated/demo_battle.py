"""The demo's few turns of Take and Hold. Each side shoots if it can, and otherwise makes for the farm."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.game.actions import Action, Assault, MoveTo, Rally
from bot.game.people import Actor
from bot.game.referee import legality
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.decisions import chains
from bot.simulated.demo_channel import DemoChannel, Stopped

SCENARIO = "combat-hq-take-and-hold"
_TURNS, _COMMAND_DICE, _MOST_ORDERS = 3, 4, 100


async def deploy(table: DemoChannel) -> None:
    await table.slash("Ann", "game start", scenario=SCENARIO)
    for who, side in zip(("Ann", "Bob"), (await table.game()).seats.sides, strict=True):
        await table.press(who, f"Join {side.name}", brief=True)
    for who in ("Ann", "Bob"):
        await table.slash(who, "map place", brief=True)


async def play_a_few_turns(table: DemoChannel, folder: Path) -> None:
    """The first card of each kind is printed whole, and every picture is saved in `folder`."""
    await deploy(table)
    await table.press("Ann", f"Ready: {(await table.game()).side_name(0)}", brief=True)
    await table.press("Bob", "Ready", brief=True)
    for who in ("Ann", "Bob"):
        await table.slash(who, "hq setup", dice=_COMMAND_DICE, brief=True)
    printed = {"done", "hq pulse"}
    for _ in range(_MOST_ORDERS):
        game = await table.game()
        if game.ending or game.turn > _TURNS:
            break
        command, options = _next_order(game)
        await table.slash(game.seats.sides[game.go].players[0].name, command, brief=command in printed, **options)
        table.save_pictures(folder)
        printed.add(command)
    else:
        raise Stopped("The demo stopped, because its battle did not move on.")
    for command in ("map show", "map replay"):
        await table.slash("Ann", command, brief=True)
        table.save_pictures(folder)


def _next_order(game: AnyGame) -> tuple[str, dict[str, Any]]:
    if game.play.pulse.chain is None:
        return "hq pulse", {"chain": next(iter(chains(game.play.commands[game.go])))}
    player = game.seats.sides[game.go].players[0]
    for command, options, action in _wishes(game):
        if legality(SYSTEMS[game.system], game, Actor(player.id, player.name), action).allowed:
            return command, options
    return "done", {}


def _wishes(game: AnyGame) -> Iterator[tuple[str, dict[str, Any], Action]]:
    assert game.map
    own, goal = [unit.name for unit in game.living(game.go)], game.map.objectives[0].name
    pairs = [(unit, enemy.name) for unit in own for enemy in game.living(1 - game.go)]
    yield from (("assault", {"attacker": unit, "target": enemy}, Assault(unit, enemy)) for unit, enemy in pairs)
    yield from (("fire", {"attacker": unit, "target": enemy}, Fire(unit, enemy)) for unit, enemy in pairs)
    yield from (("rally", {"unit": unit}, Rally(unit)) for unit in own)
    yield from (("move", {"unit": unit, "to": goal}, MoveTo(unit, goal)) for unit in reversed(own))
