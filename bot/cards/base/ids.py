"""Buttons hold no state: an id says what to do and to what, so it works after any restart.

An id is a verb and its arguments, joined by colons. Posted buttons live for ever, so a verb never changes its meaning.
"""

from bot.cards.base.card import Button


def route(verb: str, *arguments: object) -> str:
    """Only the last argument may hold a colon."""
    return ":".join(map(str, (verb, *arguments)))


def board_button(game_id: int) -> Button:
    return Button("Board", route("board", game_id, 0))


def map_button(game_id: int) -> Button:
    return Button("Map", route("map", game_id))


def play_button(game_id: int) -> Button:
    return Button("Play", route("play", game_id), "success")


def hint_button(game_id: int, side: int) -> Button:
    return Button("Hint", route("hint", game_id, side))


def offer(game_id: int, key: str, side: int | None = None) -> str:
    """Opens the panel at one offer. With no side, it is for whichever of the presser's sides has it."""
    return route("offer", game_id, "" if side is None else side, key)


PLAY_THE_COMPUTER = Button("Play the computer", route("computer"))
WAYS_TO_A_GAME = (
    Button("Try the example", route("examples"), "success"),
    Button("New game", route("new"), "primary"),
    PLAY_THE_COMPUTER,
)
WAYS_IN = (*WAYS_TO_A_GAME, Button("Quick fight", route("quick")))
