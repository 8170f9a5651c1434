"""What a BattleScribe or New Recruit model has besides its profile: weapons, special rules and a type."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import partial
from xml.etree.ElementTree import Element

from bot import limits
from bot.records import Frozen
from bot.rosters import arms
from bot.rosters.arms import Group
from bot.rosters.roster import RosterBuilder
from bot.rosters.selections import characteristics, children, is_model, label, model_profiles, number_of, stands_of
from bot.rules.detachments.stats import SCALES, TYPE
from bot.rules.detachments.weapons import Armoury
from bot.text import names, values
from bot.text.words import quoted

_NETEPIC_WEAPON = re.compile(
    r"(?P<range>\d+ ?cm)[ ,]+(?P<dice>\S+?) ?d[ ,]+(?P<hit>\S+) ?\((?P<ap>[^)]*)\)[ ,-]*(?P<traits>.*)", re.IGNORECASE
)


class Model(Frozen):
    selection: Element
    within: tuple[Element, ...]
    """The selections around it, the nearest first."""


def own_parts(selection: Element) -> Iterator[Element]:
    """The selection and what is under it, short of any other model."""
    yield selection
    for child in children(selection):
        if not is_model(child):
            yield from own_parts(child)


def weapon_profiles(selection: Element) -> list[Element]:
    return [profile for profile in selection.iterfind("profiles/*") if arms.is_weapon(characteristics(profile))]


def equipped(builder: RosterBuilder, model: Model, stats: Group, extras: Sequence[Element], copies: int) -> list[Group]:
    """The stats of each stand. `extras` are weapons that the list has beside the model, and not under it."""
    stats, stands = dict(stats), stands_of(model.selection) // copies
    _add_rules_and_type(builder, model, stats)
    _add_listed_weapons(builder, model.selection, stats)
    held: list[tuple[Element, ...]] = [()] * stands
    turns = itertools.cycle(range(stands))
    for part in filter(weapon_profiles, [*own_parts(model.selection), *extras]):
        number = stands if part is model.selection else number_of(part) // copies
        if number % stands:
            builder.warn(f"{label(model.selection)}: not all have the same weapons, so I shared them out. Check them.")
        for _ in range(min(number, stands * (limits.WEAPONS + 1))):
            held[next(turns)] += (part,)
    kinds = {parts: _armed(builder, stats, parts) for parts in dict.fromkeys(held)}
    return [kinds[parts] for parts in held]


def _armed(builder: RosterBuilder, stats: Group, parts: Sequence[Element]) -> Group:
    group = dict(stats)
    for profile in (profile for part in parts for profile in weapon_profiles(part)):
        arms.add_profile(builder, group, profile.get("name") or "Weapon", characteristics(profile))
    return group


def _add_rules_and_type(builder: RosterBuilder, model: Model, stats: Group) -> None:
    """A carrier among troops takes neither their rules nor their type. With no type, it is a vehicle [A]."""
    own = [rule for part in own_parts(model.selection) for rule in _rules(part)]
    inherited = next(filter(None, map(_type, model.within)), None)
    is_carrier = any(arms.stat_in(rule)[0] == "transport" for rule in own)
    if is_carrier and SCALES[inherited or "infantry"] == 1:
        inherited = "vehicle"
    else:
        own += [rule for outer in model.within for rule in _shared_rules(outer)]
    if kind := stats.get("type") or _type(model.selection) or inherited:
        stats["type"] = kind
    listed = characteristics(model_profiles(model.selection)[0]).get("special rules", "")
    arms.add_rules(
        builder, stats, dict.fromkeys([*own, *filter(None, map(str.strip, re.split(r"[,\n](?![^(]*\))", listed)))])
    )


def _shared_rules(outer: Element) -> list[str]:
    """Its own, and those of upgrades such as an apothecary, which hold no model."""
    upgrades = (each for each in children(outer) if not is_model(each) and not children(each))
    return [rule for part in (outer, *upgrades) for rule in _rules(part)]


def _rules(selection: Element) -> list[str]:
    """A weapon's rules only explain its traits."""
    weapons = weapon_profiles(selection)
    if weapons and not is_model(selection):
        return []
    traits = {_stem(trait) for each in weapons for trait in characteristics(each).get("traits", "").split(",")}
    described = (each for each in selection.iterfind("profiles/*") if each.get("typeName") == "Special Rules")
    shown = (each for each in (*selection.iterfind("rules/*"), *described) if each.get("hidden") != "true")
    return [name for each in shown if (name := names.tidy(each.get("name", "")[:200])) and _stem(name) not in traits]


def _stem(rule: str) -> str:
    return names.loose(rule.partition("(")[0])


def _type(selection: Element) -> str | None:
    """`Vehicle (2)` is a type for certain, while `Knight` alone may be only a slot in the formation."""
    categories = [each.get("name", "")[:40] for each in selection.iterfind("categories/*")]
    types = sorted(filter(TYPE.takes, categories), key=lambda name: "(" not in name)
    return TYPE.value(types[0]) if types else None


def _add_listed_weapons(builder: RosterBuilder, model: Element, stats: Group) -> None:
    """NetEpic has them in the model's own profile, a line each: `Lasgun : 50cm, 1d 5+ (0)`."""
    for line in characteristics(model_profiles(model)[0]).get("weapons", "").splitlines():
        name, _, text = map(names.tidy, line.partition(":"))
        if found := _NETEPIC_WEAPON.fullmatch(text):
            cells = found.groupdict()
            read = partial(Armoury.of_cells, name=name, traits=cells.pop("traits"), cells=cells)
            arms.add_weapon(builder, stats, name, read)
        elif values.normalise(name) not in {"", *values.NOTHING}:
            builder.skip(quoted(line), "It lacks a range, dice, a number to hit or AP, so it is left to the players.")
