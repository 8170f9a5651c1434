import asyncio
import json

from tests.support.databases import sql, umpire
from tests.support.seats import Seat, roll_number


async def test_a_backup_made_during_play_is_restored(idle_table, database, tmp_path):
    table, backup = idle_table, tmp_path / "backup.db"
    table.process.env["UMPIRE_RATE_LIMIT"] = "0"
    await table.restart()
    ann, bob = Seat(table), Seat(table, "busy", "bob")
    charge = await ann.charge()
    await ann.roll()
    await bob.roll()
    backing_up = asyncio.create_task(umpire(database, "backup", backup))
    while not backing_up.done():
        assert roll_number((await bob.send("roll", dice="2d6")).message)
    assert backing_up.result().exit_code == 0
    assert backup.stat().st_mode & 0o077 == 0
    await ann.press(charge, "Fight")
    revealed = json.loads(await ann.file(await ann.slash("dice reveal"), "dice.json"))["seeds"][0]["seed"]

    assert "Stop it first" in (await umpire(database, "restore", backup)).output
    await table.kill9()  # This leaves a write-ahead log that does not belong to the backup.
    assert (await umpire(database, "restore", backup)).exit_code == 0
    (replaced,) = (path for path in tmp_path.glob("umpire.db.before-*") if path.name[-1].isdigit())
    assert await sql(replaced, f"SELECT last_roll FROM channel WHERE id = {ann.channel.id}") == [(2,)]
    assert bytes.fromhex(revealed) not in [seed for (seed,) in await sql(database, "SELECT seed FROM channel")]
    assert await sql(database, "SELECT sum(last_roll) FROM channel") == await sql(database, "SELECT count(*) FROM roll")

    await table.restart()
    assert roll_number(await ann.press(charge, "Fight")) == 2
    await ann.slash("dice reveal")
    (export := tmp_path / "game.json").write_text(json.dumps(await ann.export()))
    assert "Everything holds" in (await umpire(database, "verify", "--strict", export)).output
