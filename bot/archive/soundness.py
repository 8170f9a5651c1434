"""Whether a game that replays can also be stored and shown. A file can name people as no command could."""

from bot import limits
from bot.archive.format import Archive
from bot.game.state import AnyGame

_IDS = range(2**63)


def is_sound(archive: Archive, game: AnyGame) -> bool:
    people = [game.seats.umpire, *(player for side in game.seats.sides for player in side.players)]
    people += [entry.actor.player for entry in archive.journal]
    sides = game.seats.sides
    return (
        all(person.id in _IDS and len(person.name) <= limits.NAME for person in people)
        and 2 <= len(sides) <= limits.SIDES
        and all(0 < len(side.name) <= limits.NAME for side in sides)
    )
