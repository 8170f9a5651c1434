"""Replying to one interaction: in time, as privately as the card asks, and knowing whether it arrived."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.cards.base.card import Card, Form
from bot.cards.base.notices import notice
from bot.commands.base_client import Interaction
from bot.commands.messages import added_picture, edited_message, footer_of, modal_of, new_message, title_of
from bot.commands.outlet import FAILURES, obstacles
from bot.text.words import series

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8
"""Discord allows 3 s, and that includes the interaction's way here and the answer's way back."""
_ACKNOWLEDGED = 40060


class Reply:
    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        """`private` is the guess that a defer must make before the card is known."""
        self._interaction, self._private = interaction, private
        self._placeholder = interaction.message is None
        """Whether a defer shows "thinking…". For a button it shows nothing."""
        self._followed: set[int] = set()
        self._deferring: asyncio.Task[bool] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)

    @property
    def answers_a_private_card(self) -> bool:
        source = self._interaction.message
        return source is not None and source.flags.ephemeral

    @property
    def pressed(self) -> int:
        """The id of the card whose button this answers."""
        assert self._interaction.message
        return self._interaction.message.id

    def drop(self) -> None:
        self._watchdog.cancel()

    async def show(self, card: Card, *, in_place: bool = False) -> int | None:
        """The message's id, or None if it did not arrive. `in_place` replaces the private card that was pressed."""
        in_place = in_place and card.private and self.answers_a_private_card
        if not card.files or self._deferring:
            return await self._show(card, in_place)
        # The 3 s would include the upload, so files follow the answer. A page that replaces another comes whole.
        if in_place:
            self._start_deferring()
            return await self._show(card, in_place)
        message = await self._show(replace(card, files=(), image=""), in_place)
        return message if message and await self._attach(card) else None

    async def show_after(self, panel: Card, card: Card, uploading: asyncio.Task[None] | None) -> int | None:
        """`panel` replaces the private card that was pressed, and `card` follows. Returns the id of the second.

        If a picture is still going up to that private card, `panel` must wait for it, so `card` goes first.
        """
        message = None
        await (self._acknowledge() if uploading else self.show(panel, in_place=True))
        with suppress(*FAILURES):
            message = await self._follow_up(card)
        if uploading:
            await asyncio.wait([uploading])
            await self.show(panel, in_place=True)
        return message

    async def turn_page(self, card: Card) -> int | None:
        """One try at replacing the private card that was pressed. After a failure, another card may be shown."""
        await self._acknowledge()
        with suppress(*FAILURES):
            return await self._fill_in(card, in_place=True)
        return None

    async def open(self, form: Form) -> None:
        if await self._deferred():
            await self.show(notice("Try again", "I was too slow to open the form. Please do that once more."))
            return
        with suppress(*FAILURES):
            await self._interaction.response.send_modal(modal_of(form))

    async def follow_up(self, card: Card) -> int:
        with obstacles():
            return await self._follow_up(card)

    async def add_picture(self, message: int, card: Card) -> None:
        """To a card that this reply has shown. Like a follow-up, that needs no permission."""
        with obstacles():
            if message in self._followed:
                await self._interaction.followup.edit_message(message, **added_picture(card))
            else:
                await self._interaction.edit_original_response(**added_picture(card))

    async def _attach(self, card: Card) -> bool:
        try:
            await self._interaction.edit_original_response(**edited_message(card))
        except FAILURES as error:
            self._log_failure(error)
            missing = series([file.name for file in card.files])
            advice = "A result that was saved is posted again. For anything else, ask once more."
            with suppress(*FAILURES):
                await self._follow_up(notice("The upload failed", f"Discord did not take {missing}.", advice))
            return False
        return True

    async def _show(self, card: Card, in_place: bool) -> int | None:
        deferred = await self._deferred()
        try:
            return await (self._fill_in(card, in_place) if deferred else self._respond(card, in_place))
        except FAILURES as error:
            self._log_failure(error)
            with suppress(*FAILURES):
                return await self._look(card, acknowledged=getattr(error, "code", None) == _ACKNOWLEDGED)
            return None

    def _log_failure(self, error: Exception) -> None:
        log.warning("a reply failed", extra={"interaction": self._interaction.id, "code": getattr(error, "code", None)})

    async def _respond(self, card: Card, in_place: bool) -> int | None:
        response = self._interaction.response
        if in_place:
            sent = await response.edit_message(**edited_message(card))
        else:
            sent = await response.send_message(ephemeral=card.private, **new_message(card))
        return (sent and sent.message_id) or (await self._interaction.original_response()).id

    async def _fill_in(self, card: Card, in_place: bool) -> int:
        interaction = self._interaction
        if in_place or (self._placeholder and card.private == self._private):
            # An edit notifies nobody, so a ping goes in a message of its own.
            quiet = replace(card, content="", pings=()) if card.pings else card
            message = await interaction.edit_original_response(**edited_message(quiet))
            if card.pings:
                ping = new_message(replace(card, files=()))
                await interaction.followup.send(ping["content"], allowed_mentions=ping["allowed_mentions"])
            return message.id
        if self._placeholder:
            await interaction.delete_original_response()
        return await self._follow_up(card)

    async def _look(self, card: Card, *, acknowledged: bool) -> int | None:
        """After an error: an earlier try, or a defer, may have landed all the same."""
        message = await self._interaction.original_response()
        shown = [(embed.title, embed.footer.text or "") for embed in message.embeds]
        if shown == [(title_of(card), footer_of(card))]:
            return message.id
        # Any other message is not ours to replace: it may be the result of this interaction's first delivery.
        deferred = message.flags.loading if self._placeholder else acknowledged and self._deferring is not None
        return await self._fill_in(card, in_place=False) if deferred else None

    async def _follow_up(self, card: Card) -> int:
        message: discord.WebhookMessage = await self._interaction.followup.send(
            ephemeral=card.private, wait=True, **new_message(card)
        )
        self._followed.add(message.id)
        return message.id

    async def _acknowledge(self) -> None:
        if not self._deferring:
            self._start_deferring()
        await self._deferred()

    async def _deferred(self) -> bool:
        self.drop()
        return bool(self._deferring and await self._deferring)

    def _start_deferring(self) -> None:
        self.drop()
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        try:
            await self._interaction.response.defer(ephemeral=self._private, thinking=self._placeholder)
        except FAILURES:
            return False
        return True
