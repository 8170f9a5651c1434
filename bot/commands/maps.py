"""The map: making it, deploying on it, moving and measuring."""

import itertools
from collections.abc import Iterable
from contextlib import suppress

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import suggestions as suggest
from bot.commands.answers import Answer, answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.later import LATER, give
from bot.commands.options import Approach
from bot.errors import Refusal
from bot.game.actions import MoveTo
from bot.game.field import Field
from bot.game.handlers.deployment import Deploy, PlaceUnit
from bot.game.handlers.maps import BARE, RANDOM, AddTerrain, NewMap, RemoveTerrain
from bot.service.core.context import Context
from bot.service.games import measuring, play
from bot.tabletop import grid
from bot.tabletop.model import Formation, Kind
from bot.tabletop.places import POINTS
from bot.tabletop.planner.landscapes import SHIPPED
from bot.text import names

PLACE = "A square (F7), a point (24,13.5), a distance (6 N), or the name of terrain or a unit"
_SHAPE = {"facing": "A compass point, degrees, or a place to face", "formation": "Of a detachment (two ranks)"}
map_commands = app_commands.Group(name="map", description="The table, for a battle with no real one")


@suggest.suggesting
async def place(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    """What has been typed, if it is a place, and then the names that could end it."""
    _, system, game = await context.playing()
    field, mover, readable = Field(system, game), None, []
    with suppress(Refusal):
        mover = game.unit(given.unit or "")
        readable = [typed.strip()] if not mover.destroyed and field.places(typed, mover) else []
    before, then, last = typed.rpartition(" then ")
    known = (each.place.name for each in field.landmarks(mover))
    called = [f"at {name}" if grid.square_named(field.layout, name) else name for name in known]
    return dict.fromkeys(itertools.chain(readable, (before + then + n for n in names.containing(last, called, str))))


@suggest.suggesting
async def _facing(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, POINTS, str)


@suggest.suggesting
async def _size(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, ("72x48in", "60x48in", "48x48in", "48x36in", "180x120cm", "120x90cm"), str)


@suggest.suggesting
async def _landscape(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, (RANDOM, *SHIPPED, BARE), str)


_piece = suggest.from_game(lambda system, game, given: (piece.name for piece in Field(system, game).layout.terrain))


@map_commands.command(name="new", description="Lay a table. Units then deploy on it, and I measure")
@describe(size="Such as 72x48, 6x4ft or 180x120cm", terrain="random (the default), a shipped map, or none")
@autocomplete(size=_size, terrain=_landscape)
async def new_map(interaction: Interaction, size: str | None = None, terrain: str = RANDOM) -> None:
    await answer(interaction, play.act, NewMap(size, terrain))


@map_commands.command(name="add", description="Lay a piece of terrain")
@describe(kind="What it is", name="Such as Black Wood")
@describe(at="A square (F7), a block (F7:H9), or corners or points (10,10 20,10 20,18)")
async def add_terrain(interaction: Interaction, kind: Kind, at: str, name: str | None = None) -> None:
    await answer(interaction, play.act, AddTerrain(kind, at, name))


@map_commands.command(name="remove", description="Take a piece of terrain off")
@describe(name="The piece")
@autocomplete(name=_piece)
async def remove_terrain(interaction: Interaction, name: str) -> None:
    await answer(interaction, play.act, RemoveTerrain(name))


@map_commands.command(name="place", description="Put a unit on the table. With no options, deploy your army")
@describe(unit="The unit", at=PLACE, **_SHAPE)
@autocomplete(unit=suggest.any_unit, at=place, facing=_facing)
async def place_unit(
    interaction: Interaction,
    unit: str | None = None,
    at: str | None = None,
    facing: str | None = None,
    formation: Formation | None = None,
) -> None:
    await answer(interaction, _place, unit, at, facing, formation)


async def _place(context: Context, unit: str | None, *how: str | None) -> Answer:
    if unit is None and any(how):
        raise Refusal("Which unit goes there? Give the unit option. With no options at all, your whole army deploys.")
    return await play.act(context, Deploy() if unit is None else PlaceUnit(unit, *how))


@app_commands.command(description="Move a unit on the map")
@describe(unit="The unit that moves", to=PLACE, **_SHAPE, approach="How long a move it makes (single)")
@describe(group="Combat HQ: up to three more units of its Command Group, with commas between", later=LATER)
@autocomplete(unit=suggest.units_for("move", "group"), to=place, facing=_facing)
async def move(
    interaction: Interaction,
    unit: str,
    to: str,
    facing: str | None = None,
    formation: Formation | None = None,
    approach: Approach | None = None,
    group: str | None = None,
    later: bool = False,
) -> None:
    await give(interaction, MoveTo(unit, to, facing, formation, approach, group), later)


@app_commands.command(description="How far is it, is it in sight, and could a charge reach?")
@describe(unit="The unit to measure from", to=PLACE)
@autocomplete(unit=suggest.any_unit, to=place)
async def measure(interaction: Interaction, unit: str, to: str) -> None:
    await answer_privately(interaction, measuring.measure, unit, to)


COMMANDS: Commands = (map_commands, move, measure)
