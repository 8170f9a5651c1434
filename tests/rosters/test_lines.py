import pytest

from bot.errors import Refusal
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
