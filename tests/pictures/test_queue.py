"""Under load pictures are dropped, and a late one never brings an old card back."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.cards.base.card import Card, File
from bot.service.background import Background
from bot.service.delivery import pictures
from bot.service.delivery.outlet import Picture


@pytest.fixture
def queue(monkeypatch):
    """Its worker draws nothing until `go` is set, and fails on a subject of None."""
    go = asyncio.Event()

    async def worker(job, subject, background):
        await go.wait()
        return File(subject.upper(), b"")

    async def no_row(*key):
        return None

    monkeypatch.setattr(pictures, "in_a_worker", worker)
    return pictures.Pictures(SimpleNamespace(get=no_row), Background()), go


async def names(drawings):
    return [file and file.name for file in await asyncio.gather(*drawings)]


async def test_a_burst_gets_its_first_and_last_and_a_fault_stops_no_other(queue):
    waiting, go = queue
    drawings = [waiting.draw(Picture(1, "first"), "channel")]
    await asyncio.sleep(0)
    later = ((1, "second", "channel"), (2, None, "channel"), (1, "page", "ann"), (1, "third", "channel"))
    drawings += [waiting.draw(Picture(game, subject), audience) for game, subject, audience in later]
    go.set()
    assert await names(drawings) == ["FIRST", None, None, "PAGE", "THIRD"]


async def test_a_full_queue_drops_its_oldest(queue):
    waiting, go = queue
    drawings = [waiting.draw(Picture(game, "map"), "channel") for game in range(pictures.MOST_WAITING + 3)]
    go.set()
    assert await names(drawings) == [None] * 3 + ["MAP"] * pictures.MOST_WAITING


async def test_a_card_that_is_replaced_gets_no_late_picture(queue):
    (waiting, go), edits, uploaded = queue, [], asyncio.Event()

    async def edit(card):
        await uploaded.wait()
        edits.append(card.image)

    waiting.follow(7, Card("Old"), waiting.draw(Picture(1, "undrawn"), "ann"), edit)
    assert waiting.withdraw(7) is None
    go.set()
    waiting.follow(7, Card("Newer"), drawing := waiting.draw(Picture(1, "going up"), "ann"), edit)
    await drawing
    asyncio.get_running_loop().call_soon(uploaded.set)
    await waiting.withdraw(7)
    assert edits == ["GOING UP"]
