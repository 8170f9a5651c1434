import asyncio

import pytest

from bot.service.core.umpire import Options
from bot.simulated.server import simulated_server
from tests.support.club import Club, Loaded


@pytest.fixture
async def club(tmp_path):
    """simcord must start and stop in one task, and pytest-asyncio gives a fixture's two halves a task each."""
    dice, database = Loaded(), tmp_path / "umpire.db"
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
