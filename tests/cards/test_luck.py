import io
import random

import pytest
from PIL import Image

from bot.cards.base.card import DESCRIPTION, TITLE, size
from bot.cards.dice.luck import luck_card


def picture(card):
    (file,) = card.files
    assert file.name == card.image
    return Image.open(io.BytesIO(file.data))


def test_the_verdict_comes_first_and_says_what_could_go_unseen():
    card = luck_card("_Ann_", [(6, face) for face in range(1, 7)] * 10)
    assert card.title == r"Dice luck: \_Ann\_"
    assert card.body.split("\n\n") == [
        "**60 dice ran about average: nothing unusual for fair dice.**",
        "**D6** · 60 rolled · average 3.50 (fair: 3.5)",
        "A small bias could still hide: on the D6, 6s would have to come up 22 times, against 10.0 expected, "
        "to stand out.",
    ]
    assert (picture(card).format, picture(card).mode) == ("PNG", "P")


def test_no_dice_means_no_picture():
    card = luck_card("Ann", [])
    assert "No dice" in card.body
    assert not card.files


def test_few_dice_are_not_judged():
    assert "too few to tell" in luck_card("Ann", [(6, 1), (6, 1)]).body


def test_an_alarm_is_not_called_proof():
    body = luck_card("Ann", [(6, 1)] * 50).body
    assert body.startswith("**Unusual")
    assert "no proof" in body


@pytest.mark.parametrize("sizes", [[10**6] * 200_000, range(950_000, 10**6)], ids=["one kind", "every kind"])
def test_the_most_dice_of_the_most_sides_fit(sizes):
    chance = random.Random(1)
    card = luck_card("*💥" * 200, ((sides, chance.randint(1, sides)) for sides in sizes))
    assert card.body.startswith(f"**{len(sizes):,} dice ran")
    assert size(card.title) <= TITLE
    assert size(card.body) <= DESCRIPTION
    assert picture(card).height < 1000
