"""Two players in one simulated channel, and what is printed of their game."""

from collections.abc import Awaitable
from typing import Any

import discord
import simcord
from rich.console import Console
from rich.text import Text

from bot.game.state import AnyGame
from bot.simulated.printing import headline, labels, print_message
from bot.simulated.server import Server

_ROUNDS = 2
"""A beaten detachment stays for this many rounds, and then withdraws."""


class DemoChannel:
    def __init__(self, server: Server, console: Console, name: str, players: dict[str, simcord.MemberActor]) -> None:
        self._server, self._console, self._players = server, console, players
        self.channel = server.guild.create_text_channel(name)
        self.last: discord.Message
        console.line()
        console.rule(Text(f"#{name}"))

    async def slash(self, who: str, command: str, *, brief: bool = False, **options: Any) -> None:
        """`brief` prints only the answer's title."""
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        await self._show(f"{who} types {typed}", self._players[who].slash(self.channel, command, **options), brief)

    async def press(self, who: str, label: str, *, brief: bool = False) -> None:
        await self._show(f"{who} presses [ {label} ]", self._players[who].click(self.last, label=label), brief)

    async def start(self, scenario: str) -> None:
        """Both take a side, and Ann begins the fight that the scenario offers."""
        await self.slash("Ann", "game start", scenario=scenario)
        for who, side in zip(self._players, (await self.game()).seats.sides, strict=True):
            await self.press(who, f"Join {side.name}", brief=True)
        await self.press("Ann", labels(self.last)[0])

    async def fight_it_out(self) -> None:
        """Whoever is asked presses the button, until the card offers no more of the fight."""
        rounds = 1
        while True:
            wanted = ("Agree", "Fight", "Stay" if rounds < _ROUNDS else "Withdraw", "Engage", "Consolidate")
            label = next((each for each in labels(self.last) if each.startswith(wanted)), None)
            if label is None:
                return
            rounds += label.startswith("Stay")
            asked = next(str(field.value) for field in self.last.embeds[0].fields if field.name == "Next")
            await self.press(min(self._players, key=lambda name: (asked + f"({name})").index(f"({name})")), label)

    async def game(self) -> AnyGame:
        here = await self._server.bot.umpire.channels.get(self.channel.id, self._server.guild.id)
        assert here.game
        return here.game

    def attachment(self) -> bytes:
        data = self._server.env.backend.cdn.get(self.last.attachments[0].url)
        assert data
        return data

    async def _show(self, what: str, interaction: Awaitable[simcord.InteractionResult], brief: bool) -> None:
        result = await interaction
        self.last = (result.response or result.followups[0]).message
        refused = self.last.embeds[0].colour == discord.Colour.brand_red()
        self._console.print(Text(f"\n{what}", "bold green"))
        if brief and not refused:
            self._console.print(Text("  ") + headline(self.last))
        else:
            print_message(self._console, self.last)
        if refused:
            raise Stopped(f"The demo stopped, because the bot refused when {what}.")


class Stopped(Exception):
    """The bot did not do what the script expects."""
