"""A stored game, or the error for one that can't be read."""

import zlib

from bot.archive import states
from bot.archive.states import pack
from bot.game.state import AnyGame
from storage.errors import StorageError

__all__ = ["pack", "unpack"]


def unpack(system: str, stored: bytes | None) -> AnyGame:
    try:
        return states.unpack(system, stored or b"")
    except (zlib.error, ValueError, KeyError) as error:
        raise StorageError("A stored game is corrupt, or from a newer Umpire. Upgrade, or restore a backup.") from error
