"""Readers for single values, as typed in a command or found in a spreadsheet's cell.

Each takes normalised text and raises ValueError, whose message says what was expected.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping

from bot.game.names import DASHES, loose, tidy
from bot.game.words import series

NOTHING = frozenset({"-", "--", "none", "no", "n/a", "n.a", "n.a.", "na"})
_INCH_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'"))
_WHOLE = r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?"


def normalise(text: str) -> str:
    """Lower case, with a phone's minus signs, curly quotes and full-width digits made ordinary."""
    return tidy(unicodedata.normalize("NFKC", text.translate(_INCH_MARKS))).translate(DASHES).casefold()


def whole(low: int, high: int, *, suffix: str = "", nothing: int | None = None) -> Callable[[str], int]:
    """A whole number. `suffix` is a pattern that may follow it, and `nothing` is what a dash stands for."""

    def read(text: str) -> int:
        if nothing is not None and text in NOTHING:
            return nothing
        found = re.fullmatch(rf"{_WHOLE} ?(?:{suffix})?", text)
        if not found or not low <= (number := int(found[1] + found[2])) <= high:
            raise ValueError(f"a whole number from {low:,} to {high:+,}" if low < 0 else _between(low, high))
        return number

    return read


def target(sides: int) -> Callable[[str], int | None]:
    """A number to reach on one die, such as `4+`, or a dash for none."""

    def read(text: str) -> int | None:
        if text in NOTHING:
            return None
        try:
            return whole(1, sides, suffix=r"\+")(text)
        except ValueError:
            raise ValueError(f"1+ to {sides}+, or - for none") from None

    return read


def points(text: str) -> float | None:
    if text in NOTHING:
        return None
    number = re.sub(r" ?(?:pts?|points?)\.?$", "", text)
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", number):
        raise ValueError(f"a number without a thousands mark, such as {re.sub('[.,]', '', number)}")
    if re.fullmatch(r"[1-9][0-9]{0,2}[ '][0-9]{3}", number):
        number = re.sub("[ ']", "", number)
    if not re.fullmatch(r"[0-9]{1,6}(?:[.,][0-9]{1,2})?", number):
        raise ValueError("a number up to 999999, such as 30 or 12.5")
    return float(number.replace(",", "."))


def one_of(meanings: Mapping[str, str]) -> Callable[[str], str]:
    """A keyword. `meanings` maps each accepted spelling to the one that is stored."""
    known = {loose(spelling): meaning for spelling, meaning in meanings.items()}

    def read(text: str) -> str:
        if loose(text) not in known:
            raise ValueError(series(dict.fromkeys(meanings.values()), "or"))
        return known[loose(text)]

    return read


def _between(low: int, high: int) -> str:
    return f"a whole number from {low:,} to {high:,}"


yes_or_no = one_of(
    {"yes": "yes", "y": "yes", "true": "yes", "on": "yes"} | dict.fromkeys(("no", "n", "false", "off"), "no")
)
