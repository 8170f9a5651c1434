"""The models of a BattleScribe or New Recruit list, and their stats."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from bot.errors import Refusal
from bot.game.stats import Stat
from bot.rosters import leeway
from bot.rosters.roster import RosterBuilder
from bot.rosters.six_sided import D6
from bot.text import values
from bot.text.words import count, quoted


def is_model(selection: Element) -> bool:
    """By its profile: the data calls a model an upgrade or a unit as often as it calls it a model."""
    return bool(_model_profiles(selection))


def number_of(selection: Element) -> int:
    number = figure_in(selection, "number", 1, selection)
    if number < 0 or number != int(number):
        raise Refusal(f"The list has {number:g} of {quoted(selection.get('name', ''))}. Export it again.")
    return int(number)


def stands_of(model: Element) -> int:
    """A unit that lists its models is not one of them. Its profile is for those that have none of their own."""
    listed = [each for each in model.iterfind("selections/*") if each.get("type") == "model"]
    if listed and model.get("type") == "unit":
        return sum(number_of(each) for each in listed if not is_model(each))
    return number_of(model)


def warn_if_unused(builder: RosterBuilder, unit: Element, models: Iterable[Element]) -> None:
    """A unit's profile that none of its models repeats might be a model that the data does not list."""
    if is_model(unit) and not stands_of(unit):
        own = _characteristics(_model_profiles(unit)[0])
        if all(_characteristics(_model_profiles(model)[0]) != own for model in models):
            builder.warn(f"{_label(unit)} has a profile of its own, but only the models within it are counted.")


def figure_in(element: Element, attribute: str, default: float, selection: Element) -> float:
    text = element.get(attribute, str(default)).strip()
    if not re.fullmatch(r"-?[0-9]{1,9}(?:\.[0-9]+)?(?:[eE]-[0-9]{1,2})?", text):
        name = quoted(selection.get("name", ""))
        raise Refusal(f"The list gives {quoted(text)} as a {attribute} for {name}, not a number. Export it again.")
    return float(text)


def groups(builder: RosterBuilder, detachment: str, models: Iterable[Element], copies: int) -> list[dict[str, Any]]:
    """The stats of one copy of a detachment, with like models together."""
    stands: dict[tuple[tuple[str, Any], ...], int] = {}
    for model in models:
        number = stands_of(model) // copies
        try:
            stats = tuple(_stats(builder, model).items())
        except Refusal as fault:
            builder.skip(f"{count(number, 'model')} of {_label(model)} in {quoted(detachment)}", str(fault))
        else:
            stands[stats] = stands.get(stats, 0) + number
    return [dict(stats, stands=number) for stats, number in stands.items()]


def read_stats(builder: RosterBuilder, characteristics: Mapping[str, str], model: str) -> dict[str, Any]:
    stats: dict[str, Any] = {}
    for name, text in characteristics.items():
        stat = builder.system.sheet.named(name)
        if stat and stat.key not in ("stands", "points"):
            stats |= _stat(builder, stat, leeway.nearest(builder, model, stat, text), model)
    return stats


def _stats(builder: RosterBuilder, model: Element) -> dict[str, Any]:
    sheet = builder.system.sheet
    profile, *others = _model_profiles(model)
    if others:
        builder.warn(f"{_label(model)} has several profiles. I took the first, {_label(profile)}.")
    stats = read_stats(builder, _characteristics(profile), _label(profile))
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
        if re.search(r"\bRend\b", _characteristics(profile).get("traits", ""))
    )
    each, left_over = divmod(weapons, stands_of(model))
    if left_over:
        builder.warn(f"{_label(model)}: not all have the same Rend weapons, so each has Rend {each}. Check it.")
    return each


def _model_profiles(selection: Element) -> list[Element]:
    return [profile for profile in selection.iterfind("profiles/*") if "caf" in _characteristics(profile)]


def _characteristics(profile: Element) -> dict[str, str]:
    """Older lists keep the value in an attribute."""
    return {
        each.get("name", "")[:40].strip().lower(): (each.text or each.get("value") or "").strip()[:200]
        for each in profile.iterfind("characteristics/*")
    }


def _label(element: Element) -> str:
    return quoted(element.get("name", ""))
