"""An assumption of ours is pointed out the first time that it counts in a game."""

import pytest

from bot.game import actions as a
from bot.rules.combat_hq.actions import Fire
from tests.support.hq import MISS, skirmish
from tests.support.narration import told

WIN = ([3, 1, 1], MISS, [1])


def into_cover(match, attacker, target):
    return told(match.do(a.Assault(attacker, target, options={"cover": "light"}), *WIN))


def test_each_is_said_once_a_game():
    match = skirmish()
    assert "no figure for cover" in into_cover(match, "A", "X")
    assert "no figure for sustained fire" in told(match.do(Fire("C", "X", sustained=True), MISS))
    match.do(a.NextTurn())
    assert "no figure" not in into_cover(match, "B", "Y")
    assert "no figure" not in told(match.do(Fire("C", "X", sustained=True), MISS))


@pytest.mark.parametrize(("attacker", "cover"), [("A", "none"), ("Tank", "light")])
def test_a_fight_that_does_not_rest_on_it_leaves_it_for_one_that_does(attacker, cover):
    match = skirmish()
    assert "no figure" not in told(match.do(a.Assault(attacker, "X", options={"cover": cover}), *WIN))
    assert "no figure for cover" in into_cover(match, "B", "Y")
