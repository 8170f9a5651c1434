"""Whom a game is waiting for."""

from collections.abc import Iterable

from bot.game.decisions import GO, Decision
from bot.game.state import AnyGame


def waited_for(game: AnyGame, decisions: Iterable[Decision]) -> list[tuple[int, Decision]]:
    """Each user with a decision of theirs. A side with no unit has nothing to do with the go."""
    awaited = (d for d in decisions if d.waits and (d.kind != GO or game.living(d.side)))
    return [(player.id, d) for d in awaited for player in game.answering(d)]
