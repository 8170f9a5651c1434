import socket

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import make_url
from sqlmodel import SQLModel

from storage import schema
from storage.errors import StorageError
from storage.store import open_store
from tests.support.databases import sql


async def refusal(database):
    with pytest.raises(StorageError) as caught:
        async with open_store(database):
            pass
    return str(caught.value)


async def test_the_migrations_make_the_tables(store):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)

    async with store.engine.connect() as connection:
        assert await connection.run_sync(differences) == []
    assert ScriptDirectory(str(schema.MIGRATIONS)).get_heads() == [schema.REVISION]


async def test_a_newer_database_is_noticed_while_open_and_refused_at_the_start(database):
    async with open_store(database) as store:
        await store.check_version()
        await sql(database, "UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(StorageError, match="newer Umpire"):
            await store.check_version()
    assert "newer Umpire" in await refusal(database)


async def test_the_database_of_another_program_is_left_alone(database):
    await sql(database, "CREATE TABLE invoice (id integer)")
    assert "another program's" in await refusal(database)
    await sql(database, "CREATE TABLE alembic_version (version_num text)")
    await sql(database, "INSERT INTO alembic_version VALUES ('00007a9e11f2')")
    assert "another program's" in await refusal(database)


@pytest.mark.parametrize(
    ("database", "words"),
    [(":memory:", "must be a file"), (".", "must be a file"), ("mysql://x/y", "Only SQLite"), ("://", "can't be read")],
)
async def test_a_place_that_is_no_database(database, words):
    assert words in await refusal(database)


async def test_postgres_urls(postgres):
    url = make_url(postgres)
    async with open_store(f"{postgres.replace('postgresql:', 'postgres:')}?sslmode=prefer&application_name=umpire"):
        pass
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for wrong, words in (
            (url.set(database="umpire_test_missing"), "no database of that name"),
            (url.set(username="umpire_test_nobody", password="hunter2"), "refused the user"),
            (url.set(host="127.0.0.1", port=silent.getsockname()[1], password="hunter2"), "can't be reached"),
            (url.set(query={"sslmode": "yes"}), "not valid"),
            (url.set(query={"colour": "red"}), "does not know one of the options"),
        ):
            line = await refusal(wrong.render_as_string(hide_password=False))
            assert words in line
            assert "hunter2" not in line
