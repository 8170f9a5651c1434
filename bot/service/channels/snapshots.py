"""A game's state as the journal stores it: JSON, compressed."""

import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.game.decisions import Decision
from bot.game.state import AnyGame, Stand, Unit
from bot.records import adapter, altered
from bot.rules import SYSTEMS
from storage.errors import StorageError

Parts = Mapping[int, tuple[object, bytes]]
"""The JSON of each unit and decision of a state, by its `id()`. Holding the object keeps that id its own."""

_PIECEWISE = {"units", "decisions"}


def encode(game: AnyGame, earlier: Parts) -> tuple[bytes, Parts]:
    """A step changes few of a game's units, so the others keep the JSON that they had in the `earlier` state."""
    parts: dict[int, tuple[object, bytes]] = {}

    def part(codec: TypeAdapter[Any], record: object) -> bytes:
        parts[id(record)] = found = earlier.get(id(record)) or (record, codec.dump_json(record))
        return found[1]

    unit_codec, decision_codec = _unit_codec(game.system), adapter(Decision)
    units = b",".join([b'"%d":%s' % (key, part(unit_codec, unit)) for key, unit in game.units.items()])
    decisions = b",".join([part(decision_codec, decision) for decision in game.decisions])
    rest = SYSTEMS[game.system].codec.dump_json(game, exclude=_PIECEWISE)
    return b'{"units":{%s},"decisions":[%s],%s' % (units, decisions, rest[1:]), parts


def pack(encoded: bytes) -> bytes:
    """With small tables: zlib's usual ones take longer to clear than a state takes to pack."""
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(encoded) + packer.flush()


def unpack(system: str, stored: bytes | None) -> AnyGame:
    try:
        game: AnyGame = SYSTEMS[system].codec.validate_json(zlib.decompress(stored or b""))
    except (zlib.error, ValueError, KeyError) as error:
        raise StorageError("A stored game is corrupt, or from a newer Umpire. Upgrade, or restore a backup.") from error
    alike: dict[Stand[Any], Stand[Any]] = {}  # Like stands are one object, as they were before they were stored.
    units = {
        key: altered(unit, {"stands": tuple([alike.setdefault(stand, stand) for stand in unit.stands])})
        for key, unit in game.units.items()
    }
    return altered(game, {"units": units})


@cache
def _unit_codec(system: str) -> TypeAdapter[Any]:
    return adapter(Unit.__class_getitem__(SYSTEMS[system].stats_type))  # type: ignore[attr-defined]
