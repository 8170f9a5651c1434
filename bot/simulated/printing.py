"""A Discord message in a terminal."""

import codecs
import io
import os
import re
import sys
import unicodedata

import discord
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from bot.cards.base.markdown import BREAK

_WIDTH = 88
_MARKUP = re.compile(r"\\(.)|(\*\*?|~~|__|`)|\[([^\]]*)\]\(https://[^)]*\)|<t:\d+:R>")
_STYLES = {"**": "bold", "*": "dim", "~~": "strike dim", "__": "underline", "`": "cyan"}
_LOOKALIKES = str.maketrans("★→●○■□◆▾·–−×’“”", '*>*o#o*v|--x\'""')


class _Terminal(Console):
    def on_broken_pipe(self) -> None:
        """`umpire demo | head` is no failure: the examples are played to their end unseen."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def terminal() -> Console:
    """Where the output's encoding lacks a card's symbols, they are written with the nearest ASCII."""
    codecs.register_error("lookalike", _lookalike)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="lookalike")
    console = _Terminal(highlight=False, markup=False)
    console.width = min(_WIDTH, console.width)
    return console


def print_message(console: Console, message: discord.Message) -> None:
    for embed in message.embeds:
        parts: list[RenderableType] = [_text(f"**{embed.title}**")]
        parts += [_text(f"\n{embed.description}")] if embed.description else []
        parts += [_text(f"\n**{field.name}**\n{field.value}") for field in embed.fields]
        parts += [Text(f"\n{embed.footer.text}", "dim")] if embed.footer.text else []
        extras = [f"[ {each.placeholder} ▾ ]" for each in _controls(message) if isinstance(each, discord.SelectMenu)]
        extras += [f"[ {label} ]" for label in labels(message)] + [f"<{each.filename}>" for each in message.attachments]
        parts += [Text(), Columns(Text(each, "blue", overflow="fold") for each in extras)] if extras else []
        console.print(Panel(Group(*parts), border_style=str(embed.colour or "none")))


def headline(message: discord.Message) -> Text:
    return _text(f"**{message.embeds[0].title}**")


def labels(message: discord.Message) -> list[str]:
    return [button.label or "" for button in buttons(message)]


def buttons(message: discord.Message) -> list[discord.Button]:
    return [each for each in _controls(message) if isinstance(each, discord.Button)]


def _controls(message: discord.Message) -> list[discord.Component]:
    return [each for row in message.components if isinstance(row, discord.ActionRow) for each in row.children]


def _text(markdown: str) -> Text:
    text, active, position = Text(), set[str](), 0
    markdown = markdown.replace(BREAK, "")
    for found in _MARKUP.finditer(markdown):
        literal = "" if found[2] or found[4] else found[1] or found[3] or "just now"
        text.append(markdown[position : found.start()] + literal, " ".join(active))
        active ^= {_STYLES[found[2]]} if found[2] else set()
        position = found.end()
    return text.append(markdown[position:])


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """One character for each, which keeps the frames straight."""
    assert isinstance(error, UnicodeEncodeError)
    symbols = error.object[error.start : error.end].translate(_LOOKALIKES)
    nearest = "".join(unicodedata.normalize("NFKD", each)[0] for each in symbols)
    return nearest.encode("ascii", "replace").decode(), error.end
