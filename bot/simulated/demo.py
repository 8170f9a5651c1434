"""`umpire demo`: two players fight the example battles, by slash command and button, with real dice."""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import discord
import simcord
from rich.console import Console
from rich.text import Text

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.rules import SCENARIOS
from bot.service.umpire import Options
from bot.simulated.printing import labels, print_message
from bot.simulated.server import Server, simulated_server

_ROUNDS = 2
"""A beaten detachment stays for this many rounds, and then withdraws."""


class Table:
    """One channel, and what is printed of it."""

    def __init__(self, server: Server, console: Console, name: str, players: dict[str, simcord.MemberActor]) -> None:
        self._server, self._console, self._players = server, console, players
        self._channel = server.guild.create_text_channel(name)
        self.last: discord.Message
        console.rule(f"#{name}")

    async def slash(self, who: str, command: str, **options: Any) -> None:
        typed = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in options.items())])
        self._show(f"{who} types {typed}", await self._players[who].slash(self._channel, command, **options))

    async def press(self, who: str, label: str) -> None:
        self._show(f"{who} presses {label}", await self._players[who].click(self.last, label=label))

    async def fight_it_out(self) -> None:
        """Whoever is asked presses the button, until the card offers no more of the fight."""
        rounds = 1
        while True:
            wanted = ("Agree", "Fight", "Stay" if rounds < _ROUNDS else "Withdraw", "Consolidate")
            label = next((each for each in labels(self.last) if each.startswith(wanted)), None)
            if label is None or (label == "Withdraw" and "Stay" not in labels(self.last)):
                return
            rounds += label == "Stay"
            asked = next(str(field.value) for field in self.last.embeds[0].fields if field.name == "Next")
            await self.press(min(self._players, key=lambda name: (asked + f"({name})").index(f"({name})")), label)

    def attachment(self) -> bytes:
        data = self._server.env.backend.cdn.get(self.last.attachments[0].url)
        assert data
        return data

    def _show(self, what: str, result: simcord.InteractionResult) -> None:
        assert result.response, f"no answer when {what}"
        self.last = result.response.message
        self._console.print(Text(f"\n{what}", "bold green"))
        print_message(self._console, self.last)
        if self.last.embeds[0].colour == discord.Colour.brand_red():
            sys.exit(f"The demo stopped, because the bot refused when {what}.")


async def play_examples() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False)
    console.print("Umpire's real commands, dice and SQLite database, against a simulated Discord.")
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Options(str(Path(folder, "demo.db")))) as server:
            players = {name: server.member(name) for name in ("Ann", "Bob")}
            for scenario in (each for each in SCENARIOS if each.key.endswith("example")):
                table = Table(server, console, scenario.key, players)
                await _play(table, scenario.key, scenario.sides.split(", "))
            await _end(table, console)
            table = Table(server, console, "dice", players)
            await table.slash("Ann", "roll", dice="12d6 hit 3+ wound 4+ save 5+", label="Bolters")
            await table.slash("Bob", "odds assault", system="imperius", attacker="Terminators", target="Militia")
    console.print("\nTo press the buttons yourself, run: umpire playground")


async def _play(table: Table, scenario: str, sides: list[str]) -> None:
    await table.slash("Ann", "game start", scenario=scenario)
    for who, side in zip(("Ann", "Bob"), sides, strict=True):
        await table.press(who, f"Join {side}")
    await table.press("Ann", labels(table.last)[0])
    await table.fight_it_out()
    if scenario == "imperius-example":
        await table.slash("Ann", "board")
        if "~~Assault~~" not in str(table.last.embeds[0].description):
            await table.slash("Ann", "assault", attacker="Terminators", support="Land Raiders", target="Assault")
            await table.fight_it_out()


async def _end(table: Table, console: Console) -> None:
    await table.slash("Ann", "game end")
    await table.press("Ann", "End game")
    verdict = verify(read_archive("game.json", table.attachment()))
    console.print(Text("\numpire verify game.json", "bold green"), verdict.summary(), sep="\n")
    if verdict.problems or not verdict.complete:
        sys.exit(f"The demo's own export does not verify: {json.dumps(verdict.problems)}")
