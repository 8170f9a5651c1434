"""The reader of a unit's stats, such as `kind infantry fp 6`, `Stands: 6, CAF=+2` or `6 stands, 250 pts`."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.records import Frozen
from bot.tabletop.lengths import MM, read_length
from bot.tabletop.model import LARGEST_BASE, SMALLEST_BASE
from bot.text import values
from bot.text.names import loose, nearest, tidy
from bot.text.words import figure, quoted, series

_GLUE = " =:,;|()[]*•·"
_MOST_SPACES = 12
_PHRASE = r"""(?:["“„]([^"“”„]*)["“”]|([^\s,;|"“„]+))"""
_QUOTE_MARKS = re.compile(r'(?<=\d)(?P<inches>["“”„])|["“”„]')
_LAST_SEPARATOR = re.compile(r"(?<=\S)(?:,? (?:-|and|&)| ?/)$")


class Stat(Frozen):
    key: str
    label: str
    read: Callable[[str], Any]
    aliases: tuple[str, ...] = ()
    required: bool = False
    write: Callable[[Any], str] = str
    words: tuple[str, ...] = ()
    """Values that need no stat's name before them, such as `infantry`."""
    verbatim: bool = False
    """A name or a phrase, which keeps its spelling. Among other stats it is in quotes, unless it is one word."""

    def value(self, text: str) -> Any:
        try:
            return self.read(quotable(text) if self.verbatim else values.normalise(text))
        except ValueError as expected:
            found = f"can't be {quoted(text)}" if text else "has no value"
            raise Refusal(f"{self.label} {found}. It takes {expected}.") from None

    def takes(self, text: str) -> bool:
        try:
            self.read(quotable(text) if self.verbatim else values.normalise(text))
        except (ValueError, Refusal):
            return False
        return True

    def text(self, value: Any) -> str:
        return "-" if value is None else self.write(value)

    def typed(self, value: Any) -> str:
        return f'{self.key} "{self.text(value)}"' if self.verbatim else f"{self.key} {self.text(value)}"


def quotable(text: str) -> str:
    """Text that can stand between quote marks, because it has none of its own."""
    return _QUOTE_MARKS.sub(lambda mark: "″" if mark["inches"] else "'", tidy(text))


STANDS = Stat(
    "stands",
    "Stands",
    values.whole(1, limits.STANDS_IN_UNIT),
    ("stand", "models", "model", "bases", "size"),
    required=True,
)
POINTS = Stat("points", "Points", values.points, ("pts", "pt", "cost"), write=figure)


def _base(text: str) -> float | None:
    if text in values.NOTHING:
        return None
    with suppress(ValueError):
        if SMALLEST_BASE <= (size := read_length(text, MM)) <= LARGEST_BASE:
            return round(size / MM, 1)
    raise ValueError(f"a diameter from {SMALLEST_BASE // MM}mm to {LARGEST_BASE // MM}mm")


BASE = Stat("base", "Base", _base, ("base size",), write="{:g}mm".format)
ONLY_IF_GIVEN = ("base", "type", "transport", "invulnerable", "armoured", "formation", "rules", "weapons")
"""Stats that close combat can do without. They are not written for a unit that lacks them."""


class Sheet(Frozen):
    """The stats of one rule system."""

    stats: tuple[Stat, ...]
    example: str

    def named(self, word: str) -> Stat | None:
        return self._names.get(loose(word))

    def read(self, typed: str, amend: Callable[[Stat, str], str] | None = None) -> dict[str, Any]:
        """The stats that `typed` gives, by key. Nothing in it is skipped. `amend` sees each value's text first."""
        if len(typed) > limits.NOTE:
            raise Refusal(f"Stats can have {limits.NOTE:,} characters at most. For example: {self.example}")
        found: dict[str, Any] = {}
        typed, phrases = self._phrases(typed)
        for stat, text in (*phrases, *self._pairs(values.normalise(typed).strip("`").removesuffix("."))):
            value = self._value(stat, amend(stat, text) if amend else text)
            if found.setdefault(stat.key, value) != value:
                raise Refusal(f"{stat.label} is given twice, with different values. Keep one.")
        return found

    def mentioned(self, typed: str) -> set[str]:
        """The keys of the stats that `typed` speaks of, whether or not it can be read."""
        typed, phrases = self._phrases(typed)
        words = self._splitter.findall(values.normalise(typed))
        return {self._stat(word).key for word in words} | {stat.key for stat, _ in phrases}

    def require(self, found: Mapping[str, Any]) -> None:
        if missing := [stat.key for stat in self.stats if stat.required and stat.key not in found]:
            raise Refusal(f"The stats lack {series(missing)}. Pick a profile, or type them like this: {self.example}")

    def write(self, found: Mapping[str, Any]) -> str:
        """Text that `read` turns back into `found`."""
        return " ".join(stat.typed(found[stat.key]) for stat in self.stats if stat.key in found)

    def amended(self, old: Mapping[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
        """Stats with others laid over them."""
        return {**old, **typed}

    def weapons(self, stats: Any) -> dict[str, str]:
        """A stand's weapons by name, as they would be typed."""
        return {}

    def example_weapons(self) -> Mapping[str, str]:
        return {}

    def rearmed(self, stats: Any, name: str, typed: str | None) -> Any:
        """A stand's stats with this weapon or, if nothing is typed, without it."""
        raise Refusal(
            "Units in this game have no separate weapons: they fire with their own FP, AT and range. "
            "Change those with /unit edit."
        )

    def _phrases(self, typed: str) -> tuple[str, list[tuple[Stat, str]]]:
        """The text without its verbatim stats, and those. Their values may hold the names of other stats."""
        found = self._phrase.findall(typed)
        phrases = [(self._names[loose(name)], in_quotes or word) for name, in_quotes, word in found]
        return self._phrase.sub(" ", typed), phrases

    def _pairs(self, text: str) -> Iterator[tuple[Stat, str]]:
        """A stat takes the text after its name, unless there is text before it that no other stat took."""
        before, *pieces = map(_trimmed, self._splitter.split(text))
        words, gaps = pieces[::2], pieces[1::2]
        stats: list[Stat | None] = [None, *map(self._stat, words), None]
        for word, after, previous, following in zip(words, gaps, stats, stats[2:], strict=False):
            stat = self._stat(word)
            if loose(word) in self._words:
                self._nothing_left(before)
                yield stat, word
            elif before:
                self._nothing_left("" if stat.takes(before) else before)
                yield stat, before
            elif after or stat not in (previous, following):  # else "kind infantry", or "cost 30 pts"
                own, after = _shared(after, stat, following)
                yield stat, own
            before = after
        self._nothing_left(before)

    def _stat(self, word: str) -> Stat:
        return self._words.get(loose(word)) or self._names[loose(word)]

    def _value(self, stat: Stat, text: str) -> Any:
        try:
            return stat.value(text)
        except Refusal:
            if unknown := re.fullmatch(r"(.+?)[ ,;|]+([^\W\d]{2}.*)", text):
                stat.value(unknown[1])
                self._nothing_left(unknown[2])
            raise

    def _nothing_left(self, text: str) -> None:
        if text:
            keys = [stat.key for stat in self.stats]
            near = nearest(re.split(r"[\W\d]", text)[0], keys)
            hint = f"Did you mean {near[0]}?" if near else f"The stats are {series(keys, most=12)}."
            raise Refusal(f"I can't read {quoted(text)} as a stat. {hint} For example: {self.example}")

    @cached_property
    def _names(self) -> dict[str, Stat]:
        return {loose(name): stat for stat in self.stats for name in (stat.key, *stat.aliases)}

    @cached_property
    def _phrase(self) -> re.Pattern[str]:
        names = [name for stat in self.stats if stat.verbatim for name in (stat.key, *stat.aliases)]
        return re.compile(rf"(?<!\w)((?a:{'|'.join(names) or '(?!)'}))[\s=:]+{_PHRASE}", re.IGNORECASE)

    @cached_property
    def _words(self) -> dict[str, Stat]:
        return {loose(word): stat for stat in self.stats for word in stat.words}

    @cached_property
    def _splitter(self) -> re.Pattern[str]:
        names = [name for stat in self.stats for name in (stat.key, *stat.aliases, *stat.words)]
        spellings = ("[ _-]?".join(map(re.escape, re.split("[ -]", n))) for n in sorted(names, key=len, reverse=True))
        return re.compile(rf"(?<![^\W\d])({'|'.join(spellings)})(?![^\W\d])")


def _trimmed(piece: str) -> str:
    return _LAST_SEPARATOR.sub("", piece.strip(_GLUE)).strip(_GLUE)


def _shared(gap: str, stat: Stat, following: Stat | None) -> tuple[str, str]:
    """The text between two names, cut in two where it holds a value for each, as in `caf +2, 250 pts`."""
    if following is None or gap.count(" ") > _MOST_SPACES or stat.takes(gap):
        return gap, ""
    cuts = {(_trimmed(gap[: space.start()]), _trimmed(gap[space.end() :])) for space in re.finditer(" ", gap)}
    fitting = [(own, rest) for own, rest in cuts if stat.takes(own) and following.takes(rest)]
    return fitting[0] if len(fitting) == 1 else (gap, "")
