"""Autocomplete: what is legal now, narrowed by what has been typed."""

import itertools
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice, Namespace

from bot.cards.base.card import CHOICE, CHOICES, clip, size
from bot.commands.base_client import Interaction, context_of
from bot.dice import notation
from bot.errors import Refusal
from bot.game.actions import Action, Assault
from bot.game.handlers.settings import house_rule
from bot.game.handlers.setup import DRAW
from bot.game.referee import is_legal
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SCENARIOS, SYSTEMS
from bot.service.core.context import Context
from bot.service.dice import rolls
from bot.service.games import assault_builder, campaigns, profiles
from bot.service.hosting.backups import StorageError
from bot.text import names

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[Context, Namespace, str], Awaitable[Iterable[str]]]
"""Takes the options filled in so far, and the text in this one."""


def suggesting(source: Source) -> Autocomplete:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            found = await source(context_of(interaction), interaction.namespace, typed[:CHOICE])
            fitting = (name for name in found if size(name) <= CHOICE)
            return [Choice(name=name, value=name) for name in itertools.islice(fitting, CHOICES)]
        except (Refusal, StorageError):
            return []

    return complete


def from_game(options: Callable[[AnySystem, AnyGame, Namespace], Iterable[str]]) -> Autocomplete:
    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        _, system, game = await context.playing(or_over=True)
        return _matching(typed, options(system, game, given))

    return suggesting(source)


def units_that_can(*actions: Callable[[int, Namespace], Action]) -> Autocomplete:
    """The units for which the referee would accept one of `actions`, each made from a unit's id."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        _, system, game = await context.playing()
        units = names.containing(typed, game.units.values(), lambda unit: unit.name)
        return (
            u.name for u in units if any(is_legal(system, game, context.actor, act(u.id, given)) for act in actions)
        )

    return suggesting(source)


def assault_role(role: str, *, anyone: bool = False) -> Autocomplete:
    """With `anyone`, as a neutral umpire would see it. With a system option, profiles take the place of units."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        if given.system in SYSTEMS:
            return _matching(typed, (each.name for each in await profiles.known(context, SYSTEMS[given.system])))
        _, system, game = await context.playing()
        chosen = Assault(given.attacker or "", given.target or "", given.support)
        units = assault_builder.candidates(system, game, None if anyone else context.actor, role, chosen, typed)
        return (unit.name for unit in units)

    return suggesting(source)


async def dice(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """How the text so far is read, then the caller's recent rolls."""
    try:
        recent = await rolls.recently_typed(context_of(interaction))
    except StorageError:
        recent = []
    choices = (
        [Choice(name=clip(_reading(typed), CHOICE), value=typed)] if typed.strip() and size(typed) <= CHOICE else []
    )
    earlier = _matching(typed, dict.fromkeys([*recent, "2d10+3", "10d6 4+", "12d6 hit 3+ wound 4+ save 5+", "scatter"]))
    return (
        choices
        + [Choice(name=text, value=text) for text in earlier if text != typed and size(text) <= CHOICE][: CHOICES - 1]
    )


def _reading(typed: str) -> str:
    try:
        return f"{typed} → {notation.parse(typed).reading}"
    except notation.NotationError as error:
        return f"{typed} … {error.reason}"


def _matching(typed: str, among: Iterable[str]) -> list[str]:
    return names.containing(typed, among, str)


def _held_markers(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    units = [game.unit(given.unit)] if given.unit else game.living()
    return dict.fromkeys(system.marker_label(key) for unit in units for key in unit.markers)


def _any_markers(system: AnySystem, game: AnyGame, given: Namespace) -> Iterable[str]:
    held = game.unit(given.unit).markers if given.unit else {}
    full = {marker.key for marker in system.markers if not marker.stacks and marker.key in held}
    keys = [*(marker.key for marker in system.markers), *(key for unit in game.living() for key in unit.markers)]
    return [system.marker_label(key) for key in dict.fromkeys(keys) if key not in full]


@suggesting
async def scenario(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    fitting = (each for each in SCENARIOS if given.system in (None, each.system))
    return (each.name for each in fitting if _matching(typed, (each.name, each.key)))


@suggesting
async def profile(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, (each.name for each in await profiles.known(context, (await context.playing()).system)))


@suggesting
async def army(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, dict.fromkeys(each.army.name for each in await profiles.library(context)))


@suggesting
async def open_campaign(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, await campaigns.names_here(context, ended_too=False))


@suggesting
async def any_campaign(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, await campaigns.names_here(context, ended_too=True))


@suggesting
async def duration(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return dict.fromkeys(
        filter(None, [typed.strip(), *_matching(typed, ("off", "10m", "12h", "24h", "48h", "3 days"))])
    )


side = from_game(lambda system, game, given: (each.name for each in game.seats.sides))
winner = from_game(lambda system, game, given: [*(each.name for each in game.seats.sides), DRAW])
any_unit = from_game(lambda system, game, given: (unit.name for unit in game.units.values()))
living_unit = from_game(lambda system, game, given: (unit.name for unit in game.living()))
marked_unit = from_game(lambda system, game, given: (unit.name for unit in game.living() if unit.markers))
free_unit = from_game(lambda system, game, given: (u.name for u in game.units.values() if not system.engaged(game, u)))
held_marker = from_game(_held_markers)
any_marker = from_game(_any_markers)
rule = from_game(lambda system, game, given: (each.key for each in system.house_rules))
rule_value = from_game(lambda system, game, given: house_rule(system, given.rule or "").meanings)
