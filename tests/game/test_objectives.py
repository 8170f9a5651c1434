"""Objectives, the score and the last turn."""

from dataclasses import replace

import pytest

from bot.archive.format import exported_score
from bot.cards.games.board import board_card
from bot.errors import Refusal
from bot.game import actions as a
from bot.game import scoring
from bot.game.handlers.deployment import PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap
from bot.game.handlers.objectives import AddObjective, RemoveObjective, SetLadder
from bot.game.handlers.scores import Award, Claim
from bot.game.handlers.sequels import rematch_of
from bot.game.offers.listing import Prospects, suggested
from bot.pictures.description import describe
from bot.pictures.table import table_view
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import Pass, SetUp
from bot.tabletop.lengths import INCH
from tests.support.match import ANN, BOB, UMPIRE, Match
from tests.support.narration import told

RIFLES = "infantry fp 6"


def beside_a_table(*setup):
    match = Match("combat-hq", ("Reds", 0, RIFLES), ("Blues", 1, RIFLES)).seat()
    for action in (AddObjective("Bridge", points=2), AddObjective("Hill"), *setup):
        match.do(action)
    return match


def on_a_map(system, red, blue):
    match = Match(system, ("Reds", 0, red), ("Blues", 1, blue))
    for action in (NewMap("48x48in", "none"), AddObjective("Flag", "24in,24in"), Ready(0), Ready(1)):
        match.do(action)
    return match


def go(match, unit, y):
    match.do(PlaceUnit(unit, f"24in,{y}in", formation="line" if len(match.unit(unit).stands) > 1 else None))


def flag(match):
    (now,) = scoring.control(match.system, match.game)
    return now.strength, "contested" if now.contested else now.holder


def board(match):
    return board_card(match.system, 1, match.game).body


@pytest.mark.parametrize(
    ("blue", "stands"),
    [
        ("models 2 type vehicle", ((10, 4), 0)),
        ("models 3 type vehicle", ((10, 6), "contested")),
        ("models 1", ((10, 5), 0)),
        ("models 4", ((10, 20), 1)),
        ("models 2 type walker", ((10, 6), "contested")),
        ("models 1 type cavalry", ((10, 3), 0)),
        ("models 1 type super-heavy", ((10, 2), 0)),
        ("models 1 type knight", ((10, 1), 0)),
        ("models 1 type titan", ((10, 0), 0)),
    ],
)
def test_two_legions_infantry_take_an_objective_from_two_tanks_and_are_contested_by_three(blue, stands):
    match = on_a_map("legions", "models 2 caf 0", f"{blue} caf 0")
    go(match, "Reds", 22.5)
    go(match, "Blues", 25.5)
    assert flag(match) == stands


@pytest.mark.parametrize(
    ("system", "stats", "furthest"),
    [("legions", "stands 1 caf 0", 76.2), ("imperius", "stands 1 caf 0", 75), ("combat-hq", RIFLES, 76.2)],
)
def test_reach_is_to_the_edge_of_the_base_and_includes_its_limit(system, stats, furthest):
    match = on_a_map(system, f"{stats} base 20", stats)
    for more, holder in ((0, 0), (0.1, None)):
        match.do(PlaceUnit("Reds", f"24in,{609.6 - 10 - furthest - more:.1f}mm"))
        assert flag(match)[1] == holder


def test_an_objective_is_kept_after_leaving_and_scores_nothing_while_contested():
    match, said = on_a_map("imperius", "stands 1 caf 0", "stands 1 caf 0"), []
    for red, blue, score in ((23, 40, 1), (5, 41, 2), (23, 25, 2), (5, 40, 3), (6, 25, 3)):
        go(match, "Reds", red)
        go(match, "Blues", blue)
        said.append(told(match.do(a.NextTurn())))
        assert match.game.score(0) == score
    assert match.game.score(1) == 1
    assert "held by Red, alone there" in said[0]
    assert "held by Red, from an earlier turn" in said[1]
    assert "contested · strength Red 1 v Blue 1" in said[2]
    assert ["house rule" in each for each in said] == [True, False, False, False, False]


def test_a_suppressed_unit_and_a_passenger_count_for_nothing(monkeypatch):
    match = on_a_map("combat-hq", RIFLES, RIFLES)
    go(match, "Reds", 22)
    go(match, "Blues", 26)
    assert flag(match) == ((1, 1), "contested")
    match.do(a.AddMarker("Blues", "suppressed"))
    assert flag(match) == ((1, 0), 0)
    assert "held by nobody · held by Red if the turn ended now" in board(match)
    monkeypatch.setattr(match.system, "carrier_of", lambda game, unit: unit)
    assert flag(match) == ((0, 0), None)


def test_the_picture_has_the_holder_in_words_and_the_reach():
    match = on_a_map("legions", "stands 1 caf 0", "stands 1 caf 0")
    go(match, "Blues", 25)
    match.do(a.NextTurn())
    view = table_view(match.system, match.game)
    assert [goal.reach for goal in view.objectives] == [3 * INCH]
    assert "Objective Flag at I9, held by Blue." in describe(view, view.layout.table)


def test_a_claim_needs_consent_holds_the_turn_up_and_lasts():
    match = beside_a_table()
    assert "claim" in [offer.key for offer in suggested(match.system, match.game)]
    match.do(Claim({" bridge": None, "HILL": "contested"}), by=ANN)
    assert "claim about Bridge and Hill is open" in match.legality(a.NextTurn(), BOB).refusal
    match.press("agree", by=BOB)
    assert "Red would score 2" in told(match.do(a.NextTurn(), by=ANN))
    match.press("agree", by=BOB)
    match.do(a.NextTurn())
    match.do(Claim({"Bridge": "no one", "Hill": "blue"}))
    match.do(a.NextTurn())
    assert (match.game.score(0), match.game.score(1)) == (4, 1)


@pytest.mark.parametrize(("held", "points"), [(0, 0), (1, 3), (2, 7), (3, 11), (4, 11)])
def test_a_ladder_takes_the_place_of_each_objectives_points(held, points):
    match = beside_a_table(AddObjective("Ford"), AddObjective("Mill"), SetLadder((3, 7, 11)))
    for each in match.game.objectives[:held]:
        match.do(Claim({each.name: "Blue"}))
    match.do(a.NextTurn())
    assert (match.game.score(0), match.game.score(1)) == (0, points)


@pytest.mark.parametrize(("bonus", "winner", "title"), [(1, 0, "a win for Red, 4–1"), (4, None, "a draw, 4–4")])
def test_the_last_turn_ends_the_game_and_its_request_says_so(bonus, winner, title):
    match = beside_a_table(a.Configure(turns=2), Claim({"Bridge": "Red"}), Award("Blue", bonus, "Valour"), a.NextTurn())
    assert f"Turn 2 of 2 · Score: Red 2, Blue {bonus}" in board(match)
    assert "end turn 2, which ends the game" in told(match.do(a.NextTurn(), by=ANN))
    assert f"Game over: {title}" in told(match.press("agree", by=BOB))
    assert (match.game.ending.winner, match.game.ending.draw, match.game.turn) == (winner, winner is None, 2)
    assert exported_score(match.game)["points"] == {"Red": 4, "Blue": bonus}
    assert f"Final score: Red 4, Blue {bonus}" in board(match)


def test_of_level_sides_one_with_no_unit_left_loses():
    match = beside_a_table(a.Configure(turns=1), a.Damage("Reds", 3), a.NextTurn())
    assert match.game.ending.winner == 1


def test_command_dice_score_and_end_the_game_too():
    match = beside_a_table(a.Configure(house={"command_dice": "on"}, turns=2), Claim({"Hill": "Blue"}), SetUp(2, "Red"))
    match.do(SetUp(2, "Blue"), random=True)
    while not match.game.ending:
        match.do(Pass() if match.legality(Pass()).allowed else a.Done(), random=True)
    assert (match.game.ending.winner, match.game.score(1), match.game.turn) == (1, 2, 2)


def test_a_new_map_gives_every_objective_a_place_and_no_holder():
    match = beside_a_table(Claim({"Bridge": "Red"}), a.NextTurn(), NewMap("48x48in", "none"))
    match.do(AddTerrain("wood", "A1", "Copse"))
    match.do(AddObjective("copse"))
    assert "On a map I work out" in match.legality(Claim({"Hill": "Red"})).refusal
    match.do(NewMap("96x24in", "none"))
    places = [(each.at[0] / INCH, each.at[1] / INCH, each.holder) for each in match.game.objectives]
    assert (places, match.game.score(0)) == ([(48, 12, None), (24, 12, None), (3, 0.75, None)], 2)


def test_a_rematch_keeps_the_objectives_and_forgets_the_score():
    match = beside_a_table(SetLadder((3, 7)))
    fresh = match.game.scoring
    for action in (Claim({"Bridge": "Red"}), a.NextTurn(), a.End()):
        match.do(action)
    again = rematch_of(match.system, match.game, "", UMPIRE.player)
    assert Match("combat-hq", start=again).game.scoring == fresh
    with pytest.raises(Refusal, match="not for this game"):
        Match("combat-hq", start=replace(again, layout=on_a_map("combat-hq", RIFLES, RIFLES).game.map.layout))


def test_once_a_turn_has_been_played_objectives_change_only_by_consent():
    match = beside_a_table()
    assert match.legality(RemoveObjective("Hill"), ANN).allowed
    match.do(a.NextTurn())
    for action in (RemoveObjective("Hill"), AddObjective("Ford"), SetLadder((1,))):
        assert match.legality(action, ANN).consent == (1,)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (AddObjective("bridge"), "already an objective"),
        (AddObjective("Ford", "F7"), "no map"),
        (AddObjective("Ford", points=0), "1 to 100"),
        (AddObjective(" "), "empty"),
        (RemoveObjective("Brige"), "Did you mean Bridge"),
        (Claim({"Hill": "Nobody"}), "stands already"),
        (Claim({"Hill": None}), "Give the side option"),
        (Claim({"Hill": "Green"}), "Red, Blue, Contested or Nobody"),
        (Award("Red", -1, "Oops"), "below 0"),
        (Award("Red", 101, "Valour"), "1 to 100"),
        (SetLadder(()), "Give the points"),
    ],
)
def test_refusals(action, reason):
    assert reason in beside_a_table().legality(action).refusal


def test_the_panel_alone_fills_a_game_with_objectives_up_to_the_limit():
    match = beside_a_table(NewMap(terrain="none"))
    while offers := [o for o in Prospects(match.system, match.game, ANN).offers(0) if o.key == "add-objective"]:
        match.do(offers[0].fill({}, bool).action, by=ANN)
    assert len({each.at for each in match.game.objectives}) == 12
    assert "12 objectives" in match.legality(AddObjective("More")).refusal


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_that_keeps_no_score_shows_and_stores_none(system):
    match = Match(system)
    match.do(AddObjective("Bridge"))
    match.do(RemoveObjective("Bridge"))
    assert [event.tag for event in match.do(a.NextTurn()).events] == ["turn-ended"]
    assert (match.game.scoring, exported_score(match.game)) == (None, None)
    assert "Score" not in board(match)
