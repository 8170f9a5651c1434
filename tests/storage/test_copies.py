"""umpire backup, restore and copy-to-postgres."""

import pytest

from storage.store import open_store
from tests.support.databases import sql, umpire
from tests.support.rows import OTHER_SERVER, SERVER, contents, rows_of


@pytest.fixture
async def file(tmp_path):
    async with open_store(str(tmp_path / "umpire.db")) as store:
        for server in (SERVER, OTHER_SERVER):
            await store.commit(rows_of(server))
    return tmp_path / "umpire.db"


async def fails(words, *command):
    result = await umpire(*command)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
    assert words in result.output


async def test_a_backup_holds_everything_and_a_failed_one_spoils_nothing(file, tmp_path):
    backup, before = tmp_path / "backup.db", await contents(file)
    assert (await umpire(file, "backup", backup)).exit_code == 0
    await fails("the database itself", file, "backup", file)
    await fails("can't be written", file, "backup", tmp_path / "no such folder" / "backup.db")
    await fails("There is no database", tmp_path / "typo.db", "backup", backup)
    assert await contents(file) == before
    file.write_bytes(b"not a database" * 100)
    await fails("corrupt", file, "backup", backup)
    assert await contents(backup) == before


async def test_a_restore_changes_only_the_seeds(file, tmp_path):
    fresh = tmp_path / "new machine" / "umpire.db"
    assert (await umpire(fresh, "restore", file)).exit_code == 0
    before, after = await contents(file), await contents(fresh)
    assert {name for name in before if before[name] != after[name]} == {"channel", "seed"}
    ((old,),) = await sql(file, "SELECT DISTINCT seed FROM channel")
    assert len({old, *(seed for (seed,) in await sql(fresh, "SELECT seed FROM channel"))}) == 3
    assert (await sql(fresh, "SELECT seed FROM seed")).count((old,)) == 2


async def test_a_bad_backup_is_not_restored(file, tmp_path):
    backup, before = tmp_path / "backup.db", await contents(file)
    await fails("There is no backup", file, "restore", backup)
    backup.touch()
    await fails("There is no backup", file, "restore", backup)
    backup.write_bytes(file.read_bytes()[:10_000])
    await fails("can't be restored", file, "restore", backup)
    backup.write_bytes(file.read_bytes())
    await sql(backup, "UPDATE alembic_version SET version_num = '9999'")
    await fails("newer Umpire", file, "restore", backup)
    assert await contents(file) == before


async def test_copy_to_postgres(file, postgres):
    async with open_store(str(file)):
        await fails("Stop it first", file, "copy-to-postgres", postgres)
    await fails("must be a URL", file, "copy-to-postgres", "other.db")
    rows = await contents(file)
    assert f"Copied {sum(map(len, rows.values()))} rows" in (await umpire(file, "copy-to-postgres", postgres)).output
    await fails("already holds", file, "copy-to-postgres", postgres)
    assert await contents(postgres) == rows
    await fails("pg_dump", postgres, "backup", file)
    await fails("pg_restore", postgres, "restore", file)
