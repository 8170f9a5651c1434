import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.cards.base.card import ATTACHMENT_BYTES, DESCRIPTION, EMBED, LABEL, TITLE, size
from bot.cards.dice.roll import misread_card, roll_card
from bot.dice.notation import Ambiguous, NotationError, parse, roll
from bot.dice.notation.keyboard import fold
from bot.dice.notation.limits import DICE
from tests.support.notation import ANY, CASES, VALID, stream

FOOTER = 200
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)


def assert_fits(card):
    assert 0 < size(card.title) <= TITLE
    assert size(card.body) <= DESCRIPTION
    assert size(card.title + card.body) <= EMBED - FOOTER
    assert sum(len(file.data) for file in card.files) <= ATTACHMENT_BYTES
    assert b"@everyone" not in (card.title + card.body).encode()


def check_refusal(error):
    assert_fits(misread_card(error))
    assert 0 <= error.at <= len(error.text)
    assert bool(error.readings) == isinstance(error, Ambiguous)
    assert all(size(reading.label) <= LABEL and parse(reading.expression) for reading in error.readings)
    assert parse(error.example)


def check(typed, who="Ann", label=""):
    try:
        expression = parse(typed)
    except NotationError as error:
        check_refusal(error)
        return
    dice = stream()
    rolled = roll(expression, dice)
    card = roll_card(rolled, who, label)
    assert_fits(card)
    assert card.title.endswith(f"= {rolled.result}")
    assert len(dice.drawn) <= DICE
    assert parse(expression.text) == expression
    assert not re.search(r"\d++(?!st|nd|rd|th)", fold(expression.label)[0])


@seeded
@given(ANY, st.sampled_from(["Ann", "*💥" * 16, "@everyone"]), st.sampled_from(["", "💥" * 200, "<a_" * 66]))
def test_any_text_gives_a_card_that_fits_or_one_of_our_errors(typed, who, label):
    check(typed, who, label)


@pytest.mark.parametrize(
    "typed",
    [
        *CASES["large"],
        *(
            "2000d1000000",
            "2000x d1000000",
            "1000x scatter",
            "2000x 999999999999999999",
            "1000d2!",
            "1000d100ro<=99kh9",
        ),
        *("+".join("d" * 150), "d" + " t1" + "then1+" * 49, "-(" * 20 + "d" + ")" * 20, "+".join(["(d 9+)"] * 42)),
        *(
            "9" * 5000,
            "d" + "9" * 299,
            "(" * 300,
            "-" * 300,
            "d6" + " " * 297 + "1",
            "d6" + ">1" * 149,
            "d6" + '"' * 298,
        ),
        ";".join(["20x 10d6ro1" + "*9" * 12] * 4),
        ";".join(["d6*99999999999999999cm"] * 8),
        ";".join(["25x 9d99<=99 " + "💥" * 20] * 8),
        "(" * 20 + "d2" + ")d1" * 20,
        "d6>4 " + "`" * 200,
    ],
    ids=lambda text: text[:20],
)
def test_the_largest_texts(typed):
    check(typed)


@settings(seeded, max_examples=200)
@given(VALID, st.data())
def test_no_number_is_ignored(typed, data):
    """Changing any one number changes the roll or gets it refused."""
    numbers = list(re.finditer(r"\d+", typed))
    assume(numbers)
    number = data.draw(st.sampled_from(numbers))
    try:
        first = parse(typed)
        second = parse(f"{typed[: number.start()]}{int(number[0]) + 1}{typed[number.end() :]}")
    except NotationError:
        return
    assert first != second
