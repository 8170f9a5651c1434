"""Seeded random play of whole battles, to their end. UMPIRE_TEST_SEEDS=50 fights more of them."""

import os

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.game import actions as a
from bot.game.decisions import ORDERS
from bot.game.handlers.objectives import AddObjective
from bot.game.standing_orders import SealedOrder, StandingOrder
from bot.rules import find_scenario
from tests.support.random_player import RandomPlayer
from tests.support.recorded import Recorded

SEEDS = range(int(os.environ.get("UMPIRE_TEST_SEEDS", "1")))
ARMIES = {"imperius": "imperius-outpost", "imperius-alternating": "imperius-outpost", "legions": "legions-no-mans-land"}


class Commander(RandomPlayer):
    def __init__(self, system, seed, *, on_a_map, **options):
        self.scenario, self.on_a_map = find_scenario(ARMIES[system]), on_a_map
        super().__init__(system, seed, **options)

    def muster(self, system, seed):
        setup = self.scenario.setup if self.on_a_map else (self.scenario.setup[0], AddObjective("Hill"))
        start = a.Start(sides=self.scenario.sides, recruits=self.scenario.recruits, setup=setup)
        return Recorded(system, start=start, seed=seed)

    def step(self):
        game, orders = self.game, self.match.orders
        if any(d.kind == ORDERS for d in game.decisions) and all(getattr(o, "turn", 0) != game.turn for o in orders):
            orders += [
                SealedOrder(u.side, u.id, game.turn, self.pick(self.system.sealed_orders)) for u in game.living()
            ]
            orders.append(StandingOrder(game.turn % 2, overwatch=self.pick(("fire", "ask"))))
        super().step()


def play(system, seed, **options):
    player = Commander(system, seed, **options)
    for _ in range(3000):
        if player.game.ending:
            break
        player.step()
    file = player.match.export()
    verdict = verify(read_archive(file.name, file.data))
    assert (verdict.problems, verdict.results_checked) == ([], player.game.seq)
    return player


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("on_a_map", [True, False])
@pytest.mark.parametrize("system", ARMIES)
def test_random_play_comes_to_a_scored_end(system, on_a_map, seed):
    player = play(system, seed, on_a_map=on_a_map, meddling=False, confirm=bool(seed % 2))
    assert player.game.ending.on_points or player.game.ending.defeats
    assert {"scored", "held"} <= set(player.seen), player.seen


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["imperius", "legions"])
def test_corrections_undos_and_changes_of_seat_strand_nothing(system, seed):
    player = Commander(system, seed, on_a_map=bool(seed % 2), confirm=not seed % 3)
    for _ in range(200):
        if not player.game.ending:
            player.step()
    file = player.match.export()
    assert verify(read_archive(file.name, file.data)).problems == []
