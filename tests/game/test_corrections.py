"""Corrections, markers, settings and limits."""

import pytest

from bot import limits
from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import ANN, Match
from tests.support.narration import told
from tests.support.tables import CHARGE, RED_WINS, TROOPS, table


def damage(match, name):
    return [stand.damage for stand in match.unit(name).stands]


def test_an_edit_shows_old_and_new_and_who_made_it():
    title, was, now = told(table().do(a.Edit("reds", "Guards", "caf +3"), by=ANN)).splitlines()
    assert title == "Ann changed Reds to Guards"
    assert was.startswith("Was 4 stands · CAF +0")
    assert now.startswith("Now 4 stands · CAF +3")


def test_damage_takes_a_wounded_stand_first_and_then_the_last():
    match = Match("imperius", ("Tanks", 0, "stands 3 caf +0 wounds 2"))
    match.do(a.Damage("Tanks", 1, stand=1))
    match.do(a.Damage("Tanks", 2))
    assert damage(match, "Tanks") == [2, 0, 1]
    match.do(a.Damage("Tanks", -2))
    assert damage(match, "Tanks") == [1, 0, 0]


def test_more_wounds_do_not_raise_the_dead():
    match = table()
    match.do(a.Damage("Reds", 1))
    match.do(a.Edit("Reds", stats="wounds 3"))
    assert damage(match, "Reds") == [0, 0, 0, 3]


@pytest.mark.parametrize(
    "action",
    [
        *(a.Edit("Reds", stats="caf +9"), a.Attach("Reds", stats=TROOPS), a.Remove("Reds"), a.Damage("Reds", 1)),
        *(a.AddMarker("Reds", "suppressed"), a.NextTurn()),
    ],
    ids=lambda action: action.tag,
)
def test_a_unit_in_a_combat_is_left_alone(action):
    match = table()
    match.do(CHARGE, RED_WINS)
    with pytest.raises(Refusal, match="combat"):
        match.do(action, by=ANN)


def test_labels_stack_and_outlast_the_turn_unlike_activated():
    match = table()
    for action in (a.AddMarker("Reds", "Smoke", 2), a.AddMarker("Reds", "smoke"), a.RemoveMarker("Reds", "SMOKE")):
        match.do(action)
    match.do(a.AddMarker("Reds", "Fall Back"))
    match.do(a.AddMarker("Reds", "Activated"))
    match.do(a.NextTurn())
    assert match.unit("Reds").markers == {"Smoke": 2, "fall-back": 1}


def test_a_destroyed_unit_stays_listed_without_markers():
    match = table()
    match.do(a.AddMarker("Reds", "smoke"))
    match.do(a.Damage("Reds", 99))
    assert (match.unit("Reds").destroyed, match.unit("Reds").markers) == (True, {})


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (a.Damage("Reds", 0), "must be from 1"),
        (a.Damage("Reds", -1), "nothing to restore"),
        (a.Damage("Reds", 1, stand=5), "go up to 4"),
        (a.Damage("Redz", 1), "Did you mean Reds"),
        (a.Edit("Reds", "SPARE"), "already a unit called"),
        (a.Edit("Reds", stats="caf +0"), "changes nothing"),
        (a.AddMarker("Reds", "suppressed", 2), "does not stack"),
        (a.RemoveMarker("Reds", "smoke"), "no marker on Reds"),
        (a.AddMarker("Reds", "smoke", 100), "1 to 99"),
        (a.AddMarker("Reds", "x" * 201), "200 characters"),
        (a.AddUnit("x" * 61, 0, stats=TROOPS), "60 characters"),
        (a.AddUnit("Host", 0, stats="stands 101 caf +0"), "1 to 100"),
        (a.Attach("Reds", stats="stands 97 caf +0"), "can have 100"),
        (a.AddUnit("Host", 0, stats="stands 1 caf +0", copies=298), "300 units"),
        (a.AddUnit("Host", 0, stats="stands 100 caf +0", copies=20), "2,000 stands"),
        (a.Configure(house={"tiez": "defender"}), "Did you mean ties"),
        (a.Configure(house={"ties": "attacker"}), "nothing or defender"),
        (a.Configure(deadline=4), "from 5 seconds to 365 days"),
        (a.Configure(remind=366 * 86400), "from 5 seconds to 365 days"),
        (a.Configure(confirm=False), "set already"),
    ],
)
def test_bad_input_and_limits_are_refused_with_the_cause(action, reason):
    with pytest.raises(Refusal, match=reason):
        table().do(action)


def test_a_unit_has_a_limited_number_of_labels():
    match = table()
    for number in range(limits.MARKERS_ON_UNIT):
        match.do(a.AddMarker("Reds", f"label {number}"))
    with pytest.raises(Refusal, match="12 kinds"):
        match.do(a.AddMarker("Reds", "one more"))


@pytest.mark.parametrize("sides", ["Red", "A,B,C,D,E,F,G,H,I", "Red, RED", "Red, Draw"])
def test_a_game_has_two_to_eight_distinct_sides(sides):
    with pytest.raises(Refusal, match="side"):
        Match("imperius", start=a.Start(sides=sides))


def test_a_house_setting_takes_true_for_on_and_never_reads_minus_one_as_one():
    match = Match("combat-hq")
    match.do(a.Configure(house={"command dice": "True"}))
    assert match.game.settings.house == {"command_dice": "on"}
    with pytest.raises(Refusal, match="can't be"):
        match.do(a.Configure(house={"sustained_fire": "−1"}))
