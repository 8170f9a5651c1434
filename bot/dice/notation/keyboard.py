"""Text as phones type it, folded to the few characters that the grammar knows."""

import unicodedata
from collections.abc import Sequence

UNREADABLE = "\ufffd"

_LOOKALIKES = {
    "-": "−–—―‐‑‒﹣➖",
    "+": "﹢➕",
    "*": "×✕✖⨯∗⋅·",
    "/": "÷∕⁄➗",
    "≥": "⩾≧",
    "≤": "⩽≦",
    '"': "“”„‟″«»",
    "'": "‘’‚′",
}
_FOLDED = {lookalike: plain for plain, lookalikes in _LOOKALIKES.items() for lookalike in lookalikes}
_FOLDED |= {chr(code + 0xFEE0): chr(code).lower() for code in range(ord("!"), ord("~") + 1)}  # full-width forms


def fold(typed: str) -> tuple[str, Sequence[int]]:
    """The folded text, and where each of its characters, and then its end, stands in `typed`."""
    if typed.isascii() and typed.isprintable():
        return typed.lower(), range(len(typed) + 1)
    folded = [_fold(character) for character in typed]
    return "".join(folded), [*(at for at, character in enumerate(folded) if character), len(typed)]


def printable(typed: str) -> str:
    """`typed` at the same length, on one line, without characters that cannot be stored or sent."""
    return "".join(
        " " if character.isspace() else UNREADABLE if unicodedata.category(character) in ("Cc", "Cs") else character
        for character in typed
    )


def _fold(character: str) -> str:
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Cf" or character in "\ufe0e\ufe0f":
        return ""
    if category in ("Cc", "Cs", "No"):  # ² and ½ are neither digits nor words
        return UNREADABLE
    return character.lower() if character.isascii() else _FOLDED.get(character, character)
