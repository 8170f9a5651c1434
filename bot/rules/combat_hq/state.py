"""What Combat HQ remembers beside the markers, and its house settings."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any

from bot.game.rulebook import HouseRule
from bot.game.ruling import Ruling
from bot.game.state import ACTIVATED, Game
from bot.records import Record
from bot.rules.combat_hq.stats import HqUnit, Stats
from bot.text.words import count

FIRED = "fired"
WILD = 6
GROUP = 4
"""The most units that one order activates."""

COMMAND_DICE = HouseRule(
    "command_dice",
    "Command Dice and Morale",
    {"off": "the players keep track of both", "on": "orders cost dice, and Morale decides the battle"},
)
SUSTAINED_FIRE = HouseRule(
    "sustained_fire",
    "Sustained fire",
    {str(dice): f"adds {count(dice, 'die', 'dice')} to the shot" for dice in range(7)},
)


class Command(Record):
    """One side's Command Dice and Morale."""

    dice: int
    """How many it rolls each turn."""
    morale: int | None = None
    """None until the battle begins, unless the players give a figure."""
    hand: tuple[int, ...] = ()
    """This turn's unspent dice, highest first. Every Wild die is a 6."""
    staff: int = 0
    banked: int = 0
    """Staff Orders that can't be used until the next turn."""
    resting: bool = False
    """Out of dice, it has chosen to keep its Staff Orders."""

    @property
    def chains(self) -> dict[int, int]:
        """Each face but the Wild one, and how many dice show it. The longest comes first."""
        faces = sorted(set(self.hand) - {WILD}, key=lambda face: (self.hand.count(face), face), reverse=True)
        return {face: self.hand.count(face) for face in faces}

    @property
    def wild(self) -> int:
        return self.hand.count(WILD)

    @property
    def has_pulse(self) -> bool:
        return bool(self.hand or (self.staff and not self.resting))

    def less(self, face: int, number: int = 1) -> "Command":
        hand = list(self.hand)
        for _ in range(number):
            hand.remove(face)
        return replace(self, hand=tuple(hand))


class Pulse(Record):
    side: int
    chain: int | None = None
    """The face of the chain in play, once the side has picked one."""
    orders: int = 0
    """What is left of that chain."""
    group: tuple[int, ...] = ()
    """The units of the latest activation, while more can join it."""
    moves: Mapping[int, int] = field(default_factory=dict)
    """The units that may still fire in this pulse, and how many times each one's move was lengthened."""
    fired: tuple[int, ...] = ()
    """The units that have fired in this pulse, and so have finished their move."""


class Play(Record):
    advanced: tuple[int, ...] = ()
    """Consolidated after a win this turn, and so free to assault once more."""
    overran: tuple[int, ...] = ()
    assaulted: tuple[int, ...] = ()
    """Gave up their ordinary shot this turn by assaulting."""
    commands: Mapping[int, Command] = field(default_factory=dict)
    """By side, for those that have set their number of Command Dice."""
    pulse: Pulse | None = None
    """None unless a battle with Command Dice has begun."""


HqGame = Game[Stats, Play]
HqRuling = Ruling[Stats, Play]


def uses_command_dice(game: HqGame) -> bool:
    return COMMAND_DICE.value(game) == "on"


def enemy_of(side: int) -> int:
    """Command Dice are for games of two sides."""
    return 1 - side


def paid_move(game: HqGame, unit: HqUnit) -> int:
    """How many times the unit's move was lengthened in this pulse, or that of the group that it would join."""
    pulse = game.play.pulse
    if pulse is None or pulse.side != unit.side:
        return 0
    joins = has_room(pulse) and not unit.has(ACTIVATED)
    return pulse.moves.get(pulse.group[0] if joins else unit.id, 0)


def has_room(pulse: Pulse | None) -> bool:
    return pulse is not None and 0 < len(pulse.group) < GROUP


def remember(ruling: HqRuling, **changes: Any) -> None:
    ruling.update(play=replace(ruling.game.play, **changes))


def set_command(ruling: HqRuling, side: int, command: Command) -> None:
    remember(ruling, commands={**ruling.game.play.commands, side: command})


def without(units: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple(unit for unit in units if unit not in gone)
