"""What each detachment may still do this turn. A whole battle has a subclass that also says who acts next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, cast

from bot.game.decisions import Decision
from bot.game.handlers import go
from bot.game.rulebook import AnyRulebook, Phase, out_of_turn
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import Battle, BattleRuling, Deed, Round
from bot.rules.detachments.stats import FIRED, is_armed

MOVES = ("move", "double", "charge", "embark", "disembark")
_TOO_FAR = {"double": "a double move", "charge": "a charge"}


class TurnRules:
    """Those of a game that is no whole battle, where nobody is refused for acting out of order."""

    def why_not(self, game: Battle, unit: AnyUnit, deed: Deed) -> str | None:
        """As far as the turn goes. Whether it is in a combat, in range or able to get there is for the caller."""
        return self.why_not_now(game, unit.side, deed) or self.why_not_this_turn(game, unit, deed)

    def why_not_now(self, game: Battle, side: int, deed: Deed) -> str | None:
        """Why no detachment of a side may do that at this moment."""
        if deed == "overwatch":
            return "Overwatch is part of a whole battle of Legions Imperialis. Fire without it."
        return None

    def why_not_this_turn(self, game: Battle, unit: AnyUnit, deed: Deed) -> str | None:
        """Whoever has the go."""
        if deed == "fire" and (how := _TOO_FAR.get(game.play.moved.get(unit.id, ""))):
            return f"{unit.name} may not fire in the same turn as {how}."
        if deed in _TOO_FAR and unit.has(FIRED):
            return f"{unit.name} fired this turn, which rules out {_TOO_FAR[deed]}."
        return None

    def legal_now(self, game: Battle) -> str:
        return ""

    def overwatched(self, game: Battle, firer: AnyUnit, target: AnyUnit) -> Battle:
        """The game at the moment of a shot on overwatch."""
        return game

    def usual_approach(self, game: Battle, unit: AnyUnit) -> str:
        return "single"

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

    def decisions(self, game: Battle) -> list[Decision]:
        return []

    def move_on(self, ruling: BattleRuling) -> None:
        """A game that is no longer a whole battle forgets that it was one."""
        if ruling.game.play.round != Round():
            ruling.update(begun=False, play=replace(ruling.game.play, round=Round()))


class _HasTurnRules(Protocol):
    def turn_rules(self, game: Battle) -> TurnRules: ...


def rules_for(system: AnyRulebook, game: Battle) -> TurnRules:
    """For code that has a system of detachments only as a rulebook."""
    return cast(_HasTurnRules, system).turn_rules(game)


def require(ruling: BattleRuling, unit: AnyUnit, deed: Deed) -> None:
    if reason := rules_for(ruling.system, ruling.game).why_not(ruling.game, unit, deed):
        raise out_of_turn(ruling.system, ruling.game, reason)


def spend(ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
    rules_for(ruling.system, ruling.game).spend(ruling, units, deed)


def note_moves(ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
    if deed in MOVES and (armed := {unit.id: deed for unit in units if is_armed(unit)}):
        play = ruling.game.play
        ruling.update(play=replace(play, moved={**play.moved, **armed}))
