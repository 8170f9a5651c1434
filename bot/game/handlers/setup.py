"""Starting a game and ending it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Action, Assault, Concede, End, Ref, Start
from bot.game.decisions import IMPORT, OPENING, Decision, Option
from bot.game.events import Event
from bot.game.handlers.seats import seat
from bot.game.handlers.units import enlist
from bot.game.people import Actor, Seats, Side
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Defeat, Ending, Game, Lesson
from bot.text import names

DRAW = "Draw"


class Started(Event, tag="started"):
    name: str
    intro: str
    rematch: bool


class Conceded(Event, tag="conceded"):
    """In a game that the other sides play on."""

    side: int
    playing: tuple[int, ...]


class GameOver(Event, tag="game-over"):
    ending: Ending

    def passes_the_absent(self) -> bool:
        return True

    def passes_the_computer(self, side: int) -> bool:
        return not self.ending.draw and self.ending.winner in (None, side)


def blank(system: AnyRulebook, umpire: Actor) -> AnyGame:
    """What a game is before its first action."""
    return Game(system.key, system.title, Seats((Side("Red"), Side("Blue")), umpire.player), system.play_type())


def start(ruling: AnyRuling, action: Start, *, rematch: bool = False) -> None:
    if action.sides is not None:
        ruling.update(seats=replace(ruling.game.seats, sides=read_sides(action.sides)))
    if action.name is not None:
        ruling.update(name=names.clean(action.name))
    ruling.update(settings=replace(ruling.game.settings, campaign=action.campaign))
    enlist(ruling, action.recruits)
    if action.lesson:
        ruling.update(lesson=Lesson(action.recruits, action.lesson, setup=action.setup))
    ruling.emit(Started(ruling.game.name, action.intro, rematch))
    if isinstance(opening := action.opening, Assault):
        attacker, target = ruling.game.unit(opening.attacker), ruling.game.unit(opening.target)
        option = Option("open", opening)
        ruling.ask(Decision(OPENING, attacker.side, (option,), units=(attacker.id, target.id)))


def start_scenario(perform: Callable[[AnyRuling, Action], None], ruling: AnyRuling, action: Start) -> None:
    start(ruling, action)
    stage(perform, ruling, action.setup)
    for side, player in enumerate(action.players):
        seat(ruling, player, ruling.game.side(side))


def stage(perform: Callable[[AnyRuling, Action], None], ruling: AnyRuling, setup: Sequence[Action]) -> None:
    """A scenario's set-up is part of its start: it is not told, and can't be undone."""
    game, said, author = ruling.game, len(ruling.events), ruling.author
    for action in setup:
        perform(ruling, action)
    del ruling.events[said:]
    ruling.author = author
    ruling.update(lesson=game.lesson)


def read_sides(typed: str) -> tuple[Side, ...]:
    parts = re.split(r"[,;，、\n]|\s+(?:vs?\.?|versus)\s+", typed, flags=re.IGNORECASE)
    parts = parts if len(parts) > 1 else re.split(r"/|\s+(?:and|&)\s+", typed)
    sides = [names.clean(part, "side's name") for part in parts if part.strip()]
    if not 2 <= len(sides) <= limits.SIDES:
        raise Refusal(f"A game has 2 to {limits.SIDES} sides. Put commas between them, like this: Red, Blue")
    if len({names.fold(side) for side in [*sides, DRAW]}) <= len(sides):
        raise Refusal(f"Each side needs a name of its own, and none can be called {DRAW}.")
    return tuple(Side(side) for side in sides)


def end(ruling: AnyRuling, action: End) -> None:
    if not ruling.actor.manager:
        ruling.require_part()
    if action.winner is None:
        ending = Ending()
        game = ruling.game
        counts = (game.settings.campaign and game.rolled) or game.begun or (game.scoring and game.scoring.points)
        lost = foregone(ruling.system, ruling.game) and not any(map(ruling.may_act, ruling.game.in_action))
        dropping_an_import = any(decision.kind == IMPORT for decision in ruling.game.decisions)
        disputable = bool(counts or lost) and not (ruling.actor.manager or dropping_an_import)
    else:
        winner = read_winner(ruling.game, action.winner)
        ending = Ending(winner, draw=winner is None)
        disputable = True
        if (result := foregone(ruling.system, ruling.game)) and result.winner == winner:
            ending, disputable = result, False
    if disputable:
        ruling.need_consent(GameOver(ending))
    finish(ruling, ending)


def foregone(system: AnyRulebook, game: AnyGame) -> Ending | None:
    """The result of a game in which the dice have left only one side with a unit. Nobody need agree to it."""
    beaten = [side for side in game.contenders if game.wiped_out(side)]
    left = [side for side in game.contenders if side not in beaten]
    if game.rules < 2 or not game.rolled or not beaten or len(left) != 1:
        return None
    return system.result(game) or Ending(left[0], defeats=tuple(Defeat(side, "wiped-out") for side in beaten))


def read_winner(game: AnyGame, winner: Ref) -> int | None:
    """A side's number, or None for a draw."""
    if isinstance(winner, int):
        return game.side(winner)
    outcomes = [*(side.name for side in game.seats.sides), DRAW]
    found = names.find("draw" if names.fold(winner) == "adraw" else winner, outcomes, str, "side")
    return None if found == DRAW else outcomes.index(found)


def conceding_side(ruling: AnyRuling, side: Ref | None) -> int:
    ruling.require_part()
    number = ruling.game.seats.side_of(ruling.actor.id) if side is None else ruling.game.side(side)
    if number is None:
        raise Refusal("You have no side to concede for. Name one with the side option, or use /game end.")
    ruling.require_side([number], "that surrender")
    if (out := ruling.game.seats.sides[number]).conceded:
        raise Refusal(f"{out.name} already {out.why_out}.")
    return number


def concede(ruling: AnyRuling, action: Concede) -> None:
    side, seats = conceding_side(ruling, action.side), ruling.game.seats
    left = [other for other in ruling.game.contenders if other != side]
    sides = tuple(replace(each, conceded=True) if number == side else each for number, each in enumerate(seats.sides))
    ruling.update(seats=replace(seats, sides=sides))
    if len(left) == 1:
        finish(ruling, Ending(left[0], defeats=(Defeat(side, "conceded"),)))
    else:
        ruling.emit(Conceded(side, tuple(left)))


def finish(ruling: AnyRuling, ending: Ending) -> None:
    ruling.update(ending=ending, decisions=())
    ruling.emit(GameOver(ending))
