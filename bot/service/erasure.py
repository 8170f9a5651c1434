"""Deleting all that is stored about a server."""

from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.ids import route
from bot.cards.notices import notice, question
from bot.errors import Refusal
from bot.service.visit import Visit
from storage import queries

_WHAT = "every game, roll, seed, photo, standing order, saved army and campaign of this server, in every channel"
_ASKED_SECONDS = 900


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


def _require_manager(visit: Visit) -> None:
    if not visit.manages_server or not visit.server:
        raise Refusal("Only a member with Manage Server can delete the server's data. /game end ends one game.")
