"""Ending the turn."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game import scoring
from bot.game.actions import NextTurn
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.events import Event
from bot.game.handlers import scores
from bot.game.handlers.declarations import combatants
from bot.game.handlers.setup import finish
from bot.game.rulebook import Combatants, list_combats
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.text.words import series


class TurnEnded(Event, tag="turn-ended"):
    holds_clocks: ClassVar[bool] = True
    at_deadline: ClassVar[str] = "agree"
    turn: int
    by_players: bool
    """False when the rules ended it."""
    cut_short: tuple[Combatants, ...] = ()
    last: bool = False
    """It ends the game."""

    def outline(self) -> object:
        return self.turn


def next_turn(ruling: AnyRuling, action: NextTurn) -> None:
    ruling.require_part()
    game = ruling.game
    declared = [combatants(game, decision) for decision in game.decisions if decision.kind == DECLARED]
    unfinished = (*ruling.system.unfinished(game), *declared)
    forced = action.force and game.seats.is_neutral_umpire(ruling.actor.id)
    if unfinished and not forced:
        fights = list_combats(unfinished)
        forcing = "Only a neutral umpire can force it." if action.force else "/board shows whose choice it is."
        raise Refusal(f"The turn can't end while a combat is open: {fights}. Finish it first. {forcing}")
    if (claims := scores.open_claims(game)) and not forced:
        raise Refusal(f"The turn can't end while a claim about {series(claims)} is open. /board has its buttons.")
    ended = TurnEnded(game.turn, by_players=True, cut_short=unfinished, last=scoring.is_last_turn(ruling.system, game))
    ruling.need_consent(ended, None if game.rules < 2 else game.in_action)
    _end_turn(ruling, ended)
    if not ruling.game.ending and not ruling.system.runs_turns(game):
        _make_up_for_a_lost_go(ruling, game)


def _make_up_for_a_lost_go(ruling: AnyRuling, before: AnyGame) -> None:
    """The computer agrees to end any turn, so it begins the next if it was never passed the go."""
    owed = [side for side in before.seats.computers if side in before.in_action and side not in before.passed_to]
    if owed and ruling.game.go not in owed:
        ruling.update(go=owed[0])


def end_turn(ruling: AnyRuling) -> None:
    """For rules that end a turn themselves."""
    _end_turn(ruling, TurnEnded(ruling.game.turn, by_players=False))


def _end_turn(ruling: AnyRuling, ended: TurnEnded) -> None:
    """Score, then begin the next turn, unless the rules say that the game is over or this turn was its last."""
    scores.score_the_turn(ruling)
    ending = ruling.system.result(ruling.game)
    if ending is None and scoring.is_last_turn(ruling.system, ruling.game):
        ending = scoring.result_on_points(ruling.game)
    if ending:
        finish(ruling, ending)
        return
    ruling.emit(ended)
    passing = {marker.key for marker in ruling.system.markers_in(ruling.game) if not marker.lasts}
    units = {
        key: replace(unit, markers={name: n for name, n in unit.markers.items() if name not in passing})
        for key, unit in ruling.game.units.items()
    }
    ruling.update(units=units, turn=ruling.game.turn + 1, passed_to=())
    ruling.update(lesson=None)  # An example is one turn long.
    ruling.show(*(key for key, unit in units.items() if unit.markers))
    ruling.close(lambda decision: decision.kind not in (GO, REQUEST))
    ruling.procedures.end_turn(ruling)
