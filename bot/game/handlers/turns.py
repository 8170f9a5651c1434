"""Ending the turn."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import NextTurn
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.handlers.setup import finish
from bot.game.ruling import AnyRuling
from bot.text.words import series


def next_turn(ruling: AnyRuling, action: NextTurn) -> None:
    ruling.require_part()
    game = ruling.game
    declared = [d.proposal.what for d in game.decisions if d.kind == DECLARED and d.proposal]
    unfinished = series([*ruling.system.unfinished(game), *declared], most=4)
    if unfinished and not (action.force and game.seats.is_neutral_umpire(ruling.actor.id)):
        forcing = "Only a neutral umpire can force it." if action.force else "/board shows whose choice it is."
        raise Refusal(f"The turn can't end while a combat is open: {unfinished}. Finish it first. {forcing}")
    ruling.need_consent(f"end turn {game.turn}")
    cut_short = f"Cut short, with no further effect: {unfinished}." * bool(unfinished)
    end_turn(ruling, f"{ruling.actor.name} ended turn {game.turn}.", cut_short)


def end_turn(ruling: AnyRuling, *why: str) -> None:
    """Begin the next turn, unless the rules say that the game is over."""
    if ending := ruling.system.result(ruling.game):
        finish(ruling, ending)
        return
    passing = {marker.key: marker.label for marker in ruling.system.markers if not marker.lasts}
    cleared = f"{series(passing.values())} markers are cleared." * bool(passing)
    ruling.note(f"Turn {ruling.game.turn + 1} begins", *why, cleared)
    units = {
        key: replace(unit, markers={name: n for name, n in unit.markers.items() if name not in passing})
        for key, unit in ruling.game.units.items()
    }
    ruling.update(units=units, turn=ruling.game.turn + 1)
    ruling.show(*(key for key, unit in units.items() if unit.markers))
    ruling.close(lambda decision: decision.kind not in (GO, REQUEST))
    ruling.system.end_turn(ruling)
