import re

import pytest

from bot.cards.dice.roll import misread_card, roll_card
from bot.dice.notation import NotationError, parse, roll
from bot.dice.stream import Given
from tests.support.notation import stream


def card(typed, faces, who="Ann", label=""):
    return roll_card(roll(parse(typed), Given(faces)), who, label)


def misread(typed):
    with pytest.raises(NotationError) as caught:
        parse(typed)
    return misread_card(caught.value)


def test_a_sum_shows_its_label_reading_dice_and_working():
    shown = card("2D10 + 3 Charge", [7, 2])
    assert shown.title == "Ann rolls 2d10+3 = 12"
    assert shown.body == "**Charge**\nRead as 2D10 + 3\n\n**2D10**: 7 2 → 9\n9 + 3 → **12**"
    assert not shown.private


@pytest.mark.parametrize(
    ("typed", "faces", "ending"),
    [
        ('3+2D"', [4, 2], '= 9"'),
        ("d6 vs d6", [5, 2], "first wins, margin = 3"),
        ("d6 vs d6", [2, 5], "second wins, margin = 3"),
        ("d6 vs d6", [2, 2], "a tie, margin = 0"),
        ("3x d6", [1, 2, 3], "= 1, 2, 3"),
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
        ("2d6 drop lowest", [1, 2], "The words after the dice are only a label: they did not change the roll."),
    ],
)
def test_what_the_card_says(typed, faces, line):
    assert line in card(typed, faces).body.splitlines()


def test_a_target_that_the_modifier_brings_within_reach_gets_no_warning():
    assert "No die" not in card("d6+1 7+", [1]).body


def test_a_big_pool_is_a_count_per_face_with_successes_marked():
    body = card("60d6 4+", [6] * 30 + [4] * 20 + [1] * 10).body
    assert body.endswith("**6s: 30** ✓\n**4s: 20** ✓\n~~1s: 10~~\n→ 50 successes, 30 dice showing 6")


@pytest.mark.parametrize("typed", ["2000d1000000", "100x 2d10"])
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
