"""Cards and forms as discord.py objects. Views are stopped at once: `buttons` routes every press by its id."""

import io
from typing import Any

import discord

from bot.cards.base.card import CHOICE, LABEL, ROW, Button, Card, Form, Menu, clip

_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}


def embed_of(card: Card) -> discord.Embed:
    embed = discord.Embed(title=card.title, description=card.body or None, colour=int(card.colour))
    for section in card.sections:
        embed.add_field(name=section.name, value=section.text, inline=False)
    if card.footer:
        embed.set_footer(text=card.footer)
    if card.image:
        embed.set_image(url=f"attachment://{card.image}")
    return embed


def new_message(card: Card) -> dict[str, Any]:
    """The arguments of any of discord.py's ways to send."""
    parts: dict[str, Any] = {"content": card.content or None, "embed": embed_of(card), **_mentions(card)}
    if view := _view(card):
        parts["view"] = view
    if card.files:
        parts["files"] = _files(card)
    return parts


def edited_message(card: Card) -> dict[str, Any]:
    """A card that names an image and brings no file keeps the message's own."""
    parts = {"content": card.content or None, "embed": embed_of(card), "view": _view(card), **_mentions(card)}
    return parts if card.image and not card.files else parts | {"attachments": _files(card)}


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    for each in form.inputs:
        text: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=each.key,
            style=discord.TextStyle.long if each.long else discord.TextStyle.short,
            default=each.value or None,
            placeholder=each.hint or None,
            max_length=each.limit,
            required=each.long,
        )
        modal.add_item(discord.ui.Label(text=each.label, component=text))
    modal.stop()
    return modal


def _mentions(card: Card) -> dict[str, Any]:
    users = [discord.Object(user) for user in card.pings[:100]] or False
    return {"allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)}


def _files(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name) for file in card.files]


def _view(card: Card) -> discord.ui.View | None:
    return _Rows(card) if card.menus or card.buttons else None


class _Rows(discord.ui.View):
    """Components straight as Discord's JSON. Building discord.py's items took a tenth of a command's time."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        buttons = [_button(button) for button in self._card.buttons]
        rows = [[_menu(menu)] for menu in self._card.menus]
        rows += [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]
        return [{"type": 1, "components": row} for row in rows]


def _button(button: Button) -> dict[str, Any]:
    return {"type": 2, "style": _STYLES[button.style], "label": clip(button.label, LABEL), "custom_id": button.id}


def _menu(menu: Menu) -> dict[str, Any]:
    options = [
        {"label": clip(item.label, CHOICE), "value": item.value, "default": item.chosen}
        | ({"description": item.description} if item.description else {})
        for item in menu.items
    ]
    return {"type": 3, "custom_id": menu.id, "placeholder": menu.placeholder, "options": options}
