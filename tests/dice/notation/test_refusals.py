import pytest

from bot.dice.notation import Ambiguous, NotationError, OverLimit, parse
from tests.support.notation import CASES


def refusal(typed):
    with pytest.raises(NotationError) as caught:
        parse(typed)
    parse(caught.value.example)
    return caught.value


@pytest.mark.parametrize("typed", CASES["refused"])
def test_the_shared_cases_get_a_short_reason(typed):
    assert len(str(refusal(typed))) < 200


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("|", "no dice"),
        ("|fireball", "starts with dice"),
        ("2d6+|", "Nothing follows the +"),
        ("5D4+|", "space before a target"),
        *((f"2d6+1{sign}|", "must come next") for sign in ("+", "-", "*", "/", " x", "−", "×")),
        ("2d6 + |damage", "must come next"),
        ("2d6 reroll|", "what to re-roll"),
        ("2d6 3+ reroll |all", "what to re-roll"),
        ("2d6 vs|", "each side"),
        ("2d6 3+ then|", "target number"),
        ("2d6 |then 4+", "target before it"),
        *((f"12d6 {steps}", "then") for steps in ("|3+ 4+ 5+", "|3+4+5+", "3+|, 4+", "3+|/4+/5+", "hit |3+ 4+")),
        *((f"10d6{gap}4+", "target needs only a space") for gap in ("|, ", "|,", "|: ")),
        *((f"10d6{rest}", "rr as reroll") for rest in (" 4+ |rr1", " 4+ |rr 1s", "|rr1")),
        *((f"10d6 {rest}", "a number and a +") for rest in ("|hitting on 3s", "hit on |3s", "|on 4+", "|3's")),
        ("10d6 4+ |wounding on 3s", "hit, wound or save"),
        *((f"2d6 |{rest}", "test a total") for rest in ("morale 7+", "Ld test >=7")),
        ("2d6 3+ |t4", "second target"),
        ("9d6 hit 3+ wound 4+ |save", "after its name"),
        ("9d6 3+ to hit 4+ to wound 5+ |to save", "after its name"),
        ("2d6 vs 2d6 |vs 2d6", "goes once"),
        ("((2d6)|", "still open"),
        ("2d6|)", "never opened"),
        ("2d6 |7 7", "missing"),
        ("1 |0d6", "missing"),
        ("1d2 |0", "missing"),
        ("1\u00a0|000d6", "missing"),
        ("2d6 |4+1", "written last"),
        ("2d6 |4+ d6", "written last"),
        ("2d6 |4+(1)", "written last"),
        ("2d6>=4|+1", "before the target"),
        ("2d6+1d8 |4+", "one pool"),
        ("2d6*2 |4+", "one pool"),
        ("7-2d6 |4+", "one pool"),
        ("4d6|d1", "dl (lowest)"),
        ("4d6 |drop 1", "highest or lowest"),
        ("4d6 |keep 2 highest 3", "Say once"),
        ("2d6 charge |pick highest", "in the label"),
        ("2d6 ! |pick highest", "in the label"),
        ("d6/2 wounds |round up", "in the label"),
        ("2d6 |round up", "nothing to round"),
        ("d6/2 round up |+1", "goes last"),
        ("2d6 total |7", "7+ or <=7"),
        ("2d6 total 7+ |total 8+", "goes once"),
        ('2d6|" total 7+', "no unit"),
        ("(d6-3)|d6", "fewer than no dice"),
        ("(d3)|2d6", "number of dice"),
        ("3d6|e5", "top face"),
        ("4d6=|5+", "not two"),
        ("2d6; 1d6+|", "Nothing follows"),
        ("2d6; \u200bd6 |7", "missing"),
        ("2d6|;", "punctuation"),
        ("3d6 |→ 2D6, added up", "follows the arrow"),
        ("4d6kh3|kl1", "one rule"),
        ("4d6ro1|ro2", "one re-roll"),
        ("4d6|ro7", "never shows 7"),
        ("|4d6 reroll fails", "have a target"),
        ("3d6!|!", "One ! is enough"),
        ("d1|!", "for ever"),
        ("5d1 1+ |!", "for ever"),
        ("|0d6", "at least one die"),
        *((f"d6|/{divisor}", "divide by 0") for divisor in ("0", "(1-1)", "(d6-3)", "(d6/2)", "(2d6 4+)", "d6dl1")),
        ('2d6"+1|cm', "one unit"),
        ('4d6|" 4+', "no unit"),
        ('4d6 4+ vs 2d6|"', "no unit"),
        *((marked, "whole numbers") for marked in ("2.5|+d6", "d6+2.5|", "d6*1|,5", "d6*1|.000")),
        ("d6|/0.0", "divide by 0"),
        ("d20+4|. spot", "punctuation"),
        ("d20|spot", "needs a space"),
        ("d20 |squad 2", "no digits"),
        ("d20 |spot +2", "no digits"),
        ("9d6 3+ bolters |reroll fails", "in the label"),
        ("d20 spot |+", "in the label"),
        ("d20 spot |vs", "in the label"),
        ("d20 spot |+D", "in the label"),
        ("d20 spot |d%", "in the label"),
        ("d6|²", "character"),
        ("scatter |2d6", "on its own"),
        ("\u200b２ｄ６ |７", "missing"),
        ("10d6>4 |7", "missing"),
    ],
)
def test_a_refusal_points_at_the_place_and_names_the_cause(marked, cause):
    before, after = marked.split("|")
    error = refusal(before + after)
    assert cause in error.reason
    assert error.text[error.at :] == after


@pytest.mark.parametrize(
    ("within", "beyond", "limit"),
    [
        ("2000d6", "2001d6", "2,000"),
        ("1000d6+1000d6", "1000d6+1001d6", "2,000"),
        ("1000d6 vs 1000d6", "1001d6 vs 1000d6", "2,000"),
        ("1000d6ro1", "1001d6ro1", "2,000"),
        ("1000d66", "1001d66", "2,000"),
        ("500d6 3+ reroll fails then 4+ save 5+", "501d6 3+ reroll fails then 4+ save 5+", "2,000"),
        ("20x 100d6", "20x 101d6", "2,000"),
        ("1000d6; 1000d6", "1000d6; 1001d6", "2,000"),
        ("d6;" * 7 + "d6", "d6;" * 8 + "d6", "8"),
        ("1000d6e6", "1001d6e6", "2,000"),
        ("(d1999)d6", "(d2000)d6", "2,000"),
        ("2000x 1", "2001x 1", "2,000"),
        ("1x d6", "0x d6", "1 to"),
        ("1000x scatter", "1001x scatter", "2,000"),
        ("d1000000", "d1000001", "1,000,000"),
        ("d1", "d0", "1 to"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20"),
        ("d6" + "+1" * 149, "d6" + "+1" * 149 + "1", "300"),
        ("d6 " + "a" * 200, "d6 " + "a" * 201, "200"),
        ("d6" + "*1000000" * 2, "d6" + "*1000000" * 3, "1,000,000,000,000,000,000"),
    ],
    ids=lambda text: text[:20],
)
def test_each_limit_is_exact_and_is_stated(within, beyond, limit):
    parse(within)
    error = refusal(beyond)
    assert isinstance(error, OverLimit)
    assert limit in error.reason


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("10d6>4", {"4 or more": "10d6>=4", "5 or more": "10d6>=5"}),
        ("10d6cs>4", {"4 or more": "10d6cs>=4", "5 or more": "10d6cs>=5"}),
        ("10d6 < 3 Rally", {"3 or less": "10d6 <=3 Rally", "2 or less": "10d6 <=2 Rally"}),
        ("10D6＞４", {"4 or more": "10D6>=4", "5 or more": "10D6>=5"}),
        ("4d6r2", {"Re-roll 2s once": "4d6ro2", "Re-roll 2 and under once": "4d6ro<=2"}),
        ("4d6r1kh3", {"Re-roll 1s once": "4d6ro1kh3"}),
        ("d6>4 vs d6>4", {"4 or more": "d6>=4 vs d6>=4", "5 or more": "d6>=5 vs d6>=5"}),
    ],
)
def test_forms_that_tools_read_differently_offer_each_reading(typed, readings):
    error = refusal(typed)
    assert isinstance(error, Ambiguous)
    assert dict(error.readings) == readings


def test_a_fault_beside_an_ambiguous_form_is_shown_in_the_text_as_typed():
    assert refusal("4d6ro>5").text == "4d6ro>5"
