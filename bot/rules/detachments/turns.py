"""What each detachment may still do this turn. A whole battle has a subclass that also says who acts next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, cast

from bot.errors import Refusal
from bot.game.handlers import go
from bot.game.rulebook import AnyRulebook, Phase
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import Battle, BattleRuling, Deed
from bot.rules.detachments.stats import FIRED, is_armed

MOVES = ("move", "double", "charge", "embark", "disembark")
_TOO_FAR = {"double": "a double move", "charge": "a charge"}


class TurnRules:
    """Those of a game that is no whole battle, where nobody is refused for acting out of order."""

    def why_not(self, game: Battle, unit: AnyUnit, deed: Deed) -> str | None:
        """As far as the turn goes. Whether it is in a combat, in range or able to get there is for the caller."""
        if deed == "overwatch":
            return "Overwatch is part of a whole battle of Legions Imperialis. Fire without it."
        if deed == "fire" and (how := _TOO_FAR.get(game.play.moved.get(unit.id, ""))):
            return f"{unit.name} may not fire in the same turn as {how}."
        if deed in _TOO_FAR and unit.has(FIRED):
            return f"{unit.name} fired this turn, which rules out {_TOO_FAR[deed]}."
        return None

    def spend(self, ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
        """Once they have done it. They are of one side, and as they were before."""
        note_moves(ruling, units, deed)
        if deed in ("charge", "rally", "hold") or units[0].has(ACTIVATED):
            return
        if deed != "fire" or ruling.system.phase(ruling.game) is Phase.ALTERNATING:
            for unit in units:
                ruling.mark(unit.id, ACTIVATED)
            go.acted(ruling, units[0].side)

    def holds(self, ruling: BattleRuling, unit: AnyUnit, check: Callable[[], bool]) -> bool:
        """Whether it passes Morale. `check` rolls for that, and tells of it."""
        return check()


class _HasTurnRules(Protocol):
    def turn_rules(self, game: Battle) -> TurnRules: ...


def rules_for(system: AnyRulebook, game: Battle) -> TurnRules:
    """For code that has a system of detachments only as a rulebook."""
    return cast(_HasTurnRules, system).turn_rules(game)


def require(ruling: BattleRuling, unit: AnyUnit, deed: Deed) -> None:
    if reason := rules_for(ruling.system, ruling.game).why_not(ruling.game, unit, deed):
        raise Refusal(reason)


def spend(ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
    rules_for(ruling.system, ruling.game).spend(ruling, units, deed)


def note_moves(ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
    if deed in MOVES and (armed := {unit.id: deed for unit in units if is_armed(unit)}):
        play = ruling.game.play
        ruling.update(play=replace(play, moved={**play.moved, **armed}))
