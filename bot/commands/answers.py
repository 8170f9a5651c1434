"""The one path from an interaction to its answer, and the one place where errors become cards."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

import discord

from bot.cards.base.card import CUSTOM_ID, Button, Card, Form, size
from bot.cards.base.ids import route
from bot.cards.base.notices import error_card, refusal_card, without_games
from bot.cards.dice.roll import misread_card
from bot.commands.base_client import Interaction, context_of
from bot.commands.outlet import FAILURES
from bot.commands.replies import Reply
from bot.dice.notation import NotationError
from bot.errors import Refusal
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import AlreadyApplied
from bot.service.delivery.outlet import Showing, Undeliverable, Venue
from bot.service.delivery.pictures import with_picture
from bot.service.hosting.backups import StorageError

log = logging.getLogger(__name__)

PAGE_WAITS = 0.4
P = ParamSpec("P")
Answer = Card | Showing | Form
Work = Callable[Concatenate[Context, P], Awaitable[Answer]]


async def answer(interaction: Interaction, work: Work[P], *args: P.args, **kwargs: P.kwargs) -> None:
    await respond(interaction, lambda context: work(context, *args, **kwargs))


async def answer_privately(interaction: Interaction, work: Work[P], *args: P.args, **kwargs: P.kwargs) -> None:
    await respond(interaction, lambda context: work(context, *args, **kwargs), private=True)


async def respond(interaction: Interaction, work: Work[[]], *, private: bool = False, in_place: bool = False) -> None:
    client, task = interaction.client, asyncio.current_task()
    if interaction.id in client.seen or task is None:
        return
    client.seen[interaction.id] = None
    client.in_hand.add(task)
    reply, context, began = Reply(interaction, private=private), context_of(interaction), time.perf_counter()
    try:
        try:
            if client.stopping:
                raise Refusal("I am restarting, and did nothing. Try again in a few seconds.")
            client.umpire.flood_gate.admit(context.actor.id, context.at)
            result, outcome = await work(context), "done"
        except AlreadyApplied:
            return
        except Exception as error:
            result, in_place = _card_for(error, interaction), False
            outcome = "refused" if isinstance(error, Refusal) else "failed"
        if context.venue is Venue.OUTSIDE and isinstance(result, Card):
            result = without_games(result, client.invite)
        about = {
            "command": _name(interaction),
            "channel": context.channel,
            "interaction": context.id,
            "outcome": outcome,
        }
        about["ms"] = round((time.perf_counter() - began) * 1000)
        await _deliver(reply, context, result, in_place)
        log.info("answered", extra=about)
    except (StorageError, Undeliverable) as error:
        log.warning("what follows a reply failed", extra={"interaction": context.id, "cause": str(error)})
    except Exception:
        log.exception("a reply, or what follows it, failed", extra={"interaction": context.id})
    finally:
        reply.drop()
        client.in_hand.discard(task)


def upload(attachment: discord.Attachment, locale: str = "") -> Upload:
    async def fetch() -> bytes:
        try:
            return await attachment.read()
        except FAILURES:
            raise Refusal("I could not download that file from Discord. Please attach it again.") from None

    return Upload(attachment.filename, attachment.size, fetch, locale)


async def _deliver(reply: Reply, context: Context, result: Answer, in_place: bool) -> None:
    if isinstance(result, Form):
        await reply.open(result)
        return
    message = await _show(reply, context, result if isinstance(result, Showing) else Showing(result), in_place)
    if isinstance(result, Showing) and message and result.shown:
        await result.shown(message)
    elif isinstance(result, Showing) and not message and result.lost:
        await result.lost()
    if message:
        await context.umpire.courier.catch_up(context.channel, reply.follow_up, context.venue)
    if isinstance(result, Showing):
        await context.umpire.courier.relay(context.channel, result, reply.follow_up)


async def _show(reply: Reply, context: Context, showing: Showing, in_place: bool) -> int | None:
    """Only a page that replaces another waits a moment for its picture, so that the map does not blink."""
    card, picture, pictures = showing.card, showing.picture, context.umpire.pictures
    audience, drawing = context.actor.id if card.private else context.channel, None
    if showing.panel and reply.answers_a_private_card:
        message = await reply.show_after(showing.panel, card, pictures.withdraw(reply.pressed))
    else:
        if in_place and card.private and reply.answers_a_private_card:
            if uploading := pictures.withdraw(reply.pressed):
                await asyncio.wait([uploading])
            drawing = pictures.draw(picture, audience) if picture else None
        if drawing and (await asyncio.wait([drawing], timeout=PAGE_WAITS))[0] and (file := drawing.result()):
            return await reply.turn_page(with_picture(card, file)) or await reply.show(card, in_place=True)
        message = await reply.show(card, in_place=in_place)
    if picture and message:
        pictures.follow(message, card, drawing or pictures.draw(picture, audience), partial(reply.add_picture, message))
    return message


def _card_for(error: Exception, interaction: Interaction) -> Card:
    if isinstance(error, NotationError):
        verb = "roll-odds" if _name(interaction).startswith("odds") else "roll"
        buttons = (Button(label, route(verb, text), "primary") for label, text in error.readings)
        return replace(misread_card(error), buttons=tuple(each for each in buttons if size(each.id) <= CUSTOM_ID))
    if isinstance(error, Refusal):
        return refusal_card(error)
    error_id = secrets.token_hex(4)
    log.error("a command failed", exc_info=error, extra={"error_id": error_id, "command": _name(interaction)})
    return error_card(error_id, str(error) if isinstance(error, StorageError) else "")


def _name(interaction: Interaction) -> str:
    pressed = str(dict(interaction.data or {}).get("custom_id", ""))
    return interaction.command.qualified_name if interaction.command else f"[{pressed.partition(':')[0]}]"
