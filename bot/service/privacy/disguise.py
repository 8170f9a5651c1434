"""Putting an anonymous player in one person's place in stored JSON, so that every step still replays.

It knows shapes, not records, so a new field needs nothing here: an id is replaced wherever it stands, and a name
wherever it stands beside that id. Only wording is searched for the name alone. A unit or a side may be called the
same, and rulings depend on what those are called.
"""

import hmac
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.archive.format import VERSIONS
from bot.game.people import ANONYMOUS

WORDING = frozenset({"summary", "what", "refusal"})
"""The fields that hold sentences. No replay compares them."""
_FIRST_WORDING = WORDING | {"title", "lines", "by", "prompt", "how"}
"""Those of rules 1."""
_ROLLED_BY = re.compile(r'(?<="by":)"(?:[^"\\]|\\.)*"')

Person = tuple[str, str]
"""An id, as digits, and a name."""


@dataclass(frozen=True)
class Disguise:
    member: int
    secret: bytes
    server: int
    people: frozenset[Person] = frozenset()
    """Everyone in the records, under each name that they have had."""

    @cached_property
    def alias(self) -> int:
        """One for a whole server, so that a campaign's table keeps one row for them."""
        return ANONYMOUS[self._drawn("") % len(ANONYMOUS)]

    @cached_property
    def names(self) -> set[str]:
        return {name for user, name in self.people if user == str(self.member) and name}

    def pseudonym(self, name: str) -> str:
        """Different names stay different, because a request made under a new name was ruled a new request."""
        return f"Anonymous {1000 + self._drawn(name) % 9000}"

    def ids(self, text: str) -> str:
        return re.sub(rf"{self.member}(?<![0-9]{self.member})(?![0-9])", str(self.alias), text)

    def summary(self, text: str) -> str:
        """A line of the log. Its small print is only numbers."""
        line, newline, small = self.ids(text).partition("\n")
        return self._sentence(line) + newline + small

    def entry(self, text: str) -> str:
        stored = json.loads(text)
        return self._written(stored, first_rules=VERSIONS.get(stored["rules"]) == 1)

    def state(self, packed: bytes) -> bytes:
        stored = json.loads(zlib.decompress(packed))
        return zlib.compress(self._written(stored, first_rules="rules" not in stored).encode(), 1)

    def rolls(self, text: str) -> str:
        """One roll's record, or many. A roll has its roller's name without an id."""

        def by(found: re.Match[str]) -> str:
            name = json.loads(found[0])
            return json.dumps(self.pseudonym(name)) if name in self.names else found[0]

        return _ROLLED_BY.sub(by, self.ids(text))

    def _written(self, stored: Any, *, first_rules: bool) -> str:
        renamed = self._renamed(stored, _FIRST_WORDING if first_rules else WORDING)
        return self.ids(json.dumps(renamed, ensure_ascii=False, separators=(",", ":")))

    def _renamed(self, value: Any, wording: frozenset[str], *, is_wording: bool = False) -> Any:
        if isinstance(value, str):
            return self._sentence(value) if is_wording else value
        if isinstance(value, list):
            return [self._renamed(each, wording, is_wording=is_wording) for each in value]
        if not isinstance(value, dict):
            return value
        fields = {key: self._renamed(each, wording, is_wording=key in wording) for key, each in value.items()}
        if (person := _person(fields)) and person[0] == str(self.member):
            fields["name"] = self.pseudonym(person[1])
        if str(self.member) in map(str, fields.get("ever_seated") or ()):  # The referee keeps these in order.
            fields["ever_seated"].sort(key=lambda user: int(self.ids(str(user))))
        return fields

    def _sentence(self, text: str) -> str:
        def disguised(found: re.Match[str]) -> str:
            return self.pseudonym(found[0]) if found[0] in self.names else found[0]

        return self._any_name.sub(disguised, text) if self.names else text

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """The longest first, so that deleting Ann leaves Ann Marie alone."""
        names = sorted({name for _, name in self.people if name}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def _drawn(self, name: str) -> int:
        return int.from_bytes(hmac.digest(self.secret, f"{self.member}:{self.server}:{name}".encode(), "sha256"))


def people_in(entries: Iterable[str]) -> set[Person]:
    return {person for entry in entries for person in _people(json.loads(entry))}


def _people(value: Any) -> Iterator[Person]:
    if isinstance(value, dict):
        if person := _person(value):
            yield person
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _people(each)


def _person(fields: dict[str, Any]) -> Person | None:
    """An imported step has its ids as text. A unit has an id and a name too, and also stands."""
    is_person = "id" in fields and isinstance(fields.get("name"), str) and "stands" not in fields
    return (str(fields["id"]), fields["name"]) if is_person else None
