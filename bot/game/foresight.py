"""What a rule system says about orders that are given before their time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, NamedTuple

from bot.game import actions as a
from bot.game.decisions import GO
from bot.game.field import Field
from bot.game.queued import Aim
from bot.game.rulebook import AnyRulebook
from bot.game.state import ACTIVATED, AnyGame

Deed = Literal["move", "charge", "fire", "rally", "hold", "withdraw", "embark", "disembark"]
Trial = Callable[[AnyGame, a.Action], AnyGame | None]
"""The game as an action would leave it before any die, or None if it would be refused."""
_LENGTHENED = {"double": 1, "triple": 2}


class Part(NamedTuple):
    """What one unit does in an order."""

    unit: int
    deed: Deed
    other: int | None = None
    """Its target, or its transport."""
    to: str | None = None
    approach: str | None = None

    @property
    def lengthened(self) -> int:
        return _LENGTHENED.get(self.approach or "", 0)


class Foresight:
    go_kinds: ClassVar[tuple[str, ...]] = (GO,)
    """The decisions that ask a side for its next order."""

    def __init__(self, system: AnyRulebook) -> None:
        self.system = system

    def parts(self, game: AnyGame, action: a.Action) -> list[Part]:
        """None, for what is no unit's order."""
        match action:
            case a.MoveTo():
                group = [name.strip() for name in (action.group or "").split(",") if name.strip()]
                return [Part(game.unit(r).id, "move", None, action.to, action.approach) for r in (action.unit, *group)]
            case a.Assault():
                attackers = (ref for ref in (action.attacker, action.support) if ref is not None)
                return [Part(game.unit(ref).id, "charge", game.unit(action.target).id) for ref in attackers]
            case a.Rally():
                return [Part(game.unit(action.unit).id, "rally")]
            case a.Activate():
                return [Part(game.unit(action.unit).id, "hold")]
        return []

    def aims(self, game: AnyGame, action: a.Action) -> list[Aim]:
        """On a map. Raises Refusal for a shot that can't be taken from where the units stand."""
        field, found = Field(self.system, game), []
        for part in self.parts(game, action):
            unit, target = game.units[part.unit], game.units.get(part.other or 0)
            if part.deed == "charge" and target and field.is_placed(unit) and field.is_placed(target):
                line, reach = field.sight(unit, target), self.system.charge_reach(game, unit)
                cover, piece = self.system.cover(line.shelters)
                band = "sure" if reach and line.gap <= reach.sure else "unsure"
                found.append(Aim(unit.id, target.id, band, cover if piece else ""))
        return found

    def why_not_plan(self, game: AnyGame, turn: int) -> str | None:
        return None

    def carries_over(self, game: AnyGame) -> bool:
        """Whether an order that its turn did not reach waits for the next. Otherwise it lapses."""
        return False

    def next_turn(self, game: AnyGame) -> AnyGame:
        """As it would begin, were nothing else to happen."""
        passing = {marker.key for marker in self.system.markers_in(game) if not marker.lasts}
        units = {
            unit.id: replace(unit, markers={key: n for key, n in unit.markers.items() if key not in passing})
            for unit in game.units.values()
        }
        return game.changed(turn=game.turn + 1, units=units)

    def at_the_go(self, game: AnyGame, side: int, done: Sequence[Part], *, shooting: bool) -> AnyGame:
        """The game when the side next has the go in this turn, with that much `done`, for a shot or another order."""
        return marked(game, [part.unit for part in done], ACTIVATED)

    def is_due(self, game: AnyGame, parts: Sequence[Part]) -> bool:
        """Whether this stage of the turn is the one for such an order."""
        return True

    def prelude(self, game: AnyGame, action: a.Action, trial: Trial) -> a.Action | None:
        """What its side must do first, if that follows from the order and is no choice of its own."""
        return None


def marked(game: AnyGame, units: Sequence[int], marker: str, count: int = 1) -> AnyGame:
    return game.changed(units={**game.units, **{unit: game.units[unit].marked(marker, count) for unit in units}})
