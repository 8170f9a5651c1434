"""The worked measurements of tests/cases/tabletop.toml."""

import tomllib
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.rules.combat_hq.ground import TABLE, cover
from bot.tabletop import geometry, moves, sight
from bot.tabletop.ground import ground_of
from bot.tabletop.lengths import INCH, read_length, shown
from bot.tabletop.places import read_places
from bot.tabletop.planner.marches import route_by
from tests.support.maps import BARE, disc, inches, layout, site

CASES = tomllib.loads((Path(__file__).parents[1] / "cases" / "tabletop.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES["distance"], ids=str)
def test_distance(case):
    for first, second in ("ab", "ba"):
        gap = geometry.gap(disc(*case[first]), disc(*case[second]))
        assert (shown(gap, "in"), gap <= read_length(case["limit"], INCH)) == (f'{case["gap"]}"', case["within"])


@pytest.mark.parametrize("case", CASES["sight"], ids=str)
def test_sight(case):
    ground, friends = ground_of(layout(*case["terrain"])), [disc(*each) for each in case.get("friends", ())]
    line = sight.look(ground, TABLE, disc(*case["a"]), disc(*case["b"]), friends)
    assert (line.clear, cover(line.shelters)[0] if line.clear else None) == (case["sees"], case.get("cover"))
    if not friends:
        assert sight.look(ground, TABLE, disc(*case["b"]), disc(*case["a"])).clear == case["sees"]


@pytest.mark.parametrize("case", CASES["move"], ids=str)
def test_move(case):
    among, mover = site(*case["terrain"]), disc(*case["from"])
    route = route_by(among, mover, read_places(case["to"], among.ground.layout, (), INCH, mover.centre))
    assert inches(moves.travel(among, mover, route, 10 * INCH).path[-1]) == case["ends"]


@pytest.mark.parametrize("case", CASES["retreat"], ids=str)
def test_retreat(case):
    unit, cause = disc(*case["unit"]), disc(*case["cause"])
    among = site(friends=case.get("friends", ()), enemies=[case["cause"], *case.get("enemies", ())])
    trip = moves.retreat(among, unit, geometry.direction(cause.centre, unit.centre), 8 * INCH)
    assert trip.path[-1] == disc(*case["ends"]).centre


@pytest.mark.parametrize("case", CASES["place"], ids=str)
def test_place(case):
    assert [inches(place.at) for place in read_places(case["typed"], BARE, (), INCH, None)] == [case["is"]]


@pytest.mark.parametrize("typed", CASES["refused_places"])
def test_refused_place(typed):
    with pytest.raises(Refusal, match=r"off the table|could mean 24; 13.5 or 24.13; 5|can't read"):
        read_places(typed, BARE, (), INCH, None)
