"""Volleys for which the map gives range, sight, cover and facing."""

import pytest

from bot.game import actions as a
from bot.game.handlers.deployment import Deploy, PlaceUnit, Ready
from bot.game.survey import threats
from bot.rules.detachments.volleys.aiming import has_target
from bot.tabletop.lengths import CM
from tests.support.maps import field, on_a_map
from tests.support.match import ANN, BOB
from tests.support.narration import told
from tests.support.volleys import GUN, TANK, aimed, armed, fired, shot

WOOD = ("wood", "10,12 30,12 30,16 10,16", "Black Wood")


def table(weapon=GUN, target="stands 1", at=("20,18",), *pieces, system="legions"):
    """Reds face south, from 20,8."""
    units = ("Reds", 0, armed(weapon), "20,8"), ("Blues", 1, f"caf +0 {target}")
    match = on_a_map(system, *units, pieces=pieces, begun=False)
    match.do(Deploy(1))
    for side in (0, 1):
        match.do(Ready(side))
    match.do(PlaceUnit("Blues", *at))
    return match


def test_range_and_sight_are_refused_with_the_cause():
    far, hidden = table(at=["20,22.25"]), table(GUN, "stands 1", ["20,18"], WOOD)
    assert '1.3" out of range' in far.legality(shot()).refusal
    assert "Black Wood is in the way" in hidden.legality(shot()).refusal
    assert [has_target(m.system, m.game, m.unit("Reds")) for m in (far, hidden, table())] == [False, False, True]
    assert [threat.shoots for m in (far, table()) for threat in threats(field(m), m.unit("Blues"))] == [False, True]


def test_barrage_fires_over_a_wood():
    match = table(f"{GUN} barrage", "stands 1", ["20,18"], WOOD)
    outcome = match.do(shot(), [4])
    assert "5+ (4+, out of sight -1)" in told(outcome)
    assert outcome.events[0].tag == "sighted"


def test_only_stands_in_reach_are_hit_and_the_nearest_first():
    match = table("range 10 dice 4 hit 2+", "stands 4", ["20,19", "N", "column"])
    discs = field(match).stands(match.unit("Blues"))
    nearest = sorted(discs, key=lambda index: discs[index].y)
    assert aimed(match).order == tuple(nearest[:2])
    assert "2 of them with no stand left in its range and sight" in told(match.do(shot(), [6, 6, 6, 6]))
    assert match.unit("Blues").living == sorted(nearest[2:])


@pytest.mark.parametrize(("north", "cover"), [(19, "building"), (20, "none")])
def test_half_the_models_give_the_detachment_its_cover(north, cover):
    house = ("building", f"18,{north} 22,{north} 22,24 18,24")
    assert aimed(table(GUN, "stands 4", ["20,19", "N", "column"], house)).aimed.cover == cover


def test_facing_gives_arcs_and_the_rear():
    saves = [aimed(table(GUN, f"stands 1 save 3+ {TANK}", ["20,18", way])).salvos[0].harms[0].save for way in "NS"]
    assert [save.needs for save in saves] == [3, 4]
    assert "only to the rear" in table(f"{GUN} Arc (Rear)").legality(shot()).refusal
    assert fired(aimed(table("range 20 dice 1 hit 4+ Arc (Front), assault"))) == [("Gun", 2)]


def test_only_a_fact_that_contradicts_the_table_needs_consent():
    match = table().seat()
    match.do(a.Configure(confirm=True))
    assert match.legality(shot(cover="none", range="9.1"), ANN).allowed
    assert match.legality(shot(modifier="+1"), ANN).consent == (1,)
    assert "Cover: light, where the table says none" in told(match.do(shot(cover="light"), by=ANN))
    assert "5+ (4+, cover -1)" in told(match.press("agree", [4], by=BOB))


def test_imperius_falls_back_from_the_firer():
    match = table("range 50 dice 1 hit 4+", "stands 2 morale 5+ move 10", ["20,30"], system="imperius")
    assert "had to Fall Back 20cm" in told(match.do(shot(), [9], [1]))
    assert field(match).gap(match.unit("Reds"), match.unit("Blues")) > 39 * CM
