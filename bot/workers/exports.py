"""The job that writes an export or a reveal, or one part of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.archive.format import (
    BYTES_A_VALUE,
    UNPACKED_BYTES,
    Archive,
    Part,
    SeedRecord,
    exported_map,
    exported_score,
    exported_units,
    values_in,
)
from bot.archive.highlights import Highlights
from bot.archive.writing import as_attached, file_bytes
from bot.cards.base.card import File
from bot.game.state import AnyGame
from bot.records import Frozen
from bot.rules import SYSTEMS


class Size(NamedTuple):
    length: int
    values: int


_ADDED_VALUES = 10
"""For what a file adds to a stored row, such as a checksum and a seed."""
SMALL = Size(2**17, 2**15)
"""Written in some milliseconds."""
PART = Size(12 * 2**20, UNPACKED_BYTES // BYTES_A_VALUE - 300_000)
"""With the game's state added, a part still fits an attachment, and what an import will read."""


@dataclass
class Rows:
    """Stored steps and rolls, as text."""

    steps: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    size: Size = field(default=Size(0, 0))

    def add(self, step: str | None, roll: str | None, most: Size) -> bool:
        """Whether they fitted."""
        data = f"{step or ''}{roll or ''}".encode()
        size = Size(self.size.length + len(data), self.size.values + values_in(data) + _ADDED_VALUES)
        if size.length > most.length or size.values > most.values:
            return False
        self.steps += [step] if step else []
        self.rolls += [roll] if roll else []
        self.size = size
        return True


class Subject(Frozen):
    """What a file is of, beside its rows. A reveal has no game."""

    known: Mapping[str, str | None]
    """Seeds by commitment. None is still secret."""
    listed: tuple[str, ...]
    """The commitments to list even if nothing was rolled under them."""
    undone: frozenset[int]
    game: AnyGame | None = None
    alive: AnyGame | None = None
    """The game as it stands, or as it stood just before it ended."""


class Written(NamedTuple):
    file: File
    seeds: tuple[SeedRecord, ...]
    highlights: Highlights


def write(subject: Subject, rows: Rows, part: Part | None, highlights: Highlights) -> Written:
    """`highlights` are those of the parts before."""
    game, head = subject.game, Archive((), (), system=subject.game.system if subject.game else None, part=part)
    if head.is_last:
        head = replace(head, seeds=tuple(SeedRecord(key, subject.known.get(key)) for key in subject.listed))
    if head.is_last and game and subject.alive:
        system = SYSTEMS[game.system]
        state = system.codec.dump_python(subject.alive, mode="json")
        head = replace(head, name=game.name, turn=game.turn, units=exported_units(system, game), state=state)
        head = replace(head, map=exported_map(game), score=exported_score(game))
    if game and game.ending:
        highlights = highlights.with_more(rows.steps, rows.rolls, subject.undone)
    data, seeds = file_bytes(head, rows.steps, rows.rolls, subject.undone, subject.known)
    name = "game" if game else "dice"
    return Written(File(*as_attached(f"{name}-part-{part.number:03}" if part else name, data)), seeds, highlights)
