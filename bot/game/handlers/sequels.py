"""Games that come from another: one that is carried on from its export, and a rematch."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game import absence, recruits
from bot.game.actions import Action, End, Expire, HandOver, Leave, Press, Start
from bot.game.decisions import IMPORT, REQUEST, STALE, Decision, Option
from bot.game.events import Event
from bot.game.handlers.absences import CheckSilence, ClaimGame, StillHere
from bot.game.handlers.maps import lay
from bot.game.handlers.objectives import restore
from bot.game.handlers.requests import Agree, Decline
from bot.game.handlers.setup import finish, start
from bot.game.people import ANONYMOUS, Player, Seats
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Ending, Scoring, Settings
from bot.tabletop.model import Layout, Objective
from bot.text.words import series


class Resume(Action, tag="resume"):
    undoable: ClassVar[bool] = False
    warnings: tuple[str, ...] = ()
    """What the other players should know about the file."""
    vacated: tuple[int, ...] = ()
    """Anonymous players, who could never agree."""


class Rematch(Action, tag="rematch"):
    undoable: ClassVar[bool] = False
    start: Start
    seats: Seats
    settings: Settings
    layout: Layout | None = None
    objectives: tuple[Objective, ...] = ()
    scoring: Scoring | None = None
    sequel: bool = False
    """It is the next battle, fought by the survivors of the last."""


class Imported(Event, tag="imported"):
    warnings: tuple[str, ...]


class CarryOn(Action, tag="carry-on"):
    """One player's consent to an import."""

    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2


class TurnDown(Action, tag="turn-down"):
    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2


class ImportAgreed(Event, tag="import-agreed"):
    pass


class ImportRefused(Event, tag="import-refused"):
    pass


_ABOUT_ABSENTEES = (CheckSilence, StillHere, ClaimGame, Agree, Decline, Expire)
"""The last three answer someone who offers to take an absentee's seat, which is the only request that can be open."""
_WHILE_WAITING = (Press, CarryOn, TurnDown, End, Leave, HandOver, Resume, *_ABOUT_ABSENTEES)


def resume(ruling: AnyRuling, action: Resume) -> None:
    """A file is only a claim, so nothing can be played until every other person in it has agreed."""
    game, importer = replace(ruling.game, seats=ruling.game.seats.without(action.vacated)), ruling.actor.player
    if game.rules >= 2 and game.seats.side_of(importer.id) is not None and game.seats.umpire.id not in action.vacated:
        game = _with_its_umpire_seated(game)
    ruling.update(
        imported=True,
        seats=replace(game.seats, umpire=importer),
        settings=replace(game.settings, campaign=""),
        decisions=(),
        held=tuple(decision for decision in (*game.held, *game.decisions) if decision.kind not in (REQUEST, IMPORT)),
        last=None,
        lapsed=(),
        silences=(),
        away=(),
        go_due=None,
    )
    others = [player.id for side in game.seats.sides for player in side.people if player.id != importer.id]
    ruling.show(*game.units)
    ruling.emit(Imported(action.warnings))
    if others and game.rules >= 2:
        options = (Option("agree", CarryOn()), Option("refuse", TurnDown()))
        ruling.ask(Decision(IMPORT, 0, options, "refuse"))
        _wait_for(ruling, others)
    else:
        _wait_for(ruling, [])


def _with_its_umpire_seated(game: AnyGame) -> AnyGame:
    """An umpire who ran a side against the importer is an opponent like any other, and keeps that side."""
    seats = game.seats
    run = next((unit.side for unit in game.units.values() if not seats.sides[unit.side].players), None)
    if run is None or seats.side_of(seats.umpire.id) is not None:
        return game
    sides = (
        replace(side, players=(seats.umpire,)) if number == run else side for number, side in enumerate(seats.sides)
    )
    return replace(game, seats=replace(seats, sides=tuple(sides), ever_seated=(*seats.ever_seated, seats.umpire.id)))


def carry_on(ruling: AnyRuling, action: CarryOn) -> None:
    ruling.emit(ImportAgreed())
    _wait_for(ruling, [user for user in _awaited(ruling) if user != ruling.actor.id])


def turn_down(ruling: AnyRuling, action: TurnDown) -> None:
    _awaited(ruling)
    ruling.emit(ImportRefused())
    finish(ruling, Ending())


def awaited_import(game: AnyGame) -> Decision | None:
    return next((decision for decision in game.decisions if decision.kind == IMPORT), None)


def require_agreed(ruling: AnyRuling, action: Action) -> None:
    """Until then, the importer has none of an umpire's powers. A member with Manage Channels keeps their own."""
    if not (waiting := awaited_import(ruling.game)):
        return
    names_a_winner = isinstance(action, End) and action.winner is not None
    moves_a_seat = isinstance(action, HandOver) and not (ruling.actor.manager or _frees_it(ruling, action))
    if not isinstance(action, _WHILE_WAITING) or names_a_winner or moves_a_seat:
        who = series(player.name for player in ruling.game.answering(waiting))
        raise Refusal(f"This imported game waits for {who} to agree. /board has the buttons, and /game end drops it.")


def _frees_it(ruling: AnyRuling, action: HandOver) -> bool:
    game, actor = ruling.game, ruling.actor
    takes_the_seat = game.seats.side_of(action.by.id) is None
    return takes_the_seat and absence.may_replace(game, actor.id, action.player.id)


def follow_the_seats(ruling: AnyRuling, before: AnyGame) -> None:
    """Whoever leaves or forfeits is no longer waited for, and whoever is given a seat is."""
    if (waiting := awaited_import(ruling.game)) and ruling.game.seats.sides != before.seats.sides:
        seated = [player.id for side in ruling.game.seats.sides for player in side.players]
        unasked = (
            user for user in seated if before.seats.side_of(user) is None and user != ruling.game.seats.umpire.id
        )
        sides = zip(before.seats.sides, ruling.game.seats.sides, strict=True)
        out = [player.id for was, now in sides if now.conceded and not was.conceded for player in now.players]
        _wait_for(ruling, [*(user for user in waiting.people if user in seated and user not in out), *unasked])


def _awaited(ruling: AnyRuling) -> tuple[int, ...]:
    waiting = awaited_import(ruling.game)
    if not waiting or ruling.actor.id not in waiting.people:
        raise Refusal(STALE)
    return waiting.people


def _wait_for(ruling: AnyRuling, people: list[int]) -> None:
    """With nobody left, the game's open choices are put again. No deadline answers for a person."""
    game = ruling.game
    if people and (waiting := awaited_import(game)):
        side = game.seats.side_of(people[0]) or 0
        ruling.update(decisions=(replace(waiting, side=side, people=tuple(people), due=None, nonce=""),))
        return
    ruling.update(decisions=(), held=())
    for decision in game.held:
        ruling.ask(replace(decision, restored=True))


def rematch_of(system: AnyRulebook, game: AnyGame, campaign: str, asker: Player) -> Rematch:
    """The same sides, players and settings, with every unit at full strength. Anonymous players are left out."""
    units = (replace(recruits.afresh(system, unit), side=game.side_name(unit.side)) for unit in game.units.values())
    sides = (replace(side, conceded=False, forfeited=False, former=()) for side in game.seats.sides)
    seats = replace(game.seats, sides=tuple(sides), unranked=False)
    seats = seats.without(seats.anonymous)
    if seats.umpire.id in ANONYMOUS and seats.side_of(asker.id) is not None:
        seats = replace(seats, umpire=asker)
    return Rematch(
        Start(game.name, recruits=tuple(units), campaign=campaign),
        seats,
        game.settings,
        game.map.layout if game.map else None,
        tuple(replace(each, holder=None) for each in game.map.objectives) if game.map else (),
        game.scoring,
    )


def rematch(ruling: AnyRuling, action: Rematch) -> None:
    ruling.update(seats=action.seats, settings=action.settings)
    ruling.require_part()
    start(ruling, action.start, rematch=not action.sequel)
    game = ruling.game
    sides = (replace(each, musters=bool(each.level) and not game.living(n)) for n, each in enumerate(game.seats.sides))
    ruling.update(seats=replace(game.seats, sides=tuple(sides)))
    if action.layout:
        lay(ruling, action.layout, action.objectives)
    if action.scoring:
        restore(ruling, action.scoring)
