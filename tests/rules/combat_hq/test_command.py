"""Setting up Command Dice, the turn's roll, Morale and victory."""

import pytest

from bot.cards.wording.systems import words_for
from bot.errors import Refusal
from bot.game import actions as a
from bot.rules.combat_hq.actions import Bank, Fire, Pass, PlayChain, SetUp
from tests.support.hq import MISS, battle, skirmish
from tests.support.match import ANN, BOB, Match
from tests.support.narration import prompts, told

ON, OFF = (a.Configure(house={"command_dice": value}) for value in ("on", "off"))


def hands(match):
    return [list(match.game.play.commands[side].hand) for side in (0, 1)]


def morale(match):
    return tuple(match.game.play.commands[side].morale for side in (0, 1))


def kinds(match):
    return [(decision.kind, decision.side) for decision in match.game.decisions]


def test_with_the_setting_off_nothing_asks_for_dice():
    match = skirmish()
    assert (kinds(match), words_for("combat-hq").status(match.game)) == ([("go", 0)], [])
    for order in (SetUp(6), PlayChain("5"), Bank("5"), Pass()):
        with pytest.raises(Refusal, match="command_dice:true"):
            match.do(order, by=ANN)


def test_each_side_is_asked_for_its_number_and_the_second_answer_starts_the_battle():
    match = skirmish()
    match.do(ON)
    assert kinds(match) == [("set-up", 0), ("set-up", 1)]
    match.do(a.Press(match.game.decisions[0].id, "dice", {"dice": "2"}), by=ANN)
    for order in (a.Assault("A", "X"), Fire("A", "X"), Fire("A", "X", opportunity=True), a.Activate("A"), a.Done()):
        with pytest.raises(Refusal, match="waits for Blue to set a number"):
            match.do(order, by=ANN)
    match.press("dice-5", [6, 6], [2, 2, 3, 3, 3], by=BOB)
    assert morale(match) == (3 + 2, 2 + 5)
    assert kinds(match) == [("pulse", 0)]
    assert prompts(match, "pass")[0].startswith("your pulse, with two Wild dice. Play a chain")
    assert words_for("combat-hq").status(match.game) == [
        "Red · Morale 5 · two Wild dice",
        "Blue · Morale 7 · three 3s and two 2s",
    ]


@pytest.mark.parametrize("order", [SetUp(), SetUp(0), SetUp(21), SetUp(5, morale=-1)])
def test_impossible_numbers_are_refused(order):
    match = skirmish()
    match.do(ON)
    with pytest.raises(Refusal, match=r"from \d to"):
        match.do(order, by=ANN)


def test_a_side_without_units_is_not_asked_and_cannot_set_up():
    match = Match("combat-hq")
    match.do(ON)
    assert kinds(match) == [("go", 0)]
    match.do(a.Done())
    assert kinds(match) == [("go", 1)]
    with pytest.raises(Refusal, match="no units yet"):
        match.do(SetUp(6, "Red"))


def test_command_dice_need_two_sides():
    with pytest.raises(Refusal, match="two sides"):
        Match("combat-hq", start=a.Start(sides="A, B, C")).do(ON)


def test_changing_dice_or_morale_in_a_battle_needs_consent():
    match = battle([6, 5, 5], [4, 4, 4])
    match.do(SetUp(4, morale=9), by=ANN)
    assert morale(match) == (6, 5)
    match.press("agree", by=BOB)
    assert (morale(match), hands(match)[0]) == ((9, 5), [6, 5, 5])
    match.do(a.NextTurn(), [6, 2, 2, 2], [3, 3, 3])


@pytest.mark.parametrize(
    ("red", "blue", "after", "first"),
    [
        ([6, 1, 4, 4], [5, 5, 5, 5], [[6, 4, 4], [5, 5, 5, 5]], 0),
        ([6, 1, 1, 4], [2, 2, 3, 3], [[6, 4], [6, 6, 3, 3, 2, 2]], 1),
        ([2, 2, 2, 2], [1, 5, 5, 5], [[6, 2, 2, 2, 2], [5, 5, 5]], 0),
        ([6, 5, 4, 4], [6, 5, 5, 2], [[6, 5, 4, 4], [6, 5, 5, 2]], 1),
        ([6, 3, 3, 1], [6, 3, 3, 2], [[6, 3, 3], [6, 3, 3, 2]], 1),
    ],
)
def test_ones_failure_and_initiative(red, blue, after, first):
    match = battle(red, blue)
    assert (hands(match), kinds(match), match.game.go) == (after, [("pulse", first)], first)


def test_level_rolls_are_both_rolled_again():
    match = battle([4, 3], [3, 4], [2, 2], [5, 5])
    assert (hands(match), match.game.go) == ([[2, 2], [5, 5]], 1)
    assert "both roll again" in told(match.opening)


def test_two_failures_end_the_turn():
    match = battle([1, 3], [1, 4], [5, 5], [2, 2])
    assert (match.game.turn, hands(match)) == (2, [[5, 5], [2, 2]])


def test_the_published_morale_example():
    match = battle([6, 5, 5], [4, 4, 4], morale=(2, 1))
    for unit, lost, after in (("A", 3, (0, 2)), ("B", 2, (0, 4)), ("X", 3, (0, 1)), ("Y", 3, (2, 0))):
        match.do(a.Damage(unit, 3), [lost])
        assert morale(match) == after
        assert not match.game.ending
    match.do(a.NextTurn())
    assert (match.game.ending.winner, match.game.turn, match.game.decisions) == (0, 1, ())


def test_morale_d3s_come_after_the_forced_back_dice():
    match = battle([6, 5, 5], [4, 4, 4])
    match.do(PlayChain("5"))
    outcome = match.do(a.Assault("A", "X", "B"), [1] * 5, [4, 4, 4], [6, 6], [2])
    assert morale(match) == (4, 5)
    assert "Red lost 2 Morale for A (a D3, 6 → 4)" in told(outcome)


def test_the_last_pulse_of_a_turn_decides_the_battle():
    match = battle([5], [2], morale=(None, 2))
    match.do(Fire("A", "X"), [4, 4, 4], [1, 1], [2], by=ANN)
    match.do(a.Done(), by=ANN)
    words = told(match.do(a.Done(), by=BOB))
    assert "Game over: a win for Red" in words
    assert "Turn 2" not in words


def test_both_on_zero_is_a_draw_and_a_side_without_units_loses():
    drawn = battle([5], [2], morale=(0, 0))
    drawn.do(a.NextTurn())
    assert drawn.game.ending.draw
    match = battle([5], [2], morale=(9, 9))
    for unit in ("X", "Y", "Panzer"):
        match.do(a.Damage(unit, 3), [1])
    match.do(a.NextTurn())
    assert match.game.ending.winner == 0


def test_a_dispersal_by_hand_asks_before_its_d3_and_is_paid_once():
    match = battle([5], [2])
    match.do(a.Damage("X", 3), by=ANN)
    match.press("agree", [2], by=BOB)
    match.do(a.Edit("X", name="Gone"))
    assert "not given back" in told(match.do(a.Damage("Gone", -1)))
    assert morale(match) == (4, 1)


def test_turning_the_setting_off_in_mid_pulse_gives_the_go_back_and_undo_restores_the_dice():
    match = battle([6, 5, 5], [4, 4, 4])
    match.do(OFF)
    assert kinds(match) == [("go", 0)]
    match.do(Fire("X", "A"), MISS, by=BOB)
    match.do(a.Undo())
    match.do(a.Undo())
    assert (kinds(match), hands(match)) == ([("pulse", 0)], [[6, 5, 5], [4, 4, 4]])
