"""Looking at a database without making or migrating it, even while a bot uses it."""

import os
from pathlib import Path

from sqlalchemy import Connection

from storage import schema
from storage.errors import StorageError, explained
from storage.location import connect, locate


async def describe(database: str) -> str:
    """A sentence about a database that the bot could use. Raises StorageError for one that it could not."""
    location = locate(database)
    name = f"The SQLite database {location}" if isinstance(location, Path) else "The PostgreSQL database"
    if isinstance(location, Path) and not _exists(location):
        return f"{name} will be made at the first start."
    engine = connect(location)
    try:
        with explained():
            async with engine.connect() as connection:
                found = await connection.run_sync(_examine)
    finally:
        await engine.dispose()
    if found is None:
        return f"{name} is empty, and will be set up at the first start."
    if found != schema.REVISION:
        return f"{name} is an older version's. The next start migrates it, so make a backup first."
    return f"{name} is ready."


def _exists(file: Path) -> bool:
    """Raises StorageError if the bot could not write there."""
    folder = next(parent for parent in file.parents if os.access(parent, os.F_OK))
    exists = os.access(file, os.F_OK)
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK) or (exists and not os.access(file, os.W_OK)):
        raise StorageError(f"The database can't be written at {file}. Let the bot write there, or use another path.")
    return exists


def _examine(connection: Connection) -> str | None:
    found, ask = schema.revision(connection), connection.exec_driver_sql
    schema.refuse_newer(found)
    if connection.dialect.name == "sqlite":
        if ask("PRAGMA quick_check(1)").scalar() != "ok":
            raise StorageError("The database is corrupt. Restore a backup.")
    elif ask("SHOW transaction_read_only").scalar() == "on":
        raise StorageError("The database is read-only. Point the bot at the primary server.")
    elif found != schema.REVISION and not ask("SELECT has_schema_privilege(current_schema(), 'CREATE')").scalar():
        raise StorageError("PostgreSQL won't let the bot make its tables. Make its user the owner of the database.")
    return found
