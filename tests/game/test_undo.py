import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.standing_orders import StandingOrder
from tests.support.match import ANN, BOB, Match
from tests.support.tables import CHARGE, RED_WINS, TROOPS, stands, table, waiting


def test_ones_own_steps_without_dice_are_undone_at_once_and_repeatedly():
    match = table()
    before = match.game
    match.do(a.Damage("Reds", 1), by=ANN)
    match.do(a.Activate("Reds"), by=ANN)
    match.do(a.Undo(), by=ANN)
    match.do(a.Undo(), by=ANN)
    assert (match.game.units, waiting(match), match.game.seq) == (before.units, [("go", 0)], before.seq + 4)


def test_a_new_game_has_nothing_to_undo():
    with pytest.raises(Refusal, match="nothing to undo"):
        Match("imperius").do(a.Undo())


def test_dice_are_undone_only_by_consent():
    match = table()
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Undo(), by=ANN)
    assert stands(match, "Blues") == 3
    _, undone = match.press("agree", by=BOB).events
    assert (stands(match, "Blues"), undone.rolled, waiting(match)) == (4, True, [("go", 0)])


def test_anothers_step_needs_consent_and_so_does_one_that_was_agreed():
    match = table()
    match.do(a.Damage("Blues", 1), by=BOB)
    match.do(a.Undo(), by=ANN)
    match.press("refuse", by=BOB)
    match.do(a.Damage("Blues", 1), by=ANN)
    match.press("agree", by=BOB)
    match.do(a.Undo(), by=ANN)
    assert (stands(match, "Blues"), waiting(match)[-1]) == (2, ("request", 1))


def test_a_request_to_undo_lapses_when_another_step_is_taken():
    match = table()
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Undo(), by=ANN)
    match.do(a.Withdraw(), by=BOB)
    assert waiting(match) == [("go", 1)]


def test_a_step_that_set_off_the_opponents_standing_order_needs_consent():
    match = table()
    match.orders.append(StandingOrder(0, when_winning="consolidate"))
    match.do(CHARGE, RED_WINS, by=ANN)
    match.do(a.Withdraw(), by=BOB)
    match.do(a.Undo(), by=BOB)
    assert waiting(match)[-1] == ("request", 0)


def test_a_restored_decision_has_new_buttons_its_old_deadline_and_no_standing_order():
    match = table(deadline=3600)
    match.do(CHARGE, RED_WINS, by=ANN)
    (old,) = match.game.decisions
    match.do(a.Stay(), by=BOB)
    match.orders.append(StandingOrder(1, when_beaten="withdraw"))
    match.now = 5000
    match.do(a.Undo(), by=BOB)
    (new,) = match.game.decisions
    assert (new.kind, new.due) == ("beaten", 3600)
    for stale in (a.Press(old.id, "stay"), a.Expire(old.id)):
        with pytest.raises(Refusal, match="no longer open"):
            match.do(stale, by=BOB)


def test_seats_and_unit_numbers_only_go_forward():
    match = Match("imperius", ("First", 0, TROOPS))
    number = match.unit("First").id
    match.do(a.Join(0), by=ANN)
    match.do(a.Undo())
    match.do(a.AddUnit("Second", stats=TROOPS), by=ANN)
    assert (list(match.game.units), match.game.seats.side_of(ANN.id)) == ([number + 1], 0)
