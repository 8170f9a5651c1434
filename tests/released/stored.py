"""Reading a release's folder and its database, and comparing what it held with what a later version makes of it."""

import gzip
import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from pydantic_core import to_jsonable_python

from bot.rules import SYSTEMS

HERE = Path(__file__).parent
FORMATS = sorted(HERE.glob("format-*"))


def noted(folder):
    return json.loads((folder / "posted.json").read_bytes())


@cache
def promised(folder):
    """Its `surface` and its games' `states`. The first release's folder has neither, so they lie beside it."""
    if folder.name == "format-1":
        return json.loads((HERE / "first-release.json").read_bytes())
    states = json.loads(gzip.decompress((folder / "states.json.gz").read_bytes()))
    return {"surface": noted(folder)["surface"], "states": states}


def exports_of(folder):
    """By the name of their channel."""
    return {
        file.stem: file.read_bytes() for file in sorted(folder.glob("*.json")) if file.stem not in ("posted", "dice")
    }


def rows(database):
    """By table. The file must be a copy, since SQLite may write beside it."""
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'")
        return {name: list(map(dict, connection.execute(f'SELECT * FROM "{name}"'))) for (name,) in tables.fetchall()}


def in_full(game):
    """With the values that are defaults, so that a changed default shows."""
    return SYSTEMS[game.system].codec.dump_python(game, mode="json")


def plain(record):
    return to_jsonable_python(record)


def lost(then, now, place=""):
    """Where `now` lacks or changes something of `then`. It may have more keys, as records gain fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{place}/{key} is gone" for key in then if key not in now]
        return gone + [fault for key in then if key in now for fault in lost(then[key], now[key], f"{place}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [fault for n, pair in enumerate(zip(then, now, strict=True)) for fault in lost(*pair, f"{place}/{n}")]
    return [] if then == now else [f"{place} was {then!r}, and is {now!r}"]
