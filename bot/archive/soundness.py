"""Whether a game that replays can also be stored and shown. A file can name people as no command could."""

from bot import limits
from bot.game.people import Player
from bot.game.state import AnyGame

_IDS = range(2**63)


def is_a_person(player: Player) -> bool:
    return player.id in _IDS and len(player.name) <= limits.NAME


def is_sound(game: AnyGame) -> bool:
    sides = game.seats.sides
    return (
        all(map(is_a_person, [game.seats.umpire, *(player for side in sides for player in side.players)]))
        and 2 <= len(sides) <= limits.SIDES
        and all(0 < len(side.name) <= limits.NAME for side in sides)
    )
