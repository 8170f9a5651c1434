"""The orders that only Combat HQ has."""

from typing import ClassVar

from bot.game.actions import Action, Ref
from bot.records import Record


class Fire(Action, tag="hq-fire"):
    attacker: Ref
    target: Ref
    range: str | None = None
    """A band, or inches."""
    cover: str | None = None
    approach: str | None = None
    flank: bool = False
    ambush: bool = False
    uphill: bool = False
    fell_short: bool = False
    sustained: bool = False
    opportunity: bool = False
    attacker_mod: str | None = None
    target_mod: str | None = None


class Volley(Action, tag="hq-volley"):
    """Several shots, in order."""

    since: ClassVar[int] = 2
    shots: tuple[Fire, ...]


class Member(Record):
    """One unit's part in a group's order."""

    unit: Ref
    moves: bool = True
    shot: Fire | None = None
    fires_later: bool = False
    """It picks a target once its move is known."""


class GroupOrder(Action, tag="hq-group"):
    """A Command Group's moves and shots, given together."""

    since: ClassVar[int] = 2
    members: tuple[Member, ...]
    approach: str = "single"
    to: str | None = None
    """On a map, where the first member goes. The others that move keep their places around it."""
    facing: str | None = None


class SetUp(Action, tag="hq-set-up"):
    dice: int | None = None
    side: Ref | None = None
    morale: int | None = None


class PlayChain(Action, tag="hq-play-chain"):
    quiet: ClassVar[bool] = True
    chain: str
    """A face from 2 to 5, or `wild`."""


class Bank(Action, tag="hq-bank"):
    chain: str
    wild: int = 0
    """How many Wild dice lengthen it."""


class Pass(Action, tag="hq-pass"):
    die: str | None = None


class Lengthen(Action, tag="hq-lengthen"):
    """Make the move of the group just activated a double move, or a triple."""


class OpenFire(Action, tag="hq-open-fire"):
    """At a move that waits for this side's answer."""

    since: ClassVar[int] = 2
    unit: int | None = None
    """None for every unit that was asked."""


class HoldFire(Action, tag="hq-hold-fire"):
    since: ClassVar[int] = 2


class SetObjective(Action, tag="hq-objective"):
    """Part of the set-up of Take and Hold."""

    since: ClassVar[int] = 2
    terrain: str
