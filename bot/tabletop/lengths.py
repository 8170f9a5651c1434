"""Lengths, as they are typed and shown."""

import re
from typing import Literal

Measure = Literal["in", "cm"]

MM, CM, INCH = 1000, 10_000, 25_400
SIZE: dict[Measure, int] = {"in": INCH, "cm": CM}
CONTACT = MM // 2
"""The widest gap at which two bases touch."""

NUMBER = r"(?:[0-9]{1,4}(?:[.,][0-9]{1,4})?|\.[0-9]{1,4})"
_UNITS = {"mm": MM, "cm": CM, "m": 100 * CM, "ft": 12 * INCH, "feet": 12 * INCH, "foot": 12 * INCH, "'": 12 * INCH}
_UNITS |= dict.fromkeys(("in", "inch", "inches", '"', "''"), INCH)
UNIT = f"(?:{'|'.join(sorted(_UNITS, key=len, reverse=True))})"
LENGTH = rf"{NUMBER}(?: ?{UNIT})?"


def read_length(text: str, usual: int) -> int:
    """`text` is normalised, and `usual` is the size of its unit if it names none. Raises ValueError."""
    if not (found := re.fullmatch(rf"({NUMBER}) ?({UNIT})?", text.strip())):
        raise ValueError('a length, such as 6" or 15cm')
    return round(float(found[1].replace(",", ".")) * _UNITS.get(found[2], usual))


def unit_of(text: str) -> int | None:
    """The size of the unit that a length ends with."""
    found = re.search(rf"{UNIT}$", text)
    return _UNITS[found[0]] if found else None


def shown(length: int, measure: Measure) -> str:
    """Rounded up to one decimal, so that what is shown agrees with the ruling: 6.04" is not within 6"."""
    tenths = -(-length * 10 // SIZE[measure])
    return f"{tenths // 10}.{tenths % 10}{_sign(measure)}"


def stated(length: int, measure: Measure) -> str:
    """A figure from the rules or the dice, such as a Move."""
    return f"{round(length / SIZE[measure], 1):g}{_sign(measure)}"


def _sign(measure: Measure) -> str:
    return '"' if measure == "in" else "cm"
