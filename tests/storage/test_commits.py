import asyncio

import pytest

from storage import tables
from storage.changes import Change
from storage.errors import Conflict, StorageError
from storage.store import open_store
from tests.support.databases import SERVER as POSTGRES
from tests.support.databases import sql
from tests.support.rows import SERVER, rows_of


def facts(*keys):
    change = Change()
    for key in keys:
        change.insert(tables.Fact, key=key, value="")
    return change


def replacing(key, value):
    change = Change()
    change.replace(tables.Fact, {"key": key}, value=value)
    return change


async def test_a_change_is_stored_whole_or_not_at_all_and_fails_no_other(store, database):
    await store.commit(facts("taken"))
    changes = (facts("a"), facts("b", "taken"), facts("c"))
    results = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict, type(None)]
    assert await sql(database, "SELECT key FROM fact ORDER BY key") == [("a",), ("c",), ("taken",)]


async def test_of_writers_that_saw_the_same_version_one_wins(store, database):
    await store.commit(rows_of(SERVER))
    changes = [facts(str(number)) for number in range(8)]
    for change in changes:
        change.update(tables.Channel, {"id": SERVER + 1, "version": 1}, guarded=True, version=2)
    results = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
    assert sum(isinstance(result, Conflict) for result in results) == 7
    assert await sql(database, "SELECT key FROM fact") == [(str(results.index(None)),)]


async def test_a_stale_change_fails_alone_among_others_like_it(store, database):
    servers = (SERVER, SERVER + 1000, SERVER + 2000)
    for server in servers:
        await store.commit(rows_of(server))
    changes = [facts(key) for key in "abc"]
    for change, server, version in zip(changes, servers, (1, 7, 1), strict=True):
        change.update(tables.Channel, {"id": server + 1, "version": version}, guarded=True, version=2)
    results = await asyncio.gather(*map(store.commit, changes), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict, type(None)]
    assert await sql(database, "SELECT key FROM fact ORDER BY key") == [("a",), ("c",)]


async def test_changes_committed_together_each_keep_their_order(store, database):
    changes = [facts(key) for key in "abc"]
    for change, key in zip(changes, "abc", strict=True):
        change.update(tables.Fact, {"key": key}, value="first")
        change.update(tables.Fact, {"key": key}, value=f"last {key}")
    await asyncio.gather(*map(store.commit, changes))
    assert await sql(database, "SELECT value FROM fact ORDER BY key") == [("last a",), ("last b",), ("last c",)]


async def test_replacing_one_row_from_many_places_at_once_is_no_conflict(store):
    for _ in range(3):
        await asyncio.gather(*(store.commit(replacing("checked", str(number))) for number in range(8)))
    await store.commit(replacing("checked", "last"))
    assert (await store.get(tables.Fact, "checked")).value == "last"


async def test_text_with_a_nul_is_stored_and_found(store):
    await store.commit(replacing("a\0b", "found"))
    assert (await store.get(tables.Fact, "a\0b")).value == "found"


async def test_a_write_after_closing_fails_and_does_not_hang(tmp_path):
    async with open_store(str(tmp_path / "umpire.db")) as store:
        pass
    with pytest.raises(StorageError, match="closed"):
        await asyncio.wait_for(store.commit(facts("late")), 5)


async def test_postgres_read_only_then_gone_then_back(postgres):
    name = postgres.rpartition("/")[2]

    async def alter(setting):
        await sql(POSTGRES, f"ALTER DATABASE {name} {setting}")
        await sql(POSTGRES, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")

    async with open_store(postgres) as store:
        await alter("SET default_transaction_read_only = on")
        with pytest.raises(StorageError, match="read-only"):
            await store.commit(facts("a"))
        await alter("RESET ALL")
        await alter("ALLOW_CONNECTIONS false")
        with pytest.raises(StorageError, match="can't be reached"):
            await store.commit(facts("b"))
        await alter("ALLOW_CONNECTIONS true")
        await store.commit(facts("c"))
    assert await sql(postgres, "SELECT key FROM fact") == [("c",)]
