"""/unit, /marker and /army."""

import discord
from discord import app_commands
from discord.app_commands import autocomplete, choices, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately, upload
from bot.commands.base_client import Commands, Interaction
from bot.commands.options import SYSTEM_CHOICES
from bot.game import actions as a
from bot.rules.detachments.embarking import Disembark, Embark
from bot.service.armies import importing, library, recruiting
from bot.service.games import play

unit = app_commands.Group(name="unit", description="The game's units")
marker = app_commands.Group(name="marker", description="Markers on units")
army = app_commands.Group(name="army", description="Whole armies, and your library of them")

_PROFILE = "Ready-made stats, or a unit of a saved army"
_STATS = "kind infantry fp 6 at 2 · or · stands 6 caf +2 save 7+ morale 4+"
_SIDE = "Whose they are (your own side)"


@unit.command(description="Add a unit, from a profile or by its stats")
@describe(name="What to call it", side=_SIDE, profile=_PROFILE, stats=_STATS, copies="How many, numbered (1)")
@autocomplete(side=suggest.side, profile=suggest.profile)
async def add(
    interaction: Interaction,
    name: str,
    side: str | None = None,
    profile: str | None = None,
    stats: str | None = None,
    copies: int = 1,
) -> None:
    await answer(interaction, recruiting.with_profile, a.AddUnit(name, side, None, stats, copies), profile)


@unit.command(description="Add stands of another type to a detachment")
@describe(unit="The detachment", profile=_PROFILE, stats="stands 2 caf +4 save 3+")
@autocomplete(unit=suggest.units_for("attach"), profile=suggest.profile)
async def attach(interaction: Interaction, unit: str, profile: str | None = None, stats: str | None = None) -> None:
    await answer(interaction, recruiting.with_profile, a.Attach(unit, None, stats), profile)


@unit.command(description="Record DP or wounds from outside the bot")
@describe(unit="The unit", amount="How many. Negative restores", stand="Which stand, as /unit show numbers them")
@autocomplete(unit=suggest.units_for("damage"))
async def damage(interaction: Interaction, unit: str, amount: int, stand: int | None = None) -> None:
    await answer(interaction, play.act, a.Damage(unit, amount, stand))


@unit.command(description="Change a unit's name or stats")
@describe(unit="The unit", name="Its new name", stats="Only those that change", stand="Change just this stand")
@autocomplete(unit=suggest.units_for("edit"))
async def edit(
    interaction: Interaction, unit: str, name: str | None = None, stats: str | None = None, stand: int | None = None
) -> None:
    await answer(interaction, play.act, a.Edit(unit, name, stats, stand))


@unit.command(description="Give a detachment a weapon, or take one off")
@describe(unit="The detachment", name="The weapon. Name modes like this: Launcher - frag", stand="Just this stand")
@describe(stats="range 12 dice 2 hit 4+ ap -1 accurate, light at · with no stats, it is taken off")
@autocomplete(unit=suggest.units_for("add-weapon"), name=suggest.weapon_name, stats=suggest.weapon_stats)
async def weapon(
    interaction: Interaction, unit: str, name: str, stats: str | None = None, stand: int | None = None
) -> None:
    await answer(interaction, play.act, a.Arm(unit, name, stats, stand))


@unit.command(description="Put infantry aboard a transport")
@describe(unit="The infantry", transport="A unit of the same side with room for all of them")
@autocomplete(unit=suggest.units_for("embark"), transport=suggest.transport)
async def embark(interaction: Interaction, unit: str, transport: str) -> None:
    await answer(interaction, play.act, Embark(unit, transport))


@unit.command(description="Set passengers down beside their transport")
@describe(unit="The passengers")
@autocomplete(unit=suggest.units_for("disembark"))
async def disembark(interaction: Interaction, unit: str) -> None:
    await answer(interaction, play.act, Disembark(unit))


@unit.command(description="Take a unit out of the game")
@describe(unit="The unit")
@autocomplete(unit=suggest.units_for("edit"))
async def remove(interaction: Interaction, unit: str) -> None:
    await answer(interaction, play.act, a.Remove(unit))


@unit.command(description="A unit's stats, stands and markers")
@describe(unit="The unit")
@autocomplete(unit=suggest.any_unit)
async def show(interaction: Interaction, unit: str) -> None:
    await answer_privately(interaction, play.show_unit, unit)


@marker.command(name="add", description="Put a marker on a unit")
@describe(unit="The unit", marker="One of the game's, or any short label", count="How many (1)")
@autocomplete(unit=suggest.units_for("add-marker"), marker=suggest.markers_for("add-marker"))
async def add_marker(interaction: Interaction, unit: str, marker: str, count: int = 1) -> None:
    await answer(interaction, play.act, a.AddMarker(unit, marker, count))


@marker.command(name="remove", description="Take a marker off a unit")
@describe(unit="The unit", marker="The marker", count="How many (1)")
@autocomplete(unit=suggest.units_for("remove-marker"), marker=suggest.markers_for("remove-marker"))
async def remove_marker(interaction: Interaction, unit: str, marker: str, count: int = 1) -> None:
    await answer(interaction, play.act, a.RemoveMarker(unit, marker, count))


@army.command(name="import", description="Bring in a list. With no file, type or paste one")
@describe(file="CSV, TSV, xlsx, or a BattleScribe or New Recruit file", side=_SIDE)
@describe(name="Save it in your library under this name. It needs no game", system="Its rules, if there is no game")
@choices(system=SYSTEM_CHOICES)
@autocomplete(side=suggest.side)
async def import_army(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    side: str | None = None,
    name: str | None = None,
    system: str | None = None,
) -> None:
    sent = upload(file, interaction.locale.value) if file else None
    await answer_privately(interaction, importing.begin, sent, side, system, name)


@army.command(description="Keep a side's units in your library")
@describe(name="What to call the army", losses="Only the survivors, as they stand", side=_SIDE)
@describe(shared="Let everyone in this server use it", game="A finished game of yours (this channel's game)")
@autocomplete(side=suggest.side, game=suggest.finished_game)
async def save(
    interaction: Interaction,
    name: str,
    losses: bool = False,
    side: str | None = None,
    shared: bool | None = None,
    game: str | None = None,
) -> None:
    await answer_privately(interaction, library.save, name, side, losses, shared, game)


@army.command(description="Add a saved army to the game")
@describe(name="The army", side=_SIDE)
@autocomplete(name=suggest.army_or_example, side=suggest.side)
async def load(interaction: Interaction, name: str, side: str | None = None) -> None:
    await answer(interaction, library.load, name, side)


@army.command(name="list", description="Your saved armies, and those shared in this server")
async def list_armies(interaction: Interaction) -> None:
    await answer_privately(interaction, library.listing)


@army.command(description="An army as a CSV file, which also serves as a template")
@describe(name="A saved army (your units in this game)", side=_SIDE, system="An empty template for these rules")
@choices(system=SYSTEM_CHOICES)
@autocomplete(name=suggest.army_or_example, side=suggest.side)
async def export(
    interaction: Interaction, name: str | None = None, side: str | None = None, system: str | None = None
) -> None:
    await answer_privately(interaction, library.export, name, side, system)


@army.command(description="Delete a saved army")
@describe(name="The army")
@autocomplete(name=suggest.army)
async def delete(interaction: Interaction, name: str) -> None:
    await answer_privately(interaction, library.delete, name)


COMMANDS: Commands = (unit, marker, army)
