"""Fitting lines of Markdown into a card."""

from collections.abc import Iterable, Sequence

from bot.cards.base.card import FIELD, TITLE, Section, clip, size
from bot.cards.base.markdown import BREAK, escape

BODY = 3300
"""The room for a body on a card that also has a title, a footer and two sections."""


def title(text: str) -> str:
    return clip(escape(text), TITLE)


def paragraphs(lines: Iterable[str]) -> str:
    """The lines joined, with no run of blank ones and none at either end.

    A blank line holds an invisible character, without which some clients close the gap.
    """
    kept: list[str] = []
    for line in lines:
        if line or (kept and kept[-1]):
            kept.append(line)
    return "\n".join(kept).strip().replace("\n\n", f"\n{BREAK}\n")


def within(lines: Sequence[str], room: int, rest: str, most: int | None = None) -> str:
    """The whole lines that fit, `most` at most. `rest` says where the others are, with `{}` for their number."""
    if size(whole := paragraphs(lines)) <= room and len(lines) <= (most or len(lines)):
        return whole
    first = pages(lines, room - size(rest) - 8)[0][:most]
    return paragraphs([*first, rest.format(sum(map(bool, lines[len(first) :])))])


def section(
    name: str, lines: Sequence[str], rest: str = "… and {} more: see `/board`", most: int | None = None
) -> tuple[Section, ...]:
    """None, if there are no lines."""
    return (Section(name, within(lines, FIELD, rest, most)),) if lines else ()


def pages(lines: Iterable[str], room: int) -> list[list[str]]:
    found: list[list[str]] = [[]]
    used = 0
    for line in lines:
        line = clip(line, room - 1)
        if used + size(line or BREAK) + 1 > room:
            found.append([])
            used = 0
        found[-1].append(line)
        used += size(line or BREAK) + 1
    return found


def when(time: float) -> str:
    """Discord shows this as "in 2 hours" or "3 days ago", in the reader's language."""
    return f"<t:{int(time)}:R>"


def mentions(users: Sequence[int]) -> str:
    """As many as leave room in a message's content."""
    return " ".join(f"<@{user}>" for user in users[:75])


def link(text: str, server: int, channel: int, message: int | None) -> str:
    return f"[{text}](https://discord.com/channels/{server or '@me'}/{channel}{f'/{message}' if message else ''})"
