import pytest

from bot.dice.notation import parse, roll
from bot.dice.stream import Given
from tests.support.notation import CASES, stream


def rolled(typed, faces):
    dice = Given(faces)
    result = roll(parse(typed), dice)
    assert [face for _, face in dice.drawn] == faces
    return result


@pytest.mark.parametrize("case", CASES["rolled"], ids=lambda case: case["typed"])
def test_the_shared_cases(case):
    assert rolled(case["typed"], case["faces"]).total == case["result"]


@pytest.mark.parametrize(
    ("typed", "faces", "result"),
    [
        ("(2d6+1)*2", [3, 4], "16"),
        ("10-d6-d6", [3, 4], "3"),
        ("10-(d6-d6)", [3, 4], "11"),
        ("12/d6/2", [2], "3"),
        ("3d6/2", [1, 2, 4], "3"),
        ("(d6-4)/2", [1], "-2"),
        ("-d6+1", [4], "-3"),
        ("d6*-2", [4], "-8"),
        ("d6x10", [4], "40"),
        ("2*3x d6", [4], "24"),
        ("2×d6", [4], "8"),
        ('3+2D"', [4, 2], '9"'),
        ("2d6cm", [4, 2], "6cm"),
        ('2D"+3', [4, 2], '9"'),
        ("2d66", [1, 2, 3, 4], "46"),
        ("d66 44+", [4, 4], "1"),
        ("3d6<=2", [1, 2, 3], "2"),
        ("3d6+1 4+", [2, 3, 6], "2"),
        ("3d6-1 4+", [4, 5, 6], "2"),
        ("1+3d6+1 4+", [1, 2, 3], "2"),
        ("3d6+1<=2", [1, 2, 3], "1"),
        ("2d6 7+", [6, 6], "0"),
        ("(3d6 4+)*2", [4, 5, 1], "4"),
        ("4d6kh3", [1, 5, 3, 5], "13"),
        ("2d6kl1", [4, 2], "2"),
        ("4d6dl1", [2, 2, 3, 5], "10"),
        ("4d6dh1", [2, 2, 3, 5], "7"),
        ("2d6kl9", [4, 2], "6"),
        ("2d6dl9", [4, 2], "0"),
        ("3d6kh2 4+", [4, 5, 6], "2"),
        ("2d6!", [6, 1, 6, 2], "15"),
        ("2d6!kh2", [6, 1, 3], "9"),
        ("d6+1!", [5], "6"),
        ("2d6ro1", [1, 4, 1], "5"),
        ("3d6ro2", [1, 2, 3, 6], "10"),
        ("3d6ro<=2", [1, 2, 3, 6, 2], "11"),
        ("d6ro1!", [1, 6, 1, 2], "8"),
        ("2d6+1 4+ reroll 1s", [1, 2, 3], "1"),
        ("2d6-1 4+ reroll 1s", [1, 2, 6], "1"),
        ("2d6+1 4+ reroll fails", [3, 2, 2], "1"),
        ("2d6-1 4+ reroll fails", [4, 5, 5], "2"),
        ("3d6 3+ then 4+", [3, 1, 6, 4, 3], "1"),
        ("2d6+1 hit 4+ wound 4+", [3, 3, 3, 4], "1"),
        ("2d6 hit 3+ wound 4+ save 5+", [1, 2], "0"),
        ("2d6 hit 3+ reroll 1s wound 4+ reroll fails", [1, 3, 5, 1, 4, 6], "2"),
        ("3d6 save 5+ reroll fails", [5, 1, 2, 6, 3], "1"),
        ("3d6 save 5+ save 6+", [5, 1, 2, 6, 3], "1"),
        ("2d10+3 vs 2d10+1", [1, 2, 5, 6], "6"),
        ("2d6 3+ vs 2d6 4+", [3, 3, 3, 4], "1"),
        ("3x d10+3", [1, 2, 3], "4, 5, 6"),
        ("2x d6 vs d6", [1, 3, 6, 2], "-2, 4"),
        ("40x d6", [2] * 40, "80"),
        ("d6/2+d6/4 round up", [3, 1], "3"),
        ("(d6-4)/2 round up", [1], "-1"),
        ("2d6*1.5 round up", [2, 3], "8"),
        ("2d6/1.5", [4, 4], "5"),
        ("(d3/2)d6 round up", [3, 4, 5], "9"),
        ("(d3-1)d6", [1], "0"),
        ("(3d6 4+)d3", [4, 1, 6, 2, 3], "5"),
        ("2d6e6", [6, 6, 6, 1], "19"),
        ("2d6+d8 total 9+", [3, 3, 2], "0"),
        ("2x 2d6 total =7", [3, 4, 4, 4], "1, 0"),
        ("2d6+1=6", [5, 6], "1"),
        ('2d6"; d6 vs d6; scatter', [1, 2, 1, 3, 6], '3"; -2; hit'),
        ("scatter", [5], "hit"),
        ("scatter", [4, 12], "12 o'clock"),
        ("2x scatter", [1, 3, 6], "3 o'clock, hit"),
        ("30x scatter", [6] * 29 + [1, 1], "29 hits"),
    ],
)
def test_results(typed, faces, result):
    assert rolled(typed, faces).result == result


@pytest.mark.parametrize(
    ("typed", "sides"),
    [("D", [6]), ("D3", [3]), ("D66", [6, 6]), ("d%", [100]), ("2wh", [6, 6]), ("d4+d8 vs d10", [4, 8, 10])],
)
def test_the_dice_that_are_drawn(typed, sides):
    dice = stream()
    roll(parse(typed), dice)
    assert [each for each, _ in dice.drawn] == sides


@pytest.mark.parametrize(
    "typed", ["3d6!", "d6!+1000d6", "5x 2d6!", "3d6! 2+ then 2+", "d66!", "d6!; 1000d6", "2d6ro6!"]
)
def test_explosions_stop_at_the_dice_limit(typed):
    dice = Given([6] * 3000)
    assert roll(parse(typed), dice).stopped
    assert len(dice.drawn) == 2000


def test_explosions_that_end_by_themselves_are_not_called_stopped():
    assert not rolled("1999d6!", [6] + [1] * 1999).stopped
