"""Autocomplete: what is legal now, narrowed by what has been typed."""

import itertools
import re
from collections.abc import Awaitable, Callable, Container, Coroutine, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord.app_commands import Choice, Namespace

from bot.cards.base.card import CHOICE, CHOICES, clip, size
from bot.commands.base_client import Interaction, context_of
from bot.dice import notation
from bot.errors import Refusal
from bot.game.handlers.settings import house_rule
from bot.game.handlers.setup import DRAW, blank
from bot.game.offer import Answers
from bot.game.offers.assaults import AssaultOffer
from bot.game.offers.base import Choice as ChoiceOffer
from bot.game.offers.listing import Prospects
from bot.game.offers.weapons import AddWeaponOffer
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SCENARIOS, SYSTEMS
from bot.service.core.context import Context
from bot.service.dice import rolls
from bot.service.games import campaigns, finished, plans, profiles, rosters
from bot.service.hosting.backups import StorageError
from bot.service.scenarios import finding
from bot.text import names

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Source = Callable[[Context, Namespace, str], Awaitable[Iterable[str]]]
"""Takes the options filled in so far, and the text in this one."""
_BEFORE_A_READING = re.compile(" [→…] ")
_LEAST_READING = 10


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


async def prospects(context: Context, later: bool | None = None, *, shooting: bool = False) -> Prospects:
    _, system, game = await (plans.foreseen(context, shooting=shooting) if later else context.playing())
    return Prospects(system, game, context.actor)


def offered(can: Prospects, offers: Container[str], key: str, answers: Answers) -> Iterator[str]:
    """What one question of the named offers can be answered with, for any of the caller's sides."""
    for side in can.sides:
        for offer in can.offers(side):
            if offer.name in offers:
                yield from can.choices(offer, key, answers)


def unit_names(game: AnyGame, numbers: Iterable[str | int], typed: str) -> list[str]:
    wanted = set(map(int, numbers))
    return _matching(typed, (unit.name for unit in game.units.values() if unit.id in wanted))


def numbered(game: AnyGame, typed: Mapping[str, str | None]) -> dict[str, str]:
    """The units that have been named so far, as answers."""
    answers = {}
    for key, name in typed.items():
        with suppress(Refusal):
            answers[key] = str(game.unit(name or "").id)
    return answers


def units_for(*offers: str) -> Autocomplete:
    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        can = await prospects(context, given.later)
        found = (unit for key in ("unit", "unit.1") for unit in offered(can, offers, key, {}))
        return unit_names(can.game, found, typed)

    return suggesting(source)


def units_choosing(option: str) -> Autocomplete:
    """Those of the decisions that have this option, and of any offer by that name."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        can = await prospects(context)
        choices = (o for side in can.sides for o in can.offers(side) if isinstance(o, ChoiceOffer))
        units = [unit for o in choices if o.option.key == option and can.is_open(o) for unit in o.decision.units]
        return unit_names(can.game, [*units, *offered(can, [option], "unit", {})], typed)

    return suggesting(source)


def markers_for(offer: str) -> Autocomplete:
    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        can = await prospects(context)
        return _matching(
            typed, dict.fromkeys(offered(can, [offer], "marker", numbered(can.game, {"unit": given.unit})))
        )

    return suggesting(source)


def assault_role(role: str, *, anyone: bool = False) -> Autocomplete:
    """With `anyone`, every assault that has odds. With a system option, profiles take the place of units."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        if given.system in SYSTEMS:
            system = SYSTEMS[given.system]
            return await _profiles(context, system, blank(system, context.actor), typed)
        can = await prospects(context, given.later)
        answers = numbered(can.game, {"attacker": given.attacker, "target": given.target})
        sides = can.game.contenders if anyone else can.sides
        if role != "attacker" and "attacker" in answers:
            sides = [side for side in sides if side == can.game.units[int(answers["attacker"])].side]
        offers = (o for side in sides for o in can.system.offers(can.game, side) if isinstance(o, AssaultOffer))
        units = (unit for offer in offers for unit in can.choices(replace(offer, for_odds=anyone), role, answers))
        return unit_names(can.game, units, typed)

    return suggesting(source)


async def dice(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """How the text so far is read, then the caller's recent rolls."""
    try:
        recent = await rolls.recently_typed(context_of(interaction))
    except StorageError:
        recent = []
    typed = " ".join(dice_meant(typed).split())
    choices = [Choice(name=_with_reading(typed), value=typed)] if 0 < size(typed) <= CHOICE else []
    earlier = _matching(typed, dict.fromkeys([*recent, "2d10+3", "10d6 4+", "12d6 hit 3+ wound 4+ save 5+", "scatter"]))
    return (
        choices
        + [Choice(name=text, value=text) for text in earlier if text != typed and size(text) <= CHOICE][: CHOICES - 1]
    )


def dice_meant(text: str) -> str:
    """A client may send a suggestion's name for its value. What follows the roll there is our own reading of it."""
    for found in _BEFORE_A_READING.finditer(text[:CHOICE]):
        typed = " ".join(text[: found.start()].split())
        if _with_reading(typed).split() == text.split():
            return typed
    return text


def _with_reading(typed: str) -> str:
    """The roll itself is never cut short."""
    if size(typed) > CHOICE - _LEAST_READING:
        return typed
    try:
        return clip(f"{typed} → {notation.parse(typed).reading}", CHOICE)
    except notation.NotationError as error:
        return clip(f"{typed} … {error.reason}", CHOICE)


def _matching(typed: str, among: Iterable[str]) -> list[str]:
    return names.containing(typed, among, str)


@suggesting
async def scenario(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    fitting = (each for each in SCENARIOS if given.system in (None, each.system))
    own = (each.name for each in await finding.saved(context) if given.system in (None, each.system))
    return [*_matching(typed, own), *(each.name for each in fitting if _matching(typed, (each.name, each.key)))]


@suggesting
async def profile(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    _, system, game = await context.playing()
    return await _profiles(context, system, game, typed)


async def _profiles(context: Context, system: AnySystem, game: AnyGame, typed: str) -> Iterable[str]:
    known = await profiles.known(context, system)
    return _matching(typed, (each.name for each in known if system.offers_profile(game, each)))


async def _known_weapons(context: Context) -> Iterable[tuple[str, str]]:
    can = await prospects(context)
    return AddWeaponOffer(can.system, can.game, next(iter(can.sides), 0)).known.values()


@suggesting
async def weapon_name(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, dict.fromkeys(name for name, _ in await _known_weapons(context)))


@suggesting
async def weapon_stats(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    known = await _known_weapons(context)
    return _matching(typed, (stats for name, stats in known if names.fold(name) == names.fold(given.name or "")))


@suggesting
async def transport(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    can = await prospects(context)
    return unit_names(can.game, offered(can, ["embark"], "transport", numbered(can.game, {"unit": given.unit})), typed)


@suggesting
async def army(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, dict.fromkeys(each.army.name for each in await profiles.library(context)))


@suggesting
async def army_or_example(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    """The examples are those of the channel's game."""
    game, saved = (await context.here()).game, [each.army.name for each in await profiles.library(context)]
    roster = await rosters.to_load(context, await context.playing(or_over=True)) if game else {}
    return _matching(typed, dict.fromkeys([*roster, *saved, *(SYSTEMS[game.system].catalogue.armies if game else ())]))


@suggesting
async def finished_game(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return _matching(typed, await finished.labels(context))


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
rule = from_game(lambda system, game, given: (each.key for each in system.house_rules_in(game)))
rule_value = from_game(lambda system, game, given: house_rule(system, given.rule or "").meanings)
