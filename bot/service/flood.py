"""One user's flood is turned away before it costs anyone else anything."""

import math
from collections import deque

from cachetools import LRUCache

from bot.errors import Refusal
from bot.text.words import count

WINDOW = 10


class FloodGate:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._recent = LRUCache[int, deque[float]](10_000)

    def admit(self, user: int, now: float) -> None:
        if not self._limit:
            return
        times = self._recent.setdefault(user, deque(maxlen=self._limit))
        if len(times) == self._limit and (wait := times[0] + WINDOW - now) > 0:
            limit = f"{count(self._limit, 'command')} in {WINDOW} seconds"
            raise Refusal(f"Too fast: the limit is {limit}. Try again in {count(math.ceil(wait), 'second')}.")
        times.append(now)
