"""Stored rows into a file. They are opened one at a time, because parsed JSON takes many times its size."""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.archive.format import FORMAT, Archive, RollRecord, SeedRecord, checksum, to_json
from bot.records import adapter

_GZIP_FROM = 2**20


def file_bytes(
    head: Archive, steps: Sequence[str], rolls: Sequence[str], undone: frozenset[int], known: Mapping[str, str | None]
) -> tuple[bytes, tuple[SeedRecord, ...]]:
    """JSON with a line for each unit, roll and step, so that a person can find one; and the seeds that it lists.

    Those are the seeds of its rolls, from `known`, and any more that `head` names.
    """
    numbers: dict[str, list[int]] = {}
    lines = []
    for roll in map(adapter(RollRecord).validate_json, rolls):
        numbers.setdefault(roll.commitment, []).append(roll.number)
        lines.append(_line(to_json(replace(roll, undone=roll.step in undone, checksum=checksum(roll)))))
    listed = [SeedRecord(key, known.get(key), min(under), max(under)) for key, under in numbers.items()]
    seeds = (*listed, *(seed for seed in head.seeds if seed.commitment not in numbers))
    parts = {key: _lines(value) for key, value in _parsed(to_json(replace(head, seeds=seeds))).items()}
    parts = {"format": _lines(FORMAT), **parts, "rolls": _list(lines)}
    if steps:
        parts["journal"] = _list(map(_line, steps))
    return b"{\n" + b",\n".join(b' "%s": %s' % (key.encode(), text) for key, text in parts.items()) + b"\n}\n", seeds


def as_attached(name: str, data: bytes) -> tuple[str, bytes]:
    return (f"{name}.json", data) if len(data) < _GZIP_FROM else (f"{name}.json.gz", gzip.compress(data, 6))


def _lines(value: Any) -> bytes:
    rows: Iterator[bytes] = (json.dumps(row, ensure_ascii=False).encode() for row in _rows(value))
    return _list(rows) if isinstance(value, list) else next(rows)


def _rows(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _list(rows: Iterable[bytes]) -> bytes:
    return b"[\n  " + b",\n  ".join(rows) + b"\n ]"


def _line(stored: str) -> bytes:
    return _lines(_parsed(stored))


def _parsed(text: str) -> Any:
    """Discord's ids are written as text, because tools that keep numbers as doubles would round them."""
    return json.loads(text, parse_int=lambda digits: digits if len(digits) > 16 else int(digits))
