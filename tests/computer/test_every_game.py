"""Both levels get through every kind of game, by its offers alone."""

import pytest

from bot.game import actions as a
from bot.game.handlers.maps import NewMap
from bot.rules import SYSTEMS
from tests.support.match import Match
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
