"""The example lists, and what makes their machine guns worth placing."""

from pathlib import Path

import pytest

from bot.game import actions as a
from bot.game import recruits
from bot.game.points import total_points
from bot.rules import SYSTEMS
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.fire_odds import shot_odds
from bot.rules.combat_hq.shots import aim
from bot.rules.combat_hq.stats import stats_of
from tests.support.hq_map import RIFLES, TANK, table
from tests.support.match import ANN, Match
from tests.support.narration import told

HQ = SYSTEMS["combat-hq"]
GUIDE = (Path(__file__).parents[3] / "docs" / "combat-hq.md").read_text(encoding="utf-8")
GUNS = RIFLES.replace("infantry", "heavy-weapon")


@pytest.mark.parametrize("profile", HQ.catalogue.profiles, ids=lambda profile: profile.name)
def test_every_profile_costs_what_the_formula_says(profile):
    unit = recruits.build(HQ, profile)
    stats = stats_of(unit)
    cost = stats.fp + stats.at + 2 * stats.reaction + stats.pace.fixed + stats.range.long / 4
    assert unit.points == 5 * round(cost * (2 if stats.armoured else 1) / 5)
    assert f"{profile.name} (" not in GUIDE or f"{profile.name} ({unit.points:g})" in GUIDE
    assert "example" in profile.note.lower()


@pytest.mark.parametrize(("name", "points"), [("Commonwealth (example)", 290), ("German (example)", 285)])
def test_each_army_fits_a_limit_of_300(name, points):
    match = Match("combat-hq")
    match.do(a.Configure(points_limit=300))
    match.do(a.Muster(HQ.catalogue.armies[name], 0))
    assert total_points(match.game.living()) == points
    assert {stats_of(unit).kind for unit in match.game.living()} == {"infantry", "heavy-weapon", "gun", "afv"}


def test_the_guide_gives_the_odds_of_sustained_fire_in_take_and_hold():
    scenario = next(each for each in HQ.catalogue.scenarios if each.key == "combat-hq-take-and-hold")
    start = a.Start(sides=scenario.sides, recruits=scenario.recruits, setup=scenario.setup[:1])
    match = Match("combat-hq", start=start)
    for firer, sustained in (("Grenadiers 1", False), ("MG 42 Platoon", False), ("MG 42 Platoon", True)):
        shot = aim(match.game, Fire(firer, "Rifle Platoon 1", "close", sustained=sustained))
        dispersed, suppressed, _ = (float(chance.value) for chance in shot_odds(shot).effects)
        assert f"| {shot.fire.dice} | {dispersed + suppressed:.0%} | {dispersed:.0%} |" in GUIDE


def test_on_a_map_machine_guns_that_stay_put_sustain_at_soft_targets_in_close_range():
    match = table(A=(GUNS, "10,10"), B="14,10", X="12,14", Y="10,18", Z=(TANK, "7,12"))
    match.do(a.Edit("A", stats="at 3"))
    match.do(a.Configure(house={"sustained_fire": "3"}))
    dice = [aim(match.game, Fire(*pair)).fire.dice for pair in ("AX", "AY", "AZ", "BX")]
    assert dice == [6, 3, 3, 3]
    assert match.legality(Fire("B", "X", sustained=True), ANN).consent == (1,)
    match.do(a.MoveTo("A", "1 S"), random=True)
    assert aim(match.game, Fire("A", "X")).fire.dice == 3


def test_they_sustain_in_opportunity_fire_unasked():
    match = table(A="10,10", X=(GUNS, "10,16"), orders=())
    match.do(a.Configure(house={"sustained_fire": "3"}))
    assert "3 dice more for sustained fire" in told(match.do(a.MoveTo("A", "2 S"), random=True))
