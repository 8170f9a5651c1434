"""Whom a game is waiting for."""

from collections.abc import Iterable

from bot.game.decisions import GO, Decision
from bot.game.people import people_among
from bot.game.state import AnyGame


def waited_for(game: AnyGame, decisions: Iterable[Decision]) -> list[tuple[int, Decision]]:
    """Each user with a decision of theirs. The go is nothing to a side with no unit, or with no one to fight."""
    awaited = (d for d in decisions if d.waits and (d.kind != GO or (game.armies_are_in and game.living(d.side))))
    return [(player.id, d) for d in awaited for player in people_among(game.answering(d))]


def play_begins(before: AnyGame, after: AnyGame) -> bool:
    """Whether a step has made the first go possible: it brought the second army, or the last side's player."""
    if after.under_way or not after.armies_are_in:
        return False
    return not before.armies_are_in or (_all_seated(after) and not _all_seated(before))


def _all_seated(game: AnyGame) -> bool:
    return all(game.seats.sides[side].players for side in game.contenders)
