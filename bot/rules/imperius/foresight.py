"""Planned orders in Imperius Dominatus. A planned move with no shot after it is a whole activation."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.actions import Action, Done
from bot.game.foresight import Part, Trial, marked
from bot.game.state import ACTIVATED
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.foresight import DetachmentForesight


class ImperiusForesight(DetachmentForesight):
    def next_turn(self, game: Battle) -> Battle:
        game = super().next_turn(game)
        state = replace(game.play.round, turn=game.turn, active=None) if game.settings.whole_battle else game.play.round
        return game.changed(play=replace(game.play, combats=(), round=state))

    def at_the_go(self, game: Battle, side: int, done: Sequence[Part], *, shooting: bool) -> Battle:
        game = super().at_the_go(game, side, done, shooting=shooting)
        if not game.settings.whole_battle:
            return game
        game = marked(game, [part.unit for part in done], ACTIVATED)
        if shooting:
            active = [unit for unit in game.units if unit == game.play.round.active]
            last = dict.fromkeys(active, "move") | {part.unit: part.deed for part in done}
            game = marked(game, [unit for unit, deed in last.items() if deed in ("move", "disembark")], ACTIVATED, 0)
        return game.changed(play=replace(game.play, round=replace(game.play.round, active=None)))

    def prelude(self, game: Battle, action: Action, trial: Trial) -> Action | None:
        active = game.play.round.active
        return Done() if active is not None and not any(p.unit == active for p in self.parts(game, action)) else None
