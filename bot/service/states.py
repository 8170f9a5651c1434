"""A game's state as the journal stores it."""

import zlib

from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from storage.errors import StorageError


def encode(game: AnyGame) -> bytes:
    return SYSTEMS[game.system].codec.dump_json(game)


def pack(encoded: bytes) -> bytes:
    return zlib.compress(encoded, 1)


def unpack(system: str, stored: bytes | None) -> tuple[AnyGame, int]:
    """The game, and the length of its JSON."""
    try:
        encoded = zlib.decompress(stored or b"")
        return SYSTEMS[system].codec.validate_json(encoded), len(encoded)
    except (zlib.error, ValueError, KeyError) as error:
        raise StorageError("A stored game is corrupt, or from a newer Umpire. Upgrade, or restore a backup.") from error
