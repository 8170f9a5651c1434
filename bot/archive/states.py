"""A game's state as the journal stores it: JSON, compressed."""

import json
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.archive.first_rules import read_state
from bot.game.state import AnyGame, Stand
from bot.rules import SYSTEMS
from bot.tabletop.model import Layout


def pack(game: AnyGame) -> bytes:
    """With small tables, because zlib's usual ones take longer to clear than a state takes to pack."""
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    return packer.compress(SYSTEMS[game.system].codec.dump_json(game)) + packer.flush()


def unpack(system: str, stored: bytes) -> AnyGame:
    game = read_state(SYSTEMS[system], json.loads(zlib.decompress(stored)))
    alike: dict[Stand[Any], Stand[Any]] = {}  # Like stands are one object, as they were before they were stored.
    units = {
        key: replace(unit, stands=tuple(alike.setdefault(stand, stand) for stand in unit.stands))
        for key, unit in game.units.items()
    }
    table = replace(game.map, layout=_shared(game.map.layout)) if game.map else None
    return replace(game, units=units, map=table)


@lru_cache(maxsize=64)
def _shared(layout: Layout) -> Layout:
    """Like tables are one object, which is compared at once."""
    return layout
