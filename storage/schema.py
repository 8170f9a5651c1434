"""Bringing a database up to this version's schema, in one transaction."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from storage.errors import StorageError
from storage.location import begin_writing

REVISION = "0006"
"""The newest migration. Knowing it here spares an ordinary start the import of Alembic."""
MIGRATIONS = Path(__file__).parent / "migrations"
_FOREIGN = "The database holds another program's tables. Give Umpire a database of its own."


def upgrade(connection: Connection) -> None:
    begin_writing(connection)
    found = revision(connection)
    if found == REVISION:
        # Proves now, and not at the first roll, that the database takes writes.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        return
    refuse_newer(found)

    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, REVISION)
    except util.CommandError:
        raise StorageError(_FOREIGN) from None


def refuse_newer(found: str | None) -> None:
    if found and not found.isdecimal():
        raise StorageError(_FOREIGN)
    if found and found > REVISION:
        raise StorageError("The database was written by a newer Umpire. Upgrade Umpire, or restore an older backup.")


def revision(connection: Connection) -> str | None:
    """None for an empty database."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" not in tables:
        raise StorageError(_FOREIGN)
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
