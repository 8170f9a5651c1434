import re

import pytest

from bot.cards.dice.roll import misread_card, roll_card
from bot.dice.notation import NotationError, parse, roll
from bot.dice.stream import Given
from tests.support.notation import CASES, stream

ONLY_A_LABEL = "The words after the dice are only a label: they did not change the roll."


def card(typed, faces, who="Ann", label=""):
    return roll_card(roll(parse(typed), Given(faces)), who, label)


def misread(typed):
    with pytest.raises(NotationError) as caught:
        parse(typed)
    return misread_card(caught.value)


def test_a_sum_shows_its_label_reading_dice_and_working():
    shown = card("2D10 + 3 Charge", [7, 2])
    assert shown.title == "Ann rolls 2d10+3 = 12"
    assert shown.body == f"**Charge**\nRead as 2D10 + 3\n\n**2D10**: 7 2 → 9\n9 + 3 → **12**\n\n{ONLY_A_LABEL}"
    assert not shown.private


@pytest.mark.parametrize(
    ("typed", "faces", "ending"),
    [
        ('3+2D"', [4, 2], '= 9"'),
        ("d6 vs d6", [5, 2], "first wins, margin = 3"),
        ("d6 vs d6", [2, 5], "second wins, margin = 3"),
        ("d6 vs d6", [2, 2], "a tie, margin = 0"),
        ("3x d6", [1, 2, 3], "= 1, 2, 3"),
        ("2d6 total 7+", [3, 4], "a pass = 1"),
        ("2d6 total 7+", [3, 3], "a fail = 0"),
        ("2d6; d6", [3, 3, 2], "= 6; 2"),
        ("scatter", [6], "= hit"),
        ("scatter", [1, 7], "= 7 o'clock"),
    ],
)
def test_the_title_ends_with_the_result(typed, faces, ending):
    assert card(typed, faces).title.endswith(ending)


@pytest.mark.parametrize(
    ("typed", "faces", "line"),
    [
        ("6d6 4+", [1, 6, 3, 4, 2, 5], "**6 5 4** ~~3 2 1~~ → 3 successes, one 6"),
        ("3d6<=2", [3, 1, 2], "**1 2** ~~3~~ → 2 successes, no 6s"),
        ("2d6 3+ reroll 1s", [1, 2, 5], "**1↻5** ~~2~~ → 1 success, no 6s"),
        ("3d6 save 5+", [6, 1, 2], "**6** ~~2 1~~ → 1 saved, 2 failed, one 6"),
        ("2d6 3+ then 4+", [1, 2], "**Then** · 0D6 at 4+: nothing to roll"),
        ("4d6kh3", [6, 1, 3, 4], "**4D6**: 6 ~~(1)~~ 3 4 → 13"),
        ("2d6!", [6, 1, 3], "**2D6 and 1 extra**: 6! 1 3 → 10"),
        ("2x d6+1", [2, 5], "Roll 2: 5 → **6**"),
        ("d6 vs 2d6", [2, 5, 1], "Second side: **6**"),
        ("5d6 7+", [6] * 5, "No die could reach 7+: a target is for each die, not for the total."),
        ("d6!", [6] * 2000, "Explosions stopped at the limit of 2,000 dice."),
        ("2d6 total 8+", [3, 4], "Total 7, needing 8+: **a fail**"),
        ("2x 2d6 total 8+", [3, 4, 4, 4], "Roll 2: 4 4 → 8 → **a pass**"),
        ("(d3+1)d6", [1, 4, 5], "1 + 1 → 2 to roll"),
        ("d6e6", [6, 6], "**1D6 and 1 extra**: 6! 6 → 12"),
    ],
)
def test_what_the_card_says(typed, faces, line):
    assert line in card(typed, faces).body.splitlines()


@pytest.mark.parametrize("typed", CASES["only_a_label"])
def test_every_label_is_said_to_change_nothing(typed):
    assert ONLY_A_LABEL in roll_card(roll(parse(typed), stream()), "Ann").body


@pytest.mark.parametrize("typed", CASES["maybe_total"])
def test_a_target_that_may_be_for_the_total_also_gets_the_total(typed):
    faces = [5, 6, 2][: int(typed[0])]
    total, meant = re.search(r"Their total is (\d+).*`(.*)`", (body := card(typed, faces).body)).groups()
    tested = roll(parse(meant), Given(faces))
    assert tested.outcomes[0].scores == (int(total),) == (sum(faces) + 2 * ("+2" in typed),)
    assert f"{total}: a {'pass' if tested.total else 'fail'}" in body
    assert parse(meant).body.target.number == int(re.split("=", typed)[1])


@pytest.mark.parametrize("typed", ["2d6 4+", "10d6 6+", "10d6<=2", "d6<=6", "2d6 hit 6+", "2d6 13+"])
def test_an_ordinary_pool_gets_no_total(typed):
    assert "Their total" not in roll_card(roll(parse(typed), stream()), "Ann").body


def test_separate_rolls_are_each_shown_whole():
    assert card("2d6; d3", [3, 4, 2]).body == (
        "### Roll 1\nRead as 2D6, added up\n\n**2D6**: 3 4 → 7\n\n### Roll 2\nRead as 1D3\n\n**1D3**: 2"
    )


def test_a_target_that_the_modifier_brings_within_reach_gets_no_warning():
    assert "No die" not in card("d6+1 7+", [1]).body


def test_a_big_pool_is_a_count_per_face_with_successes_marked():
    body = card("60d6 4+", [6] * 30 + [4] * 20 + [1] * 10).body
    assert body.endswith("**6s: 30** ✓\n**4s: 20** ✓\n~~1s: 10~~\n→ 50 successes, 30 dice showing 6")


@pytest.mark.parametrize("typed", ["2000d1000000", "100x 2d10", "2d6; 100x 2d10"])
def test_dice_that_do_not_fit_are_all_attached(typed):
    dice = stream()
    shown = roll_card(roll(parse(typed), dice), "Ann")
    (file,) = shown.files
    listed = " ".join(re.findall(r": ([\d ]+) →", file.data.decode())).split()
    assert listed == [str(face) for _, face in dice.drawn]
    assert "attached" in shown.body


def test_names_and_both_labels_stay_text():
    shown = card("d6 ||secret||", [1], who="_Ann_", label="@everyone\n# look")
    assert shown.title.startswith(r"\_Ann\_ rolls")
    assert shown.body.splitlines()[:2] == ["**@\u200beveryone # look**", r"**\|\|secret\|\|**"]


def test_a_refusal_is_private_points_at_the_place_and_gives_an_example():
    shown = misread("2d6 7 7")
    assert shown.private
    assert shown.body.startswith("> 2d6 👉 **7 7**\n")
    assert shown.body.endswith("Try `10d6+1 4+`")


def test_an_ambiguous_text_shows_each_reading():
    shown = misread("10d6>4")
    assert shown.title == "Which did you mean?"
    assert shown.body.endswith("4 or more: `10d6>=4`\n5 or more: `10d6>=5`")
