"""Keeping players' text as text in Discord's Markdown."""

import re
from collections.abc import Callable
from functools import lru_cache

BREAK = "\u200b"
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|^(?:[>#-]|\+(?= ))|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
# Mentions, links, invites and :emoji: are recognised even inside escapes, so these are split invisibly.
_LIVE = re.compile(r"(?<=@)(?=[\w!&])|(?<=<)(?=[@#:/a-z])|(?<=:)(?=//|\w+:)|(?<=discord)(?=\.|app\.)", re.IGNORECASE)
_GROUPS = "game|unit|marker|turn|odds|dice|army|campaign|hq|scenario"
_SINGLES = (
    "assault|fight|stay|withdraw|consolidate|activate|rally|done|fire|board|quick|roll|undo|waiting|log|auto|play"
)
_COMMAND = re.compile(rf"(?<![^\s(])/(?:(?:{_GROUPS}) [a-z]+|{_SINGLES}|rules|help|privacy)\b")
_STYLE = re.compile(r"\\(.)|<(https?://[^\s>]+)>|\*|~~|`")
_EMOJI = r"<a?:\w{2,32}:\d{1,20}>"
_URL = r"https?://[^\s<>*`|\\\[\]\"“”]+"
_EMOJIS = re.compile(_EMOJI)
# What a client sends for an emoji, a mention, a channel, a time or a command, and a link without the prose around it.
_TOKENS = re.compile(
    rf"{_EMOJI}|<(?:@[!&]?|#)\d{{1,20}}>|<t:\d{{1,13}}(?::[a-zA-Z])?>|</[\w -]{{1,98}}:\d{{1,20}}>|<{_URL}>|{_URL}"
)
_PAIRED = re.compile(r"\*(?=.*\*)|`(?=.*`)|\b_(?=.*_\b)|_(?=_.*__)|\\(?=[^0-9A-Za-z\s])")
_LOOKALIKES = {"*": "∗", "`": "ˋ", "_": "ˍ", "\\": "∖"}
_DOUBLED = re.compile(r"(?<=~)(?=~)|(?<=\|)(?=\|)")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Markdown that shows `text` as typed, with a server's own emoji, and neither pings nor links."""
    return _around(_EMOJIS, text, _inert, str)


def remark(text: str) -> str:
    """A note or a label, whose mentions and links also show as they did when typed. In an embed, none can ping."""
    return _around(_TOKENS, text, prose, _token)


@lru_cache(maxsize=1024)
def without_markup(markdown: str) -> str:
    """For a title or a heading, where some clients read Markdown and others show its backslashes.

    A character that could open a style gives way to one that looks like it.
    """
    text = _PAIRED.sub(lambda found: _LOOKALIKES[found[0]], emoji_by_name(plain(markdown)))
    return _DOUBLED.sub(BREAK, _LIVE.sub(BREAK, text))


def emoji_by_name(text: str) -> str:
    """Where Discord would show the code of a server's own emoji."""
    return _EMOJIS.sub(lambda found: f":{found[0].split(':')[1]}:", text) if "<" in text else text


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
    return _STYLE.sub(lambda found: found[1] or found[2] or "", markdown).replace(BREAK, "")


def _inert(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _LIVE.sub(BREAK, text))


def _token(token: str) -> str:
    """A link goes in angle brackets, which Discord hides, so that it takes in nothing that follows it."""
    if token.startswith("<"):
        return token
    address = token.rstrip(".,:;!?'")
    while address.endswith(")") and address.count(")") > address.count("("):
        address = address[:-1].rstrip(".,:;!?'")
    return f"<{address}>{token[len(address) :]}" if not address.endswith("//") else _inert(token)


def _around(tokens: re.Pattern[str], text: str, between: Callable[[str], str], token: Callable[[str], str]) -> str:
    parts, end = [], 0
    for found in tokens.finditer(text):
        parts += [between(text[end : found.start()]), token(found[0])]
        end = found.end()
    return "".join([*parts, between(text[end:])])
