import pickle

import pytest

from bot.game.actions import Recruit
from bot.rosters import read_text
from tests.support.lists import HQ, IMPERIUS, LEGIONS, column, names, read, refusal, sample


def matched(name, **saved):
    units = [Recruit(unit.replace("_", " "), tuple(stats.split(";"))) for unit, stats in saved.items()]
    return read_text(IMPERIUS, sample(f"pasted-{name}.txt").decode(), units)


@pytest.mark.parametrize(
    ("name", "builder", "left", "instead"),
    [
        ("armyforge", "Army Forge", "“TACTICAL” or “LAND RAIDERS”", "spreadsheet"),
        ("legion-builder", "Legion Builder", "“Legion Tactical Detachment” or “Legion Predator", "spreadsheet"),
        ("new-recruit", "New Recruit", "“Legion Command” or “Legion Tactical Detachment”", ".rosz"),
    ],
)
@pytest.mark.parametrize("system", [IMPERIUS, HQ], ids=lambda system: system.key)
def test_with_nothing_saved_the_builder_is_named_with_the_file_to_send(system, name, builder, left, instead):
    message = refusal(sample(f"pasted-{name}.txt"), system)
    assert [part for part in (builder, left, instead) if part not in message] == []


def test_models_are_matched_and_the_rest_is_listed():
    roster = matched("armyforge", Tactical="stands 2 caf 2 points 9", Land_Raider="stands 1 caf 4")
    assert [column(roster, key) for key in ("stands", "caf", "points")] == [[6, 4], [2, 4], [275, 300]]
    assert [skipped.what for skipped in roster.skipped] == ["3 models of “Rhinos” in “TACTICAL”"]
    assert "no stats for “Rhinos”" in roster.warnings[1]
    assert pickle.loads(pickle.dumps(roster)) == roster


def test_a_saved_detachment_of_the_same_size_is_taken_whole():
    roster = matched("armyforge", Tactical="stands 6 caf 2 points 1;stands 3 caf 0 points 2")
    assert (column(roster, "stands"), column(roster, "points")) == ([6, 3], [275, None])


def test_the_list_gives_the_number_of_stands():
    roster = matched("legion-builder", Legion_Tactical_Detachment="stands 4 caf 2")
    assert (names(roster), column(roster, "stands")) == (["Legion Tactical Detachment"], [6])
    assert column(matched("new-recruit", Legion_Tactical_Detachment="stands 8 caf 2"), "stands") == [4]


def test_a_mixed_unit_of_another_size_is_taken_as_saved_with_a_warning():
    roster = matched("new-recruit", Legion_Tactical_Detachment="stands 8 caf 2;stands 2 caf 4")
    assert column(roster, "stands") == [8, 2]
    assert "gives 4 models" in roster.warnings[0]


def test_text_with_profiles_needs_nothing_saved():
    text = sample("pasted-with-profiles.txt")
    roster = read(text + b"Allegiance: Loyalist\nCreated with BattleScribe", LEGIONS)
    assert roster.recruits[0].groups == ('stands 4 caf +2 save 5+ morale 3+ wounds 1 move 5" rend 0 points 35',)
    assert [skipped.what for skipped in roster.skipped] == ["Line 6 “Allegiance: Loyalist”"]
    assert "save 8+" in read(text).converted[0].groups[0]
    assert "not for Combat HQ" in refusal(text, HQ)


@pytest.mark.parametrize("line", ["A [30 pts]: stands 6 caf 2", "A: Tactical"])
def test_a_title_in_a_builders_style_leaves_an_ordinary_list_as_it_is(line):
    assert len(read(f"++ My army ++\n{line}").recruits) == 1


def test_a_detachment_of_endless_lines_is_refused():
    assert "100 lines under one detachment" in refusal("++ Army ++\nMob [1pts]\n" + ". 1x Boy\n" * 200)
