"""Where a database is: a SQLite file or a PostgreSQL server."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.errors import StorageError
from storage.writers import LOCK_SECONDS

_EXPECTED = "Give a file path, or a URL like postgresql://user:password@host/name"


def locate(database: str) -> Path | URL:
    if "://" not in database:
        return _file(database)
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise StorageError(f"The database URL can't be read. {_EXPECTED}") from None
    if "@" in (url.host or "") or not 0 <= (url.port or 0) < 2**16:
        raise StorageError("The database URL can't be read. Check its port, and write an @ in its password as %40.")
    if url.get_backend_name() == "sqlite":
        return _file(url.database or "")
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StorageError(f"Only SQLite and PostgreSQL are supported. {_EXPECTED}")
    if find_spec("asyncpg") is None:
        raise StorageError('PostgreSQL needs an extra. In the checkout, run: pip install ".[postgres]"')
    return url.set(drivername="postgresql")


def connect(location: Path | URL) -> AsyncEngine:
    if isinstance(location, URL):
        # asyncpg reads the URL itself, and so takes the options that psql does, such as sslmode and sslrootcert.
        options = {"dsn": location.render_as_string(hide_password=False), "timeout": LOCK_SECONDS}
        engine = create_async_engine(
            "postgresql+asyncpg://", hide_parameters=True, pool_pre_ping=True, connect_args=options
        )
        event.listen(engine.sync_engine, "begin", _limit_waits)
        return engine
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(location)),
        hide_parameters=True,
        pool_size=3,
        max_overflow=0,
        connect_args={"timeout": LOCK_SECONDS},
    )
    event.listen(engine.sync_engine, "connect", _no_implicit_transactions)
    return engine


def begin_writing(connection: Connection) -> None:
    """Keep other writers out until this transaction ends. On SQLite this also makes changes of schema atomic."""
    postgres = connection.dialect.name == "postgresql"
    connection.exec_driver_sql("SELECT pg_advisory_xact_lock(7565)" if postgres else "BEGIN IMMEDIATE")


def _limit_waits(connection: Connection) -> None:
    """In each transaction, because a pooler refuses this as a start-up parameter, and shares its sessions."""
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")


def _no_implicit_transactions(connection: Any, _: Any) -> None:
    connection.isolation_level = None


def _file(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    if text in ("", ":memory:") or path.is_dir():
        raise StorageError(f"The database must be a file, and {text or 'an empty path'} is not one. {_EXPECTED}")
    return path
