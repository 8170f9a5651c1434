"""Discord's 3 seconds include an upload, so no answer waits for one."""

import asyncio
import io

from PIL import Image

from tests.support.seats import Seat, roll_number


def photo():
    Image.new("RGB", (8, 8), "green").save(data := io.BytesIO(), "PNG")
    return "table.png", data.getvalue()


async def test_a_slow_upload_loses_no_answer(table):
    ann = Seat(table)
    await ann.charge()
    done = await ann.slash("done", photo=photo())
    await table.until(lambda: done.files)
    board = await ann.slash("board")
    await table.until(lambda: board.pinned)
    refusal = await ann.slash("game start", system="imperius")
    table.rest.upload_seconds = 3.2
    replies = await asyncio.gather(
        ann.send("board"),
        ann.send("game export"),
        ann.send("odds roll", dice="2d6"),
        ann.send("roll", dice="500d1000"),
        table.quick.click(ann.user, done, "Board"),
        table.quick.click(ann.user, refusal, "Board"),
    )
    assert all(reply.ack_type for reply in replies)
    await table.until(lambda: all(reply.message.files for reply in replies))
    assert [bool(reply.message.only_for) for reply in replies] == [False, False, True, False, True, True]
    assert ["image" in reply.message.embeds[0] for reply in replies] == [True, False, True, False, True, True]
    assert (table.errors, ann.reposts()) == ([], [])


async def test_a_failed_upload_is_told_and_its_dice_are_posted_again(table):
    ann = Seat(table)
    table.fail(400, match="PATCH .*original")
    reply = await ann.send("roll", dice="500d1000")
    (card,) = await table.until(ann.reposts)
    assert (roll_number(card), list(card.files)) == (1, ["roll.txt"])
    assert reply.messages[1].only_for is ann.user
    assert "did not take roll.txt" in reply.messages[1].text


async def test_a_ruling_and_the_next_do_not_wait_for_a_slow_picture(table):
    ann = Seat(table)
    await ann.send("game start", system="imperius")
    await ann.send("unit add", name="Tactical", side="Red", stats="stands 6 caf +2")
    table.rest.upload_seconds = 1
    first, second = await ann.send("map new", terrain="none"), await ann.send("map place", unit="Tactical", at="B2")
    assert ("placed at B2" in second.message.text, first.message.files, second.message.files) == (True, {}, {})
    await table.until(lambda: "map.png" in second.message.files)
    assert ("image" in second.message.embeds[0], bool(second.message.buttons)) == (True, True)
    assert (table.errors, ann.reposts()) == ([], [])
