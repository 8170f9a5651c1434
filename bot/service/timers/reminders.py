"""When a game's reminders and deadlines fall due, and whom they concern."""

from collections.abc import Mapping

from bot.game.decisions import Decision
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.game.waits import waited_for

MOST = 3
SNOOZE = 3
"""A snooze lasts this many of the game's reminder intervals."""

Reminded = Mapping[str, tuple[int, float]]
"""By decision: how many reminders it has had, and the time from which the next is counted."""


def next_reminder(game: AnyGame, decision: Decision, reminded: Reminded) -> float | None:
    sent, since = reminded.get(decision.id, (0, decision.opened))
    if not decision.waits or game.settings.remind is None or game.paused or sent >= MOST:
        return None
    if not game.units and not game.seats.ever_seated:
        return None  # A game that nobody has set up is not waiting for anyone.
    if not waited_for(game, [decision]):
        return None
    return max(since, decision.opened) + game.settings.remind  # The end of a pause starts the clock again.


def wake(game: AnyGame | None, reminded: Reminded) -> float | None:
    if game is None:
        return None
    times = (time for d in game.decisions for time in (d.due, next_reminder(game, d, reminded)))
    return min((time for time in times if time is not None), default=None)


def to_ping(before: AnyGame, after: AnyGame, actor: Actor) -> dict[int, Decision]:
    """Those to whom a choice has just passed. What the actor's own side must do next, it knows."""
    known = {(user, decision.id) for user, decision in waited_for(before, before.decisions)}
    own = after.seats.side_of(actor.id)
    return {
        user: decision
        for user, decision in waited_for(after, after.decisions)
        if (user, decision.id) not in known and user != actor.id and (decision.people or decision.side != own)
    }
