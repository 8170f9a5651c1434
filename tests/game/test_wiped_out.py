"""A side with no unit left holds nothing up."""

import pytest

from bot.game import actions as a
from bot.game.offers.listing import suggested
from bot.game.people import Actor
from bot.game.state import Defeat, Ending
from tests.support.hq import battle
from tests.support.match import ANN, BOB
from tests.support.tables import RED_WINS, TROOPS, table, waiting


def routed(**settings):
    """Red has just destroyed all of Blue."""
    match = table(**settings)
    match.do(a.Assault("Reds", "Blues"), RED_WINS * 4, by=ANN)
    return match


def deadlines_until_paused(match):
    for passed in range(10):
        if not (timed := [decision for decision in match.game.decisions if decision.due is not None]):
            return passed
        match.now = timed[0].due
        match.do(a.Expire(timed[0].id), random=True)
    return None


def test_it_takes_no_go_until_it_has_a_unit_again():
    match = routed()
    assert waiting(match) == [("go", 0)]
    match.do(a.Done(), by=ANN)
    assert waiting(match) == [("go", 0)]
    match.do(a.AddUnit("Reserve", stats=TROOPS), by=BOB)
    match.do(a.Done(), by=ANN)
    assert waiting(match) == [("go", 1)]


def test_the_end_of_the_game_is_offered_and_needs_no_consent():
    match = routed()
    assert [offer.name for offer in suggested(match.system, match.game)] == ["end-game"]
    assert match.legality(a.NextTurn(), ANN).allowed
    match.do(a.End("Red"), by=ANN)
    assert match.game.ending == Ending(0, defeats=(Defeat(1, "wiped-out"),))


@pytest.mark.parametrize(("result", "by", "asked"), [("Blue", BOB, 0), ("Draw", BOB, 0), ("Draw", ANN, 1)])
def test_any_other_result_still_needs_consent(result, by, asked):
    assert routed().legality(a.End(result), by).consent == (asked,)


def test_no_win_is_foregone_before_any_dice():
    match = table()
    match.do(a.Damage("Blues", 4), by=BOB)
    assert match.legality(a.End("Red"), ANN).consent == (1,)


def test_two_sides_that_are_left_play_on_and_ask_only_each_other():
    match = routed(sides="Red, Blue, Green")
    match.do(a.Join("Green"), by=Actor(4, "Cat"))
    match.do(a.AddUnit("Greens", "Green", stats=TROOPS))
    match.do(a.Done(), by=ANN)
    assert waiting(match) == [("go", 2)]
    assert match.legality(a.NextTurn(), ANN).consent == (2,)
    assert 2 in match.legality(a.End("Red"), ANN).consent


def test_one_deadline_of_the_side_that_is_left_pauses_the_game():
    match = table(deadline=60)
    match.do(a.Done(), by=ANN)
    match.do(a.Assault("Reds", "Blues"), RED_WINS * 4, by=ANN)
    assert (deadlines_until_paused(match), match.game.paused) == (1, True)


def test_with_command_dice_it_has_no_pulse_and_the_turns_end_decides_the_battle():
    match = battle([5, 4], [2, 2], morale=(9, 9))
    for unit in ("X", "Y", "Panzer"):
        match.do(a.Damage(unit, 3), [1])
    match.do(a.Done(), by=ANN)
    assert waiting(match) == [("pulse", 0)]
    match.do(a.Done(), by=ANN)
    assert match.game.ending == Ending(0, defeats=(Defeat(1, "wiped-out"),))


def test_its_own_pulse_ends_with_its_last_unit_though_it_has_yet_to_pick_a_chain():
    match = battle([2, 2], [5, 5], morale=(9, 9))
    for unit in ("X", "Y", "Panzer"):
        assert waiting(match) == [("pulse", 1)]
        match.do(a.Damage(unit, 3), [1])
    assert waiting(match) == [("pulse", 0)]


def test_it_cannot_void_the_result_alone():
    match = routed()
    assert match.do(a.End(), by=BOB).game.ending is None
    assert match.press("agree", by=ANN).game.ending == Ending()
    assert routed().do(a.End(), by=ANN).game.ending == Ending()
