"""From profiles, typed stats and rosters to units, and back."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Origin, Recruit
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit, Stand, Unit
from bot.game.stats import ONLY_IF_GIVEN
from bot.text import names

_CARRIERS = "transport"
"""It goes into a unit's name, so it is stored format."""


def recruit(system: AnyRulebook, name: str, profile: Recruit | None, stats: str | None) -> Recruit:
    """A profile with typed stats laid over it, or typed stats alone."""
    typed = system.sheet.read(stats or "")
    if profile is None:
        return Recruit(name, (system.sheet.write(typed),))
    if len(profile.groups) > 1 and "stands" in typed:
        raise Refusal(
            f"The profile {profile.name} has stands of several types. Add it as it is, then change it with /unit edit."
        )
    groups = [system.sheet.amended(system.sheet.read(group), typed) for group in profile.groups]
    for group in groups[1:] if "points" in typed else ():
        del group["points"]
    note = f"From the profile {profile.name}, with changes. {profile.note}" if typed and profile.note else profile.note
    return Recruit(name, tuple(map(system.sheet.write, groups)), note=note)


def build(system: AnyRulebook, recruit: Recruit, unit_id: int = 0, side: int = 0) -> AnyUnit:
    groups = [system.sheet.read(group) for group in recruit.groups]
    for group in groups or [{}]:
        system.sheet.require(group)
    stands: list[Stand[Any]] = []
    for group in groups:
        stands += [Stand(system.stats_type(**of_one_stand(group)))] * group.get("stands", 1)
        check_size(recruit.name, len(stands))
    costs = [group["points"] for group in groups if group.get("points") is not None]
    name, points = names.clean(recruit.name), sum(costs) if costs else None
    unit = as_listed(Unit(unit_id, name, side, tuple(stands), points=points), recruit)
    for index, damage in enumerate(recruit.damage[: len(stands)]):
        unit = unit.damaged(index, damage)
    return unit


def as_listed(unit: AnyUnit, recruit: Recruit) -> AnyUnit:
    """With what a recruit has beside its name and its stands."""
    return replace(unit, note=recruit.note, markers=dict(recruit.markers), origin=recruit.origin)


def model_of(system: AnyRulebook, recruit: Recruit) -> tuple[AnyUnit, tuple[str, ...]]:
    """A unit with the recruit's stands, and its `stat_lines`. Recruits that differ only in name share one."""
    try:
        return _model(system, recruit.groups, recruit.damage)
    except Refusal:
        build(system, recruit)  # The same refusal, with the recruit's name in it.
        raise


@lru_cache(maxsize=4096)
def _model(system: AnyRulebook, groups: tuple[str, ...], damage: tuple[int, ...]) -> tuple[AnyUnit, tuple[str, ...]]:
    unit = build(system, Recruit("Unit", groups, damage))
    return unit, stat_lines(system, unit)


def discharge(system: AnyRulebook, unit: AnyUnit, *, losses: bool = False) -> Recruit:
    """The unit at full strength, or with only its living stands and the damage that they carry."""
    stands = [stand for stand in unit.stands if stand.alive or not losses]
    groups = [
        stat_values(stats) | {"stands": len(list(run))}
        for stats, run in itertools.groupby(stands, key=lambda stand: stand.stats)
    ]
    if unit.points is not None:
        groups[0]["points"] = unit.points * len(stands) / len(unit.stands)
    damage = tuple(stand.damage for stand in stands) if losses else ()
    return Recruit(unit.name, tuple(map(system.sheet.write, groups)), damage if any(damage) else (), unit.note)


def afresh(system: AnyRulebook, unit: AnyUnit) -> Recruit:
    """For a rematch: at full strength, and still the same unit of a campaign's roster."""
    if not unit.origin or len(unit.origin.stands) != len(unit.stands):
        return discharge(system, unit)
    origin = Origin(unit.origin.id, tuple((place, 0) for place, _ in unit.origin.stands))
    return replace(discharge(system, unit), origin=origin)


def carriers_apart(system: AnyRulebook, army: Iterable[Recruit]) -> list[Recruit]:
    """For a whole battle: each detachment's carriers as a unit of their own, with their share of its points [A]."""
    found = []
    for recruit in army:
        unit, _ = model_of(system, recruit)
        carriers = tuple(stand for stand in unit.stands if _carries(stand))
        if len(carriers) in (0, len(unit.stands)):
            found.append(recruit)
            continue
        share = None if unit.points is None else unit.points * len(carriers) // len(unit.stands)
        rest = None if unit.points is None else unit.points - (share or 0)
        name = f"{names.clean(recruit.name)[: limits.NAME - len(_CARRIERS) - 1].rstrip()} {_CARRIERS}"
        riders = tuple(itertools.filterfalse(_carries, unit.stands))
        for called, stands, points in ((recruit.name, riders, rest), (name, carriers, share)):
            groups = stat_lines(system, replace(unit, stands=stands, points=points))
            damage, origin = tuple(each.damage for each in stands), _origin_of_part(recruit, unit, _carries(stands[0]))
            found.append(replace(recruit, name=called, groups=groups, damage=damage, origin=origin))
    return found


def _origin_of_part(recruit: Recruit, unit: AnyUnit, carriers: bool) -> Origin | None:
    if recruit.origin is None:
        return None
    pairs = zip(recruit.origin.stands, unit.stands, strict=False)
    return replace(recruit.origin, stands=tuple(entry for entry, stand in pairs if _carries(stand) == carriers))


def _carries(stand: Stand[Any]) -> bool:
    return bool(getattr(stand.stats, "transport", None))


def free_names(wanted: Iterable[str], in_use: Iterable[str]) -> list[str]:
    """Each name, with a number after it if it is in use by then."""
    taken, reached, given = set(map(names.fold, in_use)), dict[str, int](), []
    for name in wanted:
        given.append(names.distinct(name, taken, reached=reached) if names.fold(name) in taken else name)
        taken.add(names.fold(given[-1]))
    return given


def stat_values(stats: Any) -> dict[str, Any]:
    found = {field.name: getattr(stats, field.name) for field in fields(stats)}
    return {key: value for key, value in found.items() if value not in (None, ()) or key not in ONLY_IF_GIVEN}


def of_one_stand(group: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in group.items() if key not in ("stands", "points")}


def check_size(name: str, stands: int) -> None:
    if stands > limits.STANDS_IN_UNIT:
        raise Refusal(f"{name} would have {stands} stands, and a unit can have {limits.STANDS_IN_UNIT}. Split it.")


def stat_lines(system: AnyRulebook, unit: AnyUnit) -> tuple[str, ...]:
    """The unit's stats as they would be typed, a line for each run of like stands."""
    return discharge(system, unit).groups
