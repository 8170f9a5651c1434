import asyncio
import gc
import shutil
from pathlib import Path
from unittest import mock

import pytest

from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from storage.location import connect
from storage.store import open_store
from tests.support.club import Club, Loaded


def pytest_collectstart():
    gc.disable()


def pytest_collection_finish():
    """As `umpire serve` does. Scanning every module and test for garbage is slow."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)
    gc.enable()


@pytest.fixture(scope="session", autouse=True)
def statements_compiled_once():
    """A bot compiles each query once, and here hundreds of bots start. SQLAlchemy caches by the dialect's instance."""
    dialects, compiled = {}, {}

    def connect_and_share(location):
        engine = connect(location)
        if isinstance(location, Path):
            engine.sync_engine.dialect = dialects.setdefault("sqlite", engine.dialect)
            engine.update_execution_options(compiled_cache=compiled)
        return engine

    with mock.patch("storage.store.connect", connect_and_share):
        yield


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty database, to copy. tests/storage and the tests of starting up make their own."""

    async def migrate(path):
        async with open_store(str(path)):
            return path

    return asyncio.run(migrate(tmp_path_factory.mktemp("migrated") / "umpire.db"))


@pytest.fixture
async def club(tmp_path, migrated):
    """simcord must start and stop in one task, and pytest-asyncio gives a fixture's two halves a task each."""
    dice, database = Loaded(), shutil.copy(migrated, tmp_path / "umpire.db")
    opened, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def host():
        async with simulated_server(Options(str(database), dice=dice)) as server:
            opened.set_result(Club(server, dice, database))
            await finished.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result() if opened.done() else hosting.result()
    finished.set()
    await hosting
