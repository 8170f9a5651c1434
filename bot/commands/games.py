"""/game and /campaign."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, choices, describe

from bot.cards.base.card import Card
from bot.commands import leagues
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately, upload
from bot.commands.base_client import Commands, Interaction, player_of
from bot.commands.options import SYSTEM_CHOICES
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.computers import OFF, USUAL_LEVEL, SeatComputer
from bot.game.people import LEVELS
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.files import exports
from bot.service.games import absences, campaigns, imports, play, starts
from bot.service.hosting import purge

game = app_commands.Group(name="game", description="This channel's game")
campaign = app_commands.Group(name="campaign", description="Many games in one table")


@game.command(description="Begin a game in this channel or thread")
@describe(system="The rules", scenario="A ready-made game, with its rules and units", name="What to call it")
@describe(sides="Their names (Red, Blue)", thread="Give it a thread of its own", campaign="Put it in a campaign")
@choices(system=SYSTEM_CHOICES)
@autocomplete(scenario=suggest.scenario, campaign=suggest.open_campaign)
async def start(
    interaction: Interaction,
    system: str | None = None,
    scenario: str | None = None,
    name: str | None = None,
    sides: str | None = None,
    thread: bool = False,
    campaign: str | None = None,
) -> None:
    await answer(interaction, starts.start, system, scenario, starts.Wishes(name, sides, campaign, thread))


@game.command(description="Take a side")
@describe(side="The side to play for")
@autocomplete(side=suggest.side)
async def join(interaction: Interaction, side: str) -> None:
    await answer(interaction, play.act, a.Join(side))


@game.command(description="Give a side to the computer, or take it back")
@describe(side="The side that it plays", level="How well it plays (hard), or off")
@choices(level=[app_commands.Choice(name=level, value=level) for level in (*LEVELS, OFF)])
@autocomplete(side=suggest.side)
async def computer(interaction: Interaction, side: str, level: str = USUAL_LEVEL) -> None:
    await answer(interaction, play.act, SeatComputer(side, level))


@game.command(description="Give up your seat")
async def leave(interaction: Interaction) -> None:
    await answer(interaction, play.act, a.Leave())


@game.command(description="Give up the game for your side")
@describe(side="For an umpire: the side that gives up")
@autocomplete(side=suggest.side)
async def concede(interaction: Interaction, side: str | None = None) -> None:
    await answer_privately(interaction, play.ask_to_concede, side)


@game.command(description="Hand a seat, or the umpire's role, to someone else")
@describe(player="Who leaves", by="Who takes over")
async def replace(interaction: Interaction, player: discord.User, by: discord.User) -> None:
    async def hand_over(context: Context) -> Card | Showing:
        if by.bot:
            raise Refusal("A bot can't take over. Name a person as by.")
        return await play.act(context, a.HandOver(player_of(player), player_of(by)))

    await answer(interaction, hand_over)


@game.command(description="Ask to hold your clock until a date, or see who is away or silent")
@describe(until="Your last day away: Friday, 3 November, 10 days. Or back, if you return early")
async def away(interaction: Interaction, until: str | None = None) -> None:
    await answer(interaction, absences.away, until)


@game.command(description="Win against a side that has been silent for 72 hours, in spite of a warning")
async def claim(interaction: Interaction) -> None:
    await answer(interaction, absences.ask_to_claim)


@game.command(description="Show the settings, or change some")
@describe(
    confirm="An assault or a shot waits for the defender before it is rolled",
    campaign="A campaign to put it in, or none",
)
@describe(remind="Remind after this long: 10m, 48h, 2 days, off", deadline="Take the default after this long, or off")
@describe(command_dice="Combat HQ: play with Command Dice and Morale", rule="A house setting", value="Its value")
@describe(whole_battle="Imperius and Legions: I run the turns, with shooting", turns="The last turn, or 0 for none")
@describe(points_limit="The most points in a side's list, or 0", lock_armies="Any change to an army needs consent")
@autocomplete(remind=suggest.duration, deadline=suggest.duration, campaign=suggest.open_campaign)
@autocomplete(rule=suggest.rule, value=suggest.rule_value)
async def settings(
    interaction: Interaction,
    confirm: bool | None = None,
    remind: str | None = None,
    deadline: str | None = None,
    campaign: str | None = None,
    command_dice: bool | None = None,
    rule: str | None = None,
    value: str | None = None,
    whole_battle: bool | None = None,
    turns: int | None = None,
    points_limit: int | None = None,
    lock_armies: bool | None = None,
) -> None:
    house = {} if command_dice is None else {"command_dice": "on" if command_dice else "off"}
    await answer(
        interaction,
        play.settings,
        a.Configure(confirm, None, None, campaign, house, whole_battle, turns, points_limit, lock_armies),
        (remind, deadline),
        rule,
        value,
    )


@game.command(description="End the game, with a battle report and the dice seed")
@describe(winner="A side, or Draw")
@autocomplete(winner=suggest.winner)
async def end(interaction: Interaction, winner: str | None = None) -> None:
    await answer_privately(interaction, play.ask_to_end, winner)


@game.command(description="The whole game as a file")
async def export(interaction: Interaction) -> None:
    await answer(interaction, exports.export)


@game.command(name="import", description="Carry on an exported game here")
@describe(file="A file from /game export")
async def import_game(interaction: Interaction, file: discord.Attachment) -> None:
    await answer(interaction, imports.import_game, upload(file))


@game.command(name="purge", description="Manage Server only: delete all that I store about this server")
async def purge_server(interaction: Interaction) -> None:
    await answer_privately(interaction, purge.ask_to_purge)


@campaign.command(name="start", description="Begin a campaign in this server")
@describe(name="What to call it")
async def start_campaign(interaction: Interaction, name: str) -> None:
    await answer(interaction, campaigns.start, name)


@campaign.command(description="A campaign's games in progress, results and table")
@describe(name="Needed only when there are several")
@autocomplete(name=suggest.any_campaign)
async def standings(interaction: Interaction, name: str | None = None) -> None:
    await answer(interaction, campaigns.standings, name)


@campaign.command(name="end", description="Close a campaign. Games that are not over no longer count")
@describe(name="The campaign")
@autocomplete(name=suggest.open_campaign)
async def end_campaign(interaction: Interaction, name: str) -> None:
    await answer(interaction, campaigns.end, name)


leagues.add_to(campaign)
COMMANDS: Commands = (game, campaign)
