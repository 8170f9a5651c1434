"""Objectives and victory points."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer
from bot.commands.base_client import Commands, Interaction
from bot.game.field import Field
from bot.game.handlers.objectives import AddObjective, RemoveObjective
from bot.game.handlers.scores import CONTESTED, NOBODY, Award, Claim
from bot.service.games import play

objective = app_commands.Group(name="objective", description="Objectives and victory points")
_named = suggest.from_game(lambda system, game, given: (each.name for each in game.objectives))
_piece = suggest.from_game(lambda system, game, given: (piece.name for piece in Field(system, game).layout.terrain))
_holder = suggest.from_game(lambda system, game, given: [*(side.name for side in game.seats.sides), CONTESTED, NOBODY])


@objective.command(description="Add an objective, which scores for its holder as each turn ends")
@describe(name="Such as Bridge", points="What it scores a turn (1)")
@describe(at="On a map: a square (F7), a point (24,13.5) or terrain (across the middle)")
@autocomplete(at=_piece)
async def add(interaction: Interaction, name: str, at: str | None = None, points: int | None = None) -> None:
    await answer(interaction, play.act, AddObjective(name, at, points))


@objective.command(description="Take an objective out of the game")
@describe(name="The objective")
@autocomplete(name=_named)
async def remove(interaction: Interaction, name: str) -> None:
    await answer(interaction, play.act, RemoveObjective(name))


@objective.command(description="With no map: say who holds an objective. The other side must agree")
@describe(name="The objective", side="A side, Contested or Nobody (your side)")
@autocomplete(name=_named, side=_holder)
async def claim(interaction: Interaction, name: str, side: str | None = None) -> None:
    await answer(interaction, play.act, Claim({name: side}))


@objective.command(description="Give a side victory points. The other side must agree")
@describe(side="The side that scores", points="Negative to take some away", reason="What they are for")
@autocomplete(side=suggest.side)
async def score(interaction: Interaction, side: str, points: int, reason: str) -> None:
    await answer(interaction, play.act, Award(side, points, reason))


COMMANDS: Commands = (objective,)
