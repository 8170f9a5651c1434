"""What a host does to the database from the command line, and the error that any use of it may raise."""

import secrets
from pathlib import Path

from bot.dice.stream import commitment
from bot.service.channels.cache import new_seed
from storage import queries, tables
from storage.changes import Change
from storage.copies import back_up, copy_to_postgres, restoring
from storage.errors import StorageError
from storage.inspection import describe

__all__ = ["StorageError", "back_up", "copy_to_postgres", "describe", "restore"]

_CHANNELS_AT_ONCE = 2000


async def restore(database: str, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one.

    Every channel gets a new seed, because the one in the backup may have been revealed since. It also gets a
    new era, because the buttons of the steps that are lost are still in Discord.
    """
    async with restoring(database, backup) as (store, aside):
        last, era = 0, f"r{secrets.token_hex(3)}"
        while channels := await queries.seeds_in_use(store, last, _CHANNELS_AT_ONCE):
            change, last = Change(), channels[-1][0]
            for channel, seed, last_roll in channels:
                change.insert(tables.Seed, channel=channel, commitment=commitment(seed), seed=seed)
                change.update(
                    tables.Channel, {"id": channel}, seed=new_seed(), first_roll=last_roll + 1, era=era, announced=False
                )
            await store.commit(change)
        change = Change()
        change.delete(tables.Fact)  # Discord may have been given other commands since.
        await store.commit(change)
    return aside if aside.exists() else None
