"""With `confirm` on, the target's side sees the facts of a shot before it is rolled."""

import pytest

from bot.game import actions as a
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member, PlayChain, Volley
from tests.support.hq import MISS, battle
from tests.support.match import ANN, BOB
from tests.support.narration import told

CLAIMS = Fire("A", "X", "close", flank=True, ambush=True)


def ordering():
    match = battle([5, 5, 5], [2, 2], confirm=True)
    match.do(PlayChain("5"), by=ANN)
    return match


@pytest.mark.parametrize("order", [CLAIMS, Volley((CLAIMS, Fire("B", "Y"))), GroupOrder((Member("A", shot=CLAIMS),))])
def test_nothing_is_rolled_or_paid_until_the_facts_are_agreed(order):
    match = ordering()
    before = match.game
    text = told(match.do(order, by=ANN))
    assert all(words in text for words in ("close range", "from ambush", "flank or rear", "in the open"))
    assert (match.game.units, match.game.play) == (before.units, before.play)
    assert match.press("refuse", by=BOB).game.play == before.play
    match.do(order, by=ANN)
    assert match.press("agree", by=BOB, random=True).rolled_for
    assert (match.unit("A").has("fired"), match.game.play.pulse.orders) == (1, 2)


def test_a_shot_with_no_options_still_claims_that_its_target_has_no_cover():
    assert ordering().legality(Fire("A", "X"), ANN).consent == (1,)


def test_a_group_that_only_moves_asks_nobody():
    assert ordering().legality(GroupOrder((Member("A"),)), ANN).allowed


def test_only_a_plain_answer_to_a_declared_assault_is_rolled_at_once():
    match = ordering()
    match.do(a.Assault("A", "X"), by=ANN)
    for claim in (Fire("Y", "A", "close"), Fire("Y", "A", target_mod="-2D"), Fire("Y", "B", opportunity=True)):
        assert match.legality(claim, BOB).consent == (0,)
    assert match.do(Fire("Y", "A"), MISS, by=BOB).rolled_for
