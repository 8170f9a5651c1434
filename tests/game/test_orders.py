import pytest

from bot.game import actions as a
from bot.game.standing_orders import StandingOrder
from tests.support.match import ANN
from tests.support.tables import CHARGE, RED_WINS, stands, table, waiting

BLUES = 3
TIE = [3, 3, 3, 3]


@pytest.mark.parametrize(
    ("orders", "taken"),
    [
        ([], []),
        ([StandingOrder(0, when_beaten="withdraw")], []),
        ([StandingOrder(1, when_beaten="stay")], ["stay"]),
        ([StandingOrder(1, when_beaten="stay"), StandingOrder(1, BLUES, when_beaten="withdraw")], ["withdraw"]),
        ([StandingOrder(1, when_beaten="stay"), StandingOrder(1, BLUES, when_beaten="ask")], []),
        ([StandingOrder(1, when_beaten="stay"), StandingOrder(1, BLUES, when_winning="ask")], ["stay"]),
        ([StandingOrder(1, withdraw_below=3)], ["stay"]),
        ([StandingOrder(1, withdraw_below=4)], ["withdraw"]),
        ([StandingOrder(1, when_beaten="ask", withdraw_below=3)], []),
    ],
)
def test_which_order_answers_for_a_beaten_unit(orders, taken):
    match = table()
    match.orders += orders
    assert list(match.do(CHARGE, RED_WINS, by=ANN).ordered.values()) == taken


def test_with_orders_on_both_sides_one_assault_is_a_whole_combat_and_one_undo_step():
    match = table()
    match.orders += [StandingOrder(0, when_winning="consolidate"), StandingOrder(1, withdraw_below=3)]
    outcome = match.do(a.Assault("Reds", "Blues"), RED_WINS, TIE * 3, RED_WINS, TIE * 2, by=ANN)
    assert list(outcome.ordered.values())[:3] == ["stay", "consolidate", "withdraw"]
    assert (stands(match, "Blues"), waiting(match)) == (2, [("go", 1)])
    match.do(a.Undo())
    assert stands(match, "Blues") == 4


def test_after_ten_rounds_the_players_are_asked():
    match = table()
    match.orders += [StandingOrder(side, when_beaten="stay", when_winning="consolidate") for side in (0, 1)]
    match.do(a.Edit("Blues", stats="stands 1"))
    match.do(a.Edit("Reds", stats="stands 1"))
    outcome = match.do(a.Assault("Reds", "Blues"), TIE * 10, by=ANN)
    assert (sum(event.is_round for event in outcome.events), waiting(match)) == (10, [("beaten", 0)])
