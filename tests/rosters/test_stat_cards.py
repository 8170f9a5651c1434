import pytest

from tests.support.lists import HQ, LEGIONS, column, names, read, refusal, sample


@pytest.mark.parametrize("name", ["stat-card.tsv", "stat-card.txt"])
def test_a_card_without_stands_is_one_stand_and_says_so(name):
    roster = read(sample(name), LEGIONS)
    assert names(roster) == ["Siege Tank"]
    assert roster.recruits[0].groups == ('stands 1 caf +4 save 2+ morale 4+ wounds 2 move 7" rend 0',)
    assert "assumed 1 stand" in roster.warnings[0]


def test_fixed_saves_are_plain_saves_with_a_warning():
    roster = read(sample("fixed-saves.csv"))
    assert column(roster, "save") == [4, None, 5]
    assert [warning[:5] for warning in roster.warnings] == ["Row 2", "Row 4"]


@pytest.mark.parametrize(
    "text",
    [
        "Army of 1944\nUnit name Kind FP Points\nM10 Troop 2 tank destroyer 5 250\nRifles infantry 6 30 pts\nTotal 280",
        "Unit name    Kind            FP  Points  Notes\nM10 Troop 2  tank destroyer  5   250     open top\n"
        "Rifles       infantry        6   30      -",
    ],
)
def test_names_and_values_of_several_words(text):
    roster = read(text, HQ)
    assert names(roster) == ["M10 Troop 2", "Rifles"]
    assert [column(roster, key, HQ) for key in ("kind", "points")] == [["tank-destroyer", "infantry"], [250, 30]]


@pytest.mark.parametrize("row", ["Tank 2+ +4", "Siege Tank 2+ +4 4+", "Big Siege Tank 7” 2+ +4 4+"])
def test_a_row_that_lacks_a_value_is_refused(row):
    assert "row 2" in refusal(f"Name Movement Save CAF Morale W\n{row}").lower()


def test_an_unknown_heading_between_single_spaces_is_named():
    assert "heading “Weapons”" in refusal("Name CAF Weapons\nSiege Tank +4 Big gun")


@pytest.mark.parametrize("name", ["imperius.csv", "legions.ros", "legions.json", "stat-card.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_trailing_ctrl_z_changes_nothing(name, encoding):
    assert read(f"{sample(name).decode()}\x1a".encode(encoding)) == read(sample(name))
