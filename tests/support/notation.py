"""The shared cases of /roll, and generators of texts for its properties."""

import tomllib
from pathlib import Path

from hypothesis import strategies as st

from bot.dice.stream import Stream

CASES = tomllib.loads((Path(__file__).parents[1] / "cases" / "notation.toml").read_text(encoding="utf-8"))

WORDS = (
    *("d", "D", "d6", "2d6", "10d6", "d66", "d%", "3wh", "0", "1", "2", "4", "66", "999", "1000000", "9" * 19),
    *("+", "-", "−", "*", "×", "x", "/", "(", ")", "!", '"', "”", "cm", "in", ",", ".", "4+", ">", "<", ">=", "≤"),
    *("t", "cs", "k", "kh", "kl", "dl", "dh", "r", "ro", "reroll", "1s", "fails", "hit", "wound", "save", "then"),
    *("total", "round up", "pick highest", "drop lowest", "dice", "e6", "tl", "=", "1.5", "1st", ";", "; d6", "→"),
    *("to", "on", "vs", "scatter", "bolters", "@everyone", "**", "`", "💥", "²", "４", "\u200b", "\n", "\ud800"),
)


def stream(number=1):
    return Stream(bytes(range(32)), number, "42")


def _joined(*pieces):
    return st.tuples(*(st.sampled_from(piece) if isinstance(piece, tuple) else piece for piece in pieces)).map("".join)


def well_formed(counts, sides):
    """Texts that follow the grammar. Some still break a limit, or could divide by zero."""
    pool = _joined(
        (*counts, "(d2)", "(d3/2)"),
        ("d",),
        sides,
        ("", "", "ro1", "ro<=2"),
        ("", "", "!", "e2"),
        ("", "", "kh2", "kl1", "dl1", "dh2"),
    )
    target = _joined(("2+", "3+", "4+", "7+", "<=2", "=2"), ("", "", " reroll fails"))
    step = _joined((" then ", " wound ", " save "), target)
    chain = _joined(pool, (" ", "+1 ", "-1 ", " hit "), target, st.lists(step, max_size=2).map("".join))
    term = st.recursive(
        pool | st.sampled_from(("1", "2", "3", "-2")) | _joined(("(",), chain, (")",)),
        lambda inner: _joined(inner, tuple("+-*/"), inner) | _joined(("(", "-("), inner, (")",)),
        max_leaves=4,
    )
    side = term | chain
    body = side | _joined(side, (" vs ",), side) | _joined(term, ('"', "cm")) | st.just("scatter")
    body |= _joined(side, (" total 4+", " total <=3")) | _joined(term, ("/2 round up", "*1.5"))
    return _joined(("", "", "", "2x "), body)


VALID = _joined(
    ("", "", "", "", "40x "),
    well_formed(("", "2", "5", "31", "250", "1000"), ("", "2", "6", "10", "66", "%", "1000000")),
    ("", "", "", "; 2d6<=7", "; 30x 40d6 4+; scatter"),
    ("", "", " bolters", " " + "*_💥" * 60),
)


@st.composite
def _mistyped(draw):
    text = draw(VALID)
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(st.sampled_from(("", " ", *WORDS))) + text[at + draw(st.integers(0, 2)) :]


ANY = st.one_of(
    st.text(max_size=400),
    st.lists(_joined(WORDS, ("", " ")), max_size=8).map("".join),
    _mistyped(),
    VALID,
)
