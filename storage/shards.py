"""Keeping two processes that share a PostgreSQL database off the same shard.

A claim is an open transaction that holds advisory locks. Unlike a session's locks, those work behind a pooler. The
server drops them when the process dies, or when its machine has been silent for `SILENT_SECONDS`.
"""

import asyncio

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from storage.errors import StorageError, explained
from storage.queries import Shards
from storage.writers import LOCK_SECONDS

SILENT_SECONDS = 20
_TOTALS, _SHARDS = 7566, 7567
_SHARE_TOTAL = text(f"SELECT pg_advisory_xact_lock_shared({_TOTALS}, :total)")
_OTHER_TOTAL = text(
    f"SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = {_TOTALS} AND objid <> :total"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_TAKE = text(f"SELECT pg_try_advisory_xact_lock({_SHARDS}, :shard)")


class Taken(StorageError):
    """Another process serves some of the same servers."""


class Claim:
    def __init__(self, engine: AsyncEngine, shards: Shards) -> None:
        self._engine, self._shards = engine, shards
        self._connection: AsyncConnection | None = None

    async def renew(self) -> None:
        """Take the shards, or show the server that their holder is alive."""
        try:
            with explained():
                async with asyncio.timeout(LOCK_SECONDS):
                    if self._connection is None:
                        self._connection = await self._engine.connect()
                        await self._take(self._connection)
                    # SHOW takes no snapshot, so the open transaction does not hold back VACUUM.
                    await self._connection.exec_driver_sql("SHOW lock_timeout")
        except BaseException:
            await self.release()
            raise

    async def release(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.invalidate()
            await connection.close()

    async def _take(self, connection: AsyncConnection) -> None:
        total, own = self._shards
        await connection.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{SILENT_SECONDS}s'")
        await connection.execute(_SHARE_TOTAL, {"total": total})
        if await connection.scalar(_OTHER_TOTAL, {"total": total}):
            raise Taken(
                "Another Umpire on this database divides the shards differently. Stop it first, or give every "
                "process the same UMPIRE_SHARD_COUNT and its own UMPIRE_SHARDS."
            )
        for shard in own:
            if not await connection.scalar(_TAKE, {"shard": shard}):
                what = "is using this database" if total == 1 else f"on this database has shard {shard}"
                raise Taken(f"Another Umpire {what}. Stop it first, or give each process its own UMPIRE_SHARDS.")
