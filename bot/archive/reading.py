"""Opening an export or a reveal as it comes back from a player."""

import gzip
import io
import json
import zlib
from typing import Any

from pydantic import ValidationError

from bot.archive.format import FORMAT, Archive
from bot.errors import Refusal
from bot.game.records import adapter

UNPACKED_BYTES = 50 * 2**20
_AGAIN = "Download it again, or make a new one with /game export."


def read_archive(name: str, data: bytes, limit: int = UNPACKED_BYTES) -> Archive:
    """JSON in any Unicode encoding, gzipped or not."""
    found = _json(name, _unpacked(name, data, limit))
    if not isinstance(found, dict) or not {"seeds", "rolls"} <= found.keys():
        raise Refusal(f"{name} is not a file from Umpire. Use one that /game export or /dice reveal attached.")
    version = found.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(f"{name} is from a newer Umpire (format {version}; this one reads {FORMAT}). Upgrade Umpire.")
    try:
        archive: Archive = adapter(Archive).validate_python(found)
    except ValidationError as error:
        raise Refusal(f"{name} is damaged at {_place(found, error.errors()[0]['loc'])}. {_AGAIN}") from None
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
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        if b'"format"' in data[:200] or b'"seeds"' in data[:200]:
            raise Refusal(f"{name} is damaged or cut short: it is no longer valid JSON. {_AGAIN}") from None
        return None


def _place(found: dict[str, Any], path: tuple[int | str, ...]) -> str:
    match path:
        case ("rolls", int(index), *_) if isinstance(roll := found["rolls"][index], dict) and "number" in roll:
            return f"roll {str(roll['number'])[:20]}"
    return ".".join(map(str, path))[:100]
