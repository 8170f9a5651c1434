"""Committing changes: the hot path. SQLite gets one writer that commits whatever has queued up in one transaction."""

import asyncio
import sqlite3
from pathlib import Path
from typing import Protocol

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncEngine

from storage.changes import Change, sqlite_text, statement
from storage.errors import Conflict, StorageError, explained

LOCK_SECONDS = 5
"""How long to wait for another program's lock."""
_GONE = "The database's file has been moved or deleted. Put it back, or stop the bot and restore a backup."


class Writer(Protocol):
    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk."""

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

    async def close(self) -> None:
        """The engine is the store's to close."""


class SqliteWriter(aiosqlite.Connection):
    """A whole batch crosses to aiosqlite's thread in one call, because each crossing waits for a turn of the loop."""

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        self._path, self._inode = path, _inode(path)
        self._queued: list[tuple[Change, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def commit(self, change: Change) -> None:  # type: ignore[override]
        done = asyncio.get_running_loop().create_future()
        self._queued.append((change, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await done

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        await super().close()

    async def _flush(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                errors = await self._execute(self._write, [change for change, _ in batch])  # type: ignore[no-untyped-call]
            except ValueError:
                errors = [StorageError("The database is closed, because the bot is stopping.")] * len(batch)
            for (_, done), error in zip(batch, errors, strict=True):
                if not done.cancelled():
                    done.set_exception(error) if error else done.set_result(None)
        self._flushing = None

    def _write(self, changes: list[Change]) -> list[Exception | None]:
        if _inode(self._path) != self._inode:  # SQLite would go on writing to a file that nobody can open again.
            return [StorageError(_GONE)] * len(changes)
        return _commit_each(self._conn, changes)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _commit_each(connection: sqlite3.Connection, changes: list[Change]) -> list[Exception | None]:
    """Each change's error. One change at fault does not fail the others, but a database at fault fails them all."""
    try:
        with explained():
            _commit(connection, changes)
    except Exception as error:
        if len(changes) == 1 or isinstance(error, StorageError):
            return [error] * len(changes)
        return [_commit_each(connection, [change])[0] for change in changes]
    return [None] * len(changes)


def _commit(connection: sqlite3.Connection, changes: list[Change]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for change in changes:
            for shape, values in change.writes:
                if not connection.execute(sqlite_text(shape), values).rowcount and shape.verb == "guarded":
                    raise Conflict
