"""Writing a source out: at once if it is small, and otherwise by a worker, a part at a time."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import NamedTuple

from bot.archive.format import Part
from bot.archive.highlights import Highlights
from bot.service.core.context import Context
from bot.service.files.sources import Row, Source
from bot.workers import exports as jobs
from bot.workers.exports import Rows, Size, Written
from bot.workers.pool import in_a_worker


class Piece(NamedTuple):
    written: Written
    part: Part | None
    """None for a file that is whole."""
    rolls: int


async def at_once(source: Source) -> Written | None:
    """On the event loop, so it may be asked for under a lock. None if the source is not small."""
    rows = Rows()
    if await _Reader(source).fill(rows, jobs.SMALL):
        return None
    return jobs.write(source.subject, rows, None, Highlights())


async def pieces(context: Context, source: Source, *, owed: bool = False) -> AsyncIterator[Piece]:
    """Files that are `owed` follow a step, so they are not refused for the other work that their user has asked for."""
    workers, reader, subject = context.umpire.workers, _Reader(source), source.subject
    highlights, number, more = Highlights(), 0, True
    while more:
        rows, number = Rows(), number + 1
        async with workers.turn(context.actor.id, begun=owed or number > 1):
            large = await reader.fill(rows, jobs.SMALL)
            async with workers.writing if large else nullcontext():
                more = large and await reader.fill(rows, jobs.PART)
                assert rows.steps or rows.rolls or not more, "no step is as large as a part"
                undone = tuple(sorted(subject.undone)) if number == 1 and subject.game else ()
                part = Part(str(context.id), number, not more, undone) if more or number > 1 else None
                written = await in_a_worker(jobs.write, subject, rows, part, highlights)
        highlights, rolls = written.highlights, len(rows.rolls)
        del rows
        yield Piece(written, part, rolls)


class _Reader:
    def __init__(self, source: Source) -> None:
        self._stream = source.rows()
        self._left_over: Row | None = None

    async def fill(self, rows: Rows, size: Size) -> bool:
        """Whether there is more than fits."""
        while row := self._left_over or await anext(self._stream, None):
            self._left_over = None if rows.add(*row, size) else row
            if self._left_over:
                return True
        return False
