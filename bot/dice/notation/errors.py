"""Why a text was not rolled."""

from typing import NamedTuple

from bot.errors import Refusal


class Reading(NamedTuple):
    """One thing that an ambiguous text may have meant, and a whole text that means only that."""

    label: str
    expression: str


class NotationError(Refusal):
    """`text` stopped making sense at index `at`. `example` is a text that works."""

    text = ""
    readings: tuple[Reading, ...] = ()

    def __init__(self, reason: str, example: str, at: int = 0) -> None:
        super().__init__(reason, example, at)
        self.reason = reason
        self.example = example
        self.at = at

    def __str__(self) -> str:
        rest = " ".join(self.text[self.at :].split())
        if len(rest) > 20:
            rest = f"{rest[:20]}…"
        place = f"at “{rest}”" if rest else "at the end"
        return f"{self.reason} Reading stopped {place}. Try {self.example}"


class OverLimit(NotationError):
    """The text makes sense, but could go past a limit."""


class Ambiguous(NotationError):
    """Popular tools read the text in different ways. `readings` holds those that can be rolled here."""
