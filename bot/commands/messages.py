"""Cards and forms as discord.py objects. Views are stopped at once: `buttons` routes every press by its id."""

import io
from typing import Any

import discord

from bot.cards.base.card import CHOICE, LABEL, TITLE, Button, Card, Form, Menu, clip
from bot.cards.base.markdown import emoji_by_name, without_markup


def title_of(card: Card) -> str:
    return clip(without_markup(card.title), TITLE)


def footer_of(card: Card) -> str:
    return emoji_by_name(card.footer)


def embed_of(card: Card) -> discord.Embed:
    embed = discord.Embed(title=title_of(card), description=card.body or None, colour=int(card.colour))
    for section in card.sections:
        embed.add_field(name=without_markup(section.name), value=section.text, inline=False)
    if card.footer:
        embed.set_footer(text=footer_of(card))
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


def added_picture(card: Card) -> dict[str, Any]:
    """An edit that leaves the message's text and buttons alone."""
    return {"embed": embed_of(card), "attachments": _files(card), **_mentions(card)}


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    for each in form.inputs:
        text: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=each.key,
            style=discord.TextStyle.long if each.long else discord.TextStyle.short,
            default=each.value or None,
            placeholder=each.hint or None,
            max_length=each.limit,
            required=each.long and not each.optional,
        )
        modal.add_item(discord.ui.Label(text=each.label, component=text))
    modal.stop()
    return modal


def _mentions(card: Card) -> dict[str, Any]:
    users = [discord.Object(user) for user in card.pings[:100]] or False
    return {"allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)}


def _files(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name, description=file.description or None) for file in card.files]


def _view(card: Card) -> discord.ui.View | None:
    """Each menu fills a row, and the buttons fill the rows below."""
    if not card.menus and not card.buttons:
        return None
    view = discord.ui.View(timeout=None)
    for item in (*map(_menu, card.menus), *map(_button, card.buttons)):
        view.add_item(item)
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Item[Any]:
    if button.style == "link":
        return discord.ui.Button(label=button.label, url=button.id)
    style = discord.ButtonStyle[button.style]
    return discord.ui.Button(style=style, label=clip(emoji_by_name(button.label), LABEL), custom_id=button.id)


def _menu(menu: Menu) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=clip(emoji_by_name(item.label), CHOICE),
            value=item.value,
            description=emoji_by_name(item.description) or None,
            default=item.chosen,
        )
        for item in menu.items
    ]
    return discord.ui.Select(custom_id=menu.id, placeholder=emoji_by_name(menu.placeholder), options=options)
