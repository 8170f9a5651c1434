"""Making a table, deploying on it, and keeping every stand on it."""

from dataclasses import replace

import pytest

from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import DEPLOYING, GO
from bot.game.handlers.deployment import Deploy, PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap, RemoveTerrain
from bot.game.plans import OutOfPlans, Plans
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.tabletop.lengths import CM, MM
from tests.support.maps import check_the_table, field, on_a_map
from tests.support.match import ANN, BOB, Match

SIX = "stands 6 caf +2"


def deploying(*pieces):
    return on_a_map(
        "imperius", ("A", "Red", SIX), ("B", "Red", SIX), ("X", "Blue", SIX), pieces=pieces, begun=False
    ).seat()


def in_battle(*pieces):
    return on_a_map("imperius", ("A", "Red", SIX, "40,40"), ("X", "Blue", SIX, "40,80"), pieces=pieces).seat()


def refused(match, action, cause, by=ANN):
    before = match.game
    with pytest.raises(Refusal, match=cause):
        match.do(action, by=by)
    assert match.game is before


def test_each_side_deploys_in_its_zone_with_one_press_and_both_begin():
    match = deploying()
    assert [(d.kind, d.side) for d in match.game.decisions] == [(DEPLOYING, 0), (DEPLOYING, 1)]
    match.do(Deploy(), by=ANN)
    refused(match, Deploy(), "on the table already")
    match.do(Ready(0), by=ANN)
    assert not match.game.map.begun
    match.press("ready", by=BOB)
    table = field(match)
    for unit in match.game.living():
        assert all(map(table.layout.zones[unit.side].holds, table.discs(unit)))
        assert table.facing(unit) == (180, 0)[unit.side]
    assert match.game.map.begun
    assert [decision.kind for decision in match.game.decisions] == [GO]


def test_a_deadline_deploys_for_a_side_that_is_away():
    match = Match("legions", ("A", "Red", SIX), ("X", "Blue", SIX)).seat()
    match.do(NewMap())
    match.do(a.Configure(deadline=60))
    match.do(Ready(0), by=ANN)
    match.now = 60
    match.do(a.Expire(match.game.decisions[0].id))
    assert (match.game.map.begun, len(match.game.map.placed)) == (True, 2)


def test_a_placement_is_refused_with_its_cause():
    match = deploying(("water", "C1:D2", "Mere"))
    refused(match, PlaceUnit("A", "F7"), "outside the zone of Red, 25cm deep from A1 to R3")
    refused(match, PlaceUnit("A", "C1"), "can't stand in Mere")
    refused(match, PlaceUnit("A", "S1"), "off the table")
    refused(match, PlaceUnit("A", "6 N"), "somewhere to start from")
    refused(match, PlaceUnit("A", "F1", formation="wedge"), "ranks, line or column")
    refused(match, PlaceUnit("X", "F12"), "Only Blue")
    match.do(PlaceUnit("A", "F7"))
    assert field(match).where(field(match).centre(match.unit("A"))) == "F7"


def test_terrain_is_not_laid_over_a_unit_or_taken_from_under_one():
    match = on_a_map(
        "combat-hq", ("A", "Red", "infantry fp 6", "20,20"), pieces=[("water", "G1:G9"), ("road", "9,20 30,20")]
    )
    refused(match.seat(), AddTerrain("wood", "G7"), "would lie on A")
    refused(match, RemoveTerrain("road"), "would be in the water")
    refused(match, AddTerrain("hill", "A1", "WATER"), "already terrain called")
    assert match.do(AddTerrain("water", "A1")).events[0].piece.name == "Water 2"


def test_new_terrain_lets_a_ready_side_look_again():
    match = deploying()
    match.do(Ready(1), by=BOB)
    match.do(AddTerrain("wood", "F7"), by=ANN)
    assert match.game.map.ready == ()


def test_a_map_takes_two_sides_and_a_game_without_one_has_no_moves():
    refused(Match("imperius", start=a.Start(sides="A, B, C")).seat(), NewMap(), "two sides")
    for action in (a.MoveTo("A", "F7"), a.Consolidate(to="F7"), Deploy(), AddTerrain("wood", "F7")):
        refused(Match("imperius", ("A", "Red", SIX)).seat(), action, "no map")


def test_the_same_seed_gives_the_same_table_and_its_card_names_the_seed():
    match = Match("combat-hq")
    source, first = match.do(NewMap()).events[0].source, match.game.map.layout
    assert match.do(NewMap(terrain="Random 987654")).game.map.layout != first
    assert match.do(NewMap(terrain=source)).game.map.layout == first


def test_a_side_agrees_to_the_very_places_that_it_was_shown():
    match = in_battle()
    shown = match.do(PlaceUnit("A", "X"), by=ANN).events[0].terms
    match.do(PlaceUnit("X", "100,100"))
    assert match.press("agree", by=BOB).plans == ()
    assert field(match).stands(match.unit("A")) == shown.stands


def test_a_request_lapses_when_its_place_is_taken():
    match = in_battle()
    match.do(PlaceUnit("A", "100,100"), by=ANN)
    assert match.do(PlaceUnit("X", "100,100")).events[-1].how == "lapsed"


def test_the_dead_come_off_and_new_stands_find_room():
    match = in_battle(("wood", "A1"))
    for action, stands in [
        (a.Damage("A", 2), 4),
        (a.Damage("A", -1), 5),
        (a.Attach("A", stats="stands 3 caf 0 base 40"), 8),
        (a.Edit("A", stats="base 6cm"), 8),
        (a.Edit("A", stats="stands 2"), 2),
    ]:
        match.do(action)
        check_the_table(match.system, match.game)
        assert len(field(match).discs(match.unit("A"))) == stands
    assert {disc.size for disc in field(match).discs(match.unit("A"))} == {6 * CM}
    match.do(a.Damage("A", 2))
    match.do(a.Remove("X"))
    assert match.game.map.placed == {}
    match.do(a.Undo())
    assert len(field(match).discs(match.unit("X"))) == 6


@pytest.mark.parametrize("stats", ["base 4", "base 201mm", "base wide"])
def test_a_base_has_limits(stats):
    refused(in_battle(), a.Edit("A", stats=stats), "from 5mm to 200mm")


def test_a_recorded_plan_is_checked_and_never_made_again():
    match = deploying()
    before, action = match.game, PlaceUnit("A", "F1")
    outcome = match.do(action, by=ANN)
    ((points,),) = outcome.plans

    def replayed(*plans, action=action):
        return decide(match.system, before, Call(ANN, 0, "0"), action, Given(), plans=Plans(plans, planner=False))

    assert replayed([points], action=replace(action, at="words of a later version")).game == outcome.game
    with pytest.raises(OutOfPlans):
        replayed()
    x, y = points[0]
    for bad in ([x, 30 * CM], [x + 50 * CM, y], [points[1][0] + MM, points[1][1]], [x, 5 * MM]):
        with pytest.raises(Refusal, match="no legal way"):
            replayed([[bad, *points[1:]]])


def test_a_first_order_brings_on_the_enemy_who_had_not_deployed():
    match = deploying()
    match.do(Deploy(), by=ANN)
    refused(match, a.MoveTo("A", "X"), "not on the table")
    match.do(a.MoveTo("A", "5 S"), by=ANN)
    assert (match.game.map.begun, field(match).is_placed(match.unit("X"))) == (True, True)


def test_in_a_battle_no_side_alters_its_own_reach_unasked():
    match = in_battle()
    for action in (a.Edit("A", stats="base 100"), a.Edit("A", stats="move 99"), a.Attach("A", stats=SIX)):
        assert match.legality(action, ANN).consent == (1,)


def test_a_short_step_costs_its_length():
    assert in_battle().do(a.MoveTo("A", "2 E"), by=ANN).events[0].spent == 2 * CM
