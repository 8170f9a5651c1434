"""The models of a BattleScribe or New Recruit list, and their stats."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.game import recruits
from bot.game.stats import Stat
from bot.rosters import equipment, leeway
from bot.rosters.equipment import Model
from bot.rosters.roster import RosterBuilder
from bot.rosters.selections import characteristics, is_model, label, model_profiles, number_of, stands_of
from bot.rosters.six_sided import D6
from bot.text import values
from bot.text.words import count, quoted


def warn_if_unused(builder: RosterBuilder, unit: Element, models: Iterable[Element]) -> None:
    """A unit's profile that none of its models repeats might be a model that the data does not list."""
    if is_model(unit) and not stands_of(unit):
        own = characteristics(model_profiles(unit)[0])
        if all(characteristics(model_profiles(model)[0]) != own for model in models):
            builder.warn(f"{label(unit)} has a profile of its own, but only the models within it are counted.")


def groups(
    builder: RosterBuilder, detachment: str, models: Sequence[Model], loose: Sequence[Element], copies: int
) -> list[dict[str, Any]]:
    """The stats of one copy of a detachment, with like models together. `loose` are its weapons under no model."""
    stands: dict[tuple[tuple[str, Any], ...], int] = {}
    if len(models) > 1:
        for weapon in loose:
            builder.skip(f"{label(weapon)} in {quoted(detachment)}", "The list gives this weapon to no one model.")
        loose = ()
    recruits.check_size(detachment, sum(stands_of(model.selection) for model in models) // copies)
    for model in models:
        try:
            stats = _stats(builder, model.selection)
        except Refusal as fault:
            number = count(stands_of(model.selection) // copies, "model")
            builder.skip(f"{number} of {label(model.selection)} in {quoted(detachment)}", str(fault))
            continue
        for each in equipment.equipped(builder, model, stats, loose, copies):
            kind = tuple(sorted(each.items()))
            stands[kind] = stands.get(kind, 0) + 1
    return [dict(stats, stands=number) for stats, number in stands.items()]


def read_stats(builder: RosterBuilder, given: Mapping[str, str], model: str) -> dict[str, Any]:
    stats: dict[str, Any] = {}
    for name, text in given.items():
        stat = builder.system.sheet.named(name)
        if stat and stat.key not in ("stands", "points", "rules"):
            stats |= _stat(builder, stat, leeway.nearest(builder, model, stat, text), model)
    return stats


def _stats(builder: RosterBuilder, model: Element) -> dict[str, Any]:
    sheet = builder.system.sheet
    profile, *others = model_profiles(model)
    if others:
        builder.warn(f"{label(model)} has several profiles. I took the first, {label(profile)}.")
    stats = read_stats(builder, characteristics(profile), label(profile))
    if sheet.named("rend") and (rend := _rend(builder, model)):
        stats["rend"] = rend
    sheet.require(stats | {"stands": 1})
    return dict(sorted(stats.items()))


def _stat(builder: RosterBuilder, stat: Stat, text: str, model: str) -> dict[str, Any]:
    if stat.takes(text) and not _is_beyond_a_d6(stat, text):
        return {stat.key: stat.value(text)}
    if stat.key == "caf":
        return {stat.key: stat.value(text)}  # refuses, with what was expected
    found = f"I can't read {quoted(text)} as {stat.label}" if text else f"{stat.label} is empty"
    builder.warn(f"{model}: {found}, so it is left out. Set it with /unit edit.")
    return {stat.key: None} if stat.takes("-") else {}


def _is_beyond_a_d6(stat: Stat, text: str) -> bool:
    return isinstance(stat.read, values.Target) and (stat.value(text) or 0) > D6


def _rend(builder: RosterBuilder, model: Element) -> int:
    """A die for each of a model's weapons that has the Rend trait."""
    weapons = sum(
        number_of(carrier)
        for carrier in (model, *model.iterfind("selections/*"), *model.iterfind("selections/*/selections/*"))
        for profile in carrier.iterfind("profiles/*")
        if re.search(r"\bRend\b", characteristics(profile).get("traits", ""))
    )
    each, left_over = divmod(weapons, stands_of(model))
    if left_over:
        builder.warn(f"{label(model)}: not all have the same Rend weapons, so each has Rend {each}. Check it.")
    return each
