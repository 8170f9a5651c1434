"""Looking after the data: purging a server, backups and their restore, and the move to PostgreSQL."""

from dataclasses import replace
from pathlib import Path

from bot.cards.card import Button, Card
from bot.cards.ids import route
from bot.cards.notices import notice, question
from bot.dice.stream import commitment
from bot.errors import Refusal
from bot.service.rooms import new_seed
from bot.service.visit import Visit
from storage import queries, tables
from storage.changes import Change
from storage.copies import back_up, copy_to_postgres, restoring
from storage.errors import StorageError

__all__ = ["StorageError", "ask_to_purge", "back_up", "copy_to_postgres", "purge", "restore"]

_WHAT = "every game, roll, seed, photo, standing order, saved army and campaign of this server, in every channel"
_ASKED_SECONDS = 900
_CHANNELS_AT_ONCE = 2000


async def ask_to_purge(visit: Visit) -> Card:
    _require_manager(visit)
    button = Button("Delete everything", route("purge", int(visit.at)), "danger")
    return question("Delete this server's data?", f"This deletes {_WHAT}. It can't be undone.", button)


async def purge(visit: Visit, asked: int) -> Card:
    _require_manager(visit)
    if visit.at - asked > _ASKED_SECONDS:
        raise Refusal("That question is too old to act on. Use /game purge again.")
    await visit.store.commit(queries.erasure(visit.server))
    await visit.umpire.rooms.forget_server(visit.server)
    visit.umpire.recently_typed.clear()
    visit.umpire.background.start(visit.store.scrub())
    lines = (f"{visit.actor.name} deleted {_WHAT}.", "Messages already in Discord stay until someone deletes them.")
    return replace(notice("This server's data is deleted", *lines), private=False)


async def restore(database: str, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one.

    Every channel gets a new seed, because the one in the backup may have been revealed since.
    """
    async with restoring(database, backup) as (store, aside):
        last = 0
        while channels := await queries.seeds_in_use(store, last, _CHANNELS_AT_ONCE):
            change, last = Change(), channels[-1][0]
            for channel, seed, last_roll in channels:
                change.insert(tables.Seed, channel=channel, commitment=commitment(seed), seed=seed)
                change.update(tables.Channel, {"id": channel}, seed=new_seed(), first_roll=last_roll + 1)
            await store.commit(change)
        change = Change()
        change.delete(tables.Fact)  # Discord may have been given other commands since.
        await store.commit(change)
    return aside if aside.exists() else None


def _require_manager(visit: Visit) -> None:
    if not visit.manages_server or not visit.server:
        raise Refusal("Only a member with Manage Server can delete the server's data. /game end ends one game.")
