"""Advice is given only where it is true."""

import pytest

from bot.game import actions as a
from bot.rules.combat_hq.actions import Fire, PlayChain
from tests.support.hq import MISS, battle, skirmish
from tests.support.narration import prompts, told

WIN = ([3, 1, 1], MISS, [1])


@pytest.mark.parametrize(("red", "again"), [([5], ""), ([5, 3], ", then assault again for 1 order")])
def test_a_second_assault_is_advised_only_to_a_side_with_a_die_left(red, again):
    match = battle(red, [2])
    match.do(a.Assault("A", "X"), *WIN)
    assert prompts(match, "consolidate") == [f'A may advance 1D6" (Consolidate){again}.']


def test_a_second_assault_is_not_advised_with_no_enemy_left():
    match = skirmish()
    for name in ("Y", "Panzer"):
        match.do(a.Remove(name))
    match.do(a.Assault("A", "X"), [4, 4, 4], MISS)
    assert prompts(match, "consolidate") == ['A may advance 1D6" (Consolidate).']


def test_an_advance_with_no_variable_move_claims_no_roll():
    match = skirmish(A="infantry fp 3 move 3+0D")
    match.do(a.Assault("A", "X"), *WIN)
    assert told(match.do(a.Consolidate())) == 'A advanced up to 0"\nThere is no Variable Move to roll.'


def test_room_in_a_group_is_not_advised_with_no_unit_to_take_it():
    match = battle([5, 5], [2])
    for name in ("C", "D", "E", "Tank"):
        match.do(a.Remove(name))
    match.do(PlayChain("5"))
    match.do(a.Assault("A", "X"), *WIN)
    match.do(Fire("B", "Y"), MISS)
    assert prompts(match, "done") == ["your pulse, with no order left."]
