"""The league's part of /campaign, and its buttons."""

from collections.abc import Awaitable, Callable
from typing import cast

import discord
from discord.app_commands import Choice, Range, autocomplete, choices, describe, rename

from bot.cards.base.card import Card
from bot.cards.games.leagues import CLAIMS, FORMATS
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Interaction, player_of
from bot.commands.options import SYSTEM_CHOICES
from bot.errors import Refusal
from bot.leagues.league import Format
from bot.service.core.context import Context
from bot.service.games import campaigns
from bot.service.games.campaigns import Tag
from bot.service.leagues import entries, fixtures, reporting

_WHICH = "The campaign, if there are several"


@describe(name=_WHICH)
@autocomplete(name=suggest.open_campaign)
async def join(interaction: Interaction, name: str | None = None) -> None:
    await answer(interaction, entries.join, name)


@describe(name=_WHICH, player="For the organiser: someone else to take out")
@autocomplete(name=suggest.open_campaign)
async def leave(interaction: Interaction, name: str | None = None, player: discord.User | None = None) -> None:
    await answer(interaction, entries.leave, name, player_of(player) if player else None)


@rename(kind="format")
@describe(kind="All against all, or a round at a time by points", name=_WHICH)
@describe(system="The rules that fixtures are opened with", scenario="The scenario that fixtures are opened with")
@choices(kind=[Choice(name=label, value=str(key)) for key, label in FORMATS.items()], system=SYSTEM_CHOICES)
@autocomplete(name=suggest.open_campaign, scenario=suggest.scenario)
async def pair(
    interaction: Interaction,
    kind: str | None = None,
    system: str | None = None,
    scenario: str | None = None,
    name: str | None = None,
) -> None:
    await answer(interaction, fixtures.pair, name, cast(Format | None, kind), system, scenario)


@rename(number="round")
@describe(number="One round, with everyone's fixtures", name=_WHICH)
@autocomplete(name=suggest.any_campaign)
async def show(interaction: Interaction, number: Range[int, 1] | None = None, name: str | None = None) -> None:
    await answer_privately(interaction, fixtures.show, name, number)


@describe(opponent="Whom you played", result="How it ended", name=_WHICH)
@choices(result=[Choice(name=label, value=key) for key, label in CLAIMS.items()])
@autocomplete(name=suggest.open_campaign)
async def report(interaction: Interaction, opponent: discord.User, result: str, name: str | None = None) -> None:
    async def ask(context: Context) -> Card:
        if opponent.bot:
            raise Refusal("A bot can't agree to a report. Name the person whom you played.")
        return await reporting.report(context, name, player_of(opponent), result)

    await answer(interaction, ask)


def add_to(campaign: discord.app_commands.Group) -> None:
    campaign.command(description="Enter a campaign's league, to be given fixtures")(join)
    campaign.command(description="Leave a league. Your fixtures that are not played are forfeited")(leave)
    campaign.command(description="For the organiser: make round-robin or Swiss fixtures")(pair)
    campaign.command(name="fixtures", description="Whom you play, with buttons that open the threads")(show)
    campaign.command(description="Enter a game that was played elsewhere, if your opponent agrees")(report)


def _pair(context: Context, which: Tag, rest: list[str]) -> Awaitable[Card]:
    if not rest:
        return fixtures.pair(context, which)
    return fixtures.pair_as_asked(context, which, cast(Format, rest[0]), int(rest[1]))


Press = Callable[[Context, Tag, list[str]], Awaitable[Card]]
"""Takes the arguments that follow the campaign's tag. A private answer replaces a private card that was pressed."""
PRESSES: dict[str, Press] = {
    "fixture": lambda context, which, rest: fixtures.open_thread(context, which, int(rest[0]), *rest[1:2]),
    "league-against": lambda context, which, rest: reporting.ask_how(context, which, int(rest[1])),
    "league-agree": lambda context, which, rest: reporting.agree(context, which, int(rest[0])),
    "league-claim": lambda context, which, rest: reporting.report(context, which, int(rest[0]), rest[1]),
    "league-join": lambda context, which, rest: entries.join(context, which),
    "league-leave": lambda context, which, rest: entries.leave(context, which),
    "league-pair": _pair,
    "league-refuse": lambda context, which, rest: reporting.refuse(context, which, int(rest[0])),
    "league-report": lambda context, which, rest: reporting.ask_whom(context, which),
    "league-round": lambda context, which, rest: fixtures.show(context, which, _round(rest[0]), int(rest[1])),
    "league-table": lambda context, which, rest: campaigns.standings(context, which),
}


def _round(argument: str) -> int | str:
    return int(argument) if argument.isdecimal() else argument
