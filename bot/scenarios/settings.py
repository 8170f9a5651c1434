"""A game's settings as a file has them. Any field of `Settings` goes there and back, whatever it is."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from pydantic import ValidationError

from bot.dice.stream import Given
from bot.game.actions import Configure
from bot.game.handlers.named_modifiers import SetModifier
from bot.game.people import Actor
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.game.state import AnyGame, Settings
from bot.game.system import AnySystem
from bot.records import adapter
from bot.scenarios.faults import Fault, Path, blaming
from bot.scenarios.parsing import fault_of, unknown_key
from bot.scenarios.shape import WAITS
from bot.text.durations import read_duration, write_duration

_KEPT = [field.name for field in fields(Settings) if field.name != "campaign"]
_RULED_ON = (*WAITS, "whole_battle", "turns", "points_limit", "lock_armies")
"""With the house settings, those that the referee may refuse."""


def write_settings(settings: Settings) -> dict[str, Any]:
    """Those that are not as a new game has them."""
    found = adapter(Settings).dump_python(settings, mode="json", exclude_defaults=True, exclude_none=True)
    for key in WAITS:
        if getattr(settings, key) != getattr(Settings(), key):
            found[key] = write_duration(getattr(settings, key))
    return {key: found[key] for key in _KEPT if key in found}


def read_settings(system: AnySystem, game: AnyGame, given: Mapping[str, Any]) -> Settings:
    """For a game that has just started, with its units."""
    wanted = _typed(given)
    umpire, ruled = Call(Actor(game.seats.umpire.id, game.seats.umpire.name)), game.settings
    for path, action in _one_more_each_time(wanted, given):
        with blaming("settings", *path):
            ruled = decide(system, game, umpire, action, Given()).game.settings
    for name, effect in wanted.modifiers.items():
        with blaming("settings", "modifiers", name):
            game = decide(system, game, umpire, SetModifier(name, effect), Given()).game
    wanted = replace(wanted, modifiers=game.settings.modifiers)
    return replace(wanted, house=ruled.house, **{key: getattr(ruled, key) for key in _RULED_ON})


def _typed(given: Mapping[str, Any]) -> Settings:
    data = dict(given)
    for key, value in given.items():
        if key not in _KEPT:
            raise unknown_key(("settings", key), _KEPT)
        if key in WAITS:
            with blaming("settings", key):
                data[key] = read_duration(str(value))
        elif key in ("turns", "points_limit") and isinstance(value, bool):
            raise Fault(("settings", key), f"{key} must be a whole number.")
        elif key == "house" and isinstance(value, dict):
            data[key] = {rule: str(choice) for rule, choice in value.items()}
    try:
        wanted: Settings = adapter(Settings).validate_python(data)
    except ValidationError as error:
        raise fault_of(error, ("settings",)) from None
    return wanted


def _one_more_each_time(wanted: Settings, given: Mapping[str, Any]) -> Iterator[tuple[Path, Configure]]:
    action = Configure(confirm=True)  # The referee refuses one that changes nothing, and a file may state a default.
    for key in (key for key in given if key in _RULED_ON):
        yield (key,), (action := replace(action, **{key: getattr(wanted, key)}))
    for rule, choice in wanted.house.items():
        yield ("house", rule), (action := replace(action, house={**action.house, rule: choice}))
