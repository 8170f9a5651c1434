"""Whatever Discord does, play goes on and no result is hidden."""

import asyncio

from tests.standin.world import BASIC, PIN, SEND, VIEW
from tests.support.databases import sql, umpire
from tests.support.seats import Seat, logged, roll_number


async def test_a_reply_that_fails_at_first(table):
    ann = Seat(table)
    faults = [
        {"status": 429},
        {"status": 500},
        {"status": 500, "lands": True},  # discord.py tries again, and is told 40060.
        {"status": 503, "lands": True},  # It does not.
    ]
    for number, fault in enumerate(faults, 1):
        table.fail(**fault, match="callback")
        await ann.send("roll", dice="2d6")
        await table.until(lambda number=number: len(logged(table, "answered")) == number)
    assert ann.rolls() == [1, 2, 3, 4]
    assert not ann.reposts()


async def test_a_reply_that_is_too_late_is_posted_to_the_channel(table):
    ann = Seat(table)
    table.fail(500, 2, match="callback")
    assert (await ann.send("roll", dice="2d6")).ack_type is None
    (card,) = await table.until(ann.reposts)
    assert any("10062" in error for error in table.errors)
    assert ann.rolls() == [roll_number(card)] == [1]


async def test_a_card_that_cannot_be_posted_waits_for_the_next_interaction(table):
    for channel, missing in (("muted", SEND), ("hidden", VIEW)):
        ann, before = Seat(table, channel), len(logged(table, "answered"))
        ann.channel.bot_permissions &= ~missing
        table.fail(404, match="callback")
        lost = asyncio.create_task(ann.send("roll", dice="2d6"))
        await table.until(lambda before=before: len(logged(table, "answered")) > before)
        lost.cancel()
        assert ann.rolls() == []
        for _ in range(2):
            await ann.roll()
        await table.until(lambda before=before: len(logged(table, "answered")) == before + 3)
        assert sorted(ann.rolls()) == [1, 2, 3]
        assert [roll_number(card) for card in ann.reposts()] == [1]
        assert sum("Send Messages" in message.text for message in ann.channel.messages) == 1
    assert sum(status == 403 for *_, status in table.requests) == 2


async def test_what_an_outage_held_up_is_tried_again_unasked(table):
    ann = Seat(table)
    table.world.bot.id = str(int(table.world.bot.id) + 1)
    table.fail(503, match="PUT .*/commands")
    await table.restart()
    table.fail(503, 2, match="callback|POST /channels")
    await ann.send("roll", dice="2d6")
    await table.until(lambda: ann.rolls() == [1] and len(logged(table, "commands synced")) == 2)
    assert sum(status == 503 for *_, status in table.requests) == 3


async def test_a_card_whose_files_or_buttons_are_refused_is_shown_without_them(table):
    ann = Seat(table)
    table.fail(400, 2, code=50035, match="callback|POST /channels")
    lost = asyncio.create_task(ann.send("roll", dice="2d6"))
    (card,) = await table.until(ann.reposts)
    lost.cancel()
    assert (roll_number(card), card.buttons) == (1, [])


async def test_the_board_survives_no_pin_a_refused_edit_and_deletion(table):
    def boards(seat):
        return [message for message in seat.public() if "End turn" in message.buttons]

    async def without_the_permission_to_pin(ann):
        ann.channel.bot_permissions = BASIC & ~PIN
        await ann.slash("board")
        await ann.slash("done")
        await table.until(lambda: "step 5" in boards(ann)[0].text)
        assert sum("Pin Messages" in message.text for message in ann.channel.messages) == 1

    async def deleted(ann):
        board = await ann.slash("board")
        await table.until(lambda: board.pinned)
        del ann.channel.by_id[board.id]
        await ann.slash("done")
        await table.until(lambda: [each.pinned and "step 5" in each.text for each in boards(ann)] == [True])

    async def archived(ann):
        board = await ann.slash("board")
        table.fail(400, code=50083, match=f"PATCH .*{board.id}")
        await ann.slash("done")
        await table.until(lambda: any("50083" in error for error in table.errors))
        await ann.slash("done")
        await table.until(lambda: "step 6" in board.text)

    async def too_many_edits(ann):
        board = await ann.slash("board")
        table.fail(429, code=30046, match=f"PATCH .*{board.id}")
        await ann.slash("done")
        await table.until(lambda: "step 5" in board.text)

    for case in (without_the_permission_to_pin, deleted, archived, too_many_edits):
        seat = Seat(table, case.__name__)
        await seat.charge()
        await case(seat)


async def test_a_deleted_channel_stops_its_timers_and_keeps_its_game(table, database):
    ann = Seat(table)
    await ann.charge(deadline="1h")
    assert await sql(database, "SELECT wake IS NULL FROM channel") == [(False,)]
    del table.world.channels[ann.channel.id]
    table.fail(404, match="callback")
    lost = asyncio.create_task(ann.send("roll", dice="2d6"))
    await table.until(lambda: len(logged(table, "answered")) == 6)
    lost.cancel()
    assert await sql(database, "SELECT wake FROM channel") == [(None,)]
    assert await sql(database, "SELECT count(*) FROM step") == [(5,)]
    await table.restart()
    assert sum("10003" in error for error in table.errors) == 1


async def test_a_repeated_interaction_is_applied_once_even_across_a_restart(table):
    ann = Seat(table)
    await ann.charge()
    fight, roll = await ann.send("fight"), await ann.send("roll", dice="2d6")
    start = next(iter(table.world.replies.values()))
    await table.settle(0.2)
    before = [(message.id, message.text) for message in ann.channel.messages]
    for _ in range(2):
        for reply in (start, fight, roll):
            table.deliver(reply)
        await table.settle(0.5)
        assert [(message.id, message.text) for message in ann.channel.messages] == before
        await table.restart()
    assert roll_number(await ann.roll()) == 3


async def test_a_slow_command_defers_in_time_and_its_refusal_stays_private(table):
    ann, bob = Seat(table), Seat(table, "elsewhere", "bob")
    await ann.charge()
    export = await ann.file(await ann.slash("game export"), "game.json")
    empty = Seat(table, "empty", "ann")
    table.fail(None, 2, match="GET /cdn", delay=2.2)
    refused, done = await asyncio.gather(
        table.slash(ann.user, empty.channel, "game import", file=("game.json", b"{")),
        table.slash(bob.user, bob.channel, "game import", file=("game.json", export)),
    )
    await table.until(lambda: len(refused.messages) == 2)
    assert (refused.ack_type, done.ack_type) == (5, 5)
    assert refused.messages[-1].only_for is ann.user
    assert empty.public() == []
    assert bob.public() == [done.message]
    assert "Fight" in done.message.buttons


async def test_a_dropped_gateway_is_resumed_and_a_lost_one_is_unhealthy(table, database):
    async def health_becomes(code):
        async with asyncio.timeout(15):
            while (result := await umpire(database, "health")).exit_code != code:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return result.output

    ann = Seat(table)
    await table.gateway.drop()
    assert roll_number(await ann.roll()) == 1
    assert table.gateway.logins == 1
    await health_becomes(0)
    table.gateway.reachable = False
    await table.gateway.drop()
    assert "gateway" in await health_becomes(1)
