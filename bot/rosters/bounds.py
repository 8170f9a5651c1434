"""How large a list may be. These bound the time and the memory that reading any file can take."""

from bot.errors import Refusal

MIB = 2**20
UPLOAD_BYTES = 10 * MIB
UNPACKED_BYTES = 50 * MIB
PACKED_FILES = 1000
ROWS = 5000
COLUMNS = 256
CELLS = 250_000
ELEMENTS = 200_000
ATTRIBUTES = 600_000
CHARACTERS = 12_000_000
SELECTIONS = 10_000
DEPTH = 64
TAG_BYTES = MIB
TEXT = 2000
"""Longer than any value that is accepted, so that a text cut to this length is still refused."""


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"That list has more than {limit:,} {what}, which is the limit. Send only the army, or split it.")


def require_bytes(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(
            f"{what} more than {limit // MIB} MiB, which is the limit. Send only the army, as CSV if need be."
        )
