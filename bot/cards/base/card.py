"""A message as plain data, and Discord's limits on one."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
EMBED = 6000
CONTENT = 2000
LABEL = 80
CHOICE = 100
CHOICES = 25
CUSTOM_ID = 100
ALTERNATIVE_TEXT = 1024
ROWS = 5
ROW = 5
ATTACHMENT_BYTES = 10 * 2**20
_CUT_CODE = re.compile(r"(?<!\\)<(?:[@#]|[at]?:|/\w|https?:)[^\s<>]*$")
"""The start of a mention, an emoji or a link, which is debris without its end."""

Style = Literal["primary", "secondary", "success", "danger", "link"]


class Colour(IntEnum):
    PLAIN = 0x5865F2
    DICE = 0xE67E22
    ASKING = 0xF1C40F
    REFUSED = 0xED4245


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    """A link's is its address."""
    style: Style = "secondary"


@dataclass(frozen=True)
class Item:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    description: str = ""
    """A picture's alternative text."""


@dataclass(frozen=True)
class Section:
    name: str
    text: str


@dataclass(frozen=True)
class Card:
    """One message with one embed. Title, body and sections are Markdown; the footer and labels are plain text.

    The title and the sections' names are sent without their Markdown.
    """

    title: str
    body: str = ""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    colour: Colour = Colour.PLAIN
    menus: tuple[Menu, ...] = ()
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    image: str = ""
    """The name of the file among `files` that the embed shows."""
    content: str = ""
    pings: tuple[int, ...] = ()
    """The only users whom the message may notify."""
    private: bool = False


@dataclass(frozen=True)
class Input:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    limit: int = 100
    long: bool = False
    optional: bool = False
    """Lets a long one be left empty, as a short one always may."""


@dataclass(frozen=True)
class Form:
    """A pop-up of up to five text inputs."""

    title: str
    id: str
    inputs: tuple[Input, ...]


def size(text: str) -> int:
    """Length in UTF-16 units, the stricter of the two ways in which Discord counts characters."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten a title or a label, visibly. Anything that a player must read whole is paged or attached instead."""
    if size(text) <= limit:
        return text
    text = text[: limit - 1]
    while size(text) >= limit:
        text = text[:-1]
    return _CUT_CODE.sub("", text).rstrip("\\") + "…"
