"""A unit in a line, and its stats as a player reads them."""

from collections.abc import Iterable
from typing import Any

from bot import limits
from bot.cards.base.markdown import escape
from bot.cards.wording.systems import words_for
from bot.game.recruits import of_one_stand
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.rules.detachments.weapons import ArmedSheet, Weapon
from bot.tabletop import grid
from bot.tabletop.geometry import middle
from bot.tabletop.lengths import SIZE
from bot.tabletop.tags import tags
from bot.text.words import count, figure, series


def condition(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str:
    """Its strength and markers, as plain text."""
    return strength_and_markers(system, unit, () if unit.destroyed else words_for(system.key).remarks(game, unit))


def strength_and_markers(system: AnySystem, unit: AnyUnit, remarks: Iterable[str] = ()) -> str:
    if unit.destroyed:
        return system.destroyed_word
    markers = [system.marker_label(key) + (f" ×{held}" if held > 1 else "") for key, held in unit.markers.items()]
    return " · ".join(filter(None, (words_for(system.key).strength(unit), ", ".join([*markers, *remarks]))))


def unit_line(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str:
    mark = "~~" if unit.destroyed else "**"
    return f"{mark}{escape(unit.name)}{mark} {escape(condition(system, game, unit))}"


def on_the_map(game: AnyGame) -> dict[int, str]:
    """By living unit: its tag and its square or its carrier's, as Markdown. Empty for a game with no map."""
    if not game.map:
        return {}
    tagged, found = tags({unit.id: unit.name for unit in game.units.values()}), {}
    for unit in game.living():
        placement = game.map.placed.get((SYSTEMS[game.system].carrier_of(game, unit) or unit).id)
        square = grid.square_of(game.map.layout, middle(filter(None, placement.stands))) if placement else None
        found[unit.id] = f"`{tagged[unit.id]}` {f'at {square}' if square else 'off the table'}"
    return found


def stats_text(system: AnySystem, groups: Iterable[str], *, points: bool = True, weapons: bool = True) -> str:
    """Plain text, from the stats of each run of like stands as `Sheet.write` gives them."""
    texts = []
    for group in map(system.sheet.read, groups):
        parts = [count(group["stands"], "stand")] if "stands" in group else []
        parts += words_for(system.key).stats(system.stats_type(**of_one_stand(group)))
        if weapons:
            parts += [f"{weapon.name} ({weapon_text(system, weapon)})" for weapon in group.get("weapons", ())]
        if points and group.get("points") is not None:
            parts.append(f"{figure(group['points'])} points")
        texts.append(" · ".join(parts))
    return "; ".join(texts)


def weapon_text(system: AnySystem, weapon: Weapon) -> str:
    """Its figures and traits, as plain text."""
    assert isinstance(system.sheet, ArmedSheet)
    measure = system.sheet.armoury.measure
    ends = (figure(end / SIZE[measure]) for end in (weapon.least, weapon.range) if end)
    parts = [
        "–".join(ends) + ('"' if measure == "in" else "cm"),
        f"{count(weapon.dice, 'die', 'dice')} at {weapon.hit}+",
    ]
    if weapon.ap:
        parts.append(f"AP {weapon.ap}")
    return ", ".join([*parts, *(trait[0].upper() + trait[1:] for trait in weapon.traits)])


def typed_weapon(system: AnySystem, name: str, stats: str) -> str:
    assert isinstance(system.sheet, ArmedSheet)
    return weapon_text(system, system.sheet.armoury.read(name, stats))


def weapon_lines(system: AnySystem, stats: Any, shown: dict[str, Weapon]) -> list[str]:
    """A stand's weapons, as Markdown. Those in `shown` are only named, and the others are added to it."""
    lines, again = [], []
    for weapon in getattr(stats, "weapons", ()):
        if shown.get(weapon.name) == weapon:
            again.append(weapon.name)
        else:
            lines.append(f"{weapon.name}: {weapon_text(system, weapon)}")
        shown[weapon.name] = weapon
    if again:
        lines.append(f"{series(again, most=limits.WEAPONS)}, as above")
    return [f"- {escape(line)}" for line in lines]
