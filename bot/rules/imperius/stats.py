"""A stand's stats, the markers, and the house settings."""

import re

from bot.game.rulebook import HouseRule
from bot.game.ruling import Ruling
from bot.game.state import Game, Unit
from bot.game.stats import BASE, POINTS, STANDS
from bot.records import Record
from bot.rules.detachments import stats
from bot.rules.detachments.combats import Play
from bot.rules.detachments.weapons import ArmedSheet, Armoury, Weapon
from bot.tabletop.lengths import CM, INCH
from bot.text import values

CLOSE_COMBAT = "close-combat"

PASSES = HouseRule(
    "passes",
    "Saves and Morale",
    {"high": "pass at or above the number", "low": "pass at or below the number"},
)
TIES = HouseRule("ties", "A tied duel", {"nothing": "does nothing", "defender": "goes to the defender"})
COVER = HouseRule(
    "cover",
    "Shooting into cover",
    {"1": "one worse to hit", "2": "two worse to hit", "0": "no worse to hit"},
)
MARKERS = HouseRule(
    "markers",
    "Close Combat markers",
    {"combat": "one for each combat", "round": "one for each round, given when the combat ends"},
)


class Stats(Record):
    caf: int
    save: int | None = None
    morale: int | None = None
    wounds: int = 1
    move: str | None = None
    base: float | None = None
    """In millimetres."""
    type: str | None = None
    transport: int | None = None
    weapons: tuple[Weapon, ...] = ()

    @property
    def endurance(self) -> int:
        return self.wounds


Detachment = Unit[Stats]
ImperiusGame = Game[Stats, Play]
ImperiusRuling = Ruling[Stats, Play]


def _move(text: str) -> str | None:
    """It keeps the unit that it came with."""
    if text in values.NOTHING:
        return None
    found = re.fullmatch(r"""([0-9]{1,3}(?: ?/ ?[0-9]{1,3})?)(?:[.,]0)? ?(cm|"|in|inches)?""", text)
    if not found:
        raise ValueError('a distance, such as 10cm, 20/30cm or 5"')
    return found[1].replace(" ", "") + ("cm" if found[2] in (None, "cm") else '"')


def move_length(move: str) -> int:
    """Of `20/30cm`, the first counts [A]."""
    return int(re.split(r"\D", move)[0]) * (CM if move.endswith("cm") else INCH)


SHEET = ArmedSheet(
    (
        STANDS,
        stats.CAF,
        stats.save(10),
        stats.morale(10),
        stats.WOUNDS,
        stats.move(_move),
        stats.TYPE,
        stats.TRANSPORT,
        BASE,
        POINTS,
    ),
    example="stands 6 caf +2 save 7+ morale 4+",
    armoury=Armoury(
        10,
        "cm",
        {
            "Rifle": "range 30 dice 1 hit 8+",
            "Machine gun": "range 40 dice 2 hit 8+",
            "Autocannon": "range 50 dice 2 hit 7+ ap -1",
            "Anti-tank gun": "range 60 dice 1 hit 6+ ap -3",
        },
    ),
)
