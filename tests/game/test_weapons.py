"""Giving units weapons, and a list's carriers in a whole battle."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import ANN, BOB, Match

GUN = "range 12 dice 2 hit 4+ ap -1"


def table():
    return Match("legions", ("A", "Red", f"stands 2 caf 1 weapon Gun: {GUN}"), ("B", "Blue", "stands 2 caf 1")).seat()


def held(match):
    return [[(weapon.name, weapon.dice) for weapon in stand.stats.weapons] for stand in match.unit("A").stands]


def test_a_weapon_is_added_replaced_and_taken_off_with_all_its_modes():
    match = table()
    for mode in ("frag", "krak"):
        match.do(a.Arm("A", f"Tube – {mode}", GUN, stand=2), by=ANN)
    (event,) = match.do(a.Arm("A", "Gun", "12” 3 4+", stand=1), by=ANN).events
    assert event.was == (("Gun", 'range 12" dice 2 hit 4+ ap -1'),)
    assert held(match) == [[("Gun", 3)], [("Gun", 2), ("Tube - frag", 2), ("Tube - krak", 2)]]
    match.do(a.Arm("A", "tube"), by=ANN)
    assert held(match) == [[("Gun", 3)], [("Gun", 2)]]


def test_an_edit_loses_no_weapon_and_the_enemy_needs_consent():
    match = table()
    match.do(a.Edit("A", stats="stands 3 caf 4"))
    match.do(a.Edit("A", stats="weapon Pistol: range 6 dice 1 hit 5+"))
    match.do(a.Arm("A", "Gun"), by=BOB)
    assert held(match) == [[("Gun", 2), ("Pistol", 1)]] * 3
    match.press("agree", by=ANN)
    assert held(match) == [[("Pistol", 1)]] * 3


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (a.Arm("A", "Gnu"), "which has Gun"),
        (a.Arm("A", "Gun", GUN), "changes nothing"),
        (a.Arm("A", "Gun", GUN, 3), "go up to 2"),
        (a.Arm("A", "Gun", "range 12 dice D3+1 hit 4+"), "itself rolled"),
        (a.Arm("A", "Gun", "range 12 dice 1 hit 7+"), "from 1 to 6"),
        (a.Arm("A", "Gun", f"{GUN} Blast (3"), "brackets"),
    ],
)
def test_a_refusal_gives_the_cause(action, why):
    assert why in table().legality(action).refusal


def test_not_in_a_combat_nor_in_combat_hq():
    match = table()
    match.do(a.Assault("A", "B"))
    assert "in a combat" in match.legality(a.Arm("A", "Gun")).refusal
    with pytest.raises(Refusal, match="no separate weapons"):
        Match("combat-hq", ("A", "Red", "infantry fp 6")).do(a.Arm("A", "Gun", GUN))


@pytest.mark.parametrize(
    ("whole_battle", "units"),
    [(False, [("A", [0, 0, 1, 0], 90)]), (True, [("A", [0, 0, 0], 68), ("A transport", [1], 22)])],
)
def test_carriers_are_a_unit_of_their_own_only_in_a_whole_battle(whole_battle, units):
    match = Match("legions")
    match.do(a.Configure(whole_battle=whole_battle, remind=60))
    groups = ("stands 2 caf 1 points 90", "stands 1 caf 0 wounds 2 type vehicle transport 4", "stands 1 caf 3")
    match.do(a.Muster((a.Recruit("A", groups, (0, 0, 1)),), "Red"))
    assert [(u.name, [stand.damage for stand in u.stands], u.points) for u in match.game.units.values()] == units
