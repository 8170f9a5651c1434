"""Make docs/cards.png: three real cards, as the playground's page shows them. The dice differ each time.

Needs the extra [dev], and Chromium on PATH or Playwright's own. Run: .venv/bin/python scripts/screenshot.py
"""

import asyncio
import io
import shutil
import tempfile
from pathlib import Path

import simcord
from PIL import Image, ImageChops
from playwright.async_api import Page, ViewportSize, async_playwright
from rich.console import Console

from bot.service.core.umpire import Options
from bot.simulated import demo_battle
from bot.simulated.demo_channel import DemoChannel
from bot.simulated.printing import labels
from bot.simulated.server import Server, simulated_server

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "cards.png"
_WINDOW: ViewportSize = {"width": 420, "height": 1600}
_SCALE = 2
_MARGIN = 16 * _SCALE


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with simulated_server(Options(str(Path(folder, "cards.db")))) as server, async_playwright() as playwright:
            players = {name: server.member(name) for name in ("Ann", "Bob")}
            tables = [
                await battle(server, players),
                await fight(server, players, "imperius-example-map", "Stay"),
                await fight(server, players, "combat-hq-example", "Consolidate"),
            ]
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport=_WINDOW, device_scale_factor=_SCALE)
            cards = [await photograph(page, server, table, players["Ann"]) for table in tables]
    side_by_side(cards).quantize(256).save(PICTURE, optimize=True)


async def battle(server: Server, players: dict[str, simcord.MemberActor]) -> DemoChannel:
    """The board of Take and Hold, once both sides have deployed."""
    table = DemoChannel(server, Console(quiet=True), "take-and-hold", players)
    await demo_battle.deploy(table)
    await table.slash("Ann", "board")
    return table


async def fight(server: Server, players: dict[str, simcord.MemberActor], scenario: str, button: str) -> DemoChannel:
    """Plays the scenario's first fight in new channels, until the result offers this button."""
    for attempt in range(50):
        table = DemoChannel(server, Console(quiet=True), f"{scenario}-{attempt}", players)
        await table.start(scenario)
        if button in labels(table.last):
            return table
    raise SystemExit(f"No first fight of {scenario} offered {button}.")


async def photograph(page: Page, server: Server, table: DemoChannel, viewer: simcord.MemberActor) -> Image.Image:
    async with server.env.preview(table.channel, viewers=[viewer], layout="channel") as preview:
        await page.goto(preview.url)
        await page.wait_for_selector('#preview-app[aria-busy="false"]')
        await page.evaluate("document.fonts.ready")
        png = await page.locator(f'#channel-message-list [data-message-id="{table.last.id}"]').screenshot()
    return trimmed(Image.open(io.BytesIO(png)).convert("RGB"))


def trimmed(card: Image.Image) -> Image.Image:
    """Without the edge of the message box below it, or the empty page on its right."""
    card = card.crop((0, 0, card.width, card.height - _SCALE))
    box = ImageChops.difference(card, Image.new("RGB", card.size, background(card))).getbbox()
    return card.crop((0, 0, box[2], card.height)) if box else card


def side_by_side(cards: list[Image.Image]) -> Image.Image:
    size = sum(card.width + _MARGIN for card in cards), max(card.height for card in cards) + 2 * _MARGIN
    picture, left = Image.new("RGB", size, background(cards[0])), 0
    for card in cards:
        picture.paste(card, (left, _MARGIN))
        left += card.width + _MARGIN
    return picture


def background(card: Image.Image) -> float | tuple[int, ...] | None:
    return card.getpixel((0, card.height // 2))


if __name__ == "__main__":
    asyncio.run(main())
    print(f"Wrote {PICTURE}: {PICTURE.stat().st_size // 1000} kB")
