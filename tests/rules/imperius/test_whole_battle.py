import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.objectives import AddObjective
from bot.game.handlers.scores import Claim
from bot.game.standing_orders import StandingOrder
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.whole_battle import AllSet
from tests.support.match import ANN, BOB, Match
from tests.support.narration import prompts, told
from tests.support.whole_battles import awaited, whole_battle

MODES = ("imperius", "imperius-alternating")
TROOPS = "stands 1 caf +0 morale 5+ wounds 5 move 10cm weapon Gun: range 30cm dice 1 hit 6+"
UNITS = [(name, side, TROOPS) for side, names in (("Red", "AB"), ("Blue", "XY")) for name in names]
PLACES = {"A": "40,20", "B": "150,10", "X": "40,55", "Y": "100,110"}
WIN, PASS = [9, 9, 1, 1], [10]


@pytest.mark.parametrize("system", MODES)
def test_the_sides_alternate_from_one_turn_into_the_next(system):
    match = whole_battle(system, *UNITS[:3])
    match.do(a.Activate("A"), by=ANN)
    with pytest.raises(Refusal, match=r"the go is with Blue\. Blue may now act with X"):
        match.do(a.Activate("B"), by=ANN)
    match.do(Shoot("X", "A"), [1], by=BOB)
    with pytest.raises(Refusal, match=r"A already activated this turn\. Red may now act with B"):
        match.do(Shoot("A", "X"), by=ANN)
    assert "Turn 2 began" in told(match.do(a.Activate("B"), by=ANN))
    assert awaited(match) == [("acting", "Blue")]
    match.do(a.Activate("X"), by=BOB)
    match.do(a.Activate("A"), by=ANN)
    assert (awaited(match), prompts(match, "pass")) == ([("acting", "Red")], ["activate B."])


def test_nothing_acts_until_both_are_ready_and_a_game_that_did_not_ask_has_none_of_it():
    match = Match("imperius", *UNITS).seat()
    assert awaited(match) == [("go", "Red")]
    match.do(a.Configure(whole_battle=True))
    match.do(AllSet(0), by=ANN)
    with pytest.raises(Refusal, match="both sides have pressed Ready"):
        match.do(a.Assault("A", "X"), by=ANN)
    assert "battle has begun" in told(match.press("ready", by=BOB))
    match.do(a.Configure(whole_battle=False))
    assert (awaited(match), match.game.begun) == ([("go", "Red")], False)


def test_it_takes_two_sides_and_no_open_combat():
    with pytest.raises(Refusal, match="between two sides"):
        Match("imperius", start=a.Start(sides="A, B, C")).do(a.Configure(whole_battle=True))
    match = Match("imperius", *UNITS)
    match.do(a.Assault("A", "X"))
    with pytest.raises(Refusal, match="Finish the open combats"):
        match.do(a.Configure(whole_battle=True))


@pytest.mark.parametrize("system", MODES)
def test_a_move_and_a_volley_are_one_activation(system):
    match = whole_battle(system, *UNITS, places=PLACES)
    match.do(a.MoveTo("A", "10 S"), by=ANN)
    assert prompts(match, "pass") == ["fire with A, or press Done."]
    with pytest.raises(Refusal, match="activation of A is not over"):
        match.do(a.MoveTo("B", "5 S"), by=ANN)
    match.do(Shoot("A", "X"), [1], by=ANN)
    match.do(a.MoveTo("X", "1 S"), by=BOB)
    assert told(match.do(a.Done(), by=BOB)) == "X did not fire"
    match.do(a.MoveTo("B", "5 S"), by=ANN)
    assert awaited(match) == [("acting", "Blue")], "with nothing in range, the move ends it"


def test_a_double_move_leaves_no_volley():
    match = whole_battle("imperius", *UNITS, places=PLACES)
    match.do(a.MoveTo("A", "15 S", approach="double"), by=ANN)
    assert awaited(match) == [("acting", "Blue")]


def test_the_phase_mode_fights_when_all_have_activated_and_scores_last():
    match = whole_battle("imperius", *UNITS, places=PLACES | {"X": "40,35"}, setup=[AddObjective("Hill", "40,30")])
    match.do(a.Assault("A", "X"), by=ANN)
    with pytest.raises(Refusal, match=r"I fight each combat when its time comes\. Blue may now act with Y"):
        match.do(a.Fight(), by=ANN)
    with pytest.raises(Refusal, match="turn ends by itself"):
        match.do(a.NextTurn(), by=ANN)
    match.do(a.Activate("Y"), by=BOB)
    story = told(match.do(a.Activate("B"), WIN, PASS, by=ANN))
    assert story.startswith("B held, then a combat\nA beat X")
    assert (awaited(match), match.game.score(0)) == ([("beaten", "Blue")], 0)
    match.press("withdraw", by=BOB)
    assert (match.game.turn, match.game.score(0), awaited(match)) == (2, 1, [("acting", "Blue")])
    assert "A may reorganise" in prompts(match, "consolidate")[0]
    match.do(a.Activate("Y"), by=BOB)
    match.do(a.Activate("A"), by=ANN)
    assert not prompts(match, "consolidate")


def test_standing_orders_answer_the_combats_that_fight_themselves():
    match = whole_battle("imperius", *UNITS)
    match.orders.append(StandingOrder(1, when_beaten="withdraw"))
    match.do(a.Assault("A", "X"), by=ANN)
    match.do(a.Activate("Y"), by=BOB)
    match.do(a.Assault("B", "Y"), WIN, PASS, WIN, PASS, by=ANN)
    assert match.game.turn == 2
    assert all(match.unit(name).has("suppressed") for name in "XY")


def test_a_modifier_on_the_enemy_waits_for_its_answer():
    match = whole_battle("imperius", *UNITS[::2])
    match.do(a.Assault("A", "X", options={"target_mod": "-5"}), by=ANN)
    assert awaited(match) == [("charged", "Blue")]
    assert "-5" not in told(match.press("object", WIN, PASS, by=BOB)).partition("A beat X")[2]


@pytest.mark.parametrize(("face", "suppressed"), [(5, 0), (4, 1)])
def test_rallying_takes_an_activation_and_a_morale_check(face, suppressed):
    match = whole_battle("imperius-alternating", *UNITS, setup=[a.AddMarker("A", "suppressed")])
    match.do(a.Rally("A"), [face], by=ANN)
    assert (match.unit("A").has("suppressed"), awaited(match)) == (suppressed, [("acting", "Blue")])


def test_a_deadline_holds_the_rest_and_each_activation_has_a_new_one():
    match = whole_battle("imperius", *UNITS, deadline=100)
    match.now = 100
    assert "A and B held" in told(match.do(a.Expire(match.game.decisions[0].id)))
    match.now = 150
    match.do(a.Activate("X"), by=BOB)
    assert [(decision.side, decision.due) for decision in match.game.decisions] == [(1, 250)]


def test_beside_a_real_table_the_last_turn_waits_for_claims_and_then_names_the_winner():
    match = whole_battle("imperius", *UNITS[::2], setup=[AddObjective("Hill")], turns=1)
    match.do(a.Done(), by=ANN)
    match.do(a.Done(), by=BOB)
    assert awaited(match) == [("scoring", "Red"), ("scoring", "Blue")]
    match.do(Claim({"Hill": None}), by=BOB)
    match.do(AllSet(1), by=BOB)
    with pytest.raises(Refusal, match="claim to Hill must be answered"):
        match.do(AllSet(0), by=ANN)
    match.press("agree", by=ANN)
    assert match.do(AllSet(0), by=ANN).game.ending.winner == 1


def test_the_dice_end_the_game_of_a_side_that_they_wipe_out_and_a_correction_does_not():
    units = [UNITS[0], ("X", "Blue", "stands 1 caf +0")]
    assert whole_battle("imperius", *units).do(Shoot("A", "X"), [6], by=ANN).game.ending.winner == 0
    assert whole_battle("imperius", *units).do(a.Damage("X", 1), by=BOB).game.ending is None
