"""Chains, orders, banking and passing."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.rules.combat_hq.actions import Bank, Fire, Lengthen, Pass, PlayChain, SetUp
from tests.support.hq import MISS, battle, state
from tests.support.match import ANN, BOB
from tests.support.narration import labels, prompts, told

WIN = ([3, 1, 1], MISS, [1])
SUPPRESS = ([6, 1, 1], [5, 1])


def orders(match):
    return match.game.play.pulse.orders


def command(match, side=0):
    return match.game.play.commands[side]


def playing(red=(5, 5, 5, 2, 2), blue=(4, 4, 3, 3, 2), **settings):
    match = battle(red, blue, **settings)
    match.press("play-5", by=ANN)
    return match


def test_a_pulse_offers_each_chain_to_play_or_bank():
    match = battle([6, 5, 5, 5, 3], [2, 2])
    (decision,) = match.game.decisions
    assert labels(match, decision) == [
        *("Play three 5s", "Play one 3", "Play one Wild die"),
        *("Bank three 5s (+2)", "Bank one Wild die (+1)", "Pass"),
    ]


@pytest.mark.parametrize("typed", ["5", "5s", "5’s", "Three 5s", "3x5"])
def test_a_chain_is_named_by_its_face(typed):
    match = battle([5, 5, 5, 3], [2, 2])
    match.do(PlayChain(typed), by=ANN)
    assert (orders(match), command(match).hand) == (3, (3,))


def test_orders_wait_for_a_chain_and_for_ones_own_pulse():
    match = battle([5, 5, 3], [2, 2])
    refusals = [
        (a.Assault("A", "X"), ANN, "first pick a chain.*two 5s and one 3"),
        (PlayChain("4"), ANN, "You have two 5s and one 3"),
        (PlayChain("wild"), ANN, "no chain"),
        (PlayChain("2"), BOB, "Only Red can answer"),
        (a.Done(), BOB, "Only Red can answer"),
        (a.Activate("X"), BOB, "pulse of Red"),
        (Fire("X", "A"), BOB, "opportunity:true"),
        (Fire("A", "X", opportunity=True), ANN, "enemy's pulse"),
    ]
    for order, by, reason in refusals:
        with pytest.raises(Refusal, match=reason):
            match.do(order, by=by)
    match.do(PlayChain("3"), by=ANN)
    with pytest.raises(Refusal, match="one chain a pulse"):
        match.do(PlayChain("5"), by=ANN)


def test_sides_alternate_until_the_dice_are_gone_and_then_the_next_turn_is_rolled():
    match = playing(red=(5, 5, 4, 4, 3, 3), blue=(2, 2))
    match.do(a.Activate("A"), by=ANN)
    assert "with 1 order unused" in told(match.press("done", by=ANN))
    for chain, by in (("2", BOB), ("4", ANN)):
        match.do(PlayChain(chain), by=by)
        match.do(a.Done(), by=by)
    match.do(PlayChain("3"), by=ANN)
    match.do(a.Done(), [2] * 6, [6, 6], by=ANN)
    assert (match.game.turn, match.game.go, state(match, "A")) == (2, 1, (0,))


def test_a_side_with_only_single_dice_is_not_asked_and_its_old_button_is_dead():
    match = battle([5, 4, 3], [2])
    match.do(a.Done(), by=ANN)
    match.do(a.Done(), by=BOB)
    press = a.Press(match.game.decisions[0].id, "done")
    match.do(press, by=ANN)
    assert (orders(match), command(match).hand) == (1, ())
    with pytest.raises(Refusal, match="no longer open"):
        match.do(press, by=ANN)


def test_one_order_activates_four_units_which_each_may_fire():
    match = playing()
    match.do(a.Activate("A"))
    assert prompts(match, "done") == ["your pulse, with 2 orders to spend. A may still fire."]
    for name in "BCDA":
        match.do(Fire(name, "X"), MISS)
    assert (orders(match), state(match, "B")) == (2, (0, "activated", "fired"))
    match.do(Fire("E", "X"), MISS)
    assert orders(match) == 1


def test_another_order_ends_the_group_and_a_suppressed_unit_cannot_join_one():
    match = playing()
    match.do(a.AddMarker("B", "suppressed"))
    match.do(a.Activate("A"))
    with pytest.raises(Refusal, match="suppressed"):
        match.do(a.Activate("B"))
    match.do(a.Rally("B"))
    match.do(a.Activate("B"))
    assert orders(match) == 0


def test_a_unit_activated_in_an_earlier_pulse_has_only_opportunity_fire_which_is_free():
    match = playing()
    match.do(a.Activate("A"))
    match.do(a.Activate("B"))
    match.do(a.Done())
    match.do(Fire("B", "X", opportunity=True), MISS)
    assert command(match).hand == (2, 2)
    match.do(Pass())
    match.do(PlayChain("2"))
    with pytest.raises(Refusal, match="earlier this turn"):
        match.do(Fire("A", "X"))


def test_a_longer_move_is_paid_for_once_by_the_group():
    match = playing()
    match.do(Fire("A", "X", approach="double"), [1, 1])
    match.do(Fire("B", "X", approach="double"), [1, 1])
    assert orders(match) == 1
    match.do(Fire("C", "X", approach="triple"), [1])
    assert orders(match) == 0


def test_a_paid_move_costs_dice_in_every_shot_of_the_group():
    match = playing()
    match.do(a.Activate("A"))
    match.press("lengthen")
    match.do(a.Activate("B"))
    assert "A and B made it a triple move" in told(match.press("lengthen"))
    for member_or_joiner in "AC":
        assert "2 dice fewer after a triple move" in told(match.do(Fire(member_or_joiner, "X"), [1]))
    assert "only a single move" in told(match.do(Fire("B", "X", approach="single"), MISS))
    match.do(Fire("X", "A", opportunity=True), MISS)
    assert orders(match) == 0


def test_a_new_group_does_not_inherit_the_last_ones_move():
    match = playing()
    for unit in "ABCD":
        match.do(a.Activate(unit))
    match.press("lengthen")
    match.do(Fire("E", "X"), MISS)
    match.do(Fire("A", "X"), [1, 1])


def test_a_group_moves_no_further_once_it_has_fired():
    match = playing()
    match.do(Fire("A", "X"), MISS)
    assert labels(match, match.game.decisions[-1]) == ["Done"]
    with pytest.raises(Refusal, match="before it fires"):
        match.do(Lengthen())


def test_earlier_opportunity_fire_does_not_stop_a_longer_move():
    match = playing()
    match.do(Fire("X", "A", opportunity=True), MISS)
    match.press("done")
    match.press("play-4")
    match.do(a.Activate("X"))
    assert "X made it a double move" in told(match.press("lengthen"))


def test_an_assault_costs_an_order_a_unit_and_a_step_and_so_does_assaulting_again():
    match = playing(red=(5,) * 5)
    match.do(a.Assault("A", "X", "B", {"approach": "double"}), [3, 1, 1, 1], MISS, [1])
    match.do(a.Consolidate("A"), [4])
    assert orders(match) == 2
    with pytest.raises(Refusal, match="takes 3 orders, with 2 left for Red"):
        match.do(a.Assault("A", "Y", options={"approach": "triple"}))
    match.do(a.Assault("A", "Y"), *WIN)
    assert orders(match) == 1


def test_the_overrunning_tank_fires_on_the_order_that_it_has():
    match = playing(red=(5, 5))
    match.do(a.Assault("Tank", "X", options={"approach": "double"}), [2, 1], MISS, [1])
    match.do(Fire("Tank", "Y", approach="double"), [1, 1])
    assert state(match, "Tank") == (0, "activated", "fired")


def test_rallying_costs_an_order_and_is_no_activation():
    match = playing()
    match.do(Fire("X", "A", opportunity=True), [6, 4, 1], [1, 1], [1])
    with pytest.raises(Refusal, match="suppressed"):
        match.do(a.Rally("A", 1))
    match.do(a.Rally("A"))
    match.do(a.Rally("A", 2))
    assert (orders(match), state(match, "A")) == (1, (0,))


def test_wild_dice_lengthen_a_chain_as_orders_are_given():
    match = playing(red=(6, 5, 2))
    assert "2 orders, using 1 Wild die" in told(match.do(a.Assault("A", "X", "B"), [3, 1, 1, 1, 1], MISS, [1]))
    with pytest.raises(Refusal, match="none left"):
        match.do(a.Activate("C"))


@pytest.mark.parametrize(("order", "banked"), [(Bank("5"), 2), (Bank("5", 2), 4), (Bank("3", 1), 1), (Bank("wild"), 1)])
def test_a_chain_banks_as_one_fewer_and_a_lone_wild_die_as_one(order, banked):
    match = battle([6, 6, 5, 5, 5, 3], [2, 2])
    match.do(order, by=ANN)
    assert (command(match).banked, command(match).staff, match.game.go) == (banked, 0, 1)


@pytest.mark.parametrize(("order", "reason"), [(Bank("3"), "banks nothing"), (Bank("5", 2), "1 Wild die to lengthen")])
def test_a_bank_that_cannot_be_made_is_refused(order, reason):
    with pytest.raises(Refusal, match=reason):
        battle([6, 5, 5, 3], [2, 2]).do(order)


def test_staff_orders_are_wild_from_the_next_turn_up_to_the_number_of_command_dice():
    match = battle([5, 5, 5], [2])
    for staff in (2, 3):
        match.do(Bank("5"))
        match.do(a.NextTurn(), [5, 5, 5], [2])
        assert command(match).staff == staff
    with pytest.raises(Refusal, match="as many Staff Orders"):
        match.do(Bank("5"))
    match.do(PlayChain("wild"))
    match.do(a.Assault("A", "X", "B"), [3, 1, 1, 1, 1], MISS, [1])
    assert (command(match).staff, command(match).hand) == (1, (5, 5, 5))


def test_a_side_with_only_staff_orders_may_keep_them_and_let_the_turn_end():
    match = battle([5, 5], [2])
    match.do(Bank("5"))
    match.do(a.Done(), [5, 5], [2])
    for order in (PlayChain("5"), a.Done(), a.Done()):
        match.do(order)
    match.press("pass", [5, 5], [2], by=ANN)
    assert (match.game.turn, command(match).staff) == (3, 1)


@pytest.mark.parametrize(("order", "left"), [(Pass(), (6, 5, 5)), (a.Done(), (6, 5, 5)), (Pass("5"), (6, 5, 3))])
def test_passing_discards_a_die(order, left):
    match = battle([6, 5, 5, 3], [2, 2])
    match.do(order, by=ANN)
    assert (command(match).hand, match.game.go) == (left, 1)


def test_a_deadline_passes_the_pulse():
    match = battle([5, 5, 3], [2, 2])
    match.do(a.Configure(deadline=3600))
    match.do(Pass())
    match.now += 3600
    match.do(a.Expire(match.game.decisions[0].id))
    assert (command(match, 1).hand, match.game.go) == ((2,), 0)


def test_undo_gives_back_a_chain_at_once_but_not_a_new_turn():
    match = battle([5, 5], [2])
    match.do(PlayChain("5"), by=ANN)
    match.do(a.Undo(), by=ANN)
    match.press("bank-5", by=ANN)
    match.do(a.Done(), [3, 3], [2], by=BOB)
    match.do(a.Undo(), by=BOB)
    match.press("agree", by=ANN)
    assert (match.game.turn, match.game.go, orders(match)) == (1, 1, 1)


def test_a_declared_assault_holds_its_orders_and_the_pulse_and_calling_off_frees_them():
    match = playing(red=(5, 5), confirm=True)
    match.do(a.Assault("A", "X", "B"), by=ANN)
    assert [decision.kind for decision in match.game.decisions] == ["declared"]
    for order, reason in (
        (a.Activate("C"), "none left for Red beyond"),
        (a.Done(), "can't end"),
        (Pass(), "can't end"),
    ):
        with pytest.raises(Refusal, match=reason):
            match.do(order, by=ANN)
    with pytest.raises(Refusal, match="takes 3 orders"):
        match.press("amend", by=BOB, approach="double")
    match.press("call-off", by=ANN)
    assert (orders(match), [decision.kind for decision in match.game.decisions]) == (2, ["pulse"])


@pytest.mark.parametrize(("hit", "left"), [("A", 1), ("B", 2)])
def test_an_assault_broken_up_by_fire_still_costs_its_orders(hit, left):
    match = playing(confirm=True)
    match.do(a.Assault("A", "X", "B"), by=ANN)
    match.do(Fire("X", hit), *SUPPRESS, by=BOB)
    assert orders(match) == left


def test_an_amendment_cannot_be_turned_down_into_an_assault_that_cannot_be_paid_for():
    match = playing(red=(5, 5), confirm=True)
    match.do(a.Assault("A", "X", options={"approach": "double"}), by=ANN)
    match.press("amend", by=BOB, approach="single")
    match.do(a.Activate("B"), by=ANN)
    assert "The assault of A against X is off" in told(match.press("insist", by=ANN))


def test_only_the_target_of_a_declared_assault_loses_suppression_in_the_enemys_pulse():
    match = playing(confirm=True)
    for name in "XY":
        match.do(a.AddMarker(name, "suppressed"))
    match.do(a.Assault("A", "X"), by=ANN)
    with pytest.raises(Refusal, match="pulse of Red"):
        match.do(a.Rally("Y"), by=BOB)
    match.do(a.Rally("X"), by=BOB)
    match.press("fight", MISS, [4, 1, 1], [1], by=BOB)
    assert (command(match, 1).hand, orders(match), state(match, "A")[0]) == ((4, 4, 3, 3), 2, 1)


def test_a_chain_banks_no_more_than_there_is_room_for():
    match = battle([5, 5, 5], [2])
    match.do(Bank("5"))
    match.do(a.NextTurn(), [5, 5, 5], [2])
    assert "Bank three 5s (+1)" in labels(match, match.game.decisions[0])
    assert "1 Staff Order for the next turn. There was no room for 1 more." in told(match.do(Bank("5")))
    assert (command(match).staff, command(match).banked) == (2, 1)


def test_fewer_command_dice_hold_fewer_staff_orders_from_the_next_turn():
    match = battle([5, 5, 5, 5], [2])
    match.do(Bank("5"))
    match.do(SetUp(2, "Red"))
    match.do(a.NextTurn(), [5, 5], [2])
    assert command(match).staff == 2


def test_a_refusal_does_not_advise_ending_a_pulse_that_cannot_end():
    match = playing(red=(5, 5), confirm=True)
    match.do(a.Assault("A", "X", "B"), by=ANN)
    assert "/done" not in match.legality(a.Activate("C"), ANN).refusal
