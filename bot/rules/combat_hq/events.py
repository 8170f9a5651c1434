"""What happens in Combat HQ."""

from dataclasses import field
from typing import ClassVar, Literal

from bot.game.events import Event
from bot.records import Record
from bot.rules.combat_hq.engagement import AssaultSituation
from bot.rules.combat_hq.pools import Pool, Throw
from bot.rules.combat_hq.shots import ShotSituation
from bot.tabletop.model import Point


class Round(Record):
    attacker: Throw
    defender: Throw

    @property
    def margin(self) -> int:
        """Above zero when the attacker won."""
        return self.attacker.successes - self.defender.successes

    @property
    def suppressed_by_tie(self) -> int | None:
        """0 for the attacker and 1 for the defender: in a tie, whoever has fewer 6s."""
        if self.margin or self.attacker.sixes == self.defender.sixes:
            return None
        return 0 if self.attacker.sixes < self.defender.sixes else 1


class CloseAssault(Event, tag="hq-assault"):
    """Every round but the last was a tie. If the last was too, nobody had dice left."""

    is_round: ClassVar[bool] = True
    situation: AssaultSituation
    rounds: tuple[Round, ...]


class Disrupted(Event, tag="hq-disrupted"):
    unit: int
    name: str
    points: int
    total: int
    cohesion: int
    cause: Literal["assault", "support", "shot"]

    def swing(self) -> int:
        return self.points


class Suppressed(Event, tag="hq-suppressed"):
    name: str
    cause: Literal["lost", "won-with-fewer-sixes", "shot"]


class ShotFired(Event, tag="hq-shot"):
    situation: ShotSituation
    fire: Throw
    reaction: Throw | None
    """None when nothing hit."""
    cohesion_left: int
    """The DP that would disperse the target."""
    opportunity: bool = False

    @property
    def points(self) -> int:
        return max(0, self.fire.successes - self.reaction.successes) if self.reaction else 0

    @property
    def uncancelled(self) -> int:
        """The firer's 6s that the target did not match. Any at all suppress it."""
        return max(0, self.fire.sixes - self.reaction.sixes) if self.reaction else 0

    @property
    def disperses(self) -> bool:
        return self.points >= self.cohesion_left


class Aimed(Record):
    situation: ShotSituation
    fire: Pool
    reaction: Pool
    opportunity: bool


class ShotsDeclared(Event, tag="hq-shots-declared"):
    """With `confirm` on, the target's side sees the facts that the players gave before any die is rolled."""

    holds_clocks: ClassVar[bool] = True
    at_deadline: ClassVar[str] = "agree"
    shots: tuple[Aimed, ...]
    orders: int

    def cost(self) -> int:
        return self.orders


class ShotSpared(Event, tag="hq-shot-spared"):
    """Its target was Dispersed before its turn came or, on a map, is out of sight or range. It keeps its shot."""

    name: str
    target: str
    refusal: str = field(default="", compare=False)


class Halted(Event, tag="hq-halted"):
    """A unit that had moved is put back along its route, to where fire stopped it or its assault."""

    unit: int
    name: str
    at: Point


class FellShort(Event, tag="hq-fell-short"):
    name: str
    target: str
    by: int
    """0 for a support that could have arrived, had the main unit."""


class BrokenUp(Event, tag="hq-broken-up"):
    """An assault that had arrived is not fought."""

    name: str
    target: str


class FireHeld(Event, tag="hq-fire-held"):
    side: int


class ObjectiveTaken(Event, tag="hq-objective-taken"):
    """Each pair is the Morale of the side that took it, then its enemy's."""

    name: str
    side: int
    before: tuple[int, int]
    after: tuple[int, int]


class GroupOrdered(Event, tag="hq-group"):
    names: tuple[str, ...]
    approach: str


class Lengthened(Event, tag="hq-lengthened"):
    names: tuple[str, ...]
    approach: str


class Rallied(Event, tag="hq-rallied"):
    name: str
    points: int
    """The DP that came off. With none, it is the suppression that did."""


class Hand(Record):
    """One side's roll of its Command Dice."""

    name: str
    faces: tuple[int, ...]

    @property
    def failed(self) -> bool:
        return self.faces.count(1) > self.faces.count(6)


class CommandRoll(Event, tag="hq-command-roll"):
    turn: int
    hands: tuple[Hand, Hand]
    first: int | None
    """The side with the first pulse. None if both failed, or if they are level and roll again."""
    more_of: int | None
    """The face that it has more of. None after a Command Failure."""

    @property
    def both_failed(self) -> bool:
        return all(hand.failed for hand in self.hands)

    def wild_for(self, side: int) -> int:
        """The 1s of an enemy whose command failed pass to this side as Wild dice."""
        enemy = self.hands[1 - side]
        return enemy.faces.count(1) if enemy.failed else 0


class MoraleLost(Event, tag="hq-morale"):
    """Each pair is the Dispersed unit's side, then its enemy."""

    name: str
    face: int
    sides: tuple[str, str]
    before: tuple[int, int]
    after: tuple[int, int]


class MoraleKept(Event, tag="hq-morale-kept"):
    """A Dispersed unit was restored, and the Morale that it cost was not."""


class CommandSet(Event, tag="hq-command-set"):
    """Each figure is None unless it changes."""

    side: int
    dice: int | None
    morale: int | None
    in_battle: bool

    def outline(self) -> object:
        return self.side, self.dice, self.morale


class MoraleSet(Event, tag="hq-morale-set"):
    side: int
    morale: int
    units: int | None
    """None if the players gave the figure."""
    dice: int


class ChainPlayed(Event, tag="hq-chain-played"):
    is_progress: ClassVar[bool] = True
    side: int
    face: int | None
    """None for a Staff Order."""
    length: int
    chosen: bool

    def is_aside(self) -> bool:
        return True


class Banked(Event, tag="hq-banked"):
    is_progress: ClassVar[bool] = True
    side: int
    face: int
    length: int
    wild: int
    kept: int
    lost: int


class Passed(Event, tag="hq-passed"):
    is_progress: ClassVar[bool] = True
    side: int
    face: int | None
    """The die that it discards. With none, it keeps its Staff Orders."""


class PulseEnded(Event, tag="hq-pulse-ended"):
    is_progress: ClassVar[bool] = True
    side: int
    unused: int
    by_itself: bool


class AdvancesLapsed(Event, tag="hq-advances-lapsed"):
    names: tuple[str, ...]


class Paid(Event, tag="hq-paid"):
    is_progress: ClassVar[bool] = True
    orders: int
    wild: int
    staff: int
    """How many of the orders were Wild dice and Staff Orders. The rest came from the chain."""
    wasted: bool = False
    """On an assault that fire broke up."""

    def cost(self) -> int:
        return self.orders


class PaidOutOfPulse(Event, tag="hq-paid-out-of-pulse"):
    face: int | None
    """None for a Staff Order."""

    def cost(self) -> int:
        return 1
