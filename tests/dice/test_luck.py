import math
import random
from fractions import Fraction

import pytest

from bot.dice.luck import FALSE_ALARMS, Band, luck


def throw(chance, sides, count, weights=None):
    return [(sides, face) for face in chance.choices(range(1, sides + 1), weights, k=count)]


def even(sides, each):
    return [(sides, face) for face in range(1, sides + 1)] * each


def alarm_rate(dice, runs):
    chance = random.Random(1)
    return sum(luck(dice(chance)).unusual for _ in range(runs)) / runs


def test_faces_are_counted_against_expectation_with_the_most_rolled_die_first():
    d6, d3 = luck(iter([[3, 1], [6, 6], [6, 6], [1, 1], [6, 3]])).kinds
    assert (d6.sides, d6.count, d6.average, d6.fair_average, d3.sides) == (6, 3, 5, 3.5, 3)
    assert d6.bands == [Band(face, face, rolled, 0.5) for face, rolled in enumerate([0, 0, 1, 0, 0, 2], 1)]


@pytest.mark.parametrize("sides", [21, 66, 100, 997])
def test_a_large_die_is_ten_ranges_that_hold_each_face_once(sides):
    (kind,) = luck(even(sides, 1)).kinds
    assert len(kind.bands) == 10
    assert all(band.rolled == band.high - band.low + 1 == pytest.approx(band.expected) for band in kind.bands)


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([], "No dice to judge yet."),
        ([(1, 1)] * 50, "No dice to judge yet."),
        ([(10**6, 10**6)], "1 die: too few to tell."),
        ([(6, 1)] * 3, "3 dice: too few to tell."),
        (even(6, 5)[:29], "29 dice: too few to tell."),
        (even(6, 5), "30 dice ran about average: nothing unusual for fair dice."),
        (even(6, 10) + [(6, 1)] * 8, "68 dice ran a little low: nothing unusual for fair dice."),
        (
            [(6, 6)] * 20,
            "Unusual: 6s came up on 20 of 20 D6, against 3.3 expected. "
            "Fair dice look this odd at most 1 time in 1,000,000.",
        ),
    ],
)
def test_verdicts(dice, verdict):
    assert luck(dice).verdict == verdict


def test_a_faces_chance_is_the_binomial_tail_times_the_places_looked():
    dice = [(6, 6)] * 12 + even(6, 3)[:5] * 3
    tail = sum(math.comb(27, k) * Fraction(5 ** (27 - k), 6**27) for k in range(12, 28))
    assert luck(dice).oddest.chance == pytest.approx(float(12 * tail))


@pytest.mark.parametrize(
    "mix",
    [{6: 8}, {2: 30}, {6: 30}, {6: 300}, {20: 40}, {100: 60}, {10**6: 40}, {6: 60, 10: 40, 3: 5, 20: 1}],
    ids=str,
)
def test_fair_dice_seldom_raise_an_alarm(mix):
    def dice(chance):
        return [die for sides, count in mix.items() for die in throw(chance, sides, count)]

    runs = 1500
    assert alarm_rate(dice, runs) <= FALSE_ALARMS + 2 * math.sqrt(FALSE_ALARMS / runs)


def test_many_kinds_of_fair_dice_raise_no_more_alarms():
    rate = alarm_rate(lambda chance: [die for sides in range(2, 22) for die in throw(chance, sides, 30)], 500)
    assert rate <= FALSE_ALARMS + 2 * math.sqrt(FALSE_ALARMS / 500)


@pytest.mark.parametrize(
    "dice",
    [
        pytest.param(lambda c: throw(c, 6, 1000, [3, 3, 3, 3, 3, 5]), id="a quarter are sixes"),
        pytest.param(lambda c: throw(c, 6, 300, [2, 1, 1, 1, 1, 2]), id="uneven with a fair average"),
        pytest.param(lambda c: throw(c, 6, 100, [0, 1, 1, 1, 1, 1]), id="never a one"),
        pytest.param(lambda c: throw(c, 20, 600, range(20, 40)), id="tilted high"),
        pytest.param(lambda c: throw(c, 100, 500, [1] * 49 + [6] + [1] * 50), id="one face of a D100"),
        pytest.param(lambda c: [(s, c.randint(1, s * 2 // 3)) for s in range(900, 1000)], id="low on many kinds"),
        pytest.param(lambda c: throw(c, 6, 500) + throw(c, 10, 100, [1] * 9 + [5]), id="among fair dice"),
    ],
)
def test_loaded_dice_are_nearly_always_caught(dice):
    assert alarm_rate(dice, 100) >= 0.9


def test_the_count_said_to_be_alarming_is_the_least_that_is():
    def with_sixes(sixes):
        return luck([(6, 6)] * sixes + [(6, (1, 2, 3, 4, 5, 1, 2, 3)[n % 8]) for n in range(60 - sixes)])

    least = with_sixes(10).alarming
    assert with_sixes(least).unusual
    assert not with_sixes(least - 1).unusual
