"""Seeded battles on random tables. `check_the_step` looks at every step. UMPIRE_TEST_SEEDS=50 fights more of them."""

import os
from collections import Counter
from unittest import mock

import pytest

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.game import actions as a
from bot.game.handlers.deployment import Ready
from bot.game.handlers.maps import NewMap
from bot.game.plans import Plans
from bot.rules import SYSTEMS
from tests.support.random_player import RandomPlayer
from tests.support.recorded import Recorded

SEEDS = range(int(os.environ.get("UMPIRE_TEST_SEEDS", "1")))
SIZES = {"in": "36x27", "cm": "90x66"}


class General(RandomPlayer):
    match_type = Recorded


def fight(system, seed, steps, **settings):
    player = General(system, seed, **settings)
    match = player.match
    match.do(NewMap(SIZES[match.system.table_rules.measure], f"random {seed}"))
    for side in (0, 1):
        match.do(Ready(side))
    for step in range(steps):
        if not player.game.ending:
            player.step()
        if step % 25 == 24 and not player.game.ending:
            player.finish_turn()
            if not player.game.ending and not getattr(player.game.play, "pulse", None):
                player.attempt(a.NextTurn(), 0)
                player.attempt(a.NextTurn(), 1)
    take = Plans.take
    with mock.patch.object(Plans, "take", lambda plans, kind, _: take(plans, kind, pytest.fail)):
        file = match.export()
        verdict = verify(read_archive(file.name, file.data))
    assert (verdict.problems, verdict.results_checked) == ([], match.game.seq)
    return player.seen


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_base_overlaps_leaves_the_table_or_goes_too_far_and_every_export_verifies(system, seed):
    seen = fight(system, 2 * seed, 100, meddling=False) + fight(system, 2 * seed + 1, 100, confirm=True)
    assert {"shifted", "offer:assault"} <= set(seen), Counter(seen)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_command_dice(seed):
    assert {"shifted", "hq-command-roll"} <= set(fight("combat-hq", seed, 150, house={"command_dice": "on"}))
