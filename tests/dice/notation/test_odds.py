from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from icepool import d, d6, d10

from bot.dice.notation import NotationError, odds, parse, roll
from bot.dice.stream import Dice, Given
from bot.errors import Refusal
from tests.support.notation import stream, well_formed


class _NeedsDie(Exception):
    pass


class _Prefix(Dice):
    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def _face(self, sides):
        if face := next(self.faces, 0):
            return face
        raise _NeedsDie(sides)


def brute_force(expression, most_rolls):
    """The chance of each total, by rolling every sequence of faces, shortest first; and the chance left unexplored."""
    chances, waiting = Counter(), [((), Fraction(1))]
    for explored, (faces, chance) in enumerate(waiting):
        if explored == most_rolls:
            break
        try:
            chances[roll(expression, _Prefix(faces)).total] += chance
        except _NeedsDie as needed:
            (sides,) = needed.args
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances, 1 - sum(chances.values())


def exact(typed):
    found = odds(parse(typed), Given())
    assert found.exact
    return found


def assert_agrees_with_rolling(typed, most_rolls):
    rolled, unexplored = brute_force(parse(typed), most_rolls)
    found = dict(exact(typed).outcomes)
    for total in {*rolled, *found}:
        assert -1e-11 <= found.get(total, 0) - rolled[total] <= unexplored + 1e-11
    return unexplored


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2d4+3",
            "d6*d4-d3",
            "(d6-4)/d3",
            "d66",
            "d66ro11 44+",
            "3d4kh2",
            "3d4dh1",
            "4d4dl1",
            "4d3dh1 2+",
            "3d3ro1kl2",
            "3d4kh2 3+",
        ),
        *("3d4kh2<=2", "3d3+1 3+ reroll fails", "2d3 hit 2+ wound 3+ save 2+", "3d3kl2 2+ save 3+ reroll fails"),
        *("2d4+1 total 6+", "2x 2d3 total <=3", "(d3)d4", "(d3-1)d3kh1 2+ then 3+", "3d4=2", "d6/4 round up"),
        *("2d3e3", "2d3ro1e3 2+", "(2d2 2+)d3e3"),
        *("2d3 vs d4+1", "2x d4*100", "2x d3*d3*d3*d3", "2x scatter", "2d4 5+", "2d4 1+", "2d4dl2", "3x 7"),
    ],
)
def test_against_every_possible_roll(typed):
    assert assert_agrees_with_rolling(typed, 50_000) == 0


def test_separate_rolls_have_no_odds():
    with pytest.raises(Refusal, match="one roll at a time"):
        odds(parse("2d6; d6"), stream())


@pytest.mark.parametrize("options", ["", "kh2", "kl1", "kl3", "dl1", "dh1", "dl3", "ro3", " 2+", "kh2<=2", "dh1 3+"])
def test_explosions_against_nearly_every_roll(options):
    assert assert_agrees_with_rolling(f"2d3!{options}", 3000) < 0.02


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(well_formed(("1", "2"), ("2", "3")).filter(lambda typed: typed != "scatter"))
def test_generated_rolls_against_brute_force(typed):
    try:
        found = odds(parse(typed), stream())
    except NotationError:
        return
    assert sum(chance for _, chance in found.outcomes) == pytest.approx(1)
    if found.exact:
        assert_agrees_with_rolling(typed, 500)


def passes(die, target):
    return die.map(lambda face: int(face >= target))


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("40d6", lambda: 40 @ d6),
        ("(3d10+1)*2/d4", lambda: (3 @ d10 + 1) * 2 // d(4)),
        ("3d66", lambda: 3 @ (10 * d6 + d6)),
        ("12d10kh5", lambda: d10.highest(12, 5)),
        ("9d6ro<=2dh3", lambda: d6.reroll([1, 2], depth=1).lowest(9, 6)),
        ("14d8dl3", lambda: d(8).highest(14, 11)),
        ("12d6ro1dh2", lambda: d6.reroll([1], depth=1).lowest(12, 10)),
        ("9d6dl2 5+", lambda: d6.pool(9).highest(7).keep_outcomes([5, 6]).size()),
        ("5d6!", lambda: 5 @ d6.explode(depth=20)),
        ("30d6-1 4+ reroll fails", lambda: 30 @ passes(d6.reroll([1, 2, 3, 4], depth=1), 5)),
        ("20d6 hit 3+ wound 4+ save 5+", lambda: ((20 @ passes(d6, 3)) @ passes(d6, 4)) @ (1 - passes(d6, 5))),
        ("8d6kh4 5+ then 3+", lambda: d6.pool(8).highest(4).keep_outcomes([5, 6]).size() @ passes(d6, 3)),
        ("12d6 3+ vs 12d6 4+", lambda: 12 @ passes(d6, 3) - 12 @ passes(d6, 4)),
        ("6x 2d10+3", lambda: 6 @ (2 @ d10 + 3)),
    ],
)
def test_against_icepool(typed, die):
    expected: icepool.Die = die()
    found = exact(typed)
    chances = dict(found.outcomes)
    for total in {*expected.outcomes(), *chances}:
        assert chances.get(total, 0) == pytest.approx(float(expected.probability(total)), abs=1e-12)
    assert found.mean == pytest.approx(float(expected.mean()))


def test_an_opposed_roll_has_the_first_sides_chances():
    assert exact("d6+1 vs d6").contest == pytest.approx((21 / 36, 5 / 36, 10 / 36))


def test_scatter_hits_one_time_in_three_and_otherwise_favours_no_direction():
    assert dict(exact("scatter").outcomes) == pytest.approx(
        {"hit": 1 / 3} | {f"{hour} o'clock": 1 / 18 for hour in range(1, 13)}
    )


def test_only_explosions_leave_anything_out():
    assert (exact("3d6").cut_off, exact("3d6!").cut_off) == (0, 1e-12)


@pytest.mark.parametrize(
    "typed", ["2000d6", "2000d6 4+", "100x 2d10+3", "2000x d6*1000", "100d10dl1", "600d6 3+ then 4+ save 5+"]
)
def test_the_largest_pools_of_small_dice_are_exact(typed):
    assert sum(chance for _, chance in exact(typed).outcomes) == pytest.approx(1)


@pytest.mark.parametrize(("typed", "mean"), [("d1000000", 500_000.5), ("2000d1000", 1_001_000), ("1000d6!", 4200)])
def test_a_case_too_large_is_an_estimate_within_its_stated_error(typed, mean):
    found = odds(parse(typed), stream())
    assert not found.exact
    assert found.samples > 100
    assert abs(found.mean - mean) < 1.5 * found.mean_error < mean / 100
    assert abs(sum(chance for total, chance in found.outcomes if total > mean) - 0.5) < 1.5 * found.error < 0.15
