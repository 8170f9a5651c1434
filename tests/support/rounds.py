"""Reading the outcome of a round between detachments."""

from bot.game.events import Move


def round_of(outcome):
    (event,) = [event for event in outcome.events if event.is_round]
    return event


def moves(outcome):
    return [(event.name, event.kind, event.distance) for event in outcome.events if isinstance(event, Move)]
