import io
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from PIL import Image

from bot.cards.base import card
from bot.cards.base.charts import Bar, Panel, bar_chart
from bot.cards.dice.odds import odds_card, percent, roll_odds_card
from bot.dice import notation
from bot.game import actions as a
from bot.game.forecast import Chance, Forecast, Spread
from tests.support.forecasts import forecast
from tests.support.match import Match
from tests.support.notation import stream, well_formed

HALF = Fraction(1, 2)
EVEN = Forecast("A against D", ("In the open.",), (Chance("Win for A", HALF),), spreads=(Spread("DP", (HALF, HALF)),))


def assert_fits(shown):
    texts = [shown.title, shown.body, shown.footer, *(text for s in shown.sections for text in (s.name, s.text))]
    assert sum(map(card.size, texts)) <= card.EMBED
    assert card.size(shown.title) <= card.TITLE
    assert card.size(shown.body) <= card.DESCRIPTION
    assert all(0 < card.size(section.text) <= card.FIELD for section in shown.sections)


def roll_card(text):
    return roll_odds_card(notation.odds(notation.parse(text), stream()), text)


def picture(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize(
    ("chance", "exact", "text"),
    [
        (Fraction(2, 3), True, "66.7%"),
        (Fraction(0), True, "0.0%"),
        (Fraction(1), True, "100.0%"),
        (Fraction(1, 10**400), True, "<0.1%"),
        (1 - Fraction(1, 10**400), True, ">99.9%"),
        (Fraction(9996, 10000), True, ">99.9%"),
        (Fraction(0), False, "<0.1%"),
        (Fraction(1), False, ">99.9%"),
    ],
)
def test_only_certainty_shows_as_0_or_100(chance, exact, text):
    assert percent(chance, exact=exact) == text


def test_the_first_percentage_is_the_attackers_chance_whatever_the_units_are_called():
    match = Match("combat-hq", ("5% *Légion*", "Red", "infantry fp 6"), ("@everyone", "Blue", "infantry fp 6"))
    shown = odds_card(forecast(match, a.Assault(1, 2)))
    assert shown.title == "71.0% to win: 5% \\*Légion\\* against @\u200beveryone"
    assert shown.body.startswith("**71.0%** Win for 5% \\*Légion\\*\n**29.0%**")
    assert shown.footer.startswith("Exact")
    assert [file.name for file in shown.files] == [shown.image]


def test_an_estimate_is_labelled_with_its_error():
    shown = odds_card(replace(EVEN, trials=2401))
    assert shown.title == "About 50.0% to win: A against D"
    assert re.search(r"An estimate.*2,401 simulated fights.*±2\.0 percentage points", shown.body)
    assert shown.footer.startswith("Estimated")


def test_what_does_not_fit_is_attached():
    name = "*_" * 30
    crowded = replace(
        EVEN,
        subject=name * 6,
        effects=tuple(Chance(f"{name} {n}", HALF) for n in range(300)),
        given=tuple(f"{name} fact {n}" for n in range(300)),
    )
    shown = odds_card(crowded)
    assert_fits(shown)
    assert "more in odds.txt" in shown.sections[0].text
    attached = shown.files[-1].data.decode()
    assert f"50.0% {name} 299" in attached
    assert f"{name} fact 299" in attached


def test_the_odds_of_a_roll_list_each_result_and_the_chance_of_at_least_that():
    rows = [line.split() for line in roll_card("2d6").body.splitlines()]
    assert ["2", "2.8%", "100.0%"] in rows
    assert ["7", "16.7%", "58.3%"] in rows
    assert ["Average", "total:", "**7.00**"] in rows


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("d6 vs d6", "**41.7%** First wins\n**16.7%** Tie\n**41.7%** Second wins"),
        ("d6+6 vs d6", "**100.0%** First wins\n**0.0%** Tie\n**0.0%** Second wins"),
        ("60d6 vs 11d6", "**>99.9%** First wins\n**<0.1%** Tie\n**<0.1%** Second wins"),
        ("scatter", "**33.3%** hit"),
    ],
)
def test_a_contest_or_a_scatter_opens_with_its_chances(text, opening):
    assert roll_card(text).body.startswith(opening)


def test_many_results_are_put_in_round_bands():
    body = roll_card("100d100").body
    assert re.search(r"5000–5099 +13\.7%", body)
    assert "Rarer results are left off" in body
    assert "left off" not in roll_card("d66").body


@settings(derandomize=True, max_examples=40, deadline=None)
@given(well_formed(("", "2", "5"), ("", "2", "10", "66")))
def test_the_odds_of_any_roll_fit_a_card(text):
    try:
        expression = notation.parse(text)
    except notation.NotationError:
        return
    assert_fits(roll_odds_card(notation.odds(expression, stream()), text))


def test_a_chart_is_a_small_opaque_palette_png_with_bars_to_scale():
    data = bar_chart([Panel("Faces", [Bar("1", 1), Bar("2", 2), Bar("3", 0)])])
    image = picture(data)
    assert (image.format, image.mode, "transparency" in image.info) == ("PNG", "P", False)
    assert len(data) < 20_000
    coloured = image.convert("RGB")
    columns = [[coloured.getpixel((x, y)) for y in range(image.height)] for x in (136, 360, 584)]
    low, high, none = (sum(blue > red + 100 for red, _, blue in column) for column in columns)
    assert (round(high / low), none) == (2, 0)


def test_a_chart_draws_accents_and_expectations():
    charts = [bar_chart([Panel(title, [Bar("1", 1)])]) for title in ("e", "é", "è", "\ue000")]
    assert len({*charts, bar_chart([Panel("e", [Bar("1", 1, expected=0.5)])])}) == 5


def test_pillow_is_not_imported_until_something_is_drawn():
    code = "import sys, bot.cards.dice.odds; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
