"""An open database."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlmodel import SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from storage import schema
from storage.changes import Change
from storage.errors import StorageError, explained
from storage.location import connect, locate
from storage.writers import PostgresWriter, SqliteWriter, Writer

Row = TypeVar("Row", bound=SQLModel)


class Store:
    """Writes go through `commit`. The questions that the bot asks are in `storage.queries`."""

    def __init__(self, engine: AsyncEngine, writer: Writer) -> None:
        self.engine, self._writer = engine, writer

    async def commit(self, change: Change) -> None:
        await self._writer.commit(change)

    async def check_version(self) -> None:
        """A newer process may have migrated a database that this one shares."""
        with explained():
            async with self.engine.connect() as connection:
                found = await connection.exec_driver_sql("SELECT version_num FROM alembic_version")
                schema.refuse_newer(found.scalar())

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds what has just been deleted."""
        await self._writer.scrub()

    async def first(self, query: SelectOfScalar[Any]) -> Any:
        return next(iter(await self.all(query.limit(1))), None)

    async def all(self, query: Any, **values: Any) -> Sequence[Any]:
        with explained():
            async with AsyncSession(self.engine) as session:
                return list(await session.exec(query, params=values))

    async def rows(self, query: Executable, **values: Any) -> Sequence[Any]:
        """For a query that is built once and asked often: plain rows, with no session."""
        with explained():
            async with self.engine.connect() as connection:
                return (await connection.execute(query, values)).all()

    async def get(self, table: type[Row], *key: Any) -> Row | None:
        with explained():
            async with AsyncSession(self.engine) as session:
                return await session.get(table, key)


@asynccontextmanager
async def open_store(database: str) -> AsyncIterator[Store]:
    """Make or migrate the database, and keep any second bot off a SQLite file."""
    location = locate(database)
    async with AsyncExitStack() as stack:
        if isinstance(location, Path):
            stack.callback(claim(location).release)
        engine = connect(location)
        stack.push_async_callback(engine.dispose)
        with explained():
            async with engine.begin() as connection:
                await connection.run_sync(schema.upgrade)
            writer: Writer = await SqliteWriter.open(location) if isinstance(location, Path) else PostgresWriter(engine)
        stack.push_async_callback(writer.close)
        yield Store(engine, writer)


def claim(path: Path, *, create: bool = True) -> FileLock:
    """The operating system drops this lock when its process dies, so kill -9 leaves nothing to clean up."""
    lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        if create and not path.exists():
            path.touch(mode=0o600)  # It holds seeds that are not yet revealed.
    except Timeout:
        raise StorageError(f"Another Umpire is using {path}. Stop it first, or use another database.") from None
    except OSError as error:
        reason = f"The database can't be written in {path.parent} ({error.strerror})."
        raise StorageError(f"{reason} Let the bot write there, or use another path.") from None
    return lock
