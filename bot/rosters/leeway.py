"""Values that a list may give and a game has no place for. Each is taken as the nearest thing, with a warning."""

import re

from bot.game.stats import ONLY_IF_GIVEN, Stat
from bot.rosters.roster import RosterBuilder
from bot.text import values
from bot.text.words import quoted

_FIXED_SAVE = re.compile(r"([1-6]\+)(?: ?[,/] ?[1-6]\+)? ?(?:fixed|\(fixed\)?)")
_NO_FIGURE = values.NOTHING - {"-", "--"}


def nearest(builder: RosterBuilder, place: str, stat: Stat, text: str) -> str:
    """The text to read as the stat's value."""
    plain = values.normalise(text)
    if isinstance(stat.read, values.Target) and (fixed := _FIXED_SAVE.fullmatch(plain)):
        builder.warn(f"{place}: {stat.label} {quoted(text)} is taken as a plain {fixed[1]}.")
        return fixed[1]
    if stat.key in ONLY_IF_GIVEN and not stat.takes(text):
        builder.warn(f"{place}: I can't read {quoted(text)} as {stat.label}, so it is left out.")
        return "-"
    if plain in _NO_FIGURE and stat.takes(text) and stat.value(text) == 0:
        builder.warn(f"{place}: {stat.label} {quoted(text)} is taken as 0.")
    return text
