"""The two cards of /privacy, and the button that begins a deletion."""

import secrets

from bot.cards.base.card import Card
from bot.cards.privacy import deleted_card, deleting_card, deletion_question, privacy_card
from bot.errors import Refusal
from bot.service.core.context import Context
from bot.service.privacy import erasing
from storage import personal
from storage.changes import Change

_ASKED_SECONDS = 900


async def privacy(context: Context) -> Card:
    if await personal.being_erased(context.store, context.actor.id):
        return deleting_card()
    return privacy_card(*await personal.holdings(context.store, context.actor.id))


async def ask_to_delete(context: Context) -> Card:
    _, games = await personal.holdings(context.store, context.actor.id)
    return deletion_question(games, context.at)


async def delete(context: Context, asked: int) -> Card:
    """Always the presser's own data."""
    if context.at - asked > _ASKED_SECONDS:
        raise Refusal("That question is too old to act on. Use /privacy again.")
    store, member = context.store, context.actor.id
    if not await personal.being_erased(store, member):
        change = Change()
        erasing.listed(change, context.id, personal.SEARCH, 0, member, secrets.token_bytes())
        await store.commit(change)
        await context.umpire.background.wait_briefly(erasing.work_off(context.umpire))
    return deleting_card() if await personal.being_erased(store, member) else deleted_card()
