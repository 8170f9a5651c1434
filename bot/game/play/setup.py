"""Starting a game and ending it."""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.game import limits, names
from bot.game.actions import Assault, Concede, End, Ref, Start
from bot.game.decisions import OPENING, Decision, Option
from bot.game.people import Actor, Seats, Side
from bot.game.play.units import enlist
from bot.game.state import AnyGame, Ending, Game
from bot.game.system import AnySystem
from bot.game.table import AnyTable
from bot.game.words import series

DRAW = "Draw"


def blank(system: AnySystem, umpire: Actor) -> AnyGame:
    """What a game is before its first action."""
    return Game(system.key, system.title, Seats((Side("Red"), Side("Blue")), umpire.player), system.play_type())


def start(table: AnyTable, action: Start) -> None:
    if action.sides is not None:
        table.update(seats=replace(table.game.seats, sides=read_sides(action.sides)))
    if action.name is not None:
        table.update(name=names.clean(action.name))
    table.update(settings=replace(table.game.settings, campaign=action.campaign))
    for recruit in action.recruits:
        enlist(table, recruit, table.game.side(recruit.side))
    table.note(f"New game: {table.game.name}", action.intro)
    if isinstance(opening := action.opening, Assault):
        attacker, target = table.game.unit(opening.attacker), table.game.unit(opening.target)
        option = Option("open", "First fight", opening)
        prompt = f"Press First fight to send {attacker.name} against {target.name}."
        table.ask(Decision(OPENING, attacker.side, prompt, (option,), units=(attacker.id, target.id)))


def read_sides(typed: str) -> tuple[Side, ...]:
    parts = re.split(r"[,;，、\n]|\s+(?:vs?\.?|versus)\s+", typed, flags=re.IGNORECASE)
    parts = parts if len(parts) > 1 else re.split(r"/|\s+(?:and|&)\s+", typed)
    sides = [names.clean(part, "side's name") for part in parts if part.strip()]
    if not 2 <= len(sides) <= limits.SIDES:
        raise Refusal(f"A game has 2 to {limits.SIDES} sides. Put commas between them, like this: Red, Blue")
    if len({names.fold(side) for side in [*sides, DRAW]}) <= len(sides):
        raise Refusal(f"Each side needs a name of its own, and none can be called {DRAW}.")
    return tuple(Side(side) for side in sides)


def end(table: AnyTable, action: End) -> None:
    if not table.actor.manager:
        table.require_part()
    how = f"Ended by {table.actor.name}."
    if action.winner is None:
        if table.game.settings.campaign and table.game.rolled and not table.actor.manager:
            table.need_consent("end the game with no winner, so that it counts for nobody")
        finish(table, Ending(how=how))
    elif (winner := read_winner(table.game, action.winner)) is None:
        table.need_consent("end the game as a draw")
        finish(table, Ending(draw=True, how=how))
    else:
        table.need_consent(f"end the game as a win for {table.game.side_name(winner)}")
        finish(table, Ending(winner, how=how))


def read_winner(game: AnyGame, winner: Ref) -> int | None:
    """A side's number, or None for a draw."""
    if isinstance(winner, int):
        return game.side(winner)
    outcomes = [*(side.name for side in game.seats.sides), DRAW]
    found = names.find("draw" if names.fold(winner) == "adraw" else winner, outcomes, str, "side")
    return None if found == DRAW else outcomes.index(found)


def conceding_side(table: AnyTable, side: Ref | None) -> int:
    table.require_part()
    number = table.game.seats.side_of(table.actor.id) if side is None else table.game.side(side)
    if number is None:
        raise Refusal("You have no side to concede for. Name one with the side option, or use /game end.")
    table.require_side([number], "That surrender")
    if table.game.seats.sides[number].conceded:
        raise Refusal(f"{table.game.side_name(number)} has already conceded.")
    return number


def concede(table: AnyTable, action: Concede) -> None:
    side, seats = conceding_side(table, action.side), table.game.seats
    left = [other for other in table.game.contenders if other != side]
    sides = tuple(replace(each, conceded=True) if number == side else each for number, each in enumerate(seats.sides))
    table.update(seats=replace(seats, sides=sides))
    conceded = f"{table.actor.name} conceded for {table.game.side_name(side)}."
    if len(left) == 1:
        finish(table, Ending(left[0], how=conceded))
    else:
        playing = series(map(table.game.side_name, left))
        table.note(f"{table.game.side_name(side)} concedes", conceded, f"{playing} play on.")


def finish(table: AnyTable, ending: Ending) -> None:
    table.update(ending=ending, decisions=())
    table.note(f"Game over: {verdict(table.game)}", ending.how)


def verdict(game: AnyGame) -> str:
    if game.ending and game.ending.winner is not None:
        return f"a win for {game.side_name(game.ending.winner)}"
    return "a draw" if game.ending and game.ending.draw else "no winner named"
