from collections import Counter

import pytest

from bot.rules import SYSTEMS
from tests.support.random_player import PLAY, RandomPlayer

DICE_ON = {"command_dice": "on"}


def play(player, steps):
    for _ in range(steps):
        if not player.game.ending:
            player.step()
    player.finish_turn()
    return player.seen


@pytest.mark.parametrize("confirm", [False, True])
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_never_crashes_strands_a_turn_or_loses_a_stand(system, confirm):
    seen = sum((play(RandomPlayer(system, seed, confirm=confirm), 200) for seed in range(4)), Counter())
    assert {"assault", "expire", "undone", "damage", "next-turn", "move"} <= set(seen)
    assert {"offer:choice", "offer:assault", "offer:settings", "offer:add-units", "requested"} <= set(seen)


def test_random_play_with_the_computer_coming_and_going(monkeypatch):
    monkeypatch.setitem(PLAY, "computer", 2)
    monkeypatch.setitem(PLAY, "continue", 4)
    seen = sum((play(RandomPlayer(system, 1, confirm=True), 200) for system in SYSTEMS), Counter())
    assert {"computer-seated", "computer-left", "continued"} <= set(seen)


def test_command_dice_survive_undo_corrections_and_changes_of_setting():
    players = (RandomPlayer("combat-hq", seed, confirm=bool(seed % 2), house=DICE_ON) for seed in range(6))
    seen = sum((play(player, 250) for player in players), Counter())
    assert {"hq-shot", "hq-assault", "hq-command-roll", "hq-morale", "undone", "hq-group", "hq-volley"} <= set(seen)


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_with_command_dice_is_played_to_its_end(seed):
    player = RandomPlayer("combat-hq", seed, meddling=False, confirm=bool(seed % 2), house=DICE_ON)
    play(player, 10_000)
    ending, commands = player.game.ending, player.game.play.commands
    assert ending
    beaten = [side for side in (0, 1) if not commands[side].morale or not player.game.living(side)]
    assert beaten == ([0, 1] if ending.draw else [1 - ending.winner])
