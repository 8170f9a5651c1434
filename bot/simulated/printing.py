"""A Discord message in a terminal."""

import re

import discord
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

_WIDTH = 88
_MARKUP = re.compile(r"\\(.)|(\*\*|~~|__|`)|\[([^\]]*)\]\(https://[^)]*\)|<t:\d+:R>")
_STYLES = {"**": "bold", "~~": "strike dim", "__": "underline", "`": "cyan"}


def print_message(console: Console, message: discord.Message) -> None:
    for embed in message.embeds:
        parts = [_text(f"**{embed.title}**"), *([_text(f"\n{embed.description}")] if embed.description else [])]
        parts += [_text(f"\n**{field.name}**\n{field.value}") for field in embed.fields]
        parts += [Text(f"\n{embed.footer.text}", "dim")] if embed.footer.text else []
        extras = [f"[ {label} ]" for label in labels(message)] + [f"<{each.filename}>" for each in message.attachments]
        parts += [Text("\n" + " ".join(extras), "blue")] if extras else []
        console.print(Panel(Group(*parts), width=min(_WIDTH, console.width), border_style=str(embed.colour or "none")))


def labels(message: discord.Message) -> list[str]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each.label or "" for row in rows for each in row.children if isinstance(each, discord.Button)]


def _text(markdown: str) -> Text:
    text, active, position = Text(), set[str](), 0
    for found in _MARKUP.finditer(markdown):
        literal = "" if found[2] else found[1] or found[3] or "just now"
        text.append(markdown[position : found.start()] + literal, " ".join(active))
        active ^= {_STYLES[found[2]]} if found[2] else set()
        position = found.end()
    return text.append(markdown[position:])
