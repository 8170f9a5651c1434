"""The round of a whole battle: orders, initiative, movement, First Fire, combats, Advancing Fire and its end."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.errors import Refusal
from bot.game.decisions import ORDERS, STALE, Decision
from bot.game.events import Event
from bot.game.handlers import turns
from bot.game.handlers.go import Activated
from bot.game.state import ACTIVATED
from bot.rules.detachments.combats import Combat, Deed, note_round
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.detachments.volleys.aiming import has_target
from bot.rules.detachments.whole_battle import SCORING, Held, WholeBattle, has_begun
from bot.rules.legions import breaking, orders, overwatch, rounds
from bot.rules.legions.moves import can_stir
from bot.rules.legions.orders import ADVANCE, ALLOWS, FIRST_FIRE, INITIATIVE, MARCH, order_of, title
from bot.rules.legions.stats import Detachment, LegionsGame, LegionsRuling
from bot.text.words import series

MOVEMENT, COMBAT, ADVANCING_FIRE, END = "movement", "combat", "advancing-fire", "end"
STAGES = (ORDERS, INITIATIVE, MOVEMENT, FIRST_FIRE, COMBAT, ADVANCING_FIRE, END)
ROUNDS = 5
SHOOTS_IN = {FIRST_FIRE: FIRST_FIRE, ADVANCING_FIRE: ADVANCE}
"""The order that fires in each stage."""
_DEEDS = {"double": "make a double move", "overwatch": "overwatch", "rally": "rally"}


class StageBegan(Event, tag="stage-began"):
    """One that has nothing in it is passed over."""

    is_progress: ClassVar[bool] = True
    stage: str


class MoraleStood(Event, tag="morale-stood"):
    name: str
    passed: bool


class WholeRound(WholeBattle):
    def to_act(self, game: LegionsGame, side: int) -> list[Detachment]:
        stage, units = game.play.round.stage, (unit for unit in game.living(side) if self.is_present(game, unit))
        if stage == MOVEMENT:
            free = (unit for unit in units if "move" in ALLOWS.get(order_of(game, unit) or "", ()))
            return [unit for unit in free if not unit.has(ACTIVATED) and can_stir(self.system, game, unit)]
        if stage in SHOOTS_IN:
            return [u for u in units if order_of(game, u) == SHOOTS_IN[stage] and has_target(self.system, game, u)]
        return []

    def why_not(self, game: LegionsGame, unit: Detachment, deed: Deed) -> str | None:
        reason = super().why_not(game, unit, deed)
        if not reason and deed == "hold" and unit not in self.to_act(game, unit.side):
            return f"{unit.name} can do nothing in this stage."
        if not reason and deed == "fire" and (order := order_of(game, unit)) != SHOOTS_IN[game.play.round.stage]:
            when = "after" if order == ADVANCE else "before"
            return f"On {title(order or '')}, {unit.name} may fire only {when} the combats."
        return reason

    def why_not_now(self, game: LegionsGame, side: int, deed: Deed) -> str | None:
        stage = game.play.round.stage
        if has_begun(game) and stage in (ORDERS, INITIATIVE):
            return "Nothing acts until the orders are revealed and the initiative is settled."
        if deed == "overwatch" and has_begun(game):
            return overwatch.why_none_open(game, side)
        if reason := super().why_not_now(game, side, deed):
            return reason
        if deed == "rally":
            return "A detachment on Fall Back tries to rally by itself, at the end of the round."
        if deed != "hold" and (stage in SHOOTS_IN) != (deed == "fire"):
            return f"{'Nobody fires yet' if stage == MOVEMENT else 'Movement is over'}."
        return None

    def why_not_this_turn(self, game: LegionsGame, unit: Detachment, deed: Deed) -> str | None:
        if game.play.round.stage in ("", ORDERS) or deed == "hold":
            return None
        if not (order := order_of(game, unit)):
            return f"{unit.name} can do no more this round{', being on Fall Back' if unit.has(FALL_BACK) else ''}."
        if deed not in ALLOWS[order]:
            allowing = series((title(other) for other in ALLOWS if deed in ALLOWS[other]), "or")
            return f"{unit.name} may not {_DEEDS.get(deed, deed)} on {title(order)}. That takes {allowing}."
        if deed not in ("fire", "overwatch") and unit.has(ACTIVATED):
            return f"{unit.name} already moved this round."
        return None

    def legal_now(self, game: LegionsGame) -> str:
        stage, side = game.play.round.stage, game.side_name(game.go)
        if stage == ORDERS:
            return f"It waits for the orders of {series(map(game.side_name, orders.unsealed(game)))}: see /orders."
        if stage == SCORING:
            return super().legal_now(game)
        if stage == INITIATIVE:
            return f"It waits for {side} to choose who has the initiative."
        names, verb = self.waited_for(game), "move" if stage == MOVEMENT else "fire with"
        return f"This is {title(stage)}, and {side} may {verb} {names}." if names else ""

    def overwatched(self, game: LegionsGame, firer: Detachment, target: Detachment) -> LegionsGame:
        return overwatch.at_the_best_point(self.system, game, firer, target)

    def usual_approach(self, game: LegionsGame, unit: Detachment) -> str:
        return "double" if order_of(game, unit) == MARCH else "single"

    def spend(self, ruling: LegionsRuling, units: Sequence[Detachment], deed: Deed) -> None:
        game, first = ruling.game, units[0]
        if deed == "hold" and (game.map or game.play.round.stage != MOVEMENT):
            self.hold(ruling, units)
        elif deed == "overwatch":
            overwatch.taken(ruling, first)
        elif deed == "fire":
            self.pass_the_go(ruling, first.side)
        else:
            if deed == "hold":
                ruling.emit(Activated(first.name))  # It made its move on the real table.
            self._moved(ruling, units)
            overwatch.watch(ruling, units, charging=deed == "charge")

    def hold(self, ruling: LegionsRuling, units: Sequence[Detachment]) -> None:
        moving = ruling.game.play.round.stage == MOVEMENT
        ruling.emit(Held(tuple(unit.name for unit in units), firing=not moving))
        if moving:
            self._moved(ruling, units)
            return
        for unit in units:
            orders.lose(ruling, unit)
        self.pass_the_go(ruling, units[0].side)

    def holds(self, ruling: LegionsRuling, unit: Detachment, check: Callable[[], bool]) -> bool:
        """From First Fire to Advancing Fire a detachment rolls once, and that stands for any later check."""
        breaking.break_formations(ruling)
        state = ruling.game.play.round
        if state.stage not in (FIRST_FIRE, COMBAT, ADVANCING_FIRE):
            return check()
        if unit.id in state.morale:
            ruling.emit(MoraleStood(unit.name, state.morale[unit.id]))
            return state.morale[unit.id]
        passed = check()
        note_round(ruling, morale={**state.morale, unit.id: passed})
        return passed

    def decisions(self, game: LegionsGame) -> list[Decision]:
        stage = game.play.round.stage if has_begun(game) else ""
        if stage == ORDERS:
            return orders.decisions(game)
        if stage == INITIATIVE:
            return [orders.initiative_decision(game.go)]
        return super().decisions(game)

    def move_on(self, ruling: LegionsRuling) -> None:
        if ruling.game.play.round.stage == ORDERS:
            orders.follow_the_seats(ruling)
        super().move_on(ruling)

    def after_losses(self, ruling: LegionsRuling) -> None:
        super().after_losses(ruling)
        breaking.break_formations(ruling)
        overwatch.review(ruling)

    def begin_turn(self, ruling: LegionsRuling) -> None:
        note_round(ruling, turn=ruling.game.turn, stage=ORDERS, ready=(), acts=0, orders={}, morale={}, opening=None)

    def next_stage(self, ruling: LegionsRuling) -> bool:
        game, stage = ruling.game, ruling.game.play.round.stage
        if stage == INITIATIVE or (stage == ORDERS and orders.unsealed(game)):
            return False
        if stage == ORDERS:
            self._reveal(ruling)
        elif stage == COMBAT and (due := [combat for combat in game.play.combats if rounds.is_due(game, combat)]):
            self.fight_next(ruling, due)
        elif stage in (END, SCORING):
            return self._end(ruling)
        else:
            self.enter(ruling, STAGES[STAGES.index(stage) + 1])
        return True

    def enter(self, ruling: LegionsRuling, stage: str) -> None:
        note_round(ruling, stage=stage, acts=0, opening=None)
        ruling.update(go=ruling.game.play.round.initiative or 0)
        game = ruling.game
        fleeing = stage == END and any(unit.has(FALL_BACK) for unit in game.living())
        if fleeing or self.to_act(game, 0) or self.to_act(game, 1):
            ruling.emit(StageBegan(stage))

    def fight(self, ruling: LegionsRuling, combat: Combat) -> None:
        rounds.fight_round(ruling, combat)

    def _moved(self, ruling: LegionsRuling, units: Sequence[Detachment]) -> None:
        for unit in units:
            ruling.mark(unit.id, ACTIVATED)
        note_round(ruling, opening=None)
        self.pass_the_go(ruling, units[0].side)

    def _reveal(self, ruling: LegionsRuling) -> None:
        orders.reveal(ruling)
        rolled = orders.roll_initiative(ruling)
        if rolled.chooses:
            note_round(ruling, stage=INITIATIVE)
            ruling.update(go=rolled.side)
        else:
            note_round(ruling, initiative=rolled.side)
            self.enter(ruling, MOVEMENT)

    def _end(self, ruling: LegionsRuling) -> bool:
        if ruling.game.play.round.stage == END:
            for fleeing in [unit.id for unit in ruling.game.living() if unit.has(FALL_BACK)]:
                breaking.flee(ruling, ruling.game.units[fleeing])
                self.after_losses(ruling)
        if self.is_decided(ruling) or not self.may_score(ruling):
            return False
        turns.end_turn(ruling)
        return True


def choose_initiative(ruling: LegionsRuling, action: orders.ChooseInitiative) -> None:
    game = ruling.game
    if not any(decision.kind == INITIATIVE for decision in game.decisions):
        raise Refusal(STALE)
    ruling.require_side([game.go], "the initiative")
    note_round(ruling, initiative=game.side(action.side))
    ruling.emit(orders.InitiativeChosen(game.go, action.side))
    WholeRound(ruling.system).enter(ruling, MOVEMENT)
