"""Putting an anonymous player in one person's place in stored JSON, so that every step still replays.

It knows shapes, not records, so a new field needs nothing here: an id is replaced wherever it stands, and a name
wherever it follows that id. Only wording is searched for the name alone. A unit or a side may be called the same,
and rulings depend on what those are called.

It works on the compact text, because parsing every state of a large game would take minutes. A player's own text
can't pass for a field, since its quotes are escaped.
"""

import hmac
import json
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.archive.format import VERSIONS
from bot.game.people import ANONYMOUS

WORDING = frozenset({"summary", "what", "refusal"})
"""The fields that hold sentences. No replay compares them."""
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'


def _fields(keys: Iterable[str]) -> re.Pattern[str]:
    """Those that hold a string, or a list of strings."""
    return re.compile(rf'("(?:{"|".join(keys)})":)({_STRING}|\[{_STRING}(?:,{_STRING})*\])')


_WORDING = _fields(WORDING)
_WORDING_OF_RULES_1 = _fields(WORDING | {"title", "lines", "by", "prompt", "how"})
_ROLLED_BY = _fields(["by"])
_PERSON = re.compile(rf'("id":"?([0-9]{{15,}})"?,"name":)({_STRING})')
"""An imported step has its ids as text. A unit's id is a small number."""
_EVER_SEATED = re.compile(r'("ever_seated":\[)([^\]]+)')
_RULES = re.compile(r'"rules":"([^"]*)"')

Person = tuple[int, str]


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
        return {name for user, name in self.people if user == self.member and name}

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
        rules = VERSIONS.get(_RULES.findall(text)[0])
        return self._record(text, _WORDING_OF_RULES_1 if rules == 1 else _WORDING)

    def state(self, packed: bytes) -> bytes:
        text = zlib.decompress(packed).decode()
        names_its_rules = text.rfind('"rules":') > text.rfind('"ending":')  # Before that, it could be a marker.
        return zlib.compress(self._record(text, _WORDING if names_its_rules else _WORDING_OF_RULES_1).encode(), 1)

    def roll(self, text: str) -> str:
        """A roll's record has its roller's name without an id."""
        return _ROLLED_BY.sub(lambda found: found[1] + _each(found[2], self._if_theirs), self.ids(text))

    def _record(self, text: str, wording: re.Pattern[str]) -> str:
        text = wording.sub(lambda found: found[1] + _each(found[2], self._sentence), text)
        text = _PERSON.sub(self._person, text)
        return _EVER_SEATED.sub(_in_order, self.ids(text))

    def _person(self, found: re.Match[str]) -> str:
        return found[1] + _each(found[3], self.pseudonym) if int(found[2]) == self.member else found[0]

    def _sentence(self, text: str) -> str:
        return self._any_name.sub(lambda found: self._if_theirs(found[0]), text) if self.names else text

    def _if_theirs(self, name: str) -> str:
        return self.pseudonym(name) if name in self.names else name

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """The longest first, so that deleting Ann leaves Ann Marie alone."""
        names = sorted({name for _, name in self.people if name}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def _drawn(self, name: str) -> int:
        return int.from_bytes(hmac.digest(self.secret, f"{self.member}:{self.server}:{name}".encode(), "sha256"))


def people_in(entries: Iterable[str]) -> set[Person]:
    return {(int(user), json.loads(name)) for entry in entries for _, user, name in _PERSON.findall(entry)}


def rolled_by(record: str) -> list[str]:
    return [json.loads(name) for _, name in _ROLLED_BY.findall(record)]


def _each(strings: str, change: Callable[[str], str]) -> str:
    return re.sub(_STRING, lambda found: json.dumps(change(json.loads(found[0])), ensure_ascii=False), strings)


def _in_order(found: re.Match[str]) -> str:
    """As the referee keeps them."""
    return found[1] + ",".join(sorted(found[2].split(","), key=lambda user: int(json.loads(user))))
