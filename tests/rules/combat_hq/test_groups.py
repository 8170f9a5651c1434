"""A Command Group's order, and a volley."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.referee import legality
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member, PlayChain, Volley
from tests.support.hq import MISS, battle, skirmish, state
from tests.support.match import ANN, BOB
from tests.support.narration import prompts, told

DISPERSE = ([4, 4, 4], [1, 1])


def playing(orders=4, **stats):
    match = battle([5] * orders + [3, 3], [2, 2], **stats)
    match.do(PlayChain("5"), by=ANN)
    return match


def firing(unit, target="X", *, moves=True, **options):
    return Member(unit, moves, Fire(unit, target, **options))


def group(*members, approach="single"):
    return GroupOrder(tuple(Member(each) if isinstance(each, str) else each for each in members), approach)


def distances(outcome):
    return [(event.name, event.distance) for event in outcome.events if event.tag == "move"]


def orders(match):
    return match.game.play.pulse.orders


def test_one_order_rolls_every_move_and_then_every_shot():
    match = playing()
    order = group(firing("B"), "A", firing("C", "Y", moves=False), firing("Tank", "Panzer"))
    outcome = match.do(order, [1], [2], [3], [4, 1, 1], [1, 1], MISS, [1] * 4, by=ANN)
    assert [pool.purpose for pool in outcome.pools] == [
        *("move/2", "move/1", "move/6"),
        *("fire/2", "reaction/2", "fire/3", "fire/6"),
    ]
    assert (distances(outcome), orders(match)) == ([("B", 4), ("A", 5), ("Tank", 9)], 3)
    assert [state(match, name) for name in "ABX"] == [(0, "activated"), (0, "activated", "fired"), (1,)]
    assert told(outcome).startswith("B hit X for 1 DP\n")


@pytest.mark.parametrize(("approach", "moves"), [("single", 1), ("double", 2), ("triple", 3)])
def test_a_longer_move_costs_orders_and_dice_except_for_a_unit_that_stays_put(approach, moves):
    match, order = playing(), group(firing("A"), firing("B", moves=False), approach=approach)
    assert match.legality(order, ANN).cost == moves
    outcome = match.do(order, [2] * moves, [1] * (4 - moves), MISS, by=ANN)
    assert (distances(outcome), orders(match)) == ([("A", 5 * moves)], 4 - moves)
    assert [pool.length for pool in outcome.pools] == [moves, 4 - moves, 3]


@pytest.mark.parametrize(
    ("pace", "approach", "faces", "working"),
    [
        ("6+1Dx2", "single", [4], '14" (6+4×2)'),
        ("6+2Dx2", "single", [4, 1], '15" (6+4×2+1)'),
        ("6+1Dx2", "double", [4, 1], '22" (12+4×2+1×2)'),
        ("6+0Dx2", "single", [], '6"'),
    ],
)
def test_a_fast_vehicle_doubles_one_die_of_each_move(pace, approach, faces, working):
    outcome = playing(Tank=f"afv fp 3 move {pace}").do(group("Tank", approach=approach), faces)
    assert f"Tank moved up to {working}." in told(outcome)


def test_a_shot_at_a_target_that_is_gone_is_kept_for_another():
    match = playing(orders=1)
    outcome = match.do(group(firing("A", moves=False), firing("B", moves=False)), *DISPERSE, [1], by=ANN)
    assert "B kept a shot, with X gone." in told(outcome)
    assert prompts(match, "done") == ["your pulse, with no order left. B may still fire."]
    match.do(Fire("B", "Y"), MISS, by=ANN)
    assert match.game.go == 1


def test_only_a_unit_that_said_so_picks_a_target_later_and_its_move_still_costs_it_dice():
    match = playing()
    match.do(group(Member("A", fires_later=True), "B", approach="double"), [1, 1], [1, 1], by=ANN)
    with pytest.raises(Refusal, match="may only take opportunity fire"):
        match.do(Fire("B", "X"), by=ANN)
    match.do(Fire("A", "X"), [1, 1], by=ANN)
    assert orders(match) == 2


def test_without_command_dice_a_group_costs_nothing():
    match = skirmish()
    outcome = match.do(group(firing("A"), approach="double"), [1, 1], [1, 1], by=ANN)
    assert (sum(event.cost() for event in outcome.events), state(match, "A")) == (0, (0, "activated", "fired"))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (group(), "1 to 4 different units"),
        (group("A", "A"), "1 to 4 different units"),
        (group(*"ABCD", "Tank"), "1 to 4 different units"),
        (group("A", "X"), "of one side"),
        (group("X"), "pulse of Red"),
        (group("A", "E"), "while suppressed"),
        (group("A", "D"), "activation earlier"),
        (group("A", firing("C")), "already fired"),
        (group("A", firing("B", "Panzer")), "no AT dice"),
        (group(firing("A"), firing("B", range="17")), "out of range"),
        (group(firing("A", attacker_mod="-2D"), approach="double"), "no dice to roll"),
        (group(Member("A", moves=False), approach="double"), "No unit of the group moves"),
        (group("A", approach="triple"), "takes 3 orders"),
        (group("A", approach="sprint"), "single, double or triple"),
        (Volley(()), "a unit of its own"),
        (Volley((Fire("A", "X"), Fire("A", "Y"))), "a unit of its own"),
        (Volley((Fire("A", "X"), Fire("X", "A"))), "of one side"),
        (Volley((Fire("A", "X"), Fire("E", "X"))), "while suppressed"),
        (Volley((Fire("A", "X"), Fire("B", "Panzer"))), "no AT dice"),
        (Volley((Fire("A", "X"), Fire("B", "X", approach="triple"))), "takes 2 orders"),
    ],
)
def test_an_order_with_any_fault_is_refused_before_a_die_is_rolled(order, reason):
    match = playing(orders=2)
    for name, marker in (("C", "fired"), ("D", "activated"), ("E", "suppressed")):
        match.do(a.AddMarker(name, marker))
    with pytest.raises(Refusal, match=reason):
        match.do(order, random=True)
    assert match.dice.drawn == []


def test_a_volley_is_paid_for_four_units_at_a_time():
    match = playing()
    match.do(Volley(tuple(Fire(name, "X") for name in "ABCDE")), MISS * 5, by=ANN)
    assert (orders(match), state(match, "E")) == (2, (0, "activated", "fired"))


def test_each_shot_of_a_volley_finds_the_target_as_the_last_one_left_it():
    match = skirmish()
    volley = Volley(tuple(Fire(name, "X") for name in "ABC"))
    outcome = match.do(volley, [6, 1, 1], [5, 1], [4, 4, 4], [4, 4], by=ANN)
    assert [event.reaction.pool.tn for event in outcome.events if event.tag == "hq-shot"] == [4, 5]
    assert (state(match, "X"), state(match, "C")) == ((3,), (0,))
    assert told(outcome).startswith("B dispersed X\n")


def test_a_volley_of_opportunity_fire_is_free_and_can_break_up_an_assault():
    match = playing(confirm=True)
    match.do(a.Assault("A", "X"), by=ANN)
    outcome = match.do(Volley((Fire("X", "A"), Fire("Y", "A"))), [6, 1, 1], [5, 1], MISS, by=BOB)
    assert "The assault of A against X is off" in told(outcome)
    assert (orders(match), match.game.play.commands[1].hand, state(match, "Y")) == (3, (2, 2), (0, "fired"))


@pytest.mark.parametrize("order", [group("A"), Volley((Fire("A", "X"),))], ids=lambda order: order.tag)
def test_the_first_rules_have_neither(order):
    match = skirmish()
    assert "no such order" in legality(match.system, match.game, ANN, order, rules=1).refusal
