"""When a game's reminders, deadlines and warnings fall due, and whom they concern."""

from collections.abc import Mapping

from bot.game import absence
from bot.game.decisions import GO, Decision
from bot.game.handlers.requests import proposals
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.game.waits import play_begins, waited_for
from bot.service.timers import computers

_AT_ONCE = 1.0
"""A time that is long past."""
MOST = 3
SNOOZE = 3
"""A snooze lasts this many of the game's reminder intervals."""
_TOO_SOON = 60
"""Seconds after a ping in which a reminder that nobody asked for is only noise."""

Reminded = Mapping[str, tuple[int, float]]
"""By decision: how many reminders it has had, and the time from which the next is counted."""
RETRY = "retry"
"""Beside the decisions: how many times in a row a reminder has failed to post, and when to try it again."""
IDLE = "idle"
"""Beside the decisions, until the next step: the computer has looked at the game, and found nothing to do."""


def next_reminder(game: AnyGame, decision: Decision, reminded: Reminded) -> float | None:
    sent, since = reminded.get(decision.id, (0, decision.opened))
    if not decision.waits or game.settings.remind is None or game.paused or sent >= MOST:
        return None
    if not game.units and not game.seats.ever_seated:
        return None  # A game that nobody has set up is not waiting for anyone.
    if not waited_for(game, [decision]):
        return None
    since = max(since, decision.opened, absence.away_until(game, decision.side))  # A pause starts the clock again.
    time = since + game.settings.remind
    half = (game.settings.deadline or 0) / 2
    too_late = decision.due is not None and decision.due <= time
    if too_late and half > _TOO_SOON and since < (halfway := (decision.due or 0) - half):
        time = halfway
    return max(time, reminded.get(RETRY, (0, 0))[1])


def computer_is_due(game: AnyGame, reminded: Reminded) -> bool:
    return IDLE not in reminded and bool(computers.sides_due(game))


def wake(game: AnyGame | None, reminded: Reminded) -> float | None:
    if game is None:
        return None
    if computer_is_due(game, reminded):
        return _AT_ONCE
    times = [time for d in game.decisions for time in (d.due, next_reminder(game, d, reminded))]
    times += [] if game.ending else map(absence.next_stage, game.silences)
    return min((time for time in times if time is not None), default=None)


def to_ping(before: AnyGame, after: AnyGame, actor: Actor) -> dict[int, Decision]:
    """Those to whom a choice has just passed. What the actor's own side must do next, it knows."""
    go_is_new = play_begins(before, after) or after.turn > before.turn
    known = {(user, d.id) for user, d in waited_for(before, before.decisions) if not (go_is_new and d.kind == GO)}
    if not actor.id:  # Whoever asked has been waiting, and nobody else will tell them that the wait is over.
        answered = {each.by.id for each in proposals(before)} - {each.by.id for each in proposals(after)}
        known = {(user, decision) for user, decision in known if user not in answered}
    own = after.seats.side_of(actor.id)
    return {
        user: decision
        for user, decision in waited_for(after, after.decisions)
        if (user, decision.id) not in known and user != actor.id and (decision.people or decision.side != own)
    }
