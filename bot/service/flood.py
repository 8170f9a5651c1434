"""One user's flood is turned away before it costs anyone else anything."""

import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.errors import Refusal
from bot.text.words import count

WINDOW = 10
_SHARE, _SAVED = 0.2, 2.0
"""Of the event loop's time, the part that one user's rulings may take, and the seconds that they may save up."""


class FloodGate:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._recent = LRUCache[int, deque[float]](10_000)
        self._paid_until = LRUCache[int, float](10_000)

    def admit(self, user: int, now: float) -> None:
        if not self._limit:
            return
        times = self._recent.setdefault(user, deque(maxlen=self._limit))
        if len(times) == self._limit and (wait := times[0] + WINDOW - now) > 0:
            limit = f"{count(self._limit, 'command')} in {WINDOW} seconds"
            raise Refusal(f"Too fast: the limit is {limit}. Try again in {count(math.ceil(wait), 'second')}.")
        times.append(now)

    def _require_rested(self, user: int, now: float) -> None:
        if self._limit and (wait := self._paid_until.get(user, now) - now - _SAVED / _SHARE) > 0:
            again = count(math.ceil(wait), "second")
            raise Refusal(f"Too fast for orders this large, which other games must wait for. Try again in {again}.")

    @contextmanager
    def metered(self, user: int, now: float) -> Iterator[None]:
        """Around work on the event loop, such as planning the move of 100 stands. It must not await."""
        if user:  # A deadline is nobody's.
            self._require_rested(user, now)
        began = time.thread_time()
        try:
            yield
        finally:
            self._paid_until[user] = max(now, self._paid_until.get(user, now)) + (time.thread_time() - began) / _SHARE
