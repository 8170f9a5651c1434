"""What can go wrong with a database, in words for whoever hosts the bot. No message holds a stored value."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

_SQLITE = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Close that program.",
    sqlite3.SQLITE_LOCKED: "The database is locked by another program. Close that program.",
    sqlite3.SQLITE_FULL: "The database's disk is full. Free some space.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Let the bot write to the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "The database can't be opened. Let the bot write to the file and its folder.",
    sqlite3.SQLITE_IOERR: "The database's disk reported an error, and may be full. Check the disk.",
    sqlite3.SQLITE_CORRUPT: "The database is corrupt. Restore a backup.",
    sqlite3.SQLITE_NOTADB: "The database is corrupt, or is not a SQLite file. Check the path, or restore a backup.",
}
_OTHER_TABLES = "The database's tables are not this version's. Upgrade Umpire, or restore a backup."
_POOLER = "The database's pooler loses prepared statements. Set PgBouncer's pool_mode to session."
_POSTGRES = {
    "25006": "The database is read-only. Point the bot at the primary server.",
    "26000": _POOLER,
    "28": "PostgreSQL refused the user or the password. Check the database URL.",
    "3D": "PostgreSQL has no database of that name. Create it, or check the database URL.",
    "42501": "PostgreSQL refused permission. Make the bot's user the owner of the database.",
    "42703": _OTHER_TABLES,
    "42704": "PostgreSQL does not know one of the options in the database URL. Take it out.",
    "42P01": _OTHER_TABLES,
    "42P05": _POOLER,
    "53100": "The database's disk is full. Free some space.",
    "55P03": "The database is locked by another program. Close that program.",
    "XX": "The database is corrupt. Restore a backup.",
}
_DEADLOCK = "40P01"
_UNREACHABLE = "The database can't be reached. Check that its server is running, and the database URL."


class StorageError(Exception):
    """The database can't be used just now. The message gives the cause and the way out."""


class Unreachable(StorageError):
    """The server is not there, or is not yet taking connections."""


class Corrupt(StorageError):
    """One stored record can't be read, and trying again will not help."""


class Conflict(Exception):
    """A write found that another had got there first. Nothing of it was stored."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn a driver's errors into ours. Those that point at a bug of ours pass through."""
    try:
        yield
    except (sqlite3.IntegrityError, exc.IntegrityError):
        raise Conflict from None
    except Exception as error:
        if _state(error) == _DEADLOCK:
            raise Conflict from None
        if reason := _reason(error):
            raise (Unreachable if reason == _UNREACHABLE else StorageError)(reason) from None
        raise


def _state(error: BaseException) -> str:
    """PostgreSQL's code for the error."""
    return str(getattr(getattr(error, "orig", error), "sqlstate", None) or "")


def _reason(error: BaseException) -> str | None:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    # By name, because asyncpg may not be installed. Some versions of SQLAlchemy wrap it.
    if "ClientConfigurationError" in (type(each).__name__ for each in (cause, cause and cause.__cause__)):
        return "An option in the database URL is not valid. Check sslmode and the others."
    state = _state(error)
    lost = isinstance(error, OSError | exc.TimeoutError) or getattr(error, "connection_invalidated", False)
    if lost or state.startswith(("08", "25P03", "57", "53300", "55000")):
        return _UNREACHABLE
    return next((reason for code, reason in _POSTGRES.items() if state.startswith(code)), None)
