"""What a new process takes up from the last one, once Discord can be reached."""

import asyncio
import logging
from functools import partial

from bot.service.core.umpire import Umpire
from bot.service.games import deadlines
from bot.service.privacy import erasing
from storage.errors import StorageError
from storage.queries import Shards

log = logging.getLogger(__name__)
_AFTER_A_FAILURE = 30


def start(umpire: Umpire, shard_count: int, shards: tuple[int, ...]) -> None:
    """The late cards of these shards, then their timers and boards, and any deletion that was cut short."""
    umpire.background.start(erasing.resume(umpire))
    umpire.background.start(_resume(umpire, Shards(shard_count, shards)))


async def _resume(umpire: Umpire, shards: Shards) -> None:
    await umpire.background.wait_briefly(_resume_cards(umpire, shards))
    umpire.alarm.start(shards, partial(deadlines.attend, umpire))
    await umpire.boards.resume(shards)


async def _resume_cards(umpire: Umpire, shards: Shards) -> None:
    while True:
        try:
            return await umpire.courier.resume(shards)
        except StorageError as error:
            log.error("late cards can't be read", extra={"cause": str(error)})
            await asyncio.sleep(_AFTER_A_FAILURE)
