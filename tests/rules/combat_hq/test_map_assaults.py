import itertools
from collections import Counter
from fractions import Fraction

import pytest

from bot.game import actions as a
from bot.game.handlers import assaults
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.sequels import rematch_of
from bot.game.standing_orders import StandingOrder
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import Fire, SetUp
from tests.support.hq import MISS, state
from tests.support.hq_map import HOLD, RIFLES, TANK, at, table
from tests.support.match import ANN, BOB, UMPIRE, Match
from tests.support.narration import told

WIN = ([4, 1, 1], MISS, [1])
"""By 1, and the loser is Forced Back 4"."""


def scenario(key):
    (found,) = (each for each in SYSTEMS["combat-hq"].catalogue.scenarios if each.key == key)
    start = a.Start(
        found.name, found.sides, found.recruits, opening=found.opening, lesson=found.lesson, setup=found.setup
    )
    return Match("combat-hq", start=start)


def test_an_assault_rolls_its_move_and_the_loser_is_forced_straight_back():
    match = table(A="10,10", X="10,16")
    match.do(a.Assault("A", "X"), [2], *WIN)
    assert (at(match, "A"), at(match, "X")) == ([10, 15], [10, 20])


def test_one_that_no_roll_could_bring_home_is_refused_with_the_way_out():
    refusal = table(A="10,10", X="10,20.1").legality(a.Assault("A", "X")).refusal
    assert 'it takes 9.1", and a single move is 9" at most. Try approach:double' in refusal


def test_the_route_goes_round_what_is_closed_and_counts_in_full():
    match = table(("water", "0,12 20,12 20,13 0,13"), A="10,10", X="10,15")
    assert "can't reach" in match.legality(a.Assault("A", "X")).refusal


def test_some_unit_of_the_side_must_see_a_target_more_than_three_inches_away():
    hedge = ("hedge", "5,12 12,12")
    assert "can see" in table(hedge, A="10,10", X="10,14.1").legality(a.Assault("A", "X")).refusal
    assert table(hedge, A="10,10", X="10,14").legality(a.Assault("A", "X")).allowed
    assert table(hedge, A="10,10", B="30,14", X="10,14.1").legality(a.Assault("A", "X")).allowed


def test_one_that_falls_short_stops_outside_the_stand_off_and_fires_with_a_die_less():
    match = table(A="10,10", X="10,16.5", dice=([5, 3], [2, 2]))
    assert told(match.do(a.Assault("A", "X"), [2])).startswith("A fell short of X")
    assert (at(match, "A"), state(match, "A")) == ([10, 14.5], (0, "activated"))
    assert "after an assault that fell short" in told(match.do(Fire("A", "X"), [1, 1]))


def test_a_support_rolls_second_and_helps_only_if_both_arrive():
    def assault(*dice):
        match = table(A="10,10", B="17,16", X="10,16")
        match.do(a.Assault("A", "X", "B"), *dice)
        return at(match, "A"), at(match, "B")

    assert assault([2], [3], [4, 1, 1, 1, 1], MISS, [1]) == ([10, 15], [11, 16])
    assert assault([2], [1], *WIN) == ([10, 15], [13, 16])
    assert assault([1], [6]) == ([10, 14], [12, 16])


def test_cover_is_judged_from_where_the_main_unit_set_off_unless_overruled():
    match = table(("wall", "5,15 15,15", "Yard Wall"), T=(TANK, "10,10"), X="10,16")
    assert match.legality(a.Assault("T", "X", options={"cover": "none"}), ANN).consent == (1,)
    card = told(match.do(a.Assault("T", "X"), *WIN))
    assert "behind Yard Wall: medium cover" in card
    assert "for an AFV against medium cover" in card


def test_an_afv_that_overran_drives_on_with_what_is_left_and_rolls_only_if_it_has_not():
    for y, charge, drive, end in ((15, [], [[3]], [15, 14]), (18, [[4]], [], [13, 17])):
        match = table(T=(TANK, "10,10"), X=f"10,{y}")
        match.do(a.Assault("T", "X"), *charge, *WIN)
        match.do(a.Consolidate(to="12 E"), *drive)
        assert at(match, "T") == end
        assert match.legality(a.MoveTo("T", "1 E")).refused
        assert match.legality(Fire("T", "X")).allowed


def test_a_second_assault_must_be_reached_with_the_roll_of_the_advance():
    for roll, refused in ((3, True), (4, False)):
        match = table(A="10,10", X="10,14")
        match.do(a.Assault("A", "X"), *WIN)
        match.do(a.Consolidate(to="2 S"), [roll])
        assert at(match, "A") == [10, 15]
        assert match.legality(a.Assault("A", "X")).refused == refused
    match.do(a.Assault("A", "X"), *WIN)
    assert at(match, "A") == [10, 17]


def test_a_standing_order_to_consolidate_rolls_and_leaves_the_place_to_the_player():
    match = table(A="10,10", X="10,14", orders=[HOLD, StandingOrder(0, when_winning="consolidate")])
    match.do(a.Assault("A", "X"), *WIN, [2], by=ANN)
    match.do(a.MoveTo("A", "5 W"), by=ANN)
    assert at(match, "A") == [8, 13]


def test_opportunity_fire_comes_after_the_move_dice_and_can_break_the_assault_up():
    match = table(A="10,10", X="10,16", orders=())
    card = told(match.do(a.Assault("A", "X"), [2], [6, 1, 1], [4, 1]))
    assert card.startswith("The assault of A on X was broken up")
    assert (at(match, "A"), state(match, "X")) == ([10, 14], (0, "fired"))


def test_with_confirm_one_deadline_rolls_the_move_and_the_fight():
    match = table(A="10,10", X="10,16", orders=(), confirm=True)
    match.do(a.Assault("A", "X"), by=ANN)
    match.now = 3600
    match.do(a.Expire(match.game.decisions[0].id), [2], *WIN)
    assert state(match, "X") == (1, "suppressed")


def test_with_confirm_the_defender_sees_the_move_and_may_rally_and_fire_before_the_dice():
    match = table(A="10,10", X="10,16", Y="16,16", orders=(), confirm=True)
    match.do(a.AddMarker("X", "suppressed"))
    match.do(a.Assault("A", "X"), by=ANN)
    match.press("fight", [2], by=BOB)
    match.do(a.Rally("X"), by=BOB)
    assert "A beat X" in told(match.press("fire", MISS, *WIN, by=BOB))


def test_the_odds_include_arriving_and_agree_with_every_roll_of_the_moves():
    fast = f"{RIFLES} move 2+1Dx2"
    match = table(A=(fast, "10,10"), B="23,28", X="10,28")
    plain = Match("combat-hq", ("A", 0, fast), ("B", 0, RIFLES), ("X", 1, RIFLES))
    options, fights = {"approach": "double"}, Counter()
    for main, support in itertools.product(itertools.product(range(1, 7), repeat=2), repeat=2):
        if 4 + 2 * sum(main) >= 17:
            fights["B" if 6 + sum(support) >= 12 else None] += Fraction(1, 6**4)
    expected = Counter({"The assault falls short": 1 - fights.total()})
    for support, share in fights.items():
        known = assaults.odds(plain.system, plain.game, a.Assault("A", "X", support, options), None)
        for chance in (*known.results, *known.effects):
            expected[chance.label.replace("A and B", "A")] += share * chance.value
    found = assaults.odds(match.system, match.game, a.Assault("A", "X", "B", options), None)
    expected["B too slow to support"] = fights[None]
    assert {each.label.replace("A and B", "A"): each.value for each in (*found.results, *found.effects)} == expected
    assert found.spreads[0].chances[-1] == expected["X Dispersed"]


@pytest.mark.parametrize("skipped", [1, 2])
def test_each_step_of_the_example_can_be_set_up_and_taken(skipped):
    match = scenario("combat-hq-example-map")
    for _ in range(skipped):
        match.do(a.SkipStep())
    match.do(a.Restage())
    match.do(match.game.lesson.next.action, random=True)
    assert match.game.lesson.done == skipped + 1


def test_take_and_hold_moves_morale_as_published_and_a_rematch_keeps_the_objective():
    match = scenario("combat-hq-take-and-hold")
    for side in (0, 1):
        match.do(Ready(side))
    match.do(SetUp(2, 0, 5))
    match.do(SetUp(2, 1, 5), [5, 5], [2, 2])
    for unit in match.game.living(1):
        match.do(PlaceUnit(unit.id, f"{4 * unit.id - 20},2"))

    def morale_after(unit, place):
        match.do(PlaceUnit(unit, place))
        return [match.game.play.commands[side].morale for side in (0, 1)]

    assert morale_after("Rifle Platoon 1", "21,27") == [8, 5]
    assert morale_after("Grenadiers 1", "24,29") == [8, 5]
    match.do(SetUp(side=0, morale=2))
    assert morale_after("Rifle Platoon 1", "10,22") == [0, 8]
    assert morale_after("Grenadiers 1", "40,33") == [0, 8]
    assert morale_after("Rifle Platoon 1", "21,27") == [1, 5]
    again = Match("combat-hq", start=rematch_of(match.system, match.game, "", UMPIRE.player))
    assert [(each.name, each.holder) for each in again.game.map.objectives] == [("Manor Farm", None)]
