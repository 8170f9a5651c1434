"""The end of a time away, as people type it: `Friday`, `3 Nov`, `2026-11-03` or `10 days`."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from bot.errors import Refusal
from bot.limits import LONGEST_WAIT
from bot.text.durations import read_duration
from bot.text.values import normalise
from bot.text.words import quoted

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_FORMATS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
"""None is all numbers with the year last, because 3/11 is March to some and November to others."""
_FILLERS = re.compile(r"\b(?:until|till|for|in|on|the|of)\b|(?<=[0-9])(?:st|nd|rd|th)\b")


def read_until(typed: str, now: float) -> float:
    """A day lasts to its end, in UTC. One without a year is the next such day."""
    text = " ".join(_FILLERS.sub(" ", normalise(typed)).split())
    if day := _day(" ".join(re.sub("[,.]", " ", text).split()), datetime.fromtimestamp(now, UTC).date()):
        until = datetime.combine(day, time(23, 59), UTC).timestamp()
    else:
        try:
            until = now + read_duration(re.sub(r"^an? ", "1 ", text))
        except Refusal:
            raise Refusal(
                f"I can't read {quoted(typed)} as a date within 365 days. Try Friday, 3 November, 10 days or back."
            ) from None
    if until <= now:
        raise Refusal(f"{quoted(typed)} has passed. Give a later date.")
    if until > now + LONGEST_WAIT + 86400:
        raise Refusal(f"{quoted(typed)} is too far off. You can be away for 365 days at most.")
    return until


def _day(text: str, today: date) -> date | None:
    if text in ("today", "tomorrow"):
        return today + timedelta(days=int(text == "tomorrow"))
    for number, name in enumerate(_WEEKDAYS):
        if len(text) >= 3 and name.startswith(text):
            return today + timedelta(days=(number - today.weekday()) % 7 or 7)
    text = re.sub(r"\bsept\b", "sep", text)
    coming = (_dated(f"{text} {year}") for year in (today.year, today.year + 1))
    return _dated(text) or next((day for day in coming if day and day >= today), None)


def _dated(text: str) -> date | None:
    for pattern in _FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, pattern).date()
    return None
