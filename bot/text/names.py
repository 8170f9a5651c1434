"""Names as people type them: tidied when given, and matched whatever their case, accents, spacing or quote marks."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot import limits
from bot.errors import Refusal
from bot.text.words import quoted, series

T = TypeVar("T")

_JOINERS = "\u200c\u200d"
_QUOTES = dict.fromkeys(map(ord, "'\"`´‘’‚‛“”„‟«»‹›′″ʼ"))
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


def tidy(text: str) -> str:
    """One line, without the invisible characters that pasting brings along."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(visible).split())


def clean(text: str, what: str = "name", limit: int = limits.NAME) -> str:
    name = tidy(text)
    if len(name) > limit:
        raise Refusal(f"A {what} can have {limit:,} characters at most, and that one has {len(name):,}. Shorten it.")
    if not fold(name):
        raise Refusal(f"That {what} is empty. Type at least one letter or digit.")
    return name


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name for comparing it with another."""
    letters = unicodedata.normalize("NFKD", text.translate(_QUOTES)).casefold().translate(_LETTERS).translate(DASHES)
    return "".join(c for c in letters if not (_is_accent(c) or c.isspace() or unicodedata.category(c)[0] == "C"))


def slug(text: str) -> str:
    return "-".join(text.casefold().split())


def loose(text: str) -> str:
    """As `fold`, for our own keywords, in which hyphens and underscores do not matter either."""
    return fold(text).replace("-", "").replace("_", "")


def find(typed: str, among: Iterable[T], name: Callable[[T], str], what: str, way_out: str = "") -> T:
    """The one item that is called `typed`. A part of a name is never enough, because a wrong guess would roll dice."""
    items = list(among)
    for key in (fold, loose):
        wanted = key(typed)
        same = [item for item in items if key(name(item)) == wanted]
        if len(same) == 1:
            return same[0]
    raise not_found(typed, [name(item) for item in items], what, way_out)


def not_found(typed: str, names: list[str], what: str, way_out: str = "") -> Refusal:
    partly = containing(typed, names, str) if fold(typed) else []
    if len(partly) > 1:
        return Refusal(f"{quoted(typed)} could be {series(partly, 'or')}. Give the whole name.")
    near = partly or nearest(typed, names)
    hint = f"Did you mean {series(near, 'or')}?" if near else way_out or f"Choose {series(names, 'or', 12)}."
    return Refusal(f"There is no {what} called {quoted(typed)}. {hint}")


def containing(typed: str, among: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The items whose name holds `typed`, those that start with it first."""
    wanted = loose(typed)
    found = [item for item in among if wanted in loose(name(item))]
    return sorted(found, key=lambda item: not loose(name(item)).startswith(wanted))


def nearest(typed: str, names: Iterable[str], likeness: int = 65) -> list[str]:
    found = process.extract(typed[:100], list(names), scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=likeness)
    return [name for name, _, _ in found]


def distinct(name: str, taken: set[str], first: int = 2, reached: dict[str, int] | None = None) -> str:
    """`name` with the lowest number after it that is not among the folded names in `taken`.

    A caller that numbers many names passes the same `reached` each time, so that no number is tried twice.
    """
    reached = {} if reached is None else reached
    stem, _, last = name.rpartition(" ")
    if first > 1 and last.isdecimal() and len(last) == 1 and fold(stem) in taken:
        name = stem  # "Tactical 2" is followed by "Tactical 3", not by "Tactical 2 2".
    number = reached.get(name, first)
    while fold(numbered := f"{name[: limits.NAME - len(str(number)) - 1].rstrip()} {number}") in taken:
        number += 1
    reached[name] = number
    return numbered


def _is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f" or "\ufe00" <= character <= "\ufe0f"
