"""Lengths of time for reminders and deadlines, such as `90s`, `48h` or `2 days`."""

import re

from bot.errors import Refusal
from bot.text.values import NOTHING, normalise
from bot.text.words import count, quoted

SHORTEST = 5
LONGEST = 365 * 86400
_UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_SHORT = {"w": "week", "wk": "week", "d": "day", "h": "hour", "hr": "hour", "m": "minute", "min": "minute"}
_SPELLINGS = _SHORT | {"s": "second", "sec": "second"} | {unit: unit for unit in _UNITS}
_PART = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([a-z]+)(?:,? (?:and )?)?")


def read_duration(typed: str) -> int | None:
    """Seconds, or None for `off`."""
    text = normalise(typed)
    if text in NOTHING | {"off", "never", "0"}:
        return None
    parts = [(float(number.replace(",", ".")), _unit(word)) for number, word in _PART.findall(text)]
    if not parts or _PART.sub("", text) or not all(unit for _, unit in parts):
        raise Refusal(f"I can't read {quoted(typed)} as a length of time. Try 90s, 10m, 48h, 2 days or off.")
    seconds = round(sum(number * unit for number, unit in parts))
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"{quoted(typed)} is out of range. Choose from {SHORTEST} seconds to 365 days, or off.")
    return seconds


def write_duration(seconds: int | None) -> str:
    if seconds is None:
        return "off"
    unit, length = next((u, n) for u, n in _UNITS.items() if seconds % n == 0 and (u != "day" or seconds > n))
    return count(seconds // length, unit)


def _unit(word: str) -> int:
    unit = _SPELLINGS.get(word) or (len(word) > 2 and _SPELLINGS.get(word.removesuffix("s")))
    return _UNITS[unit] if unit else 0
