import pytest

from bot.text import values


def read(reader, text):
    return reader(values.normalise(text))


@pytest.mark.parametrize(
    ("text", "number"),
    [("3", 3), ("+3", 3), ("+ 3", 3), ("−2", -2), ("–2", -2), ("＋３", 3), ("3.0", 3), ("3,00", 3), ("3.00E+00", 3)],
)
def test_whole_numbers_as_phones_and_spreadsheets_write_them(text, number):
    assert read(values.whole(-50, 50), f"\u200e{text}\xa0") == number


@pytest.mark.parametrize("text", ["", "3.5", "1,000", "1.000", "1²", "½", "51", "3 4", "1_0", "nan", "-", "9" * 5000])
def test_anything_else_is_not_a_whole_number(text):
    with pytest.raises(ValueError, match=r"from -50 to \+50"):
        read(values.whole(-50, 50), text)


@pytest.mark.parametrize(("text", "number"), [("4+", 4), ("4", 4), ("4 +", 4), ("10+", 10), ("—", None), ("N.A", None)])
def test_a_number_to_reach(text, number):
    assert read(values.target(10), text) == number


@pytest.mark.parametrize("text", ["7+", "0", "-4", "4-", "4++", "Special"])
def test_a_number_that_the_die_does_not_have(text):
    with pytest.raises(ValueError, match=r"1\+ to 6\+"):
        read(values.target(6), text)


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("30,0", 30),
        ("12,5", 12.5),
        (".5", 0.5),
        ("250 pts.", 250),
        ("1\u202f250", 1250),
        ("1'250", 1250),
        ("1,250.00", 1250),
        ("1.250,5", 1250.5),
        ("33.333333", 33.33),
        ("2.5E+02", 250),
        ("-", None),
    ],
)
def test_points(text, cost):
    assert read(values.points, text) == cost


@pytest.mark.parametrize("text", ["1,250", "1.250"])
def test_points_that_could_be_a_thousand_times_more_are_not_guessed(text):
    with pytest.raises(ValueError, match="without a thousands mark, such as 1250"):
        read(values.points, text)


@pytest.mark.parametrize("text", ["-5", "1000000", "999999.999", "1,250,5", "30+5", "inf", "9" * 400])
def test_what_is_not_points(text):
    with pytest.raises(ValueError, match="up to 999999"):
        read(values.points, text)


def test_a_keyword_in_any_spelling():
    kind = values.one_of({"heavy-weapon": "heavy-weapon", "hw": "heavy-weapon", "gun": "gun"})
    assert {read(kind, text) for text in ("Heavy Weapon", "HEAVY_WEAPON", "hw.")} == {"heavy-weapon"}
    with pytest.raises(ValueError, match="heavy-weapon or gun"):
        read(kind, "heavy")
