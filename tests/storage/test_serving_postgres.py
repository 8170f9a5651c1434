"""The real process on PostgreSQL, under the stand-in."""

import asyncio
import json

from sqlalchemy import make_url

from tests.standin.forks import FORKED
from tests.standin.table import Table
from tests.standin.world import BASIC, SEND
from tests.support.databases import SERVER, sql, umpire
from tests.support.rows import contents
from tests.support.seats import Seat, logged, roll_number


def table_on(postgres, database=None, **options):
    """The bot may reach PostgreSQL only if that is on 127.0.0.1."""
    env = {"UMPIRE_DATABASE": str(database or postgres)}
    return Table(FORKED, env, ports=[make_url(postgres).port or 5432], **options)


async def test_a_game_begun_on_sqlite_is_played_to_its_end_on_postgres(postgres, tmp_path):
    async with table_on(postgres, tmp_path / "umpire.db") as table:
        ann = Seat(table, user="owner")
        charge = await ann.charge()
        await table.kill9()
        assert (await umpire(tmp_path / "umpire.db", "copy-to-postgres", postgres)).exit_code == 0
        table.process.env["UMPIRE_DATABASE"] = postgres
        await table.restart()

        assert roll_number(await ann.press(charge, "Fight")) == 1
        for command, options in (
            ("undo", {}),
            ("fight", {}),
            ("roll", {"dice": "2d6", "label": "a\0b ⚔"}),
            ("campaign start", {"name": "Winter"}),
            ("game settings", {"campaign": "Winter"}),
            ("army save", {"name": "Guard", "side": "Red"}),
            *((command, {}) for command in ("board", "log", "waiting", "army list", "campaign standings", "dice luck")),
        ):
            await ann.slash(command, **options)
        report = await ann.press(await ann.slash("game end", winner="Red"), "End game")
        (export := tmp_path / "game.json").write_bytes(await ann.file(report, "game.json"))
        assert len(json.loads(report.files["game.json"])["rolls"]) == 3
        assert "Everything holds" in (await umpire(postgres, "verify", "--strict", export)).output
        await ann.press(await ann.slash("game purge"), "Delete everything")
        assert not any((await contents(postgres)).values())
        assert {line["outcome"] for line in logged(table, "answered")} == {"done"}


async def test_two_processes_each_attend_to_their_own_shard(postgres):
    async with table_on(postgres, shard_count=2, start=False) as table:
        seats = [Seat(table, f"table {n}", server=table.server(f"club {n}", shard=n)) for n in (0, 1)]
        bots = [table.another_process(UMPIRE_SHARD_COUNT="2", UMPIRE_SHARDS=str(n)) for n in (0, 1)]
        await asyncio.gather(*map(table.restart, bots))
        await table.until(lambda: len(table.gateway.online) == 2)

        # Each channel is left with a card that is owed, and then with a reminder that falls due.
        for seat, bot in zip(seats, bots, strict=True):
            await seat.charge(remind="5s")
            seat.channel.bot_permissions = BASIC & ~SEND
            table.fail(404, match="callback")
            lost = asyncio.create_task(seat.send("roll", dice="2d6"))
            await table.until(lambda bot=bot: len(logged(bot, "answered")) == 6)
            lost.cancel()
            await bot.stop()
            seat.channel.bot_permissions = BASIC
            assert {line["channel"] for line in logged(bot, "answered")} == {int(seat.channel.id)}
        await asyncio.sleep(5)

        before = [len(seat.public()) for seat in seats]
        await table.restart(bots[1])
        await table.until(lambda: any("Snooze" in " ".join(m.buttons) for m in seats[1].public()))
        await table.settle(0.5)
        assert [seat.rolls() for seat in seats] == [[], [1]]
        assert len(seats[0].public()) == before[0]
        await table.restart(bots[0])
        await table.until(lambda: any("Snooze" in " ".join(m.buttons) for m in seats[0].public()))
        assert [seat.rolls() for seat in seats] == [[1], [1]]
        assert sum(method == "PUT" and path.endswith("/commands") for method, path, _ in table.requests) == 1


async def test_a_lost_server_shows_no_dice_and_fails_the_health_check_until_it_is_back(postgres):
    name = make_url(postgres).database
    async with table_on(postgres) as table:
        ann = Seat(table)
        await ann.roll()
        await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await sql(SERVER, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        assert "can't be reached" in (await ann.roll()).text
        await table.until(lambda: any(line["trouble"] for line in logged(table, "health")))
        assert "can't be reached" in (await umpire(postgres, "health")).output
        await sql(SERVER, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await ann.roll()
        assert ann.rolls() == [1, 2]
