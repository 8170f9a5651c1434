"""The computer's thinking. It is handed a game and nothing else of the channel."""

from bot.computer import thinking
from bot.computer.advice import Advice
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.rules import SYSTEMS


def advise(game: AnyGame, side: int, level: str, actor: Actor) -> Advice | None:
    return thinking.advise(SYSTEMS[game.system], game, side, level, actor)
