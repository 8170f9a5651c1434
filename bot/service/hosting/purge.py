"""Deleting all that is stored about a server."""

from dataclasses import replace

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.base.notices import notice, question
from bot.errors import Refusal
from bot.service.core.context import Context
from storage import queries

_WHAT = (
    "every game, roll, seed, photo, order, saved army, scenario, roster and campaign of this server, in every channel"
)
_ASKED_SECONDS = 900


async def ask_to_purge(context: Context) -> Card:
    _require_manager(context)
    button = Button("Delete everything", route("purge", int(context.at)), "danger")
    return question("Delete this server's data?", f"This deletes {_WHAT}. It can't be undone.", button)


async def purge(context: Context, asked: int) -> Card:
    _require_manager(context)
    if context.at - asked > _ASKED_SECONDS:
        raise Refusal("That question is too old to act on. Use /game purge again.")
    await context.store.commit(queries.erasure(context.server))
    await context.umpire.channels.forget_server(context.server)
    context.umpire.recently_typed.clear()
    context.umpire.background.start(context.store.scrub())
    lines = (f"{context.actor.name} deleted {_WHAT}.", "Messages already in Discord stay until someone deletes them.")
    return replace(notice("This server's data is deleted", *lines), private=False)


def _require_manager(context: Context) -> None:
    if not context.manages_server or not context.server:
        raise Refusal("Only a member with Manage Server can delete the server's data. /game end ends one game.")
