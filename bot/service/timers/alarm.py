"""One alarm for all reminders and deadlines. Their times are in the database, so downtime only makes them late."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from bot.service.background import Background
from storage import queries
from storage.store import Store

log = logging.getLogger(__name__)

_LONGEST_SLEEP = 3600
"""The loop's clock stops while a machine is suspended, and the calendar's does not."""
_PACE = 0.05
"""Seconds between channels, which keeps a backlog well inside Discord's 50 requests a second."""
_AFTER_A_FAILURE = 60
_AT_ONCE = 50


class Alarm:
    def __init__(self, store: Store, background: Background, clock: Callable[[], float]) -> None:
        self._store, self._background, self._clock = store, background, clock
        self._alarm: asyncio.TimerHandle | None = None
        self._next = math.inf
        self._busy = True
        """While set, `expect` only notes the time."""
        self._resting: dict[int, float] = {}
        """Channels whose timer failed, and when to try each again."""
        self._firing: set[int] = set()

    def start(self, shards: queries.Shards, fire: Callable[[int, int], Awaitable[None]]) -> None:
        """`fire` takes a channel and its server."""
        self._shards, self._fire = shards, fire
        self._ring()

    def stop(self) -> None:
        self._busy = True
        if self._alarm:
            self._alarm.cancel()

    def expect(self, time: float | None) -> None:
        if time is not None and time < self._next:
            self._next = time
            if not self._busy:
                self._set_alarm()

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._next = min(self._next, self._clock() + _LONGEST_SLEEP)
        self._alarm = asyncio.get_running_loop().call_later(max(0.001, self._next - self._clock()), self._ring)

    def _ring(self) -> None:
        self._busy, self._next = True, math.inf
        self._background.start(self._run())

    async def _run(self) -> None:
        try:
            await self._fire_those_due()
        except Exception:
            log.exception("timers can't be read")
            self.expect(self._clock() + _AFTER_A_FAILURE)
        self._busy = False
        self._set_alarm()

    async def _fire_those_due(self) -> None:
        """Each goes its own way, so a slow channel holds up no other."""
        now, fired = self._clock(), False
        self._resting = {channel: until for channel, until in self._resting.items() if until > now}
        passed_over = set(self._firing)
        most = _AT_ONCE + len(self._resting) + len(passed_over)
        for channel, server, wake in await queries.waking(self._store, self._shards, most):
            if channel in passed_over:
                continue
            if (due := max(wake, self._resting.get(channel, 0))) > now:
                self.expect(due)
                continue
            await asyncio.sleep(_PACE * fired)
            fired = True
            self._firing.add(channel)
            self._background.start(self._attend(channel, server))

    async def _attend(self, channel: int, server: int) -> None:
        try:
            await self._fire(channel, server)
        except Exception:
            log.exception("a timer failed", extra={"channel": channel})
            self._resting[channel] = self._clock() + _AFTER_A_FAILURE
        self._firing.discard(channel)
        self.expect(self._clock() + _PACE)  # More may be due, there or past those that were read.
