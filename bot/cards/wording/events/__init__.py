"""The events that every rule system shares, in words. Importing this package registers their accounts."""

from bot.cards.wording.events import game, maps, objectives, play, requests, units

__all__ = ["game", "maps", "objectives", "play", "requests", "units"]
