"""What Combat HQ remembers beside the markers, and its house settings."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, TypeVar

from bot.game.actions import Assault
from bot.game.rulebook import HouseRule
from bot.game.ruling import Ruling
from bot.game.state import ACTIVATED, Game
from bot.records import Record
from bot.rules.combat_hq.stats import HqUnit, Stats
from bot.tabletop import geometry
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Disc, Point, Route
from bot.text.words import count

T = TypeVar("T")
FIRED = "fired"
WILD = 6
GROUP = 4
"""The most units that one order activates."""
COMMAND_RADIUS = 6 * INCH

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
    leader_at: Point | None = None
    """On a map, where the leader of `group` stood when it got its order."""


class Leeway(Record):
    """How far a unit may go on a map."""

    length: int
    rolls: int = 0
    """How many Variable Moves it has yet to roll and add."""
    only_to_assault: bool = False


class Opening(Record):
    """A chance of opportunity fire on a map."""

    firer: int
    target: int
    path: Route
    """The target's route, up to the point at which the shot is taken."""
    facing: int
    """The target's, at that point."""
    places: tuple[Point, Point]
    """Where the firer and the target now stand. The chance is gone once either is elsewhere."""


class Underway(Record):
    """An order on a map whose moves are made, and what is left of it once the enemy has fired."""

    paths: Mapping[int, Route]
    shots: tuple[tuple[int, int], ...] = ()
    """Each firer and its target."""
    assault: Assault | None = None
    shelter: str = ""
    """The terrain that gives cover against that assault."""
    asked: tuple[int, ...] = ()
    """The enemies whose answer it waits for."""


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
    moved: Mapping[int, int] = field(default_factory=dict)
    """The units that have moved on a map this turn, and how many times each one's move was lengthened."""
    shot: tuple[int, ...] = ()
    """Took their ordinary shot on a map this turn."""
    fell_short: tuple[int, ...] = ()
    leeway: Mapping[int, Leeway] = field(default_factory=dict)
    """What is left of an advance, or of the move of an AFV that overran."""
    openings: tuple[Opening, ...] = ()
    underway: Underway | None = None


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


def may_join(game: HqGame, unit: HqUnit) -> bool:
    """Whether the open group has room for a unit and, on a map, its leader was near enough."""
    pulse = game.play.pulse
    if pulse is None or not has_room(pulse):
        return False
    return pulse.leader_at is None or in_command(game, unit, pulse.leader_at)


def in_command(game: HqGame, unit: HqUnit, leader_at: Point) -> bool:
    """From the leader's centre to the unit's nearest point."""
    base = base_of(game, unit)
    return base is not None and geometry.gap(Disc(*leader_at, 0), base) <= COMMAND_RADIUS


def base_of(game: HqGame, unit: HqUnit) -> Disc | None:
    """None unless it is on a map."""
    placement = game.map.placed.get(unit.id) if game.map and not unit.destroyed else None
    return placement.stands[0] if placement else None


def remember(ruling: HqRuling, **changes: Any) -> None:
    ruling.update(play=replace(ruling.game.play, **changes))


def set_command(ruling: HqRuling, side: int, command: Command) -> None:
    remember(ruling, commands={**ruling.game.play.commands, side: command})


def without(units: tuple[int, ...], *gone: int) -> tuple[int, ...]:
    return tuple(unit for unit in units if unit not in gone)


def less(by_unit: Mapping[int, T], gone: int) -> dict[int, T]:
    return {unit: value for unit, value in by_unit.items() if unit != gone}
