"""Committing changes: the hot path. SQLite gets one writer that commits whatever has queued up in one transaction."""

import asyncio
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Protocol, Self

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncEngine

from storage.changes import Change, Shape, sqlite_text, statement
from storage.errors import Conflict, StorageError, explained

LOCK_SECONDS = 5
"""How long to wait for another program's lock."""
_SCRUB_PAUSE = 0.5
_GONE = "The database's file has been moved or deleted. Put it back, or stop the bot and restore a backup."


class Writer(Protocol):
    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk."""

    async def scrub(self) -> None: ...

    async def close(self) -> None: ...


class PostgresWriter:
    """A transaction for each change: the server groups commits itself."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine

    async def commit(self, change: Change) -> None:
        with explained():
            async with self._engine.begin() as connection:
                for shape, values in change.writes:
                    result = await connection.execute(statement(shape, postgres=True), values)
                    if shape.verb == "guarded" and not result.rowcount:
                        raise Conflict

    async def scrub(self) -> None:
        """The server's own vacuum reuses the space of deleted rows."""

    async def close(self) -> None:
        """The engine is the store's to close."""


class SqliteWriter:
    """The changes that queue up during one transaction share the next, and so one sync of the disk."""

    def __init__(self, path: Path, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor) -> None:
        self._path, self._inode, self._connection = path, _inode(path), connection
        self._cursor = cursor
        """The only one. A cursor freed on the loop's thread resets its statement, even if that is in use again."""
        self._queued: list[tuple[Change, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        # With this isolation level, sqlite3 runs BEGIN IMMEDIATE before a transaction's first statement.
        connection = await aiosqlite.connect(path, timeout=LOCK_SECONDS, isolation_level="IMMEDIATE")
        try:
            await connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON")
            return cls(path, connection, await connection.cursor())
        except BaseException:
            await connection.close()
            raise

    async def commit(self, change: Change) -> None:
        if self._closed:
            raise StorageError("The database is closed, because the bot is stopping.")
        done = asyncio.get_running_loop().create_future()
        self._queued.append((change, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await done

    async def scrub(self) -> None:
        """On this connection: up to SQLite 3.51.2, a checkpoint beside another's write can corrupt the file."""
        while not await self._checkpoint():  # noqa: ASYNC110 (the reader is another process)
            await asyncio.sleep(_SCRUB_PAUSE)

    async def close(self) -> None:
        while self._flushing:
            await self._flushing
        self._closed = True
        async with self._in_use:
            await self._cursor.close()  # or its statement keeps the file open, and the write-ahead log beside it
            await self._connection.close()

    async def _checkpoint(self) -> bool:
        """False if a reader, such as a backup, is in the way. Writes would queue up behind a wait for it."""
        async with self._in_use:
            if self._closed:
                return True
            with explained():
                try:
                    await self._cursor.execute("PRAGMA busy_timeout = 20")
                    await self._cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                    ((busy, _, _),) = await self._cursor.fetchall()
                finally:
                    await self._cursor.executescript(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
        return not busy

    async def _flush(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            async with self._in_use:
                errors = await self._write_each([change for change, _ in batch])
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
        self._flushing = None

    async def _write_each(self, changes: list[Change]) -> list[Exception | None]:
        """Each change's error. One change at fault fails no other, but a database at fault fails them all."""
        try:
            with explained():
                await self._write(changes)
        except Exception as error:
            if len(changes) == 1 or isinstance(error, StorageError):
                return [error] * len(changes)
            return [(await self._write_each([change]))[0] for change in changes]
        return [None] * len(changes)

    async def _write(self, changes: list[Change]) -> None:
        if _inode(self._path) != self._inode:  # SQLite would go on writing to a file that nobody can open again.
            raise StorageError(_GONE)
        try:
            # One call for each run of a statement, because every call waits for aiosqlite's thread.
            for shape, run in groupby(_interleaved(changes), key=lambda write: write[0]):
                rows = [values for _, values in run]
                await self._cursor.executemany(sqlite_text(shape), rows)
                if shape.verb == "guarded" and self._cursor.rowcount < len(rows):
                    raise Conflict
            await self._connection.commit()
        except Exception:
            await self._connection.rollback()
            raise


def _interleaved(changes: list[Change]) -> Iterator[tuple[Shape, dict[str, Any]]]:
    """Changes that make the same statements take turns, as they may on PostgreSQL. Each keeps its own order."""
    alike: dict[tuple[Shape, ...], list[Change]] = {}
    for change in changes:
        alike.setdefault(tuple(shape for shape, _ in change.writes), []).append(change)
    for group in alike.values():
        for writes in zip(*(change.writes for change in group), strict=True):
            yield from writes


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
