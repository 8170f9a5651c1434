"""Two players in one simulated channel, and what is printed of their game."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Any

import discord
import simcord
from rich.console import Console
from rich.text import Text

from bot.game.decisions import Decision, Option
from bot.game.state import AnyGame
from bot.simulated.printing import buttons, headline, print_message
from bot.simulated.server import Server

_SETTLING = ("Agree", "Fight", "Withdraw", "Engage", "Consolidate")
"""The answers, in order of preference, to a choice that the example has no step for."""
_MOST_PRESSES = 60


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
        await self.press("Ann", "First fight")

    async def look_at_the_panel(self, who: str) -> None:
        """It is private, so the channel's last card stays the one to press."""
        card = self.last
        await self.press(who, "Play")
        self.last = card

    async def follow_the_example(self) -> None:
        """Step by step, with the button that each card points to. A step that the dice removed is set up afresh."""
        for _ in range(_MOST_PRESSES):
            game = await self.game()
            if not (button := self._guided_button(game)):
                return
            await self.press(self._whose(game, button), button.label or "")
        raise Stopped("The demo stopped, because the example did not come to an end.")

    def _guided_button(self, game: AnyGame) -> discord.Button | None:
        step = game.lesson.next if game.lesson else None
        choices = {button: _choice(game, button) for button in buttons(self.last)}
        for button, choice in choices.items():
            if (button.custom_id or "").startswith("example:") and button.label != "Skip it":
                return button
            if step and choice and type(choice[1].action) is type(step.action):
                return button
        pending = [
            button for button, choice in choices.items() if choice and (choice[0].waits or choice[1].key == "fight")
        ]
        return next(
            (button for label in _SETTLING for button in pending if (button.label or "").startswith(label)), None
        )

    def _whose(self, game: AnyGame, button: discord.Button) -> str:
        choice = _choice(game, button)
        return game.seats.sides[choice[0].side if choice else game.go].players[0].name

    async def game(self) -> AnyGame:
        here = await self._server.bot.umpire.channels.get(self.channel.id, self._server.guild.id)
        assert here.game
        return here.game

    def attachment(self) -> bytes:
        data = self._server.env.backend.cdn.get(self.last.attachments[0].url)
        assert data
        return data

    def read_what_followed(self, folder: Path, *, brief: bool) -> None:
        """The cards that the bot has posted unasked since the last one."""
        for message in [each for each in self.channel.history() if each.id > self.last.id]:
            self.last = message
            self._print(brief)
            self.save_pictures(folder)

    def save_pictures(self, folder: Path) -> None:
        """Those of the last card, numbered in the order of play."""
        for each in self.last.attachments:
            if each.description and (data := self._server.env.backend.cdn.get(each.url)):
                (folder / f"{len(list(folder.iterdir())) + 1:02}-{each.filename}").write_bytes(data)

    async def _show(self, what: str, interaction: Awaitable[simcord.InteractionResult], brief: bool) -> None:
        result = await interaction
        self.last = (result.response or result.followups[0]).message
        refused = self.last.embeds[0].colour == discord.Colour.brand_red()
        self._console.print(Text(f"\n{what}", "bold green"))
        self._print(brief and not refused)
        if refused:
            raise Stopped(f"The demo stopped, because the bot refused when {what}.")

    def _print(self, brief: bool) -> None:
        if brief:
            self._console.print(Text("  ") + headline(self.last))
        else:
            print_message(self._console, self.last)


def _choice(game: AnyGame, button: discord.Button) -> tuple[Decision, Option] | None:
    verb, *arguments = (button.custom_id or "").split(":")
    decision = game.decision(arguments[1]) if verb == "do" else None
    option = decision.option(arguments[2]) if decision else None
    return (decision, option) if decision and option else None


class Stopped(Exception):
    """The bot did not do what the script expects."""
