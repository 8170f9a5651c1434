"""Pausing a game that nobody answers, and starting it again."""

from dataclasses import replace

from bot.game.state import AnyGame
from bot.game.table import AnyTable


def wind(table: AnyTable, before: AnyGame, *, expired: bool) -> None:
    """A game pauses once every side has let a deadline pass, until one of its own people acts."""
    if before.lapsed and not expired and table.game.seats.takes_part(table.call.actor):
        resumed = tuple(map(table.timed, table.game.decisions)) if before.paused else table.game.decisions
        table.update(lapsed=(), decisions=resumed)
    elif table.game.paused:
        table.update(decisions=tuple(replace(decision, due=None) for decision in table.game.decisions))
        if expired:
            table.say("Every side has let a deadline pass, so the game is paused until someone acts.")
