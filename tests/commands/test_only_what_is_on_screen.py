"""Random presses in every scenario never lead to a dead end. UMPIRE_TEST_SEEDS=50 tries more of them."""

import os
import random
from unittest import mock

import pytest

from bot.rules import SCENARIOS
from bot.service.delivery.pictures import Pictures
from tests.support.post import checked, fixed_seeds
from tests.support.wanderers import Wanderers

SEEDS = range(int(os.environ.get("UMPIRE_TEST_SEEDS", "1")))
GAMES = [
    *((scenario.key, "two") for scenario in SCENARIOS),
    *((scenario.key, "alone") for scenario in SCENARIOS if scenario.key.endswith("example")),
    ("combat-hq-battle", "command-dice"),
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("scenario", "way"), GAMES)
async def test_there_is_always_a_way_on(club, scenario, way, seed, monkeypatch):
    monkeypatch.setattr(Pictures, "_drawn", mock.AsyncMock(return_value=None))  # Nobody here looks at them.
    people = [club.ann] if way == "alone" else [club.ann, club.bob]
    with fixed_seeds(seed * 100):
        card = await club.ann.slash("game start", scenario=scenario)
        for person in () if way == "alone" else people:
            card = await person.press(card, next(label for label in card.buttons if label.startswith("Join")))
        if way == "command-dice":
            card = await club.ann.slash("game settings", command_dice=True)
            if "Agree" in card.buttons:
                card = await club.bob.press(card, "Agree")
        players = Wanderers(club, people, card, random.Random(f"{scenario} {way} {seed}"))
        for presses in (60, 30):
            await players.wander(presses)
            await players.end_the_turn()
        assert players.over or players.turn >= 3
        await players.end_the_game()
    assert players.over
    verdict = checked(players.card.files["game.json"])
    assert verdict.complete
    assert not verdict.problems
