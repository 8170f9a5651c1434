"""The `later` option, which puts an order in the player's plan."""

from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Interaction
from bot.game.actions import Action
from bot.service.games import plans, play

LATER = "Add it to your secret plan, for when the go reaches you"


async def give(interaction: Interaction, action: Action, later: bool) -> None:
    await (answer_privately(interaction, plans.queue, action) if later else answer(interaction, play.act, action))
