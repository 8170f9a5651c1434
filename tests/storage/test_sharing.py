"""A database that is not the bot's alone: other readers, other processes, a pooler, a server that starts late."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from unittest import mock

import pytest
from sqlalchemy import event, make_url, text

from bot.service.core.umpire import Options
from bot.service.hosting import opening
from storage import tables
from storage.changes import Change
from storage.errors import StorageError
from storage.shards import Taken
from storage.store import open_store
from tests.standin.forks import FORKED
from tests.standin.table import Table
from tests.support.databases import SERVER, sql
from tests.support.seats import Seat, logged, refusal_at_start, roll_number


def service(database, total=1, own=(0,)):
    return opening.open_service(mock.AsyncMock(), Options(database), total, own)


async def note(store, value):
    change = Change()
    change.replace(tables.Fact, {"key": "note"}, value=value)
    await store.commit(change)


async def test_a_scrub_uses_no_second_connection_and_lets_writes_pass_while_a_reader_is_in_its_way(tmp_path):
    path, others = tmp_path / "umpire.db", []
    async with open_store(str(path)) as store:
        event.listen(store.engine.sync_engine, "checkout", lambda *_: others.append(1))
        await note(store, "Zanzibar")
        with closing(sqlite3.connect(path, isolation_level=None)) as reader:
            reader.executescript("BEGIN; SELECT * FROM fact")
            await note(store, "")
            scrubbing = asyncio.create_task(store.scrub())
            for number in range(3):
                await note(store, str(number))
            assert not scrubbing.done()
        await scrubbing
        assert not others
        assert b"Zanzibar" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())


async def test_the_wait_for_a_lock_is_limited_by_each_transaction_and_not_at_start_up(postgres):
    async with open_store(postgres) as store:
        for _ in range(2):
            rows = await store.rows(text("SELECT setting, reset_val FROM pg_settings WHERE name = 'lock_timeout'"))
            assert rows == [("5000", "0")]


async def test_a_pooler_that_loses_prepared_statements_is_named(postgres):
    async with open_store(postgres) as store:
        async with store.engine.begin() as connection:
            await connection.exec_driver_sql("DEALLOCATE ALL")
        with pytest.raises(StorageError, match="pool_mode"):
            await note(store, "")


async def test_no_two_processes_take_one_shard(postgres):
    async with service(postgres, 4, (0, 1)):
        for total, own, words in ((4, (2, 1), "has shard 1"), (2, (1,), "differently"), (1, (0,), "differently")):
            with pytest.raises(Taken, match=words):
                async with service(postgres, total, own):
                    pass
        async with service(postgres, 4, (2, 3)):
            holding = (
                "SELECT backend_xmin FROM pg_stat_activity WHERE datname = current_database() AND state ^@ 'idle in'"
            )
            assert await sql(postgres, holding) == [(None,), (None,)], "they would hold back VACUUM"
    async with service(postgres):
        with pytest.raises(Taken, match="is using this database"):
            async with service(postgres):
                pass


async def test_shards_are_taken_again_after_a_broken_connection_or_else_the_process_stops(postgres, monkeypatch):
    stopped = asyncio.Event()
    monkeypatch.setattr(opening, "_RENEW_SECONDS", 0.01)
    monkeypatch.setattr(opening, "SILENT_SECONDS", 0.03)
    monkeypatch.setattr(opening, "signal", mock.Mock(raise_signal=lambda _: stopped.set()))
    holder = "SELECT pid FROM pg_locks WHERE classid = 7567 AND granted AND database = (SELECT oid FROM pg_database"
    holder += " WHERE datname = current_database())"
    async with service(postgres), open_store(postgres) as store, asyncio.timeout(30):
        first = await sql(postgres, holder)
        await sql(postgres, f"SELECT pg_terminate_backend(pid, 5000) FROM ({holder}) AS holder")
        now = first
        while now in ([], first):
            now = await sql(postgres, holder)
        assert not stopped.is_set()
        async with store.engine.begin() as rival:
            own = await rival.scalar(text("SELECT pg_backend_pid()"))
            queued = asyncio.create_task(rival.exec_driver_sql("SELECT pg_advisory_xact_lock(7567, 0)"))
            while not queued.done():
                await sql(
                    postgres, f"SELECT pg_terminate_backend(pid, 5000) FROM ({holder} AND pid <> {own}) AS holder"
                )
            await stopped.wait()


@asynccontextmanager
async def closed(postgres):
    name = make_url(postgres).database
    await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    yield
    await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


async def test_a_bot_that_starts_before_its_database_carries_on_once_that_is_up(postgres):
    async with Table(FORKED, {"UMPIRE_DATABASE": postgres}, ports=[make_url(postgres).port], start=False) as table:
        async with closed(postgres):
            await table.process.start()
            (line,) = await table.until(lambda: logged(table, "waiting for the database"))
            assert "can't be reached" in line["cause"]
            assert not table.requests
        await table.until(lambda: table.gateway.online and table.world.commands)
        assert roll_number(await Seat(table).roll()) == 1
        assert "Another Umpire is using this database" in await refusal_at_start(table)
        await table.restart()
        assert roll_number(await Seat(table).roll()) == 2
