"""A pulse with nothing left ends by itself, and each thing that is left holds it open."""

import pytest

from bot.game import actions as a
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member, PlayChain
from tests.support.hq import MISS, battle
from tests.support.match import ANN, BOB
from tests.support.narration import prompts, told

WIN = ([3, 1, 1], MISS, [1])
STAND_FAST = GroupOrder((Member("A", moves=False),))


def playing(red=(5, 3, 3), *, alone=False, **settings):
    """Red is playing its 5s. If `alone`, A is the only unit that it has left."""
    match = battle(red, [2, 2], **settings)
    for name in ("B", "C", "D", "E", "Tank") if alone else ():
        match.do(a.Remove(name))
    match.do(PlayChain("5"), by=ANN)
    return match


def whose(match):
    return match.game.side_name(match.game.play.pulse.side)


def test_the_last_order_ends_the_pulse_and_undo_gives_both_back():
    match = playing()
    assert "That ended the pulse of Red." in told(match.do(STAND_FAST, by=ANN))
    assert whose(match) == "Blue"
    match.do(a.Undo(), by=ANN)
    assert prompts(match, "done") == ["your pulse, with 1 order to spend."]


def test_orders_that_nothing_can_use_are_given_up():
    match = playing((5, 5, 5, 3), alone=True)
    assert "Red had nothing to spend 2 orders on." in told(match.do(STAND_FAST, by=ANN))
    assert whose(match) == "Blue"


def test_several_pulses_with_nothing_to_do_take_one_line():
    match = playing((5, 5, 4, 3, 2), alone=True)
    match.do(STAND_FAST, by=ANN)
    match.do(PlayChain("2"), by=BOB)
    story = told(match.do(a.Done(), by=BOB, random=True))
    assert "Red had nothing to spend 3 orders on." in story
    assert (story.count("nothing to spend"), "and played one 4" in story) == (1, False)


def test_the_turns_last_pulse_rolls_the_next_turn_in_the_same_step():
    match = battle([5], [2])
    match.do(a.Done(), by=ANN)
    match.do(GroupOrder((Member("X"),)), [4], [3], [2], by=BOB)
    assert (match.game.turn, whose(match)) == (2, "Red")


@pytest.mark.parametrize("red", [(5, 5, 3), (6, 5, 3)], ids=["an order", "a Wild die"])
def test_an_order_and_a_fresh_unit_hold_it_open(red):
    match = playing(red)
    match.do(STAND_FAST, by=ANN)
    assert whose(match) == "Red"
    match.do(GroupOrder((Member("B", moves=False),)), by=ANN)
    assert whose(match) == "Blue"


def test_a_staff_order_holds_it_open():
    match = battle([5, 5], [2, 2])
    match.press("bank-5", by=ANN)
    match.do(a.NextTurn(), [5, 3], [2, 2])
    for order in (PlayChain("5"), STAND_FAST):
        match.do(order, by=ANN)
    assert prompts(match, "done") == ["your pulse, with 1 Staff Order to spend."]


def test_room_in_the_group_holds_it_open():
    match = playing()
    for name in "ABC":
        match.do(Fire(name, "X"), MISS, by=ANN)
        assert prompts(match, "done") == ["your pulse, with no order left. The group has room for another unit."]
    match.do(Fire("D", "X"), MISS, by=ANN)
    assert whose(match) == "Blue"


def test_room_in_the_group_does_not_without_a_unit_to_take_it():
    match = playing(alone=True)
    match.do(Fire("A", "X"), MISS, by=ANN)
    assert whose(match) == "Blue"


def test_a_shot_holds_it_open_while_there_is_a_target_for_it():
    match = playing()
    match.do(GroupOrder((Member("A", fires_later=True),)), [1], by=ANN)
    match.do(a.Remove("X"))
    assert whose(match) == "Red"
    match.do(a.Remove("Y"))
    assert whose(match) == "Blue"


def test_an_advance_holds_it_open():
    match = playing()
    match.do(a.Assault("A", "X"), *WIN, by=ANN)
    assert whose(match) == "Red"
    match.do(a.Consolidate(), [2], by=ANN)
    assert whose(match) == "Blue"


def test_a_second_assault_that_can_be_paid_for_holds_it_open():
    match = playing((5, 5, 3), alone=True)
    match.do(a.Assault("A", "X"), *WIN, by=ANN)
    match.do(a.Consolidate(), [2], by=ANN)
    assert whose(match) == "Red"


def test_a_declared_assault_holds_it_open():
    match = playing(confirm=True)
    match.do(a.Assault("A", "X"), by=ANN)
    assert whose(match) == "Red"
    match.do(a.Fight(), MISS, [4, 1, 1], [1], by=BOB)
    assert whose(match) == "Blue"


@pytest.mark.parametrize(
    ("harm", "rally"), [(a.AddMarker("A", "suppressed"), a.Rally("A")), (a.Damage("A", 1), a.Rally("A", 1))]
)
def test_a_unit_to_rally_holds_it_open(harm, rally):
    match = playing((5, 5, 3), alone=True)
    match.do(harm)
    match.do(a.AddMarker("A", "activated"))
    assert whose(match) == "Red"
    match.do(rally, by=ANN)
    assert whose(match) == "Blue"


def test_a_move_that_can_be_lengthened_holds_it_open():
    match = playing((5, 5, 3), alone=True, A="infantry fp 0")
    match.do(a.Activate("A"), by=ANN)
    assert prompts(match, "lengthen") == ["your pulse, with 1 order to spend."]
    match.press("lengthen", by=ANN)
    assert whose(match) == "Blue"
