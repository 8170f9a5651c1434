"""Opening an export or a reveal as it comes back from a player."""

import gzip
import io
import json
import zlib
from itertools import chain
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from bot.archive.format import FORMAT, Archive
from bot.errors import Refusal
from bot.records import adapter

UNPACKED_BYTES = 50 * 2**20
_BYTES_A_VALUE = 20
"""Parsed JSON takes memory by the value, not by the byte, so a limit on bytes is also made one on values."""
_VALUES_A_ROW = 300_000
"""More than the largest game or step has. Validation keeps an error for every bad value of a row."""
_ERRORS_READ = 1000
_DEPTH = 64
_AGAIN = "Download it again, or make a new one with /game export."


def read_archive(name: str, data: bytes, limit: int = UNPACKED_BYTES) -> Archive:
    """JSON in UTF-8, UTF-16 or UTF-32, gzipped or not."""
    data = _unpacked(name, data, limit)
    if (values := _values(data)) > (most := limit // _BYTES_A_VALUE):
        raise Refusal(f"{name} holds more than {most:,} values, which is the limit.")
    found = _json(name, data)
    if not isinstance(found, dict) or not {"seeds", "rolls"} <= found.keys():
        raise Refusal(f"{name} is not a file from Umpire. Use one that /game export or /dice reveal attached.")
    version = found.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(f"{name} is from a newer Umpire (format {version}; this one reads {FORMAT}). Upgrade Umpire.")
    _require_storable(name, found)
    if values > _VALUES_A_ROW:
        _check_rows(name, found)
    _put_units_in_order(found.get("state"))
    try:
        archive: Archive = adapter(Archive).validate_python(found)
    except ValidationError as error:
        raise Refusal(f"{name} is damaged at {_place(found, error)}. {_AGAIN}") from None
    if archive.format < 1:
        raise Refusal(f"{name} is damaged at format. {_AGAIN}")
    return archive


def _unpacked(name: str, data: bytes, limit: int) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            data = packed.read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"{name} is damaged: it can't be unpacked. {_AGAIN}") from None
    if len(data) > limit:
        raise Refusal(f"{name} unpacks to more than {limit // 2**20} MiB, which is the limit.")
    return data


def _json(name: str, data: bytes) -> Any:
    """None, if the file is not JSON and does not start as ours do."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if not any(key in data[:400].replace(b"\0", b"") for key in (b'"format"', b'"seeds"')):
            return None
        if isinstance(error, UnicodeDecodeError) and error.end < len(error.object):
            raise Refusal(f"{name} is not Unicode text: an editor may have saved it as ANSI. {_AGAIN}") from None
        raise Refusal(f"{name} is damaged or cut short: it is no longer valid JSON. {_AGAIN}") from None


def _require_storable(name: str, found: dict[str, Any]) -> None:
    """JSON allows any depth, and half of a surrogate pair. The database takes neither."""
    level: list[Any] = [found]
    for _ in range(_DEPTH):
        children = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        level = [child for child in children if isinstance(child, dict | list)]
    if level:
        raise Refusal(f"{name} is damaged: it is nested more than {_DEPTH} levels deep. {_AGAIN}")
    try:
        to_json(found)
    except ValueError:
        raise Refusal(f"{name} is damaged: it holds a character that is not valid Unicode. {_AGAIN}") from None


def _put_units_in_order(state: Any) -> None:
    """A game lists its units by id, and a tool that sorts JSON's keys puts "10" before "2"."""
    if isinstance(state, dict) and isinstance(units := state.get("units"), dict):
        state["units"] = {key: units[key] for key in sorted(units, key=lambda key: (len(key), key))}


def _values(data: bytes) -> int:
    return sum(map(data.count, (b",", b"[", b"{")))


def _check_rows(name: str, found: dict[str, Any]) -> None:
    if len(found) > _ERRORS_READ:
        raise Refusal(f"{name} is damaged: it has parts that no export has. {_AGAIN}")
    for key, part in found.items():
        rows = part if key in ("seeds", "rolls", "journal") and isinstance(part, list) else [part]
        if any(_values(to_json(row)) > _VALUES_A_ROW for row in rows):
            raise Refusal(f"{name} is damaged at {key[:20]}, which is larger than any game's. {_AGAIN}")


def _place(found: dict[str, Any], error: ValidationError) -> str:
    if error.error_count() > _ERRORS_READ:
        return f"{error.error_count():,} places"
    path = error.errors()[0]["loc"]
    match path:
        case ("rolls", int(index), *_) if isinstance(roll := found["rolls"][index], dict) and "number" in roll:
            return f"roll {str(roll['number'])[:20]}"
    return ".".join(map(str, path))[:100]
