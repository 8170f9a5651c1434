"""Whose go it is, deadlines, and pausing."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import ANN, BOB
from tests.support.narration import told
from tests.support.tables import CHARGE, RED_WINS, stands, table, waiting


def expire(match, *dice):
    decision = [decision for decision in match.game.decisions if decision.waits][-1]
    match.now = decision.due
    return match.do(a.Expire(decision.id), *dice)


@pytest.mark.parametrize(("system", "side"), [("imperius-alternating", 1), ("imperius", 0)])
def test_an_activation_passes_the_go_only_in_alternating_play(system, side):
    match = table(system)
    match.do(a.Activate("Reds"), by=ANN)
    assert waiting(match) == [("go", side)]


def test_done_passes_the_go_with_its_note_and_skips_a_side_that_nobody_uses():
    match = table("imperius", sides="Red, Blue, Green")
    assert told(match.do(a.Done("into the wood"), by=ANN)) == "Red passed the go\nAnn: “into the wood”"
    match.press("pass", by=BOB)
    assert waiting(match) == [("go", 0)]


def test_acting_out_of_order_is_noted_and_not_refused():
    match = table()
    assert "Out of order: the go was with Red." in told(match.do(a.Activate("Blues"), by=BOB))
    assert waiting(match) == [("go", 0)]


def test_the_go_waits_for_an_open_combat():
    match = table()
    match.do(CHARGE, RED_WINS, by=ANN)
    assert waiting(match) == [("beaten", 1)]
    match.do(a.Withdraw(), by=BOB)
    assert waiting(match) == [("go", 1)]


def test_a_changed_deadline_reaches_the_open_decision_and_none_expires_early():
    match = table(deadline=3600)
    assert match.game.decisions[0].due == 3600
    match.do(a.Done(), by=ANN)
    match.now = 3000
    match.do(a.Configure(deadline=5))
    assert match.game.decisions[0].due == 3005
    match.now = 3004
    with pytest.raises(Refusal, match="no longer open"):
        match.do(a.Expire(match.game.decisions[0].id))
    expire(match)
    assert match.game.decisions[0].due == 3010


def test_deadlines_fight_withdraw_and_refuse():
    match = table(confirm=True, deadline=3600)
    match.do(CHARGE, by=ANN)
    expire(match, RED_WINS)
    words = told(expire(match))
    assert words.startswith("Blues withdrew\n")
    assert "no answer from Blue, so the default was taken" in words
    match.do(a.Damage("Blues", 1), by=ANN)
    expire(match)
    assert (stands(match, "Blues"), waiting(match)) == (3, [("go", 1)])


def test_a_deadline_consolidates_with_no_more_stands():
    match = table(deadline=3600)
    match.do(a.Assault("Reds", "Blues", options={"attacker_stands": 2, "target_stands": 2}), RED_WINS, [3] * 4)
    match.do(a.Stay(), by=BOB)
    assert len(expire(match, RED_WINS).rolled_for) == 4


def test_a_game_pauses_when_every_side_lets_a_deadline_pass_and_goes_on_when_someone_acts():
    match = table(deadline=3600)
    match.do(a.Done(), by=ANN)
    expire(match)
    assert not match.game.paused
    expire(match)
    assert (match.game.paused, match.game.decisions[0].due) == (True, None)
    match.now = 10_000
    match.do(a.AddMarker("Reds", "smoke"), by=ANN)
    assert (match.game.paused, match.game.decisions[0].due) == (False, 13_600)


def test_one_absent_side_does_not_pause_the_game():
    match = table(deadline=3600)
    for _ in range(3):
        match.do(a.Done(), by=ANN)
        expire(match)
    assert not match.game.paused
