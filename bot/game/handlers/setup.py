"""Starting a game and ending it."""

import re
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Assault, Concede, End, Ref, Start
from bot.game.decisions import OPENING, Decision, Option
from bot.game.handlers.units import enlist
from bot.game.people import Actor, Seats, Side
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Ending, Game
from bot.game.system import AnySystem
from bot.text import names
from bot.text.words import series

DRAW = "Draw"


def blank(system: AnySystem, umpire: Actor) -> AnyGame:
    """What a game is before its first action."""
    return Game(system.key, system.title, Seats((Side("Red"), Side("Blue")), umpire.player), system.play_type())


def start(ruling: AnyRuling, action: Start) -> None:
    if action.sides is not None:
        ruling.update(seats=replace(ruling.game.seats, sides=read_sides(action.sides)))
    if action.name is not None:
        ruling.update(name=names.clean(action.name))
    ruling.update(settings=replace(ruling.game.settings, campaign=action.campaign))
    for recruit in action.recruits:
        enlist(ruling, recruit, ruling.game.side(recruit.side))
    ruling.note(f"New game: {ruling.game.name}", action.intro)
    if isinstance(opening := action.opening, Assault):
        attacker, target = ruling.game.unit(opening.attacker), ruling.game.unit(opening.target)
        option = Option("open", "First fight", opening)
        prompt = f"Press First fight to send {attacker.name} against {target.name}."
        ruling.ask(Decision(OPENING, attacker.side, prompt, (option,), units=(attacker.id, target.id)))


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
    how = f"Ended by {ruling.actor.name}."
    if action.winner is None:
        if ruling.game.settings.campaign and ruling.game.rolled and not ruling.actor.manager:
            ruling.need_consent("end the game with no winner, so that it counts for nobody")
        finish(ruling, Ending(how=how))
    elif (winner := read_winner(ruling.game, action.winner)) is None:
        ruling.need_consent("end the game as a draw")
        finish(ruling, Ending(draw=True, how=how))
    else:
        ruling.need_consent(f"end the game as a win for {ruling.game.side_name(winner)}")
        finish(ruling, Ending(winner, how=how))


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
    ruling.require_side([number], "That surrender")
    if ruling.game.seats.sides[number].conceded:
        raise Refusal(f"{ruling.game.side_name(number)} has already conceded.")
    return number


def concede(ruling: AnyRuling, action: Concede) -> None:
    side, seats = conceding_side(ruling, action.side), ruling.game.seats
    left = [other for other in ruling.game.contenders if other != side]
    sides = tuple(replace(each, conceded=True) if number == side else each for number, each in enumerate(seats.sides))
    ruling.update(seats=replace(seats, sides=sides))
    conceded = f"{ruling.actor.name} conceded for {ruling.game.side_name(side)}."
    if len(left) == 1:
        finish(ruling, Ending(left[0], how=conceded))
    else:
        playing = series(map(ruling.game.side_name, left))
        ruling.note(f"{ruling.game.side_name(side)} concedes", conceded, f"{playing} play on.")


def finish(ruling: AnyRuling, ending: Ending) -> None:
    ruling.update(ending=ending, decisions=())
    ruling.note(f"Game over: {verdict(ruling.game)}", ending.how)


def verdict(game: AnyGame) -> str:
    if game.ending and game.ending.winner is not None:
        return f"a win for {game.side_name(game.ending.winner)}"
    return "a draw" if game.ending and game.ending.draw else "no winner named"
