"""The demo's battles on a map: one set up for two people, and one that the computer plays against itself."""

from pathlib import Path

from bot.simulated.demo_channel import DemoChannel, Stopped

SCENARIO = "combat-hq-take-and-hold"
_SHORT_BATTLE, _MOST_TURNS = "imperius-outpost", 10


async def deploy(table: DemoChannel) -> None:
    await table.slash("Ann", "game start", scenario=SCENARIO)
    for who, side in zip(("Ann", "Bob"), (await table.game()).seats.sides, strict=True):
        await table.press(who, f"Join {side.name}", brief=True)
    for who in ("Ann", "Bob"):
        await table.slash(who, "map place", brief=True)


async def watch_the_computer(table: DemoChannel, folder: Path) -> None:
    """Its first turn and the report are printed whole. Every picture is saved in `folder`, and the animation last."""
    await table.slash("Ann", "game start", scenario=_SHORT_BATTLE)
    table.save_pictures(folder)
    for side, level in zip((await table.game()).seats.sides, ("hard", "easy"), strict=True):
        await table.slash("Ann", "game computer", side=side.name, level=level, brief=True)
    for turn in range(_MOST_TURNS):
        game = await table.game()
        table.read_what_followed(folder, brief=turn > 0 and not game.ending)
        if game.ending:
            return
        if not game.resting:
            break
        await table.press("Ann", "Continue", brief=True)
    raise Stopped("The demo stopped, because its battle did not move on.")
