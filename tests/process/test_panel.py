"""A step taken on the panel happens once and reaches the channel, whatever Discord does."""

import asyncio

import pytest

from tests.support.databases import sql
from tests.support.seats import Seat, logged


async def about_to_fight(table):
    """Ann's panel, one press from the dice."""
    ann = Seat(table)
    page = await ann.press(await ann.press(await ann.charge(), "Play"), "Fight")
    await table.until(lambda: len(logged(table, "answered")) == len(table.world.replies))
    assert "%" in page.text
    return ann, page


async def test_a_double_tap_acts_once(table, database):
    ann, page = await about_to_fight(table)
    replies = await asyncio.gather(*(table.click(ann.user, page, "Fight") for _ in range(2)))
    await table.until(ann.rolls)
    assert ann.rolls() == [1]
    assert sum("used already" in reply.message.text for reply in replies) == 1
    assert await sql(database, "SELECT count(*) FROM step") == [(5,)]


@pytest.mark.parametrize("failing", ["POST /webhooks", "callback"])
async def test_the_public_card_arrives_when_a_reply_fails(table, failing):
    ann, page = await about_to_fight(table)
    before = len(logged(table, "answered"))
    table.fail(404, match=failing)
    pressed = asyncio.create_task(table.quick.click(ann.user, page, "Fight"))
    await table.until(lambda: len(logged(table, "answered")) > before)
    pressed.cancel()
    assert any("Injected fault" in error for error in table.errors)
    assert ann.rolls() == [1]
    await table.restart()
    assert ann.rolls() == [1]


async def test_a_card_that_was_cut_off_after_the_panel_is_posted_at_the_next_start(table):
    ann, page = await about_to_fight(table)
    table.fail(503, match="POST /webhooks", delay=5)
    await table.quick.click(ann.user, page, "Fight")
    await table.until(lambda: "Refresh" in page.buttons)
    await table.kill9()
    assert ann.rolls() == []
    await table.restart()
    assert await table.until(ann.rolls) == [1]
