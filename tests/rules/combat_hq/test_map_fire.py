import pytest

from bot.game import actions as a
from bot.game.offers.listing import suggested
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member, PlayChain, Volley
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.tabletop.lengths import INCH
from tests.support.hq import MISS, state
from tests.support.hq_map import TANK, at, table
from tests.support.match import ANN, BOB
from tests.support.narration import prompts, told

WOOD = ("wood", "8,21 14,21 14,27 8,27", "Black Wood")
SHAKEN, HURT = ([6, 1, 1], [4, 1]), ([6, 1, 1], [1, 1])


def shots(outcome):
    return [(e.situation.firer, e.situation.gap / INCH) for e in outcome.events if e.tag == "hq-shot"]


def can_react(match):
    return "react" in [offer.name for offer in suggested(match.system, match.game)]


def test_range_and_cover_come_from_the_table_and_the_card_says_how():
    match = table(WOOD, T=(TANK, "10,10"), X="10,21.7")
    assert odds_of_shot(match.game, Fire("T", "X"), None).given[1].pool.dice == 3
    outcome = match.do(Fire("T", "X"), [4, 1, 1], [4, 1, 1])
    assert '10.7", effective range · in Black Wood: light cover' in told(outcome)
    assert "sighted" in [event.tag for event in outcome.events]


@pytest.mark.parametrize(("y", "band"), [(15, "close"), (15.01, "effective"), (19, "effective"), (27, "long")])
def test_each_range_includes_its_limit(y, band):
    assert f"{band} range" in told(table(A="10,10", X=f"10,{y}").do(Fire("A", "X"), MISS))


@pytest.mark.parametrize(
    ("units", "words"),
    [
        ({"A": "30,10", "X": "30,28.3"}, '1.3" out of range'),
        ({"A": "10,18", "X": "10,30"}, "Black Wood in the way"),
        ({"A": "30,10", "B": "30,13", "X": "30,18"}, "B in the way"),
        ({"A": ("kind infantry fp 3", "30,10"), "X": "30,18"}, "/unit edit"),
    ],
)
def test_a_shot_that_the_table_forbids_is_refused_with_the_cause(units, words):
    assert words in table(WOOD, **units).legality(Fire("A", "X")).refusal


def test_only_armour_has_a_flank_and_a_hill_costs_a_die():
    match = table(
        ("hill", "5,18 20,18 20,25 5,25"), T=(TANK, "10,10"), X=(TANK, "10,20", "S"), Y=("kind gun fp 1", "15,20", "S")
    )
    pools = [odds_of_shot(match.game, Fire("T", name), None).given[0].pool for name in "XY"]
    assert [(pool.dice, pool.tn) for pool in pools] == [(3, 3), (2, 4)]


def test_an_option_that_says_otherwise_needs_consent_or_a_neutral_umpire():
    match = table(A="10,10", X="10,18")
    assert match.legality(Fire("A", "X", "effective", "none"), ANN).allowed
    assert match.legality(Fire("A", "X", "close")).allowed
    assert "close, where the table says effective" in told(match.do(Fire("A", "X", "close"), by=ANN))
    assert "at close range" in told(match.press("agree", MISS, by=BOB))


def test_with_confirm_only_a_shot_that_claims_more_than_the_table_waits():
    match = table(A="10,10", X="10,18", confirm=True)
    assert match.legality(Fire("A", "X"), ANN).allowed
    assert match.legality(Fire("A", "X", ambush=True), ANN).consent == (1,)


def test_forced_back_is_straight_away_and_may_take_the_target_from_the_next_firer():
    match = table(A="10,10", B="13,10", X="10,24")
    match.do(Volley((Fire("A", "X"), Fire("B", "X"))), *HURT, [2])
    assert (at(match, "X"), state(match, "B")) == ([10, 29], (0,))


def test_by_default_a_mover_is_shot_at_close_range_from_the_nearest_point_and_stopped_there():
    match = table(A="6,10", X="10,14", Y="10,2", orders=())
    outcome = match.do(a.MoveTo("A", "14,10"), [6], *SHAKEN, by=ANN)
    assert shots(outcome) == [("X", 3)]
    assert (at(match, "A"), state(match, "A")) == ([10, 10], (0, "activated", "suppressed"))
    assert 'A moved 4.0"' in told(outcome)


def test_a_mover_is_forced_back_from_where_it_was_stopped_and_loses_its_own_shot():
    match = table(A="6,10", X="10,14", orders=())
    match.do(GroupOrder((Member("A", shot=Fire("A", "X")),), to="14,10"), [6], *HURT, [1])
    assert (at(match, "A"), state(match, "A")) == ([10, 6], (1, "activated", "suppressed"))


def test_a_mover_that_is_seen_only_through_a_gap_is_shot_at_there():
    houses = ("building", "0,14 12,14 12,15 0,15"), ("building", "12.7,14 30,14 30,15 12.7,15")
    match = table(*houses, A="8,10", X="10,19", orders=[StandingOrder(1, overwatch="fire")])
    match.do(a.MoveTo("A", "17,10"), [6], *SHAKEN)
    assert at(match, "A") == [pytest.approx(14.5, abs=0.03), 10]


@pytest.mark.parametrize(("within", "fires"), [(None, True), (7 * INCH, True), (7 * INCH - 1, False)])
def test_a_standing_order_fires_within_its_distance_and_is_journalled(within, fires):
    match = table(A="10,10", X="10,20", orders=[StandingOrder(1, overwatch="fire", within=within)])
    outcome = match.do(a.MoveTo("A", "2 S"), *[MISS] * fires)
    assert list(outcome.ordered.values()) == ["fire" if fires else "hold"]


def test_a_firer_is_answered_after_its_shot_unless_that_suppressed_the_enemy():
    assert shots(table(A="10,10", X="10,14", orders=()).do(Fire("A", "X"), MISS, MISS)) == [("A", 3), ("X", 3)]
    assert shots(table(A="10,10", X="10,14", orders=()).do(Fire("A", "X"), *SHAKEN)) == [("A", 3)]


def test_with_confirm_the_mover_waits_once_for_the_whole_move_and_then_fires():
    match = table(A="10,10", B="13,10", X="10,20", Y="13,20", orders=(), confirm=True)
    match.do(GroupOrder((Member("A", shot=Fire("A", "X")), Member("B")), to="2 S"), by=ANN)
    assert prompts(match, "hold") == ['X (7.0") and Y (7.0") can fire at the move of A and B, which waits for you.']
    for order in (Fire("B", "Y"), a.NextTurn(), a.Remove("A"), a.MoveTo("X", "1 S")):
        assert match.legality(order).refused
    assert shots(match.do(Fire("Y", "B"), MISS, by=BOB)) == [("Y", 7)]
    assert shots(match.press("fire", MISS, MISS, by=BOB)) == [("X", 7), ("A", 7)]


def test_a_deadline_holds_fire_and_the_order_goes_on():
    match = table(A="10,10", X="10,20", orders=(), confirm=True)
    match.do(GroupOrder((Member("A", shot=Fire("A", "X")),), to="2 S"), by=ANN)
    match.now = 3600
    assert shots(match.do(a.Expire(match.game.decisions[0].id), MISS)) == [("A", 7)]


def test_react_puts_the_mover_back_where_it_was_stopped_even_after_its_pulse():
    match = table(A="6,10", X="10,18", orders=(), dice=([5, 3], [2, 2]))
    match.do(a.MoveTo("A", "14,10"), [6], by=ANN)
    match.do(a.Done(), by=ANN)
    match.do(PlayChain("2"), by=BOB)
    assert can_react(match)
    assert "pulled up at D4" in told(match.do(Fire("X", "A", opportunity=True), *SHAKEN, by=BOB))
    assert (at(match, "A"), match.game.play.pulse.orders) == ([10, 10], 2)


def test_react_lapses_with_the_next_order_of_the_movers_side():
    match = table(A="6,10", B="60,5", X="10,18", orders=())
    match.do(a.MoveTo("A", "2 E"), by=ANN)
    assert can_react(match)
    match.do(a.MoveTo("B", "2 E"), by=ANN)
    assert not can_react(match)
    assert "saw no move or shot" in match.legality(Fire("X", "A", opportunity=True), BOB).refusal


def test_react_is_not_offered_once_a_friend_is_in_the_way():
    match = table(A="8,10", X="10,18", Y=("kind gun fp 0", "12,15"), orders=())
    match.do(a.MoveTo("A", "2 E"), by=ANN)
    assert can_react(match)
    match.do(a.MoveTo("Y", "2 W"), MISS, by=BOB)
    assert "Y in the way" in match.legality(Fire("X", "A", opportunity=True), BOB).refusal
    assert not can_react(match)
