"""Planned orders in Legions Imperialis. In a whole battle each waits for its own stage of the round."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.actions import Action, Withdraw
from bot.game.decisions import ORDERS
from bot.game.foresight import Part, marked
from bot.game.state import ACTIVATED
from bot.rules.detachments.foresight import DetachmentForesight
from bot.rules.legions.orders import ADVANCE, FIRST_FIRE, INITIATIVE
from bot.rules.legions.stages import ADVANCING_FIRE, MOVEMENT, SHOOTS_IN, STAGES
from bot.rules.legions.stats import LegionsGame


class LegionsForesight(DetachmentForesight):
    def parts(self, game: LegionsGame, action: Action) -> list[Part]:
        if isinstance(action, Withdraw) and action.unit is not None:
            return [Part(game.unit(action.unit).id, "withdraw")]
        return super().parts(game, action)

    def why_not_plan(self, game: LegionsGame, turn: int) -> str | None:
        if game.settings.whole_battle and (turn > game.turn or game.play.round.stage == ORDERS):
            return "A round's moves and shots can be planned once its sealed orders are revealed."
        return None

    def at_the_go(self, game: LegionsGame, side: int, done: Sequence[Part], *, shooting: bool) -> LegionsGame:
        game = super().at_the_go(game, side, done, shooting=shooting)
        state = game.play.round
        if not game.settings.whole_battle or state.stage not in STAGES:
            return game
        if not shooting:
            stage = MOVEMENT if state.stage == INITIATIVE else state.stage
            return game.changed(play=replace(game.play, round=replace(state, stage=stage, opening=None)))
        if STAGES.index(state.stage) > STAGES.index(ADVANCING_FIRE):
            return game
        # Both stages of fire are imagined as one, so that a single list holds every shot that is still to come.
        early = STAGES.index(state.stage) <= STAGES.index(FIRST_FIRE)
        orders = {unit: ADVANCE if early and order == FIRST_FIRE else order for unit, order in state.orders.items()}
        state = replace(state, stage=ADVANCING_FIRE, orders=orders, opening=None)
        return marked(game.changed(play=replace(game.play, round=state)), [part.unit for part in done], ACTIVATED)

    def is_due(self, game: LegionsGame, parts: Sequence[Part]) -> bool:
        state = game.play.round
        if not game.settings.whole_battle or not parts:
            return True
        if parts[0].deed != "fire":
            return state.stage == MOVEMENT
        return state.stage in SHOOTS_IN and state.orders.get(parts[0].unit) == SHOOTS_IN[state.stage]
