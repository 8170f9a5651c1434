"""What is wrong in a file, and on which line. No TOML library keeps the lines of its keys."""

import bisect
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from bot.errors import Refusal

Path = tuple[str | int, ...]
"""The keys and the places in lists that lead to a value."""
_CLOSERS = ("", "]", '"""', "'''")
_LOOK_BACK = 10


class Fault(Exception):
    def __init__(self, path: Path, reason: str) -> None:
        self.path, self.reason = path, reason


@contextmanager
def blaming(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Refusal as reason:
        raise Fault(path, str(reason)) from None


def on_line(number: int, reason: str) -> Refusal:
    return Refusal(f"Line {number}: {reason}")


def line_of(text: str, path: Path) -> int:
    """The fewest lines from the top that hold the value or, if the file lacks it, the table that should."""
    lines = text.split("\n")
    depth = _depth(tomllib.loads(text), path)
    return bisect.bisect_left(range(len(lines)), depth, lo=1, key=lambda end: _depth(_top(lines, end), path))


def _top(lines: Sequence[str], end: int) -> dict[str, Any]:
    """What the first lines say, though they may stop inside a list or a long text."""
    for last in range(end, max(0, end - _LOOK_BACK), -1):
        for closer in _CLOSERS:
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join([*lines[:last], closer]))
    return {}


def _depth(data: Any, path: Path) -> int:
    """How much of the path there is."""
    for depth, key in enumerate(path):
        try:
            data = data[key]
        except (LookupError, TypeError):
            return depth
    return len(path)
