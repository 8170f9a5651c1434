"""Where the bot can only answer, and where it can't pin."""

from tests.standin.forms import component
from tests.standin.world import BASIC, PIN, walk
from tests.support.databases import sql
from tests.support.seats import Seat, logged, roll_number


def refusals(table):
    return sum(status == 403 for *_, status in table.requests)


async def test_no_game_begins_in_a_server_that_the_bot_is_not_in(table, database):
    ann = Seat(table, "theirs", server=table.server("elsewhere", has_bot=False))
    page = await ann.slash("help")
    cards = [
        page,
        await ann.slash("odds assault", attacker="A", target="B"),
        await ann.slash("odds fire", attacker="A", target="B"),
        await ann.slash("game start", system="imperius"),  # A server can have the commands without the bot.
        await ann.slash("game start", system="imperius", thread=True),
    ]
    for posted_earlier in ("examples", "new", "start:0:0:imperius", "start:0:1:imperius", "own-game:1", "rematch:1"):
        old = await ann.slash("help")
        component(ann.user, old, 2, "Quick fight")["custom_id"] = posted_earlier
        cards.append(await ann.press(old, "Quick fight"))
    for card in cards:
        assert card.buttons == ["Quick fight", "Add to a server"], card.text
        assert [part["url"] for part in walk(card.components) if "url" in part] == [logged(table)[0]["invite"]]
        assert "Games need a server that I have been added to" in card.text
        assert "Try the example" not in card.text
    assert await sql(database, "SELECT count(*) FROM game") == [(0,)]
    assert "Which rules?" in (await ann.press(page, "Quick fight")).text
    assert roll_number(await ann.roll()) == 1
    assert not table.errors


async def test_a_private_thread_is_asked_for_a_mention_and_not_for_permissions(table):
    thread = table.private_thread("secret")
    ann = Seat(table, "secret")
    await ann.charge()
    board = (await ann.send("board")).message
    await table.until(lambda: any("Mention me" in message.text for message in thread.messages))
    assert "would be public" in (await ann.slash("game start", system="imperius", thread=True)).text
    assert (await ann.slash("game start", system="imperius")).buttons == ["Board"]
    assert not any("permission" in message.text for message in thread.messages)
    thread.has_bot = True
    await ann.slash("board")
    await table.until(lambda: board.pinned)


async def test_a_pin_is_tried_again_unasked_after_an_outage(table):
    ann = Seat(table)
    await ann.charge()
    table.fail(503, match="PUT .*/pins")
    board = await ann.slash("board")
    await table.until(lambda: board.pinned)
    assert len(table.errors) == 1


async def test_a_refused_pin_is_not_tried_at_every_step_and_is_not_forgotten(table):
    ann = Seat(table)
    ann.channel.bot_permissions = BASIC
    await ann.charge()
    board = (await ann.send("board")).message
    await table.until(lambda: refusals(table))
    await ann.slash("done")
    await table.until(lambda: "step 5" in board.text)
    await table.settle()
    assert (board.pinned, refusals(table)) == (False, 1)
    ann.channel.bot_permissions |= PIN
    await table.restart()
    await table.until(lambda: board.pinned)
