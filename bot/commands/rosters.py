"""/campaign roster and /campaign replacements."""

import discord
from discord.app_commands import autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction, player_of
from bot.commands.games import campaign
from bot.service.armies import campaign_rosters

_NAME = "The campaign. Needed only when there are several"


@campaign.command(description="A player's units in a campaign, with their losses and their records")
@describe(name=_NAME, player="Whose (yours)", add="A saved army to add to your roster")
@autocomplete(name=suggest.any_campaign, add=suggest.army)
async def roster(
    interaction: Interaction, name: str | None = None, player: discord.User | None = None, add: str | None = None
) -> None:
    reply = answer_privately if add is None else answer
    await reply(interaction, campaign_rosters.show, name, player_of(player) if player else None, add)


@campaign.command(description="Show or set what rosters get back after each battle")
@describe(name=_NAME, recover="The percentage of its missing DP or wounds that each unit gets back")
@describe(points="Points for each roster, spent on what is still missing", rebuild="Destroyed units share in both")
@describe(rally="Markers such as Suppressed and Broken come off")
@autocomplete(name=suggest.open_campaign)
async def replacements(
    interaction: Interaction,
    name: str | None = None,
    recover: int | None = None,
    points: int | None = None,
    rebuild: bool | None = None,
    rally: bool | None = None,
) -> None:
    given = {"recover": recover, "points": points, "rebuild": rebuild, "rally": rally}
    reply = answer_privately if all(value is None for value in given.values()) else answer
    await reply(interaction, campaign_rosters.replacements, name, given)


COMMANDS: Commands = (campaign,)
