"""Games that come from another: one that is carried on from its export, and a rematch."""

from dataclasses import replace
from typing import ClassVar

from bot.game import recruits
from bot.game.actions import Action, Start
from bot.game.decisions import REQUEST
from bot.game.handlers.setup import start
from bot.game.people import Seats
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Settings
from bot.game.system import AnySystem


class Resume(Action, tag="resume"):
    undoable: ClassVar[bool] = False
    warnings: tuple[str, ...] = ()
    """What the other players should know about the file."""


class Rematch(Action, tag="rematch"):
    undoable: ClassVar[bool] = False
    start: Start
    seats: Seats
    settings: Settings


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
    ruling.note(
        f"Imported: {game.name}",
        f"{ruling.actor.name} imported this game in turn {game.turn} and is its umpire. It goes on under a new seed.",
        *action.warnings,
        "Players keep their seats, and /game replace hands one over. Standing orders need setting again.",
    )


def rematch_of(system: AnySystem, game: AnyGame, campaign: str) -> Rematch:
    """The same sides, players and settings, with every unit at full strength."""
    units = (replace(recruits.discharge(system, unit), side=game.side_name(unit.side)) for unit in game.units.values())
    seats = replace(game.seats, sides=tuple(replace(side, conceded=False) for side in game.seats.sides))
    intro = "A rematch: the same sides and settings, with every unit at full strength."
    return Rematch(Start(game.name, recruits=tuple(units), intro=intro, campaign=campaign), seats, game.settings)


def rematch(ruling: AnyRuling, action: Rematch) -> None:
    ruling.update(seats=action.seats, settings=action.settings)
    ruling.require_part()
    start(ruling, action.start)
