"""The events that every rule system shares, in words. Importing this package registers their accounts."""

from bot.cards.wording.events import (
    absences,
    computers,
    game,
    maps,
    modifiers,
    objectives,
    play,
    requests,
    second_rulings,
    units,
)

__all__ = [
    "absences",
    "computers",
    "game",
    "maps",
    "modifiers",
    "objectives",
    "play",
    "requests",
    "second_rulings",
    "units",
]
