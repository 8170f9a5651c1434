"""A list's weapons and special rules, whatever its format. One that can't be kept is reported, and spoils nothing."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game.stats import Sheet
from bot.rosters.roster import RosterBuilder
from bot.rules.detachments.weapons import ArmedSheet, Armoury, NoVolley, Weapon, read_traits, weapon_name, with_another
from bot.text import names, values
from bot.text.words import quoted

Group = dict[str, Any]
_STATS = {
    "transport": re.compile(r"(?:(?:large|assault) )*transport ?\(?(\d+)\)?"),
    "invulnerable": re.compile(r"invulnerable(?: save)? ?\(?(\d\+)\)?"),
    "armoured": re.compile(r"armou?red()"),
}
_CHARACTERISTICS = {"range": "range", "dice": "dice", "to hit": "hit", "ap": "ap"}


def armoury_of(sheet: Sheet) -> Armoury | None:
    return sheet.armoury if isinstance(sheet, ArmedSheet) else None


def add_weapon(
    builder: RosterBuilder, group: Group, name: str, read: Callable[[Armoury], Weapon], place: str = ""
) -> None:
    """Without a `place`, a weapon that many models have is reported once."""
    armoury, what = armoury_of(builder.system.sheet), f"{place} {quoted(name)}".strip()
    assert armoury
    try:
        group["weapons"] = with_another(group.get("weapons", ()), read(armoury))
    except NoVolley as reason:
        builder.skip(what, f"{reason.why} It is left to the players.")
        if builder.system.sheet.named("rules"):
            aside = f" ({reason.kind})"
            add_rules(builder, group, [weapon_name(name)[: limits.NAME - len(aside)] + aside])
    except Refusal as reason:
        builder.skip(what, f"This weapon is left out. {reason}")


def is_weapon(characteristics: Mapping[str, str]) -> bool:
    """Of a profile from an army builder."""
    return "caf" not in characteristics and bool(characteristics.keys() & _CHARACTERISTICS.keys())


def add_profile(builder: RosterBuilder, group: Group, name: str, characteristics: Mapping[str, str]) -> None:
    cells = {key: text for called, key in _CHARACTERISTICS.items() if (text := characteristics.get(called))}
    add_weapon(builder, group, name, lambda armoury: armoury.of_cells(name, cells, characteristics.get("traits", "")))


def add_rules(builder: RosterBuilder, group: Group, rules: Iterable[str]) -> None:
    """Those that are stats of ours become those stats. A kind of transport is kept as well, as we know only one."""
    sheet = builder.system.sheet
    for rule in rules:
        key, text = stat_in(rule)
        if (stat := sheet.named(key)) and stat.takes(text) and group.get(key) in (None, stat.value(text)):
            group[key] = stat.value(text)
            if names.loose(rule).startswith(key[:5]):
                continue
        if not sheet.named("rules"):
            builder.skip(quoted(rule), "Special rules are left to the players in this game.")
            continue
        try:
            group["rules"] = read_traits(", ".join([*group.get("rules", ()), *read_traits(rule)]))
        except Refusal as reason:
            builder.skip(quoted(rule), f"This special rule is left out. {reason}")


def stat_in(rule: str) -> tuple[str, str]:
    """The key and the value of the stat that a special rule gives, or two empty strings."""
    found = ((key, pattern.fullmatch(values.normalise(rule))) for key, pattern in _STATS.items())
    return next(((key, match[1]) for key, match in found if match), ("", ""))
