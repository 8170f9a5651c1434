"""A model's stats, and the Broken marker."""

from bot import limits
from bot.game.ruling import Ruling
from bot.game.state import Game, Unit
from bot.game.stats import BASE, POINTS, STANDS, Stat
from bot.records import Record
from bot.rules.detachments import stats
from bot.rules.detachments.combats import Play
from bot.rules.detachments.weapons import ArmedSheet, Armoury, Weapon
from bot.text import names, values

BROKEN = "broken"
_LONGEST_MOVE = 99


class Stats(Record):
    caf: int
    save: int | None = None
    """Against fire. There are no saves in a fight."""
    morale: int | None = None
    wounds: int = 1
    move: int | None = None
    rend: int = 0
    base: float | None = None
    """In millimetres."""
    type: str | None = None
    transport: int | None = None
    invulnerable: int | None = None
    armoured: bool | None = None
    formation: str | None = None
    rules: tuple[str, ...] = ()
    """Special rules that we do not apply."""
    weapons: tuple[Weapon, ...] = ()

    @property
    def endurance(self) -> int:
        return self.wounds


Detachment = Unit[Stats]
LegionsGame = Game[Stats, Play]
LegionsRuling = Ruling[Stats, Play]


def _inches(text: str) -> int | None:
    if text in values.NOTHING:
        return None
    try:
        return values.whole(0, _LONGEST_MOVE, suffix="""\"|''|in|inch|inches""")(text)
    except ValueError:
        raise ValueError(f'whole inches up to {_LONGEST_MOVE}, such as 5"') from None


def _armoured(text: str) -> bool | None:
    return True if text not in values.NOTHING and values.yes_or_no(text or "yes") == "yes" else None


def _formation(text: str) -> str | None:
    return None if text.lower() in {"", *values.NOTHING} else names.clean(text.replace('"', "'"), "formation's name")


SHEET = ArmedSheet(
    (
        STANDS,
        stats.CAF,
        stats.save(6),
        stats.morale(6),
        stats.WOUNDS,
        stats.move(_inches, '{}"'.format),
        Stat("rend", "Rend", values.whole(0, limits.DICE_IN_STAT, suffix="d|d6|dice", nothing=0)),
        stats.TYPE,
        stats.TRANSPORT,
        Stat(
            "invulnerable", "Invulnerable", values.target(6), ("invulnerable save", "invuln", "inv"), write=stats.plus
        ),
        Stat("armoured", "Armoured", _armoured, ("armored",), write=lambda _: "yes"),
        Stat("formation", "Formation", _formation, verbatim=True),
        stats.RULES,
        BASE,
        POINTS,
    ),
    example="models 8 caf +2 morale 3+ move 5",
    armoury=Armoury(
        6,
        "in",
        {
            "Rifle": "range 10 dice 1 hit 5+ Light",
            "Machine gun": "range 14 dice 2 hit 5+ Light, Rapid Fire",
            "Autocannon": "range 16 dice 2 hit 5+ ap -1 Light AT",
            "Anti-tank gun": "range 24 dice 1 hit 4+ ap -2 Anti-tank",
            "Mortar": "range 6-30 dice 1 hit 5+ Barrage, Light",
        },
    ),
)
