import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.deployment import Ready
from bot.rules.combat_hq.actions import Fire, GroupOrder, Lengthen, Member, PlayChain, SetUp
from tests.support.hq import MISS, state
from tests.support.hq_map import RIFLES, TANK, at, table
from tests.support.maps import field, on_a_map
from tests.support.match import ANN, BOB
from tests.support.narration import told

DICE = ([5, 5, 5], [2, 2])


def test_nothing_is_rolled_within_the_fixed_move_and_a_unit_moves_once():
    match = table(A="10,10", X="60,40")
    match.do(a.MoveTo("A", "3 SE"), by=ANN)
    assert at(match, "A") == [12.121, 12.121]
    assert state(match, "A") == (0, "activated")
    assert "already moved" in match.legality(a.MoveTo("A", "1 S")).refusal


def test_a_rolled_move_goes_as_far_as_it_can_and_says_how_short_it_stopped():
    match = table(A="10,10", X="60,40")
    card = told(match.do(a.MoveTo("A", "10,18"), [2]))
    assert at(match, "A") == [10, 15]
    assert '3.0" short' in card
    assert '5" (3+2)' in card


def test_slow_ground_costs_a_vehicle_double_and_it_faces_as_told():
    match = table(("rough", "0,12 72,12 72,30 0,30"), T=(TANK, "10,10"), X="60,40")
    match.do(a.MoveTo("T", "10,20", facing="E"), [2])
    assert (at(match, "T"), field(match).facing(match.unit("T"))) == ([10, 15], 90)


def test_a_longer_move_is_paid_for_before_the_roll_and_costs_a_die_in_the_shot():
    match = table(A="10,10", B="40,10", X="10,28", dice=DICE)
    match.do(PlayChain("5"))
    assert match.legality(a.MoveTo("A", "10,22", approach="triple")).cost == 3
    match.do(a.MoveTo("A", "10,22", approach="double"), [1, 3])
    assert (at(match, "A"), match.game.play.pulse.orders) == ([10, 20], 1)
    assert match.legality(Lengthen()).refused
    assert "2 orders" in match.legality(a.MoveTo("B", "9 S", approach="double")).refusal
    assert "after a double move" in told(match.do(Fire("A", "X"), [1, 1]))


def test_a_suppressed_unit_moves_alone_by_its_variable_move():
    match = table(A="10,10", B="12,10", X="60,40")
    match.do(a.AddMarker("A", "suppressed"))
    assert "alone" in match.legality(a.MoveTo("B", "2 S", group="A")).refusal
    match.do(a.MoveTo("A", "3 S"), [2])
    assert at(match, "A") == [10, 12]


def test_a_unit_may_fire_and_then_move_on_the_same_order():
    match = table(A="10,10", X="10,20", dice=([5, 3], [2, 2]))
    match.do(Fire("A", "X"), MISS, by=ANN)
    assert "single move" in match.legality(a.MoveTo("A", "8 N", approach="double")).refusal
    match.do(a.MoveTo("A", "2 N"), by=ANN)
    assert (at(match, "A"), match.game.play.pulse.side) == ([10, 8], 1)


def test_a_group_keeps_its_shape_and_rolls_once_at_its_slowest_rate():
    match = table(T=(TANK, "10,10"), A="10,12", B="16.5,10", C="3.4,10", X="60,40")
    assert '6.1" from the centre' in match.legality(a.MoveTo("T", "9 S", group="A, C")).refusal
    match.do(a.MoveTo("T", "9 S", group="a and B"), [1])
    assert [at(match, name) for name in "TAB"] == [[10, 14], [10, 16], [16.5, 14]]


def test_only_units_near_where_the_leader_stood_join_its_order_free():
    match = table(A="10,10", B="15,10", C="30,10", X="60,40", dice=DICE)
    match.do(PlayChain("5"))
    match.do(a.MoveTo("A", "3 W"))
    assert [match.legality(a.MoveTo(name, "2 S")).cost for name in "BC"] == [0, 1]


def test_a_group_moves_and_fires_on_one_card_and_a_shot_that_falls_out_of_range_is_kept():
    match = table(A="10,10", B="13,7", X="10,30")
    members = tuple(Member(name, shot=Fire(name, "X")) for name in "AB")
    card = told(match.do(GroupOrder(members, to="8 S"), [1], MISS))
    assert [state(match, name) for name in "AB"] == [(0, "activated", "fired"), (0, "activated")]
    assert '15.0", long range' in card
    assert "out of range" in card


@pytest.mark.parametrize(
    "order",
    [a.Activate("A"), GroupOrder((Member("A"),)), GroupOrder((Member("A", shot=Fire("A", "X", "close")),), to="1 S")],
)
def test_the_orders_of_a_real_table_are_no_way_round_the_map(order):
    assert "on a map" in table(A="10,10", X="10,20").legality(order).refusal.lower()


def test_rallying_takes_an_order_for_each_dp():
    match = table(A="10,10", X="60,40", dice=DICE)
    match.do(a.Damage("A", 2), by=ANN)
    match.do(PlayChain("5"))
    assert match.legality(a.Rally("A", 2)).cost == 2


@pytest.mark.parametrize(
    "change",
    [a.Damage("A", -1), a.Edit("A", stats="fp 9"), a.AddUnit("More", stats=RIFLES), a.RemoveMarker("A", "fired")],
)
def test_helping_ones_own_units_needs_consent_once_the_battle_has_begun(change):
    for begun in (False, True):
        match = on_a_map("combat-hq", ("A", 0, RIFLES, "10,5"), ("X", 1, RIFLES, "10,45"), begun=begun).seat()
        match.do(a.Damage("A", 1), by=ANN)
        match.do(a.AddMarker("A", "fired"))
        assert match.legality(change, ANN).consent == ((1,) if begun else ())


def test_command_dice_are_asked_for_once_both_sides_have_deployed():
    match = on_a_map("combat-hq", ("A", 0, RIFLES), ("X", 1, RIFLES), begun=False)
    match.do(a.Configure(house={"command_dice": "on"}))
    match.seat().do(Ready(0), by=ANN)
    assert [decision.kind for decision in match.game.decisions] == ["deploying"]
    with pytest.raises(Refusal, match="deployed"):
        match.do(SetUp(6), by=ANN)
    match.do(Ready(1), by=BOB)
    assert [decision.kind for decision in match.game.decisions] == ["set-up"] * 2
