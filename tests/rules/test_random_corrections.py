"""Random battles in which most fights and shots are corrected and put back. UMPIRE_TEST_SEEDS=50 fights more."""

from contextlib import suppress

import pytest

from bot.archive import states
from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.deployment import Ready
from bot.game.handlers.maps import NewMap
from bot.game.handlers.second_rulings import Correct
from tests.rules.test_random_battles_on_a_map import SEEDS, General
from tests.rules.test_random_whole_battles import ARMIES, Commander
from tests.support.match import UMPIRE


def standing(game):
    return game.units, game.map, game.turn, game.go, sorted((d.kind, d.side, d.units) for d in game.decisions)


def correct_and_put_back(player):
    first, clash = player.game, player.pick(player.game.last.fought.clashes)
    assert states.unpack(first.system, states.pack(first)).last.fought == first.last.fought
    key = player.pick(key for key in clash.facts if key.endswith("_mod") or (key == "cover" and not first.map))
    roll = player.system.shot_roll if clash.kind == "shot" else player.system.fight_roll
    change = Correct({key: player.pick(("none", "medium") if key == "cover" else roll.usual)}, clash=clash.key)
    if clash.facts[key] == "mixed":
        return
    with suppress(Refusal):
        player.do(change, UMPIRE)
    if (corrected := player.game) is first or corrected.ending:
        return
    if player.random.random() < 0.5:
        player.do(a.Undo(), UMPIRE)
    else:
        player.do(Correct({key: clash.facts[key]}, clash=clash.key), UMPIRE)
    assert (standing(player.game), player.match.dice.drawn) == (standing(first), [])
    player.do(change, UMPIRE)
    assert (standing(player.game), player.match.dice.drawn) == (standing(corrected), [])


def play(player):
    for _ in range(3000):
        if player.game.ending or player.seen["corrected"] >= 12:
            break
        player.step()
        last = player.game.last
        if not player.game.ending and last and last.fought and last.fought.seq == player.game.seq:
            correct_and_put_back(player)
    file = player.match.export()
    assert verify(read_archive(file.name, file.data)).problems == []
    assert player.seen["corrected"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("on_a_map", [False, True])
def test_combat_hq(on_a_map, seed):
    player = General("combat-hq", seed, meddling=False, confirm=bool(seed % 2), house={"command_dice": "on"})
    for action in (NewMap("30x24", f"random {seed}"), Ready(0), Ready(1)) if on_a_map else ():
        player.match.do(action)
    play(player)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ARMIES)
def test_whole_battles(system, seed):
    play(Commander(system, seed, on_a_map=bool(seed % 2), meddling=False, confirm=seed % 3 == 1))
