"""Reading what a player says about a volley: its weapons, and the facts of the table."""

import re
from collections.abc import Iterator, Sequence

from bot import limits
from bot.errors import Refusal
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.events import Cover
from bot.rules.detachments.volleys.gunnery import gunnery_of
from bot.rules.detachments.weapons import MODE, Weapon
from bot.tabletop import lengths
from bot.text import names, values
from bot.text.words import quoted, series

HALF, FULL = "half", "full"
COVERS: dict[str, Cover] = {"none": "none", "light": "rough", "medium": "wood", "heavy": "building"}
_HALF = {"half", "halfrange", "withinhalf", "withinhalfrange", "close", "short"}
_FULL = {"", FULL, "effective", "long", "inrange"}
_BETWEEN_NAMES = re.compile(r"([,;+&]|\band\b)", re.IGNORECASE)


class Claims(Frozen):
    """None or False is a thing that was not said."""

    distance: int | None = None
    half: bool = False
    cover: Cover | None = None
    behind: bool = False
    unseen: bool = False


def read_claims(system: AnyRulebook, action: Shoot) -> Claims:
    if action.behind and not gunnery_of(system).knows_facing:
        raise Refusal(f"In {system.title} a shot from behind is like any other. Leave flank out, or give a modifier.")
    cover = None if action.cover is None else COVERS.get(values.normalise(action.cover))
    if action.cover is not None and cover is None:
        raise Refusal(f"There is no cover called {quoted(action.cover)}. Give {series(COVERS, 'or')}.")
    text, distance = values.normalise(action.range or ""), None
    if names.loose(text) not in _HALF | _FULL:
        try:
            distance = lengths.read_length(text.removeprefix("within"), lengths.SIZE[system.table_rules.measure])
        except ValueError as expected:
            raise Refusal(f"I can't read the range {quoted(text)}. Give {expected}, or half.") from None
    return Claims(distance, names.loose(text) in _HALF, cover, action.behind, action.unseen)


def weapons_of(unit: AnyUnit) -> list[Weapon]:
    """Of its living stands, each once."""
    return list(dict.fromkeys(weapon for index in unit.living for weapon in unit.stands[index].stats.weapons))


def read_weapons(unit: AnyUnit, typed: str | None) -> list[Weapon] | None:
    """None for all. A weapon that is named without a mode comes with all of its modes."""
    weapons = weapons_of(unit)
    if not (text := names.tidy(typed or "")) or (names.loose(text) == "all" and not _called(text, weapons)):
        return None
    if len(text) > limits.NOTE:
        raise Refusal(f"A list of weapons can have {limits.NOTE:,} characters at most. Leave it out to fire them all.")
    chosen: dict[str, list[Weapon]] = {}
    for found in _named(text, weapons, unit.name):
        if (earlier := chosen.setdefault(found[0].family, found)) != found:
            raise Refusal(f"Only one mode of a weapon fires. Choose {earlier[0].name} or {found[-1].name}.")
    return [weapon for weapon in weapons if weapon in chosen.get(weapon.family, ())] or None


def _named(text: str, weapons: Sequence[Weapon], unit: str) -> Iterator[list[Weapon]]:
    """A name may itself hold a comma or an "and", so the longest run of parts that is one comes first."""
    parts = _BETWEEN_NAMES.split(text)
    while parts:
        runs = ((end, _called("".join(parts[:end]), weapons)) for end in range(min(len(parts), 9), 0, -2))
        end, found = next((run for run in runs if run[1]), (1, []))
        if found:
            yield found
        elif names.fold(parts[0]):
            known = dict.fromkeys(weapon.name for weapon in weapons)
            way_out = f"{unit} can fire {series(known, 'or', limits.WEAPONS)}."
            yield _called(names.find(parts[0].strip(), known, str, "weapon", way_out), weapons)
        parts = parts[end + 1 :]


def _called(typed: str, weapons: Sequence[Weapon]) -> list[Weapon]:
    """By its whole name, by the name without the mode, or by the mode alone. Any may be plural."""
    wanted = _bare(typed)
    for spelling in (wanted, wanted.removesuffix("s"), f"{wanted}s") if wanted else ():
        for part in (slice(None), slice(1), slice(2, None)):
            found = [each for each in weapons if _bare("".join(each.name.partition(MODE)[part])) == spelling]
            if len({weapon.family for weapon in found}) == 1:
                return found
    return []


def _bare(name: str) -> str:
    return re.sub(r"[():.]", "", names.loose(name))
