"""What happens in Combat HQ."""

from typing import ClassVar

from bot.game.events import Event
from bot.records import Record
from bot.rules.combat_hq.pools import Throw


class Round(Record):
    attacker: Throw
    defender: Throw

    @property
    def margin(self) -> int:
        """Above zero when the attacker won."""
        return self.attacker.successes - self.defender.successes


class CloseAssault(Event, tag="hq-assault"):
    """Every round but the last was a tie. If the last was too, nobody had dice left."""

    is_round: ClassVar[bool] = True
    facts: tuple[str, ...]
    rounds: tuple[Round, ...]

    def headline(self) -> str:
        last = self.rounds[-1]
        if not last.margin:
            return f"Deadlock: {last.attacker.name} against {last.defender.name}"
        if last.margin > 0:
            return f"{last.attacker.name} beat {last.defender.name} by {last.margin}"
        return f"{last.defender.name} beat off {last.attacker.name} by {-last.margin}"


class Disrupted(Event, tag="hq-disrupted"):
    unit: int
    name: str
    points: int
    total: int
    cohesion: int
    reason: str = ""

    def swing(self) -> int:
        return self.points


class Suppressed(Event, tag="hq-suppressed"):
    name: str
    reason: str


class ShotFired(Event, tag="hq-shot"):
    target: str
    facts: tuple[str, ...]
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

    def headline(self) -> str:
        fate = ["Dispersed"] if self.points >= self.cohesion_left else ["suppressed"] * bool(self.uncancelled)
        effects = [f"{self.points} DP"] * bool(self.points) + fate
        outcome = ", ".join(effects) or ("no effect" if self.reaction else "no hits")
        return f"{self.fire.name} fired at {self.target}: {outcome}"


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
    reason: str

    @property
    def both_failed(self) -> bool:
        return all(hand.failed for hand in self.hands)


class MoraleLost(Event, tag="hq-morale"):
    """Each pair is the Dispersed unit's side, then its enemy."""

    name: str
    face: int
    sides: tuple[str, str]
    before: tuple[int, int]
    after: tuple[int, int]
