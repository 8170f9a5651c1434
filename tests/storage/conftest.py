import pytest

from storage.store import open_store
from tests.support.databases import new_postgres


@pytest.fixture
async def postgres():
    async with new_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
async def database(request, tmp_path):
    if request.param == "sqlite":
        yield str(tmp_path / "umpire.db")
    else:
        async with new_postgres() as url:
            yield url


@pytest.fixture
async def store(database):
    async with open_store(database) as opened:
        yield opened
