"""Readers for single values, as typed in a command or found in a spreadsheet's cell.

Each takes normalised text and raises ValueError, whose message says what was expected.
"""

import re
from collections.abc import Callable, Mapping

from bot.records import Frozen
from bot.text.names import DASHES, loose, tidy
from bot.text.words import series

NOTHING = frozenset({"-", "--", "none", "no", "n/a", "n.a", "n.a.", "na"})
MOST_POINTS = 999_999
# Not NFKC, which would read a 1 with the footnote mark ² as 12.
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_INCH_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'"))
_WHOLE = r"([+-]?) ?([0-9]{1,9})(?:[.,](?:00?|0{4,}))?"


def normalise(text: str) -> str:
    """Lower case, with a phone's minus signs, curly quotes and full-width digits made ordinary."""
    return tidy(text).translate(_FULL_WIDTH).translate(_INCH_MARKS).translate(DASHES).casefold()


def whole(low: int, high: int, *, suffix: str = "", nothing: int | None = None) -> Callable[[str], int]:
    """A whole number. `suffix` is a pattern that may follow it, and `nothing` is what a dash stands for."""

    def read(text: str) -> int:
        if nothing is not None and text in NOTHING:
            return nothing
        found = re.fullmatch(rf"{_WHOLE} ?(?:{suffix})?", _unscientific(text))
        if not found or not low <= (number := int(found[1] + found[2])) <= high:
            raise ValueError(f"a whole number from {low:,} to {high:+,}" if low < 0 else _between(low, high))
        return number

    return read


class Target(Frozen):
    """A number to reach on one die, such as `4+`, or a dash for none. An army list asks it for the die's size."""

    sides: int

    def __call__(self, text: str) -> int | None:
        if text in NOTHING:
            return None
        try:
            return whole(1, self.sides, suffix=r"\+")(text)
        except ValueError:
            raise ValueError(f"1+ to {self.sides}+, or - for none") from None


def target(sides: int) -> Target:
    return Target(sides)


def points(text: str) -> float | None:
    """Kept to two decimals. `1,250` is refused, because half the world reads it as one and a quarter."""
    if text in NOTHING:
        return None
    number = re.sub(r" ?(?:pts?|points?)\.?$", "", _unscientific(text))
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", number):
        raise ValueError(f"a number without a thousands mark, such as {re.sub('[.,]', '', number)}")
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2})([ '.,])([0-9]{3}(?:(?!\2)[.,][0-9]+)?)", number):
        number = grouped[1] + grouped[3]
    if re.fullmatch(r"[0-9]+|[0-9]*[.,][0-9]+", number):
        cost = round(float(number.replace(",", ".")), 2)
        if cost <= MOST_POINTS:
            return cost
    raise ValueError(f"a number up to {MOST_POINTS}, such as 30 or 12.5")


def one_of(meanings: Mapping[str, str]) -> Callable[[str], str]:
    """A keyword. `meanings` maps each accepted spelling to the one that is stored."""
    known = {loose(spelling): meaning for spelling, meaning in meanings.items()}

    def read(text: str) -> str:
        if (word := loose(text).removesuffix(".")) not in known:
            raise ValueError(series(dict.fromkeys(meanings.values()), "or"))
        return known[word]

    return read


def _unscientific(text: str) -> str:
    """A spreadsheet's 2.50E+02 as 250."""
    if re.fullmatch(r"[+-]?[0-9](?:[.,][0-9]+)?e[+-]?0?[0-9]", text):
        return f"{float(text.replace(',', '.')):.4f}"
    return text


def _between(low: int, high: int) -> str:
    return f"a whole number from {low:,} to {high:,}"


yes_or_no = one_of(
    {"yes": "yes", "y": "yes", "true": "yes", "on": "yes"} | dict.fromkeys(("no", "n", "false", "off"), "no")
)
