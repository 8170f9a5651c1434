"""The short tag on each unit's counters. A number comes before the letters, so that no tag looks like a square."""

import itertools
import re
import string
import unicodedata
from collections.abc import Iterator, Mapping


def tags(names: Mapping[int, str]) -> dict[int, str]:
    """By unit: `1RP` for Rifle Platoon 1, `SH` for Sherman. Units that join later change no earlier tag."""
    given: dict[str, int] = {}
    for unit, name in sorted(names.items()):
        given[next(tag for tag in _candidates(name) if tag not in given)] = unit
    return {unit: tag for tag, unit in given.items()}


def _candidates(name: str) -> Iterator[str]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().upper()
    words, found = re.findall("[A-Z]+", plain), re.search(r"^[0-9]{1,2}(?![0-9])|(?<![0-9])[0-3]?[0-9]$", plain)
    number = found[0] if found else ""  # One of a series, and not a model such as PaK 40.
    if words:
        letters = "".join(word[0] for word in words) + "".join(words)[1:]
        yield from (f"{number}{letters[0]}{second}" for second in ([""] if len(number) == 2 else letters[1:]))
    for length in itertools.count(2):
        yield from map("".join, itertools.product(string.ascii_uppercase, repeat=length))
