"""The job that checks a file for /game import, as `umpire verify` does, and makes it into rows to store."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.archive.format import Archive, Entry, Part, SeedRecord, to_json
from bot.archive.reading import read_archive
from bot.archive.replay import undone_steps
from bot.archive.soundness import is_a_person, is_sound
from bot.archive.verify import Check
from bot.cards.games.catching_up import step_summary
from bot.cards.wording.narration import Narration
from bot.errors import Refusal
from bot.game.referee import Outcome
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.text.words import quoted

Row = dict[str, Any]
_PAGE_ROWS, _PAGE_LENGTH = 100, 2**18
_AS_EXPORTED = "Use the file as it was exported."


class Claims(NamedTuple):
    """What a file says of where it came from."""

    origins: frozenset[str]
    """The nonces of the steps that began or resumed the game."""
    numbers: frozenset[int]
    nonces: frozenset[str]
    """Those of the rolls that its steps made."""


class Whole(NamedTuple):
    game: AnyGame
    """As it stands, or as it stood just before it ended."""
    steps: int
    seeds: bytes
    claims: Claims


class Checked(NamedTuple):
    system: str
    part: Part | None
    steps: list[bytes]
    rolls: list[bytes]
    """Pages, for `rows_of`."""
    so_far: bytes
    """For the check of the next part, if there is one."""
    whole: Whole | None


@dataclass
class _Progress:
    check: Check = field(default_factory=Check)
    seeds: dict[str, str | None] = field(default_factory=dict)
    origins: set[str] = field(default_factory=set)
    numbers: set[int] = field(default_factory=set)
    nonces: set[str] = field(default_factory=set)
    seq: int = 0
    rolls: int = 0


def check(name: str, data: bytes, so_far: bytes | None) -> Checked:
    """`so_far` is from the part before, if one is waiting. Only this module makes it, so it is safe to unpickle."""
    archive = read_archive(name, data)
    goes_on = archive.part and archive.part.number > 1
    progress: _Progress = pickle.loads(zlib.decompress(so_far)) if so_far and goes_on else _Progress()
    if archive.system is None or (archive.part is None and not (archive.journal and archive.state)):
        raise Refusal(f"{name} holds dice but no whole game. Use the file that /game export attaches.")
    if archive.system not in SYSTEMS:
        raise Refusal(f"{name} is a game of {quoted(archive.system)}, which this Umpire does not know. Upgrade it.")
    titles: list[str] = []

    def witness(outcome: Outcome) -> None:
        """The file's wording is unproved, so the titles of its steps come from playing it again."""
        titles.append(Narration(SYSTEMS[outcome.game.system], outcome).title)

    progress.check.take(archive, witness)
    if problems := progress.check.verdict.problems:
        raise Refusal(f"{name} is damaged or has been edited. {problems[0]} {_AS_EXPORTED}")
    progress.seeds |= {seed.commitment: seed.seed for seed in archive.seeds}
    entries = (replace(entry, summary=title) for entry, title in zip(archive.journal, titles, strict=True))
    steps, rolls = _pages(_steps(name, entries, progress), "entry"), _pages(_rolls(archive, progress), "record")
    if archive.is_last:
        return Checked(archive.system, archive.part, steps, rolls, b"", _whole(name, progress))
    return Checked(archive.system, archive.part, steps, rolls, zlib.compress(pickle.dumps(progress)), None)


def rows_of(page: bytes) -> list[Row]:
    rows: list[Row] = pickle.loads(zlib.decompress(page))
    return rows


def step_row(entry: Entry) -> Row:
    """The columns of a step that follow from its entry."""
    return {
        "seq": entry.seq,
        "member": entry.actor.id,
        "at": entry.at,
        "undoes": min(undone_steps((entry,)), default=None),
        "summary": step_summary(entry),
        "entry": to_json(entry),
    }


def _steps(name: str, entries: Iterable[Entry], progress: _Progress) -> Iterator[Row]:
    for entry in entries:
        if not is_a_person(entry.actor.player):
            raise _unsound(name)
        if entry.action.get("type") in ("start", "rematch", "resume"):
            progress.origins.add(entry.nonce)
        yield step_row(entry)


def _rolls(archive: Archive, progress: _Progress) -> Iterator[Row]:
    for roll in archive.rolls:
        progress.seq, progress.rolls = roll.step or progress.seq, progress.rolls + 1
        if roll.step:
            progress.numbers.add(roll.number)
            progress.nonces.add(roll.nonce)
        yield {"seq": progress.seq, "place": progress.rolls, "record": to_json(roll)}


def _pages(rows: Iterable[Row], text: str) -> list[bytes]:
    pages, page, length = [], [], 0
    for row in rows:
        page.append(row)
        length += len(row[text])
        if len(page) == _PAGE_ROWS or length > _PAGE_LENGTH:
            pages.append(zlib.compress(pickle.dumps(page), 1))
            page, length = [], 0
    return [*pages, zlib.compress(pickle.dumps(page), 1)] if page else pages


def _whole(name: str, progress: _Progress) -> Whole:
    replay = progress.check.replay
    if not replay or not replay.alive or not is_sound(replay.alive):
        raise _unsound(name)
    seeds = Archive(tuple(SeedRecord(*seed) for seed in progress.seeds.items()), ())
    claims = Claims(frozenset(progress.origins), frozenset(progress.numbers), frozenset(progress.nonces))
    return Whole(replay.alive, replay.steps, zlib.compress(to_json(seeds).encode()), claims)


def _unsound(name: str) -> Refusal:
    return Refusal(f"{name} is damaged: its state is not that of a game. {_AS_EXPORTED}")
