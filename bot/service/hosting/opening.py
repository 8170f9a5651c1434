"""Opening the service for one process: waiting for the database's server, and holding this process's shards."""

import asyncio
import itertools
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.service.core.umpire import Options, Umpire, open_umpire
from bot.service.delivery.outlet import Outlet
from storage.errors import StorageError, Unreachable
from storage.queries import Shards
from storage.shards import SILENT_SECONDS, Claim, Taken

log = logging.getLogger(__name__)
_TRIES_A_LINE = 60
_RENEW_SECONDS = 4


@asynccontextmanager
async def open_service(outlet: Outlet, options: Options, total: int, own: tuple[int, ...]) -> AsyncIterator[Umpire]:
    async with AsyncExitStack() as stack:
        umpire = await _once_reachable(stack, outlet, options)
        umpire.shards = Shards(total, own)
        if umpire.store.engine.dialect.name == "postgresql":  # A SQLite file has a lock of its own.
            claim = Claim(umpire.store.engine, umpire.shards)
            await claim.renew()
            stack.push_async_callback(claim.release)
            stack.push_async_callback(umpire.background.stop)  # The shards are held until their work has stopped.
            umpire.background.start(_hold(claim))
        yield umpire


async def _once_reachable(stack: AsyncExitStack, outlet: Outlet, options: Options) -> Umpire:
    tries = itertools.count()
    while True:
        try:
            return await stack.enter_async_context(open_umpire(outlet, options))
        except Unreachable as error:
            if next(tries) % _TRIES_A_LINE == 0:
                log.warning("waiting for the database", extra={"cause": str(error)})
            await asyncio.sleep(1)


async def _hold(claim: Claim) -> None:
    """After a broken connection, this process's own old claim may stand in the way until the server drops it."""
    refused = 0
    while refused * _RENEW_SECONDS <= SILENT_SECONDS + _RENEW_SECONDS:
        await asyncio.sleep(_RENEW_SECONDS)
        try:
            await claim.renew()
        except Taken:
            refused += 1
        except StorageError:
            continue  # The health check reports it.
        else:
            refused = 0
    log.error("another process took this one's shards while the database was out of reach")
    signal.raise_signal(signal.SIGTERM)
