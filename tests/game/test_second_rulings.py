"""A correction keeps the dice. `Match.do` fails unless exactly the faces that it is given are drawn."""

import pytest

from bot.archive.format import to_json
from bot.archive.highlights import Highlights
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.game.handlers.second_rulings import Correct
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq.actions import Fire, Volley
from tests.support import volleys
from tests.support.match import ANN, BOB, Match
from tests.support.post import checked
from tests.support.recorded import Recorded
from tests.support.whole_battles import awaited, whole_battle

RIFLES = "infantry fp 3 cohesion 9 range 8/16/32"
SQUAD = "stands 1 caf +0 wounds 3 save - morale -"
RED_WINS, BLUE_WINS = [6, 6, 5, 5], [1, 1, 9, 9]


def event(outcome, tag):
    return next(each for each in outcome.events if each.tag == tag)


def thrown(outcome):
    shot = event(outcome, "hq-shot")
    return shot.fire.faces, shot.reaction and shot.reaction.faces


def table():
    units = (("Reds", 0, RIFLES), ("Spare", 0, RIFLES), ("Blues", 1, f"{RIFLES} reaction 2"))
    return Recorded("combat-hq", *units).seat()


@pytest.fixture
def shot():
    match = table()
    match.do(Fire("Reds", "Blues"), [4, 1, 5], [1, 2], by=ANN)
    return match


def damage(match, name="Blues"):
    return match.unit(name).stands[0].damage


def test_a_pool_loses_dice_from_its_end_and_gets_the_same_ones_back(shot):
    assert thrown(shot.do(Correct({"attacker_mod": "-2D"}))) == ((4,), (1, 2))
    assert thrown(shot.do(Correct({"attacker_mod": "+1D"}), [3])) == ((4, 1, 5, 3), (1, 2))
    assert thrown(shot.do(Correct({"attacker_mod": "0"}))) == ((4, 1, 5), (1, 2))
    outcome = shot.do(Correct({"attacker_mod": "+2D", "cover": "light"}), [2], [4])
    assert thrown(outcome) == ((4, 1, 5, 3, 2), (1, 2, 4))
    assert [tuple(pool) for pool in outcome.pools] == [("fire/1", 0, 1), ("reaction/1", 1, 1)]
    assert outcome.rolled_for == (0, 1)


def test_a_pool_that_one_version_does_not_need_comes_back_as_it_was(shot):
    assert thrown(shot.do(Correct({"attacker_mod": "+2 TN"}))) == ((4, 1, 5), None)
    assert damage(shot) == 0
    assert thrown(shot.do(Correct({"range": "7"}))) == ((4, 1, 5), (1, 2))


def test_asking_draws_nothing_and_a_refusal_changes_nothing(shot):
    units = shot.game.units
    for _ in range(2):
        asked = shot.do(Correct({"cover": "heavy"}), by=BOB)
        assert [each.tag for each in asked.events] == ["requested"]
        shot.press("refuse", by=ANN)
    assert shot.game.units == units
    shot.do(Correct({"cover": "heavy"}), by=BOB)
    assert thrown(shot.press("agree", [5, 5, 5], by=ANN)) == ((4, 1, 5), (1, 2, 5, 5, 5))
    assert damage(shot) == 0


def test_undoing_a_correction_needs_consent_and_its_new_dice_stay_drawn(shot):
    first = shot.game.units
    shot.do(Correct({"cover": "light"}), by=BOB)
    shot.press("agree", [5], by=ANN)
    assert shot.legality(a.Undo(), BOB).consent == (0,)
    shot.do(a.Undo())
    assert shot.game.units == first
    assert shot.legality(a.Undo(), ANN).consent == (1,)
    assert thrown(shot.do(Correct({"cover": "light"}))) == ((4, 1, 5), (1, 2, 5))


def test_a_later_step_must_be_undone_first_and_makes_a_request_lapse(shot):
    shot.do(Correct({"cover": "light"}), by=BOB)
    shot.do(Fire("Spare", "Blues"), [1, 1, 1], by=ANN)
    assert not [each for each in shot.game.decisions if each.kind == REQUEST]
    shot.do(a.Done(), by=ANN)
    with pytest.raises(Refusal, match="/undo first"):
        shot.do(Correct({"cover": "light"}))
    shot.do(a.Undo())
    shot.do(a.Undo())
    assert thrown(shot.do(Correct({"cover": "light"}), [5]))[0] == (4, 1, 5)
    assert checked(shot.export().data).problems == []


def test_seats_stay_as_they_now_are(shot):
    shot.do(a.Leave(), by=ANN)
    shot.do(Correct({"range": "long"}))
    assert shot.game.seats.side_of(ANN.id) is None


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"cover": "none"}, "ruled already"),
        ({"range": "12"}, "ruled already"),
        ({"range": "40"}, "out of range"),
        ({"attacker_mod": "-9D"}, "no dice"),
        ({"attacker_mod": "lots"}, "can't read"),
        ({"overrun": False}, "has no overrun"),
    ],
)
def test_what_cannot_be_is_refused_before_anyone_is_asked(shot, facts, words):
    with pytest.raises(Refusal, match=words):
        shot.do(Correct(facts), by=BOB)


def test_one_of_several_shots_is_named_and_the_others_keep_their_dice():
    match = table()
    match.do(Volley((Fire("Reds", "Blues"), Fire("Spare", "Blues"))), [1, 1, 1], [2, 3, 2])
    with pytest.raises(Refusal, match="Reds or Spare"):
        match.do(Correct({"range": "close"}))
    outcome = match.do(Correct({"attacker_mod": "+1D"}, "reds"), [2])
    assert [each.fire.faces for each in outcome.events if each.tag == "hq-shot"] == [(1, 1, 1, 2), (2, 3, 2)]


def test_an_overrun_goes_when_the_target_turns_out_to_have_had_cover():
    match = Match("combat-hq", ("Tank", 0, "afv fp 1 at 1"), ("Blues", 1, "infantry fp 1 at 1 cohesion 9"))
    match.do(a.Assault("Tank", "Blues", options={"overrun": True}), [5], [1], [1])
    assert event(match.do(Correct({"cover": "light"})), "hq-assault").situation.overrun is None
    with pytest.raises(Refusal, match="heavy cover"):
        match.do(Correct({"cover": "heavy"}))


@pytest.mark.parametrize("system", ["imperius", "imperius-alternating", "legions"])
def test_a_modifier_turns_a_duel_round(system):
    match = Match(system, ("Reds", 0, SQUAD), ("Blues", 1, SQUAD)).seat()
    if system != "imperius-alternating":
        match.do(a.Assault("Reds", "Blues"))
    match.do(a.Assault("Reds", "Blues") if system == "imperius-alternating" else a.Fight(), RED_WINS)
    assert (damage(match, "Reds"), damage(match)) == (0, 1)
    match.do(Correct({"target_mod": "+5"}))
    assert (damage(match, "Reds"), damage(match)) == (1, 0)
    assert system == "legions" or awaited(match) == [("beaten", "Red")]


def test_standing_orders_answer_as_they_did_before_the_dice_were_seen():
    match = Match("imperius-alternating", ("Reds", 0, SQUAD), ("Blues", 1, SQUAD)).seat()
    match.orders += [StandingOrder(0, when_winning="consolidate"), StandingOrder(1, when_beaten="stay")]
    match.do(a.Assault("Reds", "Blues"), RED_WINS * 3)
    match.orders.clear()
    match.do(Correct({"attacker_mod": "+1"}))
    assert match.unit("Blues").destroyed


def test_a_combat_that_a_correction_puts_off_keeps_its_dice():
    frail = SQUAD.replace("wounds 3", "wounds 1")
    units = (("Reds", 0, SQUAD), ("Blues", 1, frail), ("Spare", 0, SQUAD), ("Others", 1, SQUAD))
    match = whole_battle("imperius", *units)
    match.do(a.Assault("Reds", "Blues"))
    match.do(a.Assault("Others", "Spare"), RED_WINS, BLUE_WINS)
    assert damage(match, "Others") == 1
    match.do(Correct({"target_mod": "+5"}, "Reds"))
    assert (damage(match, "Reds"), damage(match, "Others")) == (1, 0)
    match.do(a.Withdraw())
    assert (damage(match, "Others"), match.game.postponed) == (1, None)


def test_a_weapon_that_now_fires_in_another_mode_keeps_its_dice():
    match = volleys.facing(["Gun - near: range 6 dice 2 hit 3+", "Gun - far: range 24 dice 1 hit 4+"], "wounds 9")
    match.do(volleys.shot(range="5"), [1, 2])
    fired = event(match.do(Correct({"range": "20"})), "volley-fired")
    assert (fired.aimed.pools[0].dice, fired.bursts[0].faces) == (1, (1,))


def test_the_report_counts_only_the_version_that_stands(shot):
    shot.do(Correct({"attacker_mod": "+1 TN"}))
    told = Highlights().with_more([*map(to_json, shot.entries)], [*map(to_json, shot.rolls)], frozenset())
    assert [(step.seq, step.damage) for step in told.turning] == [(shot.game.seq, 1)]
    assert sum(dice.total() for dice in told.dice.values()) == 5
