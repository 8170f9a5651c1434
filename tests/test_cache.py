"""The cache of channels bounds the bot's memory only if it never takes a game for smaller than it is."""

import gc
import tracemalloc
from dataclasses import replace

import pytest

from benchmarks.duel import Duel
from bot.service.channels import snapshots
from bot.service.channels.cache import ORDERS, ChannelState, footprint
from tests.released.pressing import opened
from tests.released.stored import FORMATS, noted

COPIES = 10


def measured(here):
    """The bytes of a state as it comes from the database, averaged over several."""
    game = snapshots.pack(here.game)
    orders = {user: ORDERS.dump_json(own) for user, own in here.orders.items()}

    def load():
        given = {user: ORDERS.validate_json(own) for user, own in orders.items()}
        return replace(here, game=snapshots.unpack(here.game.system, game), orders=given)

    loaded = load()
    tracemalloc.start()
    try:
        kept = [load() for _ in range(COPIES)]
        gc.collect(1)
        return loaded, tracemalloc.get_traced_memory()[0] / len(kept)
    finally:
        tracemalloc.stop()


async def test_no_stored_game_is_underestimated():
    posted, shares = noted(FORMATS[-1]), {}
    async with opened(FORMATS[-1], posted["now"]) as (umpire, _):
        states = {
            name: await umpire.channels.get(int(channel), int(posted["server"]))
            for name, channel in posted["channels"].items()
        }
    for name, here in states.items():
        if here.game:
            loaded, size = measured(here)
            shares[name] = footprint(loaded) / size
    assert len(shares) > 10
    assert {name: share for name, share in shares.items() if not 1 <= share <= 2.5} == {}


@pytest.mark.parametrize("scenario", ["combat-hq-take-and-hold", "imperius-outpost", "legions-no-mans-land"])
def test_nor_is_a_battle_on_a_map(scenario):
    duel = Duel(scenario, ("easy", "easy"), 1)
    while not duel.game.last or not duel.game.last.fought:
        duel.step()
    loaded, size = measured(ChannelState(1, 1, b"", game=duel.game))
    assert size <= footprint(loaded) <= 2.5 * size
