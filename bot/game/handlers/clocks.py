"""Pausing a game that nobody answers, and starting it again."""

from dataclasses import replace

from bot.game.events import Event
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame


class Paused(Event, tag="paused"):
    pass


def pause_or_resume(ruling: AnyRuling, before: AnyGame, *, expired: bool) -> None:
    """A game pauses once every side has let a deadline pass, until one of its own people acts."""
    if before.lapsed and not expired and ruling.game.seats.takes_part(ruling.call.actor):
        resumed = tuple(map(ruling.timed, ruling.game.decisions)) if before.paused else ruling.game.decisions
        ruling.update(lapsed=(), decisions=resumed)
    elif ruling.game.paused:
        ruling.update(decisions=tuple(replace(decision, due=None) for decision in ruling.game.decisions))
        if expired:
            ruling.emit(Paused())
