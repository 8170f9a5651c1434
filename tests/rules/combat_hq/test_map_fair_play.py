"""What a player could gain on a map by a rounding or a free order."""

from bot.game import actions as a
from bot.rules.combat_hq.events import ShotFired
from tests.support.maps import on_a_map
from tests.support.match import ANN

TANK = "afv fp 6 at 6 range 12/16/32 move 30+1D cohesion 9"


def test_a_tank_that_drives_past_is_not_flanked_from_abeam():
    for to in ("40,30", "39,31", "41,30", "42,28", "29,31", "28,30"):
        match = on_a_map("combat-hq", ("Tank", "Red", TANK, "34,9"), ("Panzer", "Blue", TANK, "34,26"))
        (shot,) = [e for e in match.do(a.MoveTo("Tank", to), random=True).events if isinstance(e, ShotFired)]
        assert [each.reason for each in shot.fire.pool.tn_changes] == ["close"], to


def test_with_no_command_dice_rallying_off_dp_needs_consent():
    match = on_a_map("combat-hq", ("Tank", "Red", TANK, "34,9"), ("Panzer", "Blue", TANK, "34,40")).seat()
    match.do(a.Damage("Tank", 2))
    assert match.legality(a.Rally("Tank", 2), ANN).consent == (1,)
