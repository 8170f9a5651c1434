"""Games that come from another: one that is carried on from its export, and a rematch."""

from dataclasses import replace
from typing import ClassVar

from bot.game import recruits
from bot.game.actions import Action, Start
from bot.game.decisions import REQUEST
from bot.game.events import Event
from bot.game.handlers.setup import start
from bot.game.people import Seats
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Settings


class Resume(Action, tag="resume"):
    undoable: ClassVar[bool] = False
    warnings: tuple[str, ...] = ()
    """What the other players should know about the file."""


class Rematch(Action, tag="rematch"):
    undoable: ClassVar[bool] = False
    start: Start
    seats: Seats
    settings: Settings


class Imported(Event, tag="imported"):
    warnings: tuple[str, ...]


def resume(ruling: AnyRuling, action: Resume) -> None:
    """The players keep their seats. Open choices are put again, and nothing before now can be undone."""
    game = ruling.game
    ruling.update(
        imported=True,
        seats=replace(game.seats, umpire=ruling.actor.player),
        settings=replace(game.settings, campaign=""),
        decisions=(),
        last=None,
        lapsed=(),
    )
    for decision in game.decisions:
        if decision.kind != REQUEST:
            ruling.ask(replace(decision, restored=True))
    ruling.show(*game.units)
    ruling.emit(Imported(action.warnings))


def rematch_of(system: AnyRulebook, game: AnyGame, campaign: str) -> Rematch:
    """The same sides, players and settings, with every unit at full strength."""
    units = (replace(recruits.discharge(system, unit), side=game.side_name(unit.side)) for unit in game.units.values())
    seats = replace(game.seats, sides=tuple(replace(side, conceded=False) for side in game.seats.sides))
    return Rematch(Start(game.name, recruits=tuple(units), campaign=campaign), seats, game.settings)


def rematch(ruling: AnyRuling, action: Rematch) -> None:
    ruling.update(seats=action.seats, settings=action.settings)
    ruling.require_part()
    start(ruling, action.start, rematch=True)
