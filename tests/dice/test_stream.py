import hashlib
import hmac

import pytest

from bot.dice.stream import Given, OutOfDice, Stream

SEED = bytes(range(32))


@pytest.mark.parametrize(
    ("sides", "faces"), [(6, [2, 6, 4, 4, 1, 4, 2, 4, 3, 3]), (10, [6, 10, 2, 4, 5, 4, 8, 2, 9, 9])]
)
def test_the_documented_check_value(sides, faces):
    dice = Stream(SEED, 1, "42")
    assert [dice.roll(sides) for _ in faces] == faces
    assert dice.drawn == [(sides, face) for face in faces]


def test_values_that_would_bias_a_die_are_skipped():
    sides = 2**31 + 1  # nearly half of all values are past the last whole multiple
    block = hmac.new(SEED, b"1:42:0", hashlib.sha256).digest()
    values = [int.from_bytes(block[at : at + 4]) for at in range(0, 32, 4)]
    kept = [value + 1 for value in values if value < sides]
    assert 0 < len(kept) < len(values)
    dice = Stream(SEED, 1, "42")
    assert [dice.roll(sides) for _ in kept] == kept


@pytest.mark.parametrize("faces", [[], [7]])
def test_given_faces_must_fit_the_dice_asked_for(faces):
    with pytest.raises(OutOfDice):
        Given(faces).roll(6)
