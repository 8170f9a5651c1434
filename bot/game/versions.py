"""The versions of the rules. A step is ruled on under the latest, and replayed under the one that it names.

Rules 2 differ from rules 1 in these ways, each of which is behind a test of `Game.rules`:

- A request lapses when anything changes in what it touches. Under rules 1, only its outline counted.
- A side that is wiped out takes no go, and is not asked to end the turn or to concede a win. It can't void one alone.
- The umpire answers for a side with no player, and an imported game waits for its players.
- A modifier belongs to its detachment, and `confirm` covers shots.
- Nobody renews their own deadline, and a request to undo, to fire or to move the turn on holds the others.
- A request to end the turn or open the Close Combat phase is granted at its deadline.
- A new deadline reaches the choices that are open, and the go has none until two armies are in.
- The silence of a player who is waited for is counted.
- Leaving a side after the first dice is remembered.
- A pulse with nothing left ends by itself.
- An assumption of ours is pointed out once a game.
- Actions marked `since = 2` exist.
"""

import re
from collections.abc import Sequence
from typing import Any

from bot.text.values import normalise

RULES = 2
"""Raised whenever the same action and dice would give other events or another state."""
_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}


def sample(names: Sequence[str], most: int) -> tuple[int, tuple[str, ...]]:
    """As much of a list as rules 1 compared: its length, and its first few names."""
    return len(names), tuple(names if len(names) <= most else names[: most - 1])


def stored_seconds(stored: Any) -> Any:
    """Rules 1 stored a length of time as it was typed, once it had been accepted."""
    if not isinstance(stored, str):
        return stored
    parts = re.findall(r"([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?([wdhms])", normalise(stored))
    return round(sum(float(number.replace(",", ".")) * _SECONDS[unit] for number, unit in parts))
