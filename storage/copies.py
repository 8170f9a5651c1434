"""Copying a whole database: a backup of a SQLite file, its restore, and a move from SQLite to PostgreSQL."""

import os
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel

from storage import tables
from storage.errors import StorageError, explained
from storage.location import locate
from storage.store import Store, claim, open_store
from storage.writers import LOCK_SECONDS

_ROWS_AT_ONCE = 200


def back_up(database: str, target: Path) -> None:
    """A consistent, checked copy, made while the bot runs. `target` is replaced only by a whole one."""
    source = _sqlite_file(database, "A PostgreSQL database is backed up with pg_dump.")
    target = target.expanduser().resolve()
    if target.parent == source.parent and target.name in (source.name + end for end in ("", "-wal", "-shm", ".lock")):
        raise StorageError("That file is the database itself. Give the backup another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".umpire-") as folder:
            _snapshot(source, Path(folder, "backup"))
            Path(folder, "backup").replace(target)
    except OSError as error:
        raise StorageError(f"The backup can't be written to {target} ({error.strerror}).") from None


@asynccontextmanager
async def restoring(database: str, backup: Path) -> AsyncIterator[tuple[Store, Path]]:
    """A checked copy of `backup`, which becomes the database if the block succeeds, and where the old one then goes."""
    target = locate(database)
    if not isinstance(target, Path):
        raise StorageError("A PostgreSQL database is restored with pg_restore.")
    aside = target.with_name(f"{target.name}.before-{time.strftime('%Y%m%d-%H%M%S')}")
    lock = claim(target, create=False)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".umpire-") as folder:
            copy = Path(folder, "restored")
            _copy_backup(backup, copy)
            async with open_store(str(copy)) as store:
                yield store, aside
            _swap(copy, target, aside)
    except OSError as error:
        raise StorageError(f"The backup can't be restored to {target} ({error.strerror}).") from None
    finally:
        lock.release()


async def copy_to_postgres(database: str, url: str) -> int:
    """All of it or nothing, into an empty database. Returns the number of rows."""
    _sqlite_file(database, "The database to copy from must be a SQLite file.")
    if isinstance(locate(url), Path):
        raise StorageError("The database to copy into must be a URL like postgresql://user:password@host/name")
    async with AsyncExitStack() as stack:
        source, target = [await stack.enter_async_context(open_store(each)) for each in (database, url)]
        with explained():
            async with source.engine.connect() as reading, target.engine.begin() as writing:
                return await _copy_rows(reading, writing)


async def _copy_rows(reading: AsyncConnection, writing: AsyncConnection) -> int:
    copied = 0
    for table in SQLModel.metadata.sorted_tables:
        if table.name == tables.Fact.__tablename__:
            continue
        if (await writing.execute(select(table).limit(1))).first():
            raise StorageError("That PostgreSQL database already holds Umpire's data. Copy into an empty one.")
        async for rows in (await reading.stream(select(table))).mappings().partitions(_ROWS_AT_ONCE):
            await writing.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    return copied


def _sqlite_file(database: str, otherwise: str) -> Path:
    location = locate(database)
    if not isinstance(location, Path):
        raise StorageError(otherwise)
    if not location.is_file():
        raise StorageError(f"There is no database at {location}. Set UMPIRE_DATABASE as it is set for the bot.")
    return location


def _swap(new: Path, target: Path, aside: Path) -> None:
    """The old write-ahead log goes aside too: SQLite would apply it to the new file."""
    for end in ("-wal", "-shm", ""):
        if (old := target.with_name(target.name + end)).exists():
            old.replace(aside.with_name(aside.name + end))
    new.replace(target)


def _copy_backup(backup: Path, copy: Path) -> None:
    if not backup.is_file() or not backup.stat().st_size:
        raise StorageError(f"There is no backup at {backup}. Give a file that umpire backup wrote.")
    try:
        _snapshot(backup, copy)
    except StorageError as error:
        cause = str(error).partition(". ")[0]
        raise StorageError(f"{backup} can't be restored, and nothing was changed. {cause}.") from None


def _snapshot(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    with explained():
        with closing(sqlite3.connect(source, timeout=LOCK_SECONDS)) as original:
            original.execute("VACUUM INTO ?", (str(target),))
        with closing(sqlite3.connect(target)) as copy:
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise StorageError("The database is corrupt. No backup was made: restore an earlier one.")
    with target.open("r+b") as written:
        os.fsync(written.fileno())
