"""Lengths of time for reminders and deadlines, such as `90s`, `48h` or `2 days`."""

import re

import pytimeparse2

from bot.errors import Refusal
from bot.limits import LONGEST_WAIT, SHORTEST_WAIT
from bot.text.values import NOTHING, normalise
from bot.text.words import count, quoted

OFF = 0
_UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_PART = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})? ?(?:[wdhs][a-z]*|min[a-z]*|m))(?:,? (?:and )?)?")
"""A number and its unit. The library would guess at "10", "1:30", "1.500h" and months, and wants units in order."""


def read_duration(typed: str) -> int:
    """Seconds, or OFF."""
    text = normalise(typed)
    if text in NOTHING | {"off", "never", "0"}:
        return OFF
    parts = [pytimeparse2.parse(part.replace(",", ".")) for part in _PART.findall(text)]
    if not parts or None in parts or _PART.sub("", text):
        raise Refusal(f"I can't read {quoted(typed)} as a length of time. Try 90s, 10m, 48h, 2 days or off.")
    seconds: int = round(sum(parts))
    if not SHORTEST_WAIT <= seconds <= LONGEST_WAIT:
        raise Refusal(f"{quoted(typed)} is out of range. Choose from {SHORTEST_WAIT} seconds to 365 days, or off.")
    return seconds


def write_duration(seconds: int | None) -> str:
    if not seconds:
        return "off"
    unit, length = next((u, n) for u, n in _UNITS.items() if seconds % n == 0 and (u != "day" or seconds > n))
    return count(seconds // length, unit)
