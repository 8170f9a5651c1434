"""What Combat HQ remembers beside the markers."""

from bot.game.records import Record
from bot.game.state import Game
from bot.game.table import Table
from bot.rules.combat_hq.stats import Stats


class Play(Record):
    """Units, by what they have done this turn."""

    advanced: tuple[int, ...] = ()
    """Consolidated after a win, and so free to assault once more."""
    overran: tuple[int, ...] = ()


HqGame = Game[Stats, Play]
HqTable = Table[Stats, Play]


def without(units: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple(unit for unit in units if unit not in gone)
