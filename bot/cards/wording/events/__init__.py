"""The events that every rule system shares, in words. Importing this package registers their accounts."""

from bot.cards.wording.events import absences, game, maps, objectives, play, requests, units

__all__ = ["absences", "game", "maps", "objectives", "play", "requests", "units"]
