"""Ending the turn."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import NextTurn
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.play.setup import finish
from bot.game.table import AnyTable
from bot.game.words import series


def next_turn(table: AnyTable, action: NextTurn) -> None:
    table.require_part()
    game = table.game
    declared = [d.proposal.what for d in game.decisions if d.kind == DECLARED and d.proposal]
    unfinished = series([*table.system.unfinished(game), *declared], most=4)
    if unfinished and not (action.force and game.seats.is_neutral_umpire(table.actor.id)):
        forcing = "Only a neutral umpire can force it." if action.force else "/board shows whose choice it is."
        raise Refusal(f"The turn can't end while a combat is open: {unfinished}. Finish it first. {forcing}")
    table.need_consent(f"end turn {game.turn}")
    cut_short = f"Cut short, with no further effect: {unfinished}." * bool(unfinished)
    end_turn(table, f"{table.actor.name} ended turn {game.turn}.", cut_short)


def end_turn(table: AnyTable, *why: str) -> None:
    """Begin the next turn, unless the rules say that the game is over."""
    if ending := table.system.result(table.game):
        finish(table, ending)
        return
    passing = {marker.key: marker.label for marker in table.system.markers if not marker.lasts}
    cleared = f"{series(passing.values())} markers are cleared." * bool(passing)
    table.note(f"Turn {table.game.turn + 1} begins", *why, cleared)
    units = {
        key: replace(unit, markers={name: n for name, n in unit.markers.items() if name not in passing})
        for key, unit in table.game.units.items()
    }
    table.update(units=units, turn=table.game.turn + 1)
    table.show(*(key for key, unit in units.items() if unit.markers))
    table.close(lambda decision: decision.kind not in (GO, REQUEST))
    table.system.end_turn(table)
