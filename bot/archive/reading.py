"""Opening an export or a reveal as it comes back from a player. Rolls and steps stay as text until they are used."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar, overload

import msgspec
from pydantic import ValidationError

from bot.archive.format import BYTES_A_VALUE, FORMAT, UNPACKED_BYTES, Archive, Entry, RollRecord, values_in
from bot.errors import Refusal
from bot.records import adapter

R = TypeVar("R")

_VALUES_A_STEP = 1_200_000
"""Ten rounds between all the stands that a game may have take less."""
_VALUES_A_ROW = 300_000
"""More than the largest game or roll has. Validation keeps an error for every bad value of a row."""
_ERRORS_READ = 1000
_DEPTH = 64
_AGAIN = "Download it again, or make a new one with /game export."


class _File(msgspec.Struct, forbid_unknown_fields=True):
    """An `Archive`, cut into pieces that are not yet parsed."""

    seeds: list[msgspec.Raw]
    rolls: list[msgspec.Raw]
    journal: list[msgspec.Raw] = []
    format: msgspec.Raw = msgspec.Raw()
    system: msgspec.Raw = msgspec.Raw()
    name: msgspec.Raw = msgspec.Raw()
    turn: msgspec.Raw = msgspec.Raw()
    units: msgspec.Raw = msgspec.Raw()
    map: msgspec.Raw = msgspec.Raw()
    score: msgspec.Raw = msgspec.Raw()
    state: msgspec.Raw = msgspec.Raw()
    part: msgspec.Raw = msgspec.Raw()


class _Signs(msgspec.Struct):
    """What shows a file to be ours, in any format."""

    seeds: msgspec.Raw
    rolls: msgspec.Raw
    format: msgspec.Raw = msgspec.Raw()


class _Rows(Sequence[R]):
    def __init__(self, kind: type[R], rows: list[msgspec.Raw]) -> None:
        self._kind, self._rows = kind, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, place: int) -> R: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[R]: ...
    def __getitem__(self, place: int | slice) -> R | Sequence[R]:
        if isinstance(place, slice):
            return _Rows(self._kind, self._rows[place])
        row: R = adapter(self._kind).validate_json(bytes(self._rows[place]))
        return row


def read_archive(name: str, data: bytes, limit: int = UNPACKED_BYTES) -> Archive:
    """JSON in UTF-8, UTF-16 or UTF-32, gzipped or not. Every row has been checked to be well formed."""
    data = _unpacked(name, data, limit)
    if values_in(data) > (most := limit // BYTES_A_VALUE):
        raise Refusal(f"{name} holds more than {most:,} values, which is the limit.")
    file = _cut_up(name, data)
    head = {key: _parsed(name, key, raw) for key, raw in _small_parts(file)}
    _put_units_in_order(head.get("state"))
    archive = _valid(name, Archive, head | {"rolls": ()})
    if archive.format < 1:
        raise Refusal(f"{name} is damaged at format. {_AGAIN}")
    for place, raw in enumerate(file.rolls):
        roll = _parsed(name, "rolls", raw)
        named = isinstance(roll, dict) and "number" in roll
        _valid(name, RollRecord, roll, "rolls", place, called=f"roll {str(roll['number'])[:20]}" if named else "")
    for place, raw in enumerate(file.journal):
        _valid(name, Entry, _parsed(name, "journal", raw), "journal", place)
    return replace(archive, rolls=_Rows(RollRecord, file.rolls), journal=_Rows(Entry, file.journal))


def is_gzipped(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def _unpacked(name: str, data: bytes, limit: int) -> bytes:
    if not is_gzipped(data):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as packed:
            data = packed.read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"{name} is damaged: it can't be unpacked. {_AGAIN}") from None
    if len(data) > limit:
        raise Refusal(f"{name} unpacks to more than {limit // 2**20} MiB, which is the limit.")
    return data


def _cut_up(name: str, data: bytes) -> _File:
    foreign = Refusal(f"{name} is not a file from Umpire. Use one that /game export or /dice reveal attached.")
    try:
        encoding = json.detect_encoding(data)
        data = data if encoding == "utf-8" else data.decode(encoding).encode()
        version = bytes(msgspec.json.decode(data, type=_Signs).format)
    except msgspec.ValidationError:
        raise foreign from None
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        if not any(key in data[:400].replace(b"\0", b"") for key in (b'"format"', b'"seeds"')):
            raise foreign from None
        if "surrogate" in str(error) or "hex escape" in str(error):
            raise Refusal(f"{name} is damaged: it holds a character that is not valid Unicode. {_AGAIN}") from None
        raise Refusal(f"{name} is damaged or cut short: it is no longer valid JSON. {_AGAIN}") from None
    if version.isdigit() and int(version[:9]) > FORMAT:
        newer = f"format {int(version[:9])}; this one reads {FORMAT}"
        raise Refusal(f"{name} is from a newer Umpire ({newer}). Upgrade Umpire.")
    try:
        return msgspec.json.decode(data, type=_File)
    except (msgspec.ValidationError, UnicodeDecodeError):
        raise Refusal(f"{name} is damaged: it has parts that no export has. {_AGAIN}") from None


def _small_parts(file: _File) -> Iterator[tuple[str, bytes]]:
    for key, part in msgspec.structs.asdict(file).items():
        if key == "seeds":
            yield key, msgspec.json.encode(part)
        elif isinstance(part, msgspec.Raw) and len(part):
            yield key, bytes(part)


def _parsed(name: str, key: str, raw: bytes | msgspec.Raw) -> Any:
    text = bytes(raw)
    if values_in(text) > (_VALUES_A_STEP if key == "journal" else _VALUES_A_ROW):
        raise Refusal(f"{name} is damaged at {key}, which is larger than any game's. {_AGAIN}")
    try:
        found = json.loads(text)
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not Unicode text: an editor may have saved it as ANSI. {_AGAIN}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{name} is damaged at {key}. {_AGAIN}") from None
    if _too_deep(found):
        raise Refusal(f"{name} is damaged: it is nested more than {_DEPTH} levels deep. {_AGAIN}")
    return found


def _too_deep(found: Any) -> bool:
    """JSON allows any depth, and what writes it to the database does not."""
    level: list[Any] = [[found]]
    for _ in range(_DEPTH):
        children = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return False
    return True


def _put_units_in_order(state: Any) -> None:
    """A game lists its units by id, and a tool that sorts JSON's keys puts "10" before "2"."""
    if isinstance(state, dict) and isinstance(units := state.get("units"), dict):
        state["units"] = {key: units[key] for key in sorted(units, key=lambda key: (len(key), key))}


def _valid(name: str, kind: type[R], found: Any, *path: object, called: str = "") -> R:
    try:
        record: R = adapter(kind).validate_python(found)
    except ValidationError as error:
        if error.error_count() > _ERRORS_READ:
            called = f"{error.error_count():,} places"
        place = called or ".".join(map(str, (*path, *error.errors()[0]["loc"])))[:100]
        raise Refusal(f"{name} is damaged at {place}. {_AGAIN}") from None
    return record
