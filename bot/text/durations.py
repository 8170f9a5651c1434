"""Lengths of time for reminders and deadlines, such as `90s`, `48h` or `2 days`."""

import re

import pytimeparse2

from bot.errors import Refusal
from bot.limits import LONGEST_WAIT, SHORTEST_WAIT
from bot.text.values import NOTHING, normalise
from bot.text.words import count, quoted

OFF = 0
_UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


def read_duration(typed: str) -> int:
    """Seconds, or OFF."""
    text = normalise(typed)
    if text in NOTHING | {"off", "never", "0"}:
        return OFF
    text = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text).replace(" and ", " ")
    # The library takes "10" as seconds and "1:30" as minutes, where a player may well mean hours.
    seconds = pytimeparse2.parse(text) if re.fullmatch(r"\d[^:]{0,60}[dhkmrswyenc]", text) else None
    if not isinstance(seconds, int | float):
        raise Refusal(f"I can't read {quoted(typed)} as a length of time. Try 90s, 10m, 48h, 2 days or off.")
    if not SHORTEST_WAIT <= seconds <= LONGEST_WAIT:
        raise Refusal(f"{quoted(typed)} is out of range. Choose from {SHORTEST_WAIT} seconds to 365 days, or off.")
    return round(seconds)


def write_duration(seconds: int | None) -> str:
    if not seconds:
        return "off"
    unit, length = next((u, n) for u, n in _UNITS.items() if seconds % n == 0 and (u != "day" or seconds > n))
    return count(seconds // length, unit)
