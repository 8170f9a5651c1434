"""Keeping players' text as text in Discord's Markdown."""

import re
from functools import lru_cache

BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^(?:[>#-]|\+(?= ))|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
# Mentions, links, invites and :emoji: are recognised even inside escapes, so these are split invisibly.
_LIVE = re.compile(r"(?<=@)(?=[\w!&])|(?<=<)(?=[@#:/a-z])|(?<=:)(?=//|\w+:)|(?<=discord)(?=\.|app\.)", re.IGNORECASE)
_GROUPS = "game|unit|marker|turn|odds|dice|army|campaign|hq"
_SINGLES = (
    "assault|fight|stay|withdraw|consolidate|activate|rally|done|fire|board|quick|roll|undo|waiting|log|auto|play"
)
_COMMAND = re.compile(rf"(?<![^\s(])/(?:(?:{_GROUPS}) [a-z]+|{_SINGLES}|rules|help|privacy)\b")
_STYLE = re.compile(r"\\(.)|\*|~~|`")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Markdown that shows `text` as typed and neither pings nor links."""
    return _MARKUP.sub(r"\\\g<0>", _LIVE.sub(BREAK, text))


def small_print(markdown: str) -> str:
    return f"*{markdown}*"


def bold(text: str) -> str:
    return f"**{escape(text)}**"


@lru_cache(maxsize=1024)
def prose(text: str) -> str:
    """A plain sentence, which may quote players' text, with its slash commands set as code."""
    return _COMMAND.sub(r"`\g<0>`", escape(text))


def plain(markdown: str) -> str:
    """Our own Markdown as plain text, for attachments and the log."""
    return _STYLE.sub(lambda found: found[1] or "", markdown).replace(BREAK, "")
