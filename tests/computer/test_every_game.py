"""Both levels get through every kind of game, by its offers alone."""

import pytest

from bot.computer.thinking import advise
from bot.game import actions as a
from bot.game.handlers.computers import SeatComputer
from bot.game.handlers.maps import NewMap
from bot.game.people import Actor, computer
from bot.rules import SYSTEMS
from tests.support.match import ANN, Match
from tests.support.thinking import against_itself

SCENARIOS = {each.key: each for system in SYSTEMS.values() for each in system.catalogue.scenarios}
DICE, WHOLE, MAP = (
    a.Configure(house={"command_dice": "on"}),
    a.Configure(whole_battle=True),
    NewMap(terrain="random 3"),
)
ON_FOOT = {"move", "group", "fire", "react", "disembark", "pile-in"}


def started(key, *setup):
    found = SCENARIOS[key]
    match = Match(found.system, start=a.Start(found.name, found.sides, found.recruits, setup=found.setup))
    for action in setup:
        match.do(action, random=True)
    return match


@pytest.mark.parametrize("levels", [("hard", "easy"), ("easy", "hard")], ids=" v ".join)
@pytest.mark.parametrize(
    ("key", "setup"),
    [
        ("combat-hq-battle", ()),
        ("combat-hq-battle", (DICE,)),
        ("imperius-battle", ()),
        ("imperius-battle", (WHOLE,)),
        ("imperius-alternating-battle", ()),
        ("legions-example", ()),
        ("legions-example", (WHOLE,)),
    ],
)
def test_with_no_map_it_fights_close_combats_only_and_the_turns_go_on(key, setup, levels):
    match = started(key, *setup)
    offers = {each.offer for each in against_itself(match, levels, 150, turns=4)}
    assert "assault" in offers
    assert not offers & ON_FOOT
    assert match.game.ending or match.game.turn > 4 or len(match.game.in_action) < 2


@pytest.mark.parametrize(
    ("key", "setup"),
    [
        ("combat-hq-example", (MAP,)),
        ("imperius-example", (MAP,)),
        ("legions-example", (MAP,)),
        ("combat-hq-take-and-hold", ()),
        ("imperius-outpost", ()),
        ("legions-no-mans-land", ()),
    ],
)
def test_on_a_map_both_sides_deploy_move_and_see_the_turn_out(key, setup):
    match = started(key, *setup)
    offers = {each.offer for each in against_itself(match, ("hard", "easy"), 80, turns=1)}
    assert offers & {"move", "group"}
    assert match.game.turn > 1


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("key", ["combat-hq-battle", "imperius-battle", "imperius-alternating-battle"])
def test_a_player_who_follows_every_hint_sees_the_turn_out(key, side):
    match, its = started(key), computer(1 - side, "easy")
    match.do(a.Join(side), by=ANN)
    match.do(SeatComputer(1 - side, "easy"))
    seats = ((1 - side, "easy", Actor(its.id, its.name)), (side, "hard", ANN))
    for _ in range(60):
        asked = ((advise(match.system, match.game, *seat), seat[2]) for seat in seats)
        advice, actor = next(each for each in asked if each[0])
        if match.do(advice.action, by=actor, random=True).game.turn > 1:
            break
    assert match.game.turn == 2
