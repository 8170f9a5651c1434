import pytest

from bot.errors import Refusal
from bot.game.actions import Recruit
from bot.rosters import read_text
from tests.support.lists import HQ, IMPERIUS, column, names, read, sample


def test_a_list_pasted_from_a_chat():
    roster = read_text(
        IMPERIUS,
        """```
        My army: 650 points

        - **Tactical:** stands: 6, CAF: +2, save: 7+, morale: 4+, points: 250
        2. Assault : 6 stands, caf 3, save 7, morale 4 (250 pts)
        • Robots：stands 3 caf −1 save 5+ morale – points 150
        Total: 15 stands, 650 points
        ```""",
    )
    assert roster.recruits == read(sample("imperius.csv")).recruits
    assert [skipped.what[:6] for skipped in roster.skipped] == ["Line 2", "Line 7"]


@pytest.mark.parametrize(
    "name", ["1st Co: Alpha", "Tank Hunters", "4x4 Patrol", "=SUM(A1)", "-Omega", "Total", "+ One"]
)
@pytest.mark.parametrize("stats", ["infantry fp 6", "kind: infantry, fp: 6"])
def test_names_are_kept_as_typed(name, stats):
    assert names(read_text(HQ, f"{name}: {stats}")) == [name]


def test_copies():
    assert names(read_text(HQ, "2x Rifles: inf fp 6\nGun x2: gun fp 3")) == ["Rifles", "Rifles 2", "Gun", "Gun 2"]


def test_a_plus_adds_stands_to_the_line_above():
    roster = read_text(IMPERIUS, "Tactical: stands 8 caf 2\n+ stands: 2 caf: 4")
    assert (names(roster), column(roster, "caf")) == (["Tactical"], [2, 4])


@pytest.mark.parametrize("start", ["+ Commander:", "+Commander:", "＋ Command stand:", "- + **Commander**:", "+"])
def test_stands_that_join_may_have_a_name(start):
    roster = read_text(IMPERIUS, f"Tactical: stands 8 caf 2\n{start} stands 1 caf +5")
    assert (names(roster), column(roster, "stands"), column(roster, "caf")) == (["Tactical"], [8, 1], [2, 5])
    assert any("joins Tactical" in warning for warning in roster.warnings) == ("Command" in start)


def test_a_plus_before_every_name_is_a_bullet():
    assert len(read_text(IMPERIUS, "+ A: stands 8 caf 2\n+ B: stands 1 caf 5").recruits) == 2


def test_nothing_joins_a_unit_that_has_no_stands():
    with pytest.raises(Refusal, match=r"Line 2: .* nothing can join A"):
        read_text(HQ, "A: infantry fp 6\n+ Commander: infantry fp 1")


def test_a_line_may_name_a_profile_and_change_it():
    saved = [Recruit("Gurkhas", ("kind infantry fp 8",)), Recruit("Infantry", ("kind gun fp 1 at 9",))]
    text = """Grenadiers: Regular infantry
        2x Guards: regular Infantry, fp 7, 30 pts
        Hired: Gurkhas.
        MG42: machine gun fp 7
        Plain: infantry fp 5
        Panther"""
    roster = read_text(HQ, text, saved)
    assert column(roster, "fp", HQ) == [6, 7, 7, 8, 7, 5]
    assert column(roster, "kind", HQ) == ["infantry"] * 4 + ["heavy-weapon", "infantry"]
    assert column(roster, "points", HQ)[:3] == [20, 30, 30]
    assert roster.recruits[0].note == HQ.catalogue.profiles[0].note
    assert "write My unit: Panther" in roster.skipped[0].why


@pytest.mark.parametrize("text", ["Truck: tank fp N/A", "Name,Kind,FP\nTruck,tank,n/a"])
def test_no_figure_is_taken_as_0_with_a_warning(text):
    roster = read_text(HQ, text)
    assert column(roster, "fp", HQ) == [0]
    assert "FP “n/a” is taken as 0" in roster.warnings[0]
    assert not read_text(HQ, text.lower().replace("n/a", "-")).warnings


def test_a_fixed_save_in_a_line():
    roster = read_text(IMPERIUS, "Guards: stands 4, save 4+, 6+ Fixed, caf 6")
    assert (column(roster, "save"), "plain 4+" in roster.warnings[0]) == ([4], True)


def test_rows_pasted_from_a_spreadsheet_and_lines_sent_as_a_file():
    assert names(read_text(IMPERIUS, "Name\tStands\tCAF\nA\t6\t+2")) == names(read("A: stands 6 caf 2")) == ["A"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A: stands 6 caf 2\nB: stands 6", "Line 2: The stats lack caf"),
        ("A stands 6 caf 2", "Line 1: Put a colon after the unit's name"),
        ("A: stands: 6, caf: x", "Line 1: CAF can't be “x”"),
        ("A: save: x, stands: 6, caf: 2", "Line 1: Save can't be “x”"),
        ("A: moral: stands 6 caf 2 moral 4", "Did you mean morale?"),
        (": stands 6 caf 2", "Line 1: That name is empty"),
        ("  ", "no units"),
    ],
)
def test_a_wrong_line_is_named(text, message):
    with pytest.raises(Refusal) as refused:
        read_text(IMPERIUS, text)
    assert message in str(refused.value)
