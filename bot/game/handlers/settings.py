"""Changing a game's settings."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Configure
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.game.system import AnySystem, HouseRule
from bot.text import names, values
from bot.text.durations import read_duration, write_duration
from bot.text.words import quoted, series

_SWITCHES = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def configure(ruling: AnyRuling, action: Configure) -> None:
    ruling.require_part()
    old = new = ruling.game.settings
    if action.confirm is not None:
        new = replace(new, confirm=action.confirm)
    if action.remind is not None:
        new = replace(new, remind=read_duration(action.remind))
    if action.deadline is not None:
        new = replace(new, deadline=read_duration(action.deadline))
    if action.campaign is not None:
        new = replace(new, campaign=action.campaign)
    for typed, value in action.house.items():
        rule = house_rule(ruling.system, typed)
        new = replace(new, house={**new.house, rule.key: _value(rule, value)})
    game = replace(ruling.game, settings=new)
    if reason := ruling.system.why_not_settings(game):
        raise Refusal(reason)
    before, after = listing(ruling.system, ruling.game), listing(ruling.system, game)
    changed = [key for key in before if before[key] != after[key]]
    if not changed:
        raise Refusal("That is how it is set already. /game settings, with no options, shows every setting.")
    if ruling.game.rolled:
        ruling.need_consent("set " + series(f"{key} to {after[key]}" for key in changed))
    ruling.update(settings=new)
    ruling.note(
        f"{ruling.actor.name} changes the settings",
        *(f"{key}: {before[key]} → {after[key]}" for key in changed),
        "Choices that are already open keep the deadline they had." * (new.deadline != old.deadline),
    )


def listing(system: AnySystem, game: AnyGame) -> dict[str, str]:
    settings = game.settings
    return {
        "confirm": "on" if settings.confirm else "off",
        "remind": write_duration(settings.remind),
        "deadline": write_duration(settings.deadline),
        "campaign": settings.campaign or "none",
        **{rule.key: rule.value(game) for rule in system.house_rules},
    }


def house_rule(system: AnySystem, typed: str) -> HouseRule:
    known = [rule.key for rule in system.house_rules]
    way_out = f"{system.title} has {series(known) or 'no house settings'}."
    return names.find(typed, system.house_rules, lambda rule: rule.key, "house setting", way_out)


def _value(rule: HouseRule, typed: str) -> str:
    text = values.normalise(typed).removeprefix("+")
    spellings = {value: value for value in rule.meanings}
    spellings |= {word: value for word, value in _SWITCHES.items() if value in rule.meanings}
    with suppress(ValueError):
        if not text.startswith("-"):  # keywords ignore hyphens, but -1 is not 1
            return values.one_of(spellings)(text)
    raise Refusal(f"{rule.key} can't be {quoted(typed)}. It takes {series(rule.meanings, 'or')}.")
