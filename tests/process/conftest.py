import shutil

import pytest

from tests.standin.forks import FORKED
from tests.standin.table import Table


@pytest.fixture
def database(tmp_path):
    return tmp_path / "umpire.db"


@pytest.fixture
async def idle_table(database):
    """Its bot is not yet started."""
    async with Table(FORKED, {"UMPIRE_DATABASE": str(database)}, start=False) as table:
        yield table


@pytest.fixture
async def table(idle_table, database, migrated):
    shutil.copy(migrated, database)
    await idle_table.restart()
    return idle_table
