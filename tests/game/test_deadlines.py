"""Nobody gains time by going round in a circle, and nobody loses it to a question that is still open."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.rules.combat_hq.actions import Fire, PlayChain
from tests.support.hq import MISS, battle, skirmish
from tests.support.match import ANN, BOB
from tests.support.tables import CHARGE, RED_WINS, table

HOUR = 3600


def awaited(match):
    (decision,) = [each for each in match.game.decisions if each.waits and each.kind != REQUEST]
    return decision


def anns_go(**settings):
    """Her deadline is an hour from time 0, and half of that has gone."""
    match = table(deadline=HOUR, **settings)
    match.do(a.Done(), by=ANN)
    match.do(a.Done(), by=BOB)
    match.now = HOUR / 2
    return match


@pytest.mark.parametrize("step", [a.Done(), a.Activate("Spare")], ids=lambda action: action.tag)
def test_taking_back_ones_own_step_brings_back_its_deadline(step):
    match = anns_go()
    for _ in range(3):
        match.do(step, by=ANN)
        assert awaited(match).due == match.now + HOUR
        match.now += 100
        match.do(a.Undo(), by=ANN)
        assert (awaited(match).side, awaited(match).due) == (0, HOUR)


def test_declaring_and_calling_off_gains_nothing():
    match = anns_go(confirm=True)
    match.do(CHARGE, by=ANN)
    match.press("call-off", by=ANN)
    assert (awaited(match).side, awaited(match).due) == (0, HOUR)


def test_an_order_renews_the_pulse_and_a_correction_does_not():
    match = battle([5, 5, 5], [2, 2])
    match.do(a.Configure(deadline=HOUR))
    match.do(PlayChain("5"), by=ANN)
    match.now = 100
    match.do(a.Activate("A"), by=ANN)
    assert awaited(match).due == 100 + HOUR
    match.now = 200
    for correction in (a.Edit("A", "Renamed"), a.AddMarker("Renamed", "Suppressed"), a.Undo()):
        match.do(correction, by=ANN)
        assert awaited(match).due == 100 + HOUR


def test_a_request_to_undo_holds_the_deadline_which_then_goes_on():
    match = table(deadline=HOUR)
    match.do(CHARGE, RED_WINS, by=ANN)
    choice, match.now = awaited(match), HOUR - 60
    match.do(a.Undo(), by=BOB)
    match.now = HOUR + 500
    with pytest.raises(Refusal, match="no longer open"):
        match.do(a.Expire(choice.id))
    match.press("refuse", by=ANN)
    assert (awaited(match).id, awaited(match).due) == (choice.id, HOUR + 560)


def test_asking_again_and_again_holds_ones_own_deadline_only_once():
    match = table(deadline=HOUR)
    match.do(CHARGE, RED_WINS, by=ANN)
    for _ in range(3):
        match.do(a.Undo(), by=BOB)
        match.now += 1000
        match.press("refuse", by=ANN)
    assert awaited(match).due == HOUR + 1000


def test_an_undo_that_was_agreed_gives_a_new_deadline():
    match = anns_go()
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Undo(), by=ANN)
    match.now = HOUR - 1
    match.press("agree", by=BOB)
    assert awaited(match).due == match.now + HOUR


def test_a_shot_that_nobody_answers_is_rolled_at_its_deadline():
    match = skirmish()
    match.do(a.Configure(confirm=True, deadline=HOUR))
    match.do(Fire("A", "X"), by=ANN)
    match.now = HOUR
    match.do(a.Expire(match.game.decisions[-1].id), MISS)
    assert match.unit("A").has("fired")
