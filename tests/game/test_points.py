"""A points limit, locked armies, and the points that are left."""

import pytest

from bot.archive.highlights import Highlights
from bot.cards.games.board import board_card
from bot.cards.games.report import rest_of_report
from bot.cards.games.settings import settings_card
from bot.cards.wording.accounts import Scene
from bot.game import actions as a
from bot.game.offers.settings import BattleSettingsOffer
from bot.rules import SYSTEMS
from tests.support.match import ANN, Match
from tests.support.narration import told

MOB = "stands 10 caf 0 points {}".format


def limited():
    match = Match("imperius", ("Mob", 0, MOB(285)), ("Foe", 1, MOB(100))).seat()
    match.do(a.Configure(points_limit=300))
    return match


def ways_to_add(points):
    half = a.Recruit("Half", (MOB(points / 2),))
    return [
        a.AddUnit("More", stats=MOB(points)),
        a.AddUnit("More", stats=MOB(points / 2), copies=2),
        a.Muster((half, half, a.Recruit("Theirs", (MOB(200),), side="Blue"))),
        a.Attach("Mob", stats=MOB(points)),
        a.Edit("Mob", stats=f"points {285 + points}"),
    ]


@pytest.mark.parametrize(("fits", "over"), [*zip(ways_to_add(15), ways_to_add(16), strict=True)])
def test_every_way_up_to_the_limit_is_taken_and_past_it_refused(fits, over):
    match = limited()
    assert "Red to 301 / 300 points, 1 over" in match.legality(over, ANN).refusal
    outcome = match.do(fits, by=ANN)
    assert "Red: 300 / 300 points" in told(match.press("agree") if outcome.events[0].tag == "requested" else outcome)


def test_losses_make_no_room_and_a_limit_cannot_be_set_below_an_army():
    match = limited()
    match.do(a.Damage("Mob", 10))
    assert match.legality(a.AddUnit("More", stats=MOB(16)), ANN).refused
    assert "Red is already at 285 / 284" in match.legality(a.Configure(points_limit=284)).refusal
    assert match.legality(a.Configure(points_limit=285)).allowed


def test_a_unit_with_no_points_is_pointed_out():
    match = limited()
    said = told(match.do(a.AddUnit("Free", stats="stands 1 caf 0"), by=ANN))
    assert "285 / 300 points (1 unit with no cost)" in said
    assert "Blue" not in said


def test_locked_armies_change_only_by_consent():
    match = limited()
    match.do(a.Damage("Mob", 1))
    changes = [a.AddUnit("More", stats=MOB(1)), a.Attach("Mob", stats=MOB(1)), a.Edit("Mob", stats="caf 1")]
    changes += [a.Edit("Mob", name="Gang"), a.Remove("Mob"), a.Damage("Mob", -1), a.Configure(points_limit=400)]
    changes += [a.Muster((a.Recruit("More", (MOB(1),)),))]
    assert all(match.legality(change, ANN).allowed for change in changes)
    match.do(a.Configure(lock_armies=True), by=ANN)
    assert {match.legality(change, ANN).consent for change in (*changes, a.Configure(lock_armies=False))} == {(1,)}
    assert all(match.legality(play, ANN).allowed for play in (a.Damage("Mob", 1), a.AddMarker("Mob", "activated")))


def test_12_of_40_stands_are_480_of_1600_points():
    match = Match("imperius", *((f"Mob {number}", 0, "stands 5 caf 0 points 200") for number in range(8)))
    for number, lost in enumerate((5, 5, 5, 4, 3, 2, 2, 2)):
        match.do(a.Damage(f"Mob {number}", lost))
    board = board_card(match.system, 1, match.game)
    assert "1600 points, 480 still on the table" in board.body
    match.do(a.End())
    report = rest_of_report(Scene(match.system, match.game, match.game), Highlights(), board).files[0]
    assert "28 of 40 stands lost, 1120 of 1600 points" in report.data.decode()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_panel_sets_a_battle_up_and_combat_hq_never_hears_of_whole_battle(system):
    match = Match(system)
    answers = {"whole_battle": "yes", "turns": "5", "points_limit": "300", "lock_armies": "yes"}
    action = BattleSettingsOffer(match.system, match.game, 0).fill(answers, bool).action
    whole = True if system != "combat-hq" else None
    assert action == a.Configure(whole_battle=whole, turns=5, points_limit=300, lock_armies=True)
    assert ("whole_battle" in settings_card(match.system, 1, match.game).body) == bool(whole)
