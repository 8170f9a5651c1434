import pytest
from sqlalchemy import make_url

from storage.errors import StorageError
from storage.inspection import describe
from storage.store import open_store
from tests.support.databases import SERVER, sql


async def test_a_database_is_described_and_left_as_it_is(database):
    for _ in range(2):
        assert "at the first start" in await describe(database)
    async with open_store(database):
        assert "is ready" in await describe(database)
    await sql(database, "UPDATE alembic_version SET version_num = '0001'")
    assert "make a backup first" in await describe(database)
    assert await sql(database, "SELECT version_num FROM alembic_version") == [("0001",)]
    await sql(database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Umpire"):
        await describe(database)


async def test_a_postgres_that_takes_no_writes(postgres):
    name = make_url(postgres).database
    await sql(postgres, "DROP SCHEMA public")
    with pytest.raises(StorageError, match="make its tables"):
        await describe(postgres)
    await sql(SERVER, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with pytest.raises(StorageError, match="read-only"):
        await describe(postgres)
