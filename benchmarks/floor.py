"""The floor that Umpire is measured against: a bare discord.py bot, one durable commit, and a fixed embed."""

import os

import aiosqlite
import discord
from discord import app_commands


class Floor(discord.Client):
    async def setup_hook(self) -> None:
        self.database = await aiosqlite.connect(os.environ["UMPIRE_DATABASE"])
        await self.database.execute("PRAGMA journal_mode=WAL")
        await self.database.execute("PRAGMA synchronous=FULL")
        await self.database.execute("CREATE TABLE IF NOT EXISTS step (channel INTEGER, attacker TEXT, target TEXT)")
        await tree.sync()


floor = Floor(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(floor)


@tree.command()
async def assault(interaction: discord.Interaction, attacker: str, target: str) -> None:
    await floor.database.execute("INSERT INTO step VALUES (?, ?, ?)", (interaction.channel_id, attacker, target))
    await floor.database.commit()
    await interaction.response.send_message(embed=discord.Embed(title="A result", description="Always this one."))


if __name__ == "__main__":
    floor.run(os.environ["DISCORD_TOKEN"], log_handler=None)
