"""Ending the turn."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import NextTurn
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.events import Event
from bot.game.handlers.declarations import combatants
from bot.game.handlers.setup import finish
from bot.game.rulebook import Combatants, list_combats
from bot.game.ruling import AnyRuling


class TurnEnded(Event, tag="turn-ended"):
    turn: int
    by_players: bool
    """False when the rules ended it."""
    cut_short: tuple[Combatants, ...] = ()

    def outline(self) -> object:
        return self.turn


def next_turn(ruling: AnyRuling, action: NextTurn) -> None:
    ruling.require_part()
    game = ruling.game
    declared = [combatants(game, decision) for decision in game.decisions if decision.kind == DECLARED]
    unfinished = (*ruling.system.unfinished(game), *declared)
    if unfinished and not (action.force and game.seats.is_neutral_umpire(ruling.actor.id)):
        fights = list_combats(unfinished)
        forcing = "Only a neutral umpire can force it." if action.force else "/board shows whose choice it is."
        raise Refusal(f"The turn can't end while a combat is open: {fights}. Finish it first. {forcing}")
    ended = TurnEnded(game.turn, by_players=True, cut_short=unfinished)
    ruling.need_consent(ended, None if game.rules < 2 else game.in_action)
    _end_turn(ruling, ended)


def end_turn(ruling: AnyRuling) -> None:
    """For rules that end a turn themselves."""
    _end_turn(ruling, TurnEnded(ruling.game.turn, by_players=False))


def _end_turn(ruling: AnyRuling, ended: TurnEnded) -> None:
    """Begin the next turn, unless the rules say that the game is over."""
    if ending := ruling.system.result(ruling.game):
        finish(ruling, ending)
        return
    ruling.emit(ended)
    passing = {marker.key for marker in ruling.system.markers_in(ruling.game) if not marker.lasts}
    units = {
        key: replace(unit, markers={name: n for name, n in unit.markers.items() if name not in passing})
        for key, unit in ruling.game.units.items()
    }
    ruling.update(units=units, turn=ruling.game.turn + 1)
    ruling.update(lesson=None)  # An example is one turn long.
    ruling.show(*(key for key, unit in units.items() if unit.markers))
    ruling.close(lambda decision: decision.kind not in (GO, REQUEST))
    ruling.procedures.end_turn(ruling)
