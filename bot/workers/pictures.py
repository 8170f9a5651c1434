"""Jobs that draw the map. Each imports the drawing itself, so that only a worker loads Pillow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.archive import states
from bot.cards.base.card import File
from bot.pictures.subjects import Step, Subject
from bot.pictures.view import View
from bot.rules import SYSTEMS

T = TypeVar("T")
MOST_FRAMES = 40
_MOST_COUNTERS = 8000
"""In all the frames together."""


def draw(subject: Subject, background: bytes | None) -> File:
    from bot.pictures.drawing.picture import picture

    return picture(subject.view(SYSTEMS[subject.game.system]), background)


def replay(system: str, stored: Sequence[bytes], background: bytes | None) -> File | None:
    """`stored` are states, oldest first. None if they show fewer than two positions on the last one's table."""
    from bot.pictures.drawing.animation import animation

    changed = list(_changes(system, stored))
    if len(changed) < 2:
        return None
    crowd = max(stands for _, stands in changed)
    chosen = evenly([state for state, _ in changed], max(2, min(MOST_FRAMES, _MOST_COUNTERS // max(1, crowd))))
    return animation(list(_views(system, chosen)), background)


def evenly(items: Sequence[T], most: int) -> list[T]:
    """With the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(number * (len(items) - 1) / (most - 1))] for number in range(most)]


def _changes(system: str, stored: Sequence[bytes]) -> list[tuple[bytes, int]]:
    """The states in which the table looks new, from the last of deployment on, each with its number of stands."""
    found: list[tuple[bytes, int]] = []
    last = None
    for state in stored:
        game = states.unpack(system, state)
        if not game.map or not game.map.begun or (last and last[0].table != game.map.layout.table):
            found, last = [], None
        if game.map:
            stands = [unit.stands for unit in game.units.values()]
            looks = (game.map.layout, game.map.placed, game.map.objectives, game.objectives, stands)
            if looks != last:
                found.append((state, sum(len(each.stands) for each in game.map.placed.values())))
            last = looks
    return found


def _views(system: str, stored: Sequence[bytes]) -> Iterator[View]:
    before = None
    for state in stored:
        game = states.unpack(system, state)
        view = Step(game, before or game).view(SYSTEMS[system])
        unmarked = tuple(replace(counter, markers=()) for counter in view.counters)
        yield replace(view, counters=unmarked, focus=(), heading=f"Turn {game.turn}")
        before = game
