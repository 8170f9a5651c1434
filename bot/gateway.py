"""Staying on Discord's gateway for as long as it takes.

discord.py's own loop for shards ends the client on a close before HELLO, retries some closes with no pause, and does
not count logins. This one uses its socket class, and replaces only the loop.
"""

import asyncio
import logging
import random
import time
from typing import TYPE_CHECKING, Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from bot.commands.base_client import BaseClient
from bot.commands.outlet import FAILURES

if TYPE_CHECKING:
    from yarl import URL

log = logging.getLogger(__name__)

LONGEST_PAUSE = 120
"""A connection that has lasted this long also starts the back-off afresh."""
BAD_TOKEN = 4004
_FINAL_CLOSES = (BAD_TOKEN, 4010, 4011, 4012, 4013, 4014)
_OUTAGES = (ReconnectWebSocket, discord.ConnectionClosed, discord.GatewayNotFound, *FAILURES)
_RESUMES = 6
"""Failures in a row, after which the session and its address are given up."""
_SPARE_LOGINS = 10
"""Discord resets the token of a bot that uses up the day's 1,000."""
_BETWEEN_LOGINS, _CONNECT_SECONDS = 5, 60


class TurnedAway(Exception):
    """Discord has closed the connection for a reason that trying again can't mend."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


def pause_after(failures: int) -> float:
    """Seconds: none at first, and then doubling. Shards that fell together do not all return together."""
    if not failures:
        return 0
    return round(min(2.0 ** min(failures - 1, 10), LONGEST_PAUSE) * random.uniform(0.8, 1), 2)


class ReconnectingClient(BaseClient):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._connected: set[int] = set()
        self._shard_tasks: list[asyncio.Task[None]] = []
        self._one_login = asyncio.Lock()
        self._next_login = 0.0

    def lost_shards(self) -> list[int]:
        return sorted(set(self.shard_ids or range(self.shard_count or 1)) - self._connected)

    async def connect(self, *, reconnect: bool = True) -> None:
        """Ends only by raising TurnedAway. If it is cancelled, the shards stay connected until `close`."""
        failures = 0
        while not self._shard_tasks:
            try:
                await self.launch_shards()
            except _OUTAGES as error:
                failures += 1
                await _back_off(error, failures, None)
        for task in (await asyncio.wait(self._shard_tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()

    async def launch_shard(self, gateway: "URL", shard_id: int, *, initial: bool = False) -> None:
        self._shard_tasks.append(asyncio.create_task(self._stay_connected(gateway, shard_id)))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._next_login = time.monotonic() + _BETWEEN_LOGINS

    async def close(self) -> None:
        for task in self._shard_tasks:
            task.cancel()
        await asyncio.gather(*self._shard_tasks, return_exceptions=True)
        await super().close()

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        log.info("connected to discord", extra={"shard": shard})

    on_shard_resumed = on_shard_connect

    async def _stay_connected(self, gateway: "URL", shard: int) -> None:
        socket: DiscordWebSocket | None = None
        failures = 0
        while True:
            opened = None
            try:
                if socket and socket.session_id and failures <= _RESUMES:
                    socket = await self._resume(socket)
                else:
                    socket = await self._log_in(gateway, shard)
                opened = time.monotonic()
                await _listen(socket)
            except Exception as error:
                self._connected.discard(shard)
                if opened is not None and time.monotonic() - opened > LONGEST_PAUSE:
                    failures = 0
                await _back_off(error, failures, shard)
                failures += 1

    async def _resume(self, old: DiscordWebSocket) -> DiscordWebSocket:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await DiscordWebSocket.from_client(
                self,
                gateway=old.gateway,
                shard_id=old.shard_id,
                session=old.session_id,
                sequence=old.sequence,
                resume=True,
            )

    async def _log_in(self, gateway: "URL", shard: int) -> DiscordWebSocket:
        """Discord's count of logins includes those of earlier starts and of other processes."""
        async with self._one_login:
            while (logins := await self.fetch_session_start_limits()).remaining <= _SPARE_LOGINS:
                seconds = max(logins.reset_after / 1000, 1)
                log.error("the day's logins are nearly spent", extra={"left": logins.remaining, "retry_in": seconds})
                await asyncio.sleep(seconds)
            await asyncio.sleep(max(self._next_login - time.monotonic(), 0))
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await DiscordWebSocket.from_client(self, gateway=gateway, shard_id=shard)


async def _listen(socket: DiscordWebSocket) -> None:
    try:
        while True:
            await socket.poll_event()
    except asyncio.CancelledError:
        await socket.close(code=1000)  # This code ends the session, so that the bot shows as offline at once.
        raise
    except Exception:
        await socket.close()
        raise


async def _back_off(error: Exception, failures: int, shard: int | None) -> None:
    if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL_CLOSES:
        raise TurnedAway(error.code)
    if isinstance(error.__cause__, discord.HTTPException) and error.__cause__.status == 401:
        raise TurnedAway(BAD_TOKEN)
    pause = pause_after(failures)
    about = {"shard": shard, "cause": type(error).__name__, "retry_in": pause}
    level = logging.WARNING if failures else logging.INFO
    log.log(level, "disconnected from discord", extra=about, exc_info=not isinstance(error, _OUTAGES))
    await asyncio.sleep(pause)
