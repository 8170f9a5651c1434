"""`umpire demo`: two players fight the examples, by slash command and button. Then the computer plays a battle."""

import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.rules import SCENARIOS
from bot.service.core.umpire import Options
from bot.simulated import demo_battle
from bot.simulated.demo_channel import DemoChannel, Stopped
from bot.simulated.printing import terminal
from bot.simulated.server import Server, simulated_server


async def play_examples() -> None:
    console = terminal()
    console.print("Umpire's real commands, dice and SQLite database, against a simulated Discord.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            async with simulated_server(Options(str(Path(folder, "demo.db")))) as server:
                await play(server, console)
                if not console.quiet:
                    await play_on_a_map(server, console)
    except Stopped as reason:
        sys.exit(str(reason))
    console.print("\nTo press the buttons yourself, run the same command with playground in place of demo.")


async def play(server: Server, console: Console) -> None:
    players = {name: server.member(name) for name in ("Ann", "Bob")}
    for scenario in (each.key for each in SCENARIOS if each.key.endswith("example")):
        table = DemoChannel(server, console, scenario, players)
        await table.start(scenario)
        await table.follow_the_example()
        if scenario == "imperius-example":
            await table.slash("Ann", "board")
    await table.look_at_the_panel("Bob")
    await _end(table, console)
    table = DemoChannel(server, console, "dice", players)
    await table.slash("Ann", "roll", dice="12d6 hit 3+ wound 4+ save 5+", label="Bolters")
    await table.slash("Bob", "odds assault", system="imperius", attacker="Terminators", target="Militia")


async def play_on_a_map(server: Server, console: Console) -> None:
    table = DemoChannel(server, console, "computer", {"Ann": server.member("Ann")})
    folder = Path(tempfile.mkdtemp(prefix="umpire-demo-"))
    await demo_battle.watch_the_computer(table, folder)
    console.print(Text(f"\nThe battle's pictures, and its animation, are saved in {folder}", "bold green"))


async def _end(table: DemoChannel, console: Console) -> None:
    await table.slash("Ann", "game end", brief=True)
    await table.press("Ann", "End game")
    verdict = verify(read_archive("game.json", table.attachment()))
    console.print(Text("\nBob checks the dice: umpire verify game.json", "bold green"), verdict.summary(), sep="\n")
    if verdict.problems or not verdict.complete:
        raise Stopped(" ".join(["The demo's own export does not verify.", *verdict.problems]))
