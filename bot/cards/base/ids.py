"""Buttons hold no state: an id says what to do and to what, so it works after any restart.

An id is a verb and its arguments, joined by colons. Posted buttons live for ever, so a verb never changes its meaning.
"""

from bot.cards.base.card import Button


def route(verb: str, *arguments: object) -> str:
    """Only the last argument may hold a colon."""
    return ":".join(map(str, (verb, *arguments)))


def board_button(game_id: int) -> Button:
    return Button("Board", route("board", game_id, 0))


def assault_button(game_id: int) -> Button:
    return Button("Assault", route("assault", game_id), "primary")


def units_button(game_id: int) -> Button:
    return Button("Add units", route("recruit", game_id))


WAYS_IN = (
    Button("Try the example", route("examples"), "success"),
    Button("New game", route("new"), "primary"),
    Button("Quick fight", route("quick")),
)
