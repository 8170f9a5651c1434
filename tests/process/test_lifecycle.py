"""Starting, stopping and dying."""

import asyncio
import signal
import time

from tests.standin.table import SERVE, Table
from tests.standin.world import TOKEN
from tests.support.databases import sql, umpire
from tests.support.seats import Seat, logged, refusal_at_start, roll_number


async def test_after_kill_9_in_a_combat_the_game_is_as_it_was_and_old_buttons_work(table):
    ann = Seat(table)
    charge = await ann.charge()
    before = await ann.export()
    await table.restart()
    assert await ann.export() == before
    assert roll_number(await ann.press(charge, "Fight")) == 1
    await table.restart()
    assert (await ann.press(charge, "Fight")).only_for is ann.user
    assert ann.rolls() == [1]


async def test_a_roll_that_was_stored_and_not_shown_is_posted_at_the_next_start(table):
    ann = Seat(table)
    table.fail(500, match="callback", delay=60)
    sending = asyncio.create_task(ann.send("roll", dice="2d6"))
    await table.until(lambda: not table.rest.faults)
    await table.restart()
    sending.cancel()
    (card,) = await table.until(ann.reposts)
    assert roll_number(card) == 1
    await table.settle(0.3)
    await table.restart()
    assert roll_number(await ann.roll()) == 2
    assert ann.rolls() == [1, 2]


async def test_a_board_that_a_kill_left_behind_is_brought_up_to_date(table):
    ann = Seat(table)
    charge = await ann.charge()
    board = await ann.slash("board")
    await table.until(lambda: board.pinned)
    table.fail(500, match="PATCH /channels", delay=60)
    await ann.press(charge, "Fight")
    await table.until(lambda: not table.rest.faults)
    assert "step 4" in board.text
    await table.restart()
    await table.until(lambda: "step 5" in board.text)


async def test_sigterm_finishes_what_is_in_hand_and_takes_nothing_more(database):
    async with Table(SERVE, {"UMPIRE_DATABASE": str(database)}) as table:
        ann, bob = Seat(table), Seat(table, user="bob")
        table.delay(1, match="callback")
        in_hand = asyncio.create_task(ann.send("roll", dice="2d6"))
        await table.until(lambda: not table.rest.faults)
        began, stopping = time.monotonic(), asyncio.create_task(table.process.stop(signal.SIGTERM))
        await table.until(lambda: logged(table, "stopping"))
        await asyncio.sleep(0.1)
        late = (await bob.send("roll", dice="2d6")).message
        assert await stopping == 0
        assert time.monotonic() - began < 5
    assert roll_number((await in_hand).message) == 1
    assert late.only_for is bob.user
    assert "restarting" in late.text
    assert await sql(database, "SELECT payload FROM card") == [(None,)]
    assert {line["level"] for line in logged(table)} == {"INFO"}
    assert "stopped" in (await umpire(database, "health")).output


async def test_sigterm_does_not_wait_for_a_discord_that_hangs(table):
    ann = Seat(table)
    table.fail(500, match="callback", delay=60)
    sending = asyncio.create_task(ann.send("roll", dice="2d6"))
    await table.until(lambda: not table.rest.faults)
    began = time.monotonic()
    assert await table.process.stop(signal.SIGTERM) == 0
    assert time.monotonic() - began < 5
    await sending
    await table.restart()
    assert await table.until(ann.rolls) == [1]


async def test_sigterm_during_the_login(idle_table):
    idle_table.delay(60, match="users/@me")
    await idle_table.process.start()
    await idle_table.until(lambda: not idle_table.rest.faults)
    assert await idle_table.process.stop(signal.SIGTERM) == 0
    assert [line["event"] for line in logged(idle_table)] == ["stopping"]


async def test_a_missing_or_wrong_token_or_setting_gives_one_line(idle_table):
    assert "DISCORD_TOKEN is not set" in await refusal_at_start(idle_table, DISCORD_TOKEN="")
    assert "UMPIRE_RATE_LIMIT" in await refusal_at_start(idle_table, UMPIRE_RATE_LIMIT="many")
    idle_table.fail(401, match="users/@me")
    line = await refusal_at_start(idle_table)
    assert "Discord refused DISCORD_TOKEN" in line
    assert TOKEN not in line


async def test_a_second_bot_on_the_same_file_is_refused(table):
    assert "Another Umpire is using" in await refusal_at_start(table)
    assert roll_number(await Seat(table).roll()) == 1


async def test_commands_are_synced_only_when_they_or_the_application_have_changed(table, database):
    def syncs():
        return sum(method == "PUT" and path.endswith("/commands") for method, path, _ in table.requests)

    await table.restart()
    assert syncs() == 1
    table.world.bot.id = str(int(table.world.bot.id) + 1)
    await table.restart()
    assert syncs() == 2
    await sql(database, "UPDATE fact SET value = 'those of another version' WHERE key = 'commands'")
    await table.restart()
    assert syncs() == 3


async def test_a_deadline_that_passed_during_downtime_fires_once(table):
    ann = Seat(table)
    await ann.charge(deadline="5s")
    await ann.send("done")
    played = len(ann.public())
    await table.until(lambda: len(ann.public()) > played)  # The next deadline pauses the game, so none follows it.
    await table.settle(0.3)
    await table.kill9()
    shown = len(ann.public())
    await asyncio.sleep(5)
    await table.restart()
    await table.until(lambda: len(ann.public()) > shown)
    await table.settle(0.3)
    await table.restart()
    assert len(ann.public()) == shown + 1
    journal = (await ann.export())["journal"]
    assert [entry["action"]["type"] for entry in journal[-3:]] == ["done", "expire", "expire"]
