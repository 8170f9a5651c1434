import itertools
import string
import subprocess
import sys

import pytest

from bot.dice.notation import parse, parse_first_version
from bot.dice.notation.reading import by_grammar, read

SPELLINGS = {
    "2d10+3": [
        "2D10+3",
        " 2 d 10 + 3 ",
        "２ｄ１０＋３",
        "2d10\u00a0+\u20093",
        "2d10\t+3\n",
        "\ufeff2d10+3\u200b",
        "٢d١٠+٣",
    ],
    "1d20-2": [f"d20{minus}2" for minus in "-−–—‐‑‒﹣－➖"] + ["d20 -2", "d20 - 2", "d20➖\ufe0f2"],
    "1d6*2": ["d6x2", "d6 X 2", "d6×2", "d6✖\ufe0f2", "D*2", "Dx2"],
    "3d6/2": ["3d6÷2", "3D／2"],
    '3+2d6"': ['3+2D"', "3+2D”", "3+2D“", "3+2D″", "3+2D''", "3+2D’’", "3+2d6in", "3+2d6 inches", "3+2D＂"],
    "2d6cm": ["2D6 CM", "2Dcm"],
    "1d100": ["d%", "D %", "d％"],
    "10d6 4+": [
        *("10d6>=4", "10d6 >= 4", "10d6≥4", "10d6 t4", "10D6T4", "10d6cs>=4", "10wh4+", "10WH 4+"),
        *("10D 4+", "10d6  4 +", "10d6 ４＋", "10d6=>4"),
    ],
    "10d6 =6": ["10d6=6", "10d6 == 6", "10d6cs=6"],
    "10d6": ["10 dice", "10Dice", "10d6 → 10D6, added up", "10 dice → 10D6, ad…", "10d6  →…"],
    "1d6": ["1 die"],
    "3d6 4+ vs 2d6 4+": ["3 dice 4+ vs 2 dice 4+"],
    "2d6kh1": ["2d6 pick highest", "2D6, take the higher", "2d6 (keep best)", "2d6 highest", "2d6 using the highest"],
    "3d6kl2": ["3d6 keep lowest 2", "3d6 pick the two lowest", "3d6 keeping 2 worst", "3d6 choose lowest two"],
    "2d6kl1": ["2d6 lowest die"],
    "3d6dl1": ["3d6 discard lowest", "3d6 dropping the lowest", "3d6 ignore lowest"],
    "3d6kh1 4+": ["3d6 pick highest 4+", "3d6 4+ pick highest"],
    "1d6/2 round up": ["d6/2 Round Up", "d6/2, rounding up", "d6/2 (rounded up)", "d6/2 roundup"],
    "1d6/2": ["d6/2 round down", "d6/2 (rounding down)"],
    "2d6*3/2": ["2d6*1.5", "2d6 × 1.50", "1.5*2d6"],
    "2d6 total 7+": ["2d6 total>=7", "2D6, sum 7+", "2d6 total t7"],
    "(1d3)d6 4+": ["(d3)d6 4+", "(D3) D 4+", "(d3) dice 4+"],
    "3d6!": ["3d6 !", "3d6 ie6"],
    "3d6e6 4+": ["3d6 t4 e6"],
    "2d6; 1d6": ["2d6;d6", "2d6 ； 1 die"],
    "10d6 <=2": ["10d6 tl2", "10d6<=2", "10d6≤2", "10d6cs<=2"],
    "10d6+1 4+": ["10d6 + 1 4+", "10D+1 4+", "1+10d6 t4", "(10d6+1)>=4", "10d6+2-1 4+"],
    "5d4": ["5D4", "5D 4"],
    "4d6kh3": ["4d6k3", "4d6 keep 3", "4D6 KH 3", "4Dkh3"],
    "4d6dl1": ["4d6dl", "4Ddl1"],
    "4d6ro1": ["4d6 reroll 1s", "4d6 Re-roll 1’s", "4d6 reroll ones", "4d6 ro 1"],
    "10d6 3+ reroll 1s": ["10d6ro1 3+", "10d6 reroll 1s 3+", "10d6 3+, rerolling 1s"],
    "10d6 3+ reroll fails": ["10d6 3+ re-roll misses", "10d6 reroll fails 3+", "10d6 3+ REROLL FAILURES"],
    "12d6 hit 3+ wound 4+ save 5+": [
        "12d6 Hit 3+, Wound 4+, Save 5+",
        "12d6 hit on 3+ wound on 4+ save on 5+",
        "12d6 to hit 3+ then to wound 4+ saves 5+",
    ],
    "2d10+3 vs 2d10+1": ["2d10+3 VS. 2d10+1", "2d10+3vs2d10+1", "2d10+3 versus 2d10+1"],
    "6x 2d10+3": ["6X2d10+3", "6 x 2d10+3"],
    "scatter": ["Scatter", " SCATTER "],
}


@pytest.mark.parametrize(("text", "typed"), [(text, typed) for text, all_ in SPELLINGS.items() for typed in all_])
def test_every_spelling_is_read_alike(text, typed):
    assert (parse(typed).text, parse(typed).label) == (text, "")
    assert parse(typed) == parse(text)


@pytest.mark.parametrize("text", ["1d20+4", "2D", "10d6 4+", "4d6kh3", '2d6"', "6d6 3+ reroll 1s", "scatter"])
@pytest.mark.parametrize(
    "label",
    [
        *("perception", "Damage", "dex save", "save", "hits", "to hit", "in cover", "shots", "khorne", "routed"),
        *("D-cannon", "X-wing", "T'au", "thenar", "whip", "attack vs goblin", "café", "攻撃", "💥", "“go”", "#fire"),
        *("1st Platoon", "the 22nd", "spot; listen", "take high ground", "round two", "total", "→ left"),
    ],
)
def test_trailing_words_are_a_label_whatever_they_start_with(text, label):
    expression = parse(f"{text} {label}")
    assert (expression, expression.label) == (parse(text), label)


@pytest.mark.parametrize("typed", ["10d6 t4 ! bolters", "10d6 t4 !bolters", "10d6 t4 ！ bolters"])
def test_a_mark_that_stands_before_words_starts_a_label(typed):
    assert (parse(typed).text, parse(typed).label) == ("10d6 4+", "bolters")


def test_a_mark_on_the_dice_or_before_notation_explodes():
    assert [parse(typed).text for typed in ("3d6! bolters", "3d6 ! 4+", "3d6 ! kh")] == ["3d6!", "3d6! 4+", "3d6!kh1"]


def test_in_a_roll_stored_by_the_first_version_every_mark_explodes():
    assert parse_first_version("2d6 !cmkl") == parse("2d6!kl1cm")


def test_each_separate_roll_has_its_own_label():
    rolls = parse("２d6 Charge ; d3 ! Wounds").rolls
    assert [(each.text, each.label) for each in rolls] == [("2d6", "Charge"), ("1d3", "Wounds")]


@pytest.mark.parametrize("text", ["d6+4", "2D", "d6 4+", "d6kh", "d6ro1", "d6 vs 4"])
def test_no_first_letters_turn_a_word_into_notation(text):
    for first, second in itertools.product(string.ascii_lowercase, repeat=2):
        assert parse(f"{text} {first}{second}ab").label == f"{first}{second}ab"


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("3d6/2", "3D6 ÷ 2, rounding down"),
        ("3d6/2 round up", "3D6 ÷ 2, rounding up"),
        ("2d6+1 total <=7", "2D6 + 1, passing on a total of 7 or less"),
        ("(d3)d6=6", "(1D3) D6s, each at exactly 6, counting successes"),
        ('3+2D"', "3 + 2D6, in inches"),
        ("D66", "1D66 (tens and units)"),
        ("10d6+1 4+", "10D6, each at 4+ (+1 to each die), counting successes"),
        ("4d6ro1dl1", "4D6, re-rolling 1s once, dropping the lowest 1"),
        ("6x 2d6!", "6 times: 2D6, each 6 adding a die, added up"),
        ("2d6 vs d10+1", "2D6, added up; against 1D10 + 1"),
        ("9d6 hit 3+ save 5+", "9D6, hit on 3+, then save on 5+, counting failed saves"),
    ],
)
def test_the_reading_in_words(typed, reading):
    assert parse(typed).reading == reading


def test_a_text_whose_standard_spelling_is_too_long_can_still_be_rolled_again():
    expression = parse("+".join("d" * 150))
    assert parse(expression.text) == expression


def test_plain_rolls_are_read_as_the_grammar_reads_them():
    counts, sides, modifiers = ("", "1", "9999"), ("1", "6", "66", "999999"), ("", "+0", "-3", " + 007", "- 999999")
    for parts in itertools.product(counts, "d", sides, modifiers):
        assert repr(read("".join(parts))) == repr(by_grammar("".join(parts)))


def test_importing_the_notation_does_not_load_lark():
    check = "import sys, bot.dice.notation; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
