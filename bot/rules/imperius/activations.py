"""A whole battle of Imperius Dominatus, in either mode: the sides strictly alternate single activations [A]."""

from collections.abc import Sequence

from bot.game.decisions import WINNING, Decision
from bot.game.handlers import turns
from bot.game.handlers.go import Activated
from bot.game.state import ACTIVATED, AnyUnit
from bot.rules.detachments.combats import Battle, BattleRuling, Combat, Deed, combat_of, note_round
from bot.rules.detachments.turns import note_moves
from bot.rules.detachments.volleys.aiming import has_target
from bot.rules.detachments.whole_battle import SCORING, Held, WholeBattle
from bot.rules.imperius import rounds


class Activations(WholeBattle):
    def to_act(self, game: Battle, side: int) -> list[AnyUnit]:
        if (active := self._active(game)) is not None:
            return [active] if active.side == side else []
        free = (unit for unit in game.living(side) if not unit.has(ACTIVATED) and not combat_of(game, unit))
        over = game.play.phase_open or game.play.round.stage == SCORING
        return [] if over else [unit for unit in free if self.is_present(game, unit)]

    def why_not_this_turn(self, game: Battle, unit: AnyUnit, deed: Deed) -> str | None:
        if game.play.round.active == unit.id:
            return None if deed in ("fire", "hold") else f"{unit.name} moved already, and can only fire."
        if unit.has(ACTIVATED):
            return f"{unit.name} already activated this turn."
        if deed in ("rally", "hold") and combat_of(game, unit):
            return f"{unit.name} can do nothing else while in a combat."
        return None

    def why_not(self, game: Battle, unit: AnyUnit, deed: Deed) -> str | None:
        if (active := self._active(game)) and active.side == unit.side and active.id != unit.id:
            return _unfinished(active)
        return super().why_not(game, unit, deed)

    def why_not_now(self, game: Battle, side: int, deed: Deed) -> str | None:
        if deed == "overwatch":
            return "Imperius Dominatus has no overwatch. Fire in a detachment's own activation."
        if (active := self._active(game)) and active.side == side and deed not in ("fire", "hold"):
            return _unfinished(active)
        return super().why_not_now(game, side, deed)

    def legal_now(self, game: Battle) -> str:
        if active := self._active(game):
            return f"{game.side_name(active.side)} may now fire with {active.name}, or press Done."
        return super().legal_now(game)

    def spend(self, ruling: BattleRuling, units: Sequence[AnyUnit], deed: Deed) -> None:
        first = units[0]
        if deed == "hold" and (ruling.game.map or first.has(ACTIVATED)):
            self.hold(ruling, units)
            return
        if deed == "hold":
            ruling.emit(Activated(first.name))  # Beside a real table, it may have moved.
        note_moves(ruling, units, deed)
        self._finish(ruling, units)
        if deed in ("move", "disembark") and has_target(self.system, ruling.game, ruling.game.units[first.id]):
            note_round(ruling, active=first.id)
            ruling.update(go=first.side)

    def hold(self, ruling: BattleRuling, units: Sequence[AnyUnit]) -> None:
        ruling.emit(Held(tuple(unit.name for unit in units), firing=bool(units[0].has(ACTIVATED))))
        self._finish(ruling, units)

    def begin_turn(self, ruling: BattleRuling) -> None:
        note_round(ruling, turn=ruling.game.turn, stage="", ready=(), acts=0, active=None)

    def next_stage(self, ruling: BattleRuling) -> bool:
        game = ruling.game
        if game.play.combats:
            self.fight_next(ruling, game.play.combats)
        elif any(self.is_present(game, unit) for unit in game.living()) and self.may_score(ruling):
            _end_turn(ruling)
        else:
            return False
        return True

    def fight(self, ruling: BattleRuling, combat: Combat) -> None:
        rounds.fight_round(ruling, combat)

    def after_losses(self, ruling: BattleRuling) -> None:
        super().after_losses(ruling)
        if ruling.game.play.round.active is not None and not self._active(ruling.game):
            self.pass_the_go(ruling, ruling.game.go)

    def _active(self, game: Battle) -> AnyUnit | None:
        unit = game.units.get(game.play.round.active or 0)
        return unit if unit and not unit.destroyed else None

    def _finish(self, ruling: BattleRuling, units: Sequence[AnyUnit]) -> None:
        acted = {unit.id for unit in units}
        ruling.close(lambda decision: _is_reorganisation(decision) and decision.units[0] in acted)
        for unit in units:
            ruling.mark(unit.id, ACTIVATED)
        self.pass_the_go(ruling, units[0].side)


def _unfinished(active: AnyUnit) -> str:
    return f"The activation of {active.name} is not over."


def _is_reorganisation(decision: Decision) -> bool:
    return decision.kind == WINNING and not decision.waits


def _end_turn(ruling: BattleRuling) -> None:
    """The turn does not wait for a winner to reorganise, so it may do that until its next activation [A]."""
    winners = [*filter(_is_reorganisation, ruling.game.decisions)]
    turns.end_turn(ruling)
    if not ruling.game.ending:
        ruling.update(decisions=(*ruling.game.decisions, *winners))
