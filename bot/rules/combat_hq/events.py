"""What happens in Combat HQ."""

from typing import ClassVar

from bot.game.events import Event
from bot.game.records import Record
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
