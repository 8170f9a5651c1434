import asyncio
import gc
import shutil

import pytest

from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from storage.store import open_store
from tests.support.club import Club, Loaded


def pytest_collection_finish():
    """As `umpire serve` does. Scanning every module and test for garbage is slow."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)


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
