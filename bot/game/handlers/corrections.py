"""Changes to a unit from outside the rules. Each shows old and new, and names who made it."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Arm, Attach, Damage, Edit, Ref, Remove
from bot.game.decisions import DECLARED
from bot.game.events import Event
from bot.game.handlers.units import require_free, require_room
from bot.game.points import require_within_limit, total_points
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, AnyUnit, Stand
from bot.text import names
from bot.text.words import quoted, series


class UnitChanged(Event, tag="unit-changed"):
    """`was` and `now` are stats as `Sheet.write` gives them, one for each run of like stands."""

    old_name: str
    name: str
    was: tuple[str, ...]
    now: tuple[str, ...]

    def outline(self) -> object:
        return self.old_name, self.name, self.now


class Rearmed(Event, tag="rearmed"):
    """`was` and `now` are the weapons that went and came: each a name, and its stats as they would be typed."""

    name: str
    stand: int | None
    was: tuple[tuple[str, str], ...]
    now: tuple[tuple[str, str], ...]


class UnitRemoved(Event, tag="unit-removed"):
    name: str
    was: tuple[str, ...]
    damage: int

    def outline(self) -> object:
        return self.name


class Damaged(Event, tag="damaged"):
    name: str
    amount: int
    """Negative when it is restored."""
    stand: int | None
    before: int
    """The DP or wounds that the unit had taken."""
    short: bool
    """There was less to take or to restore than was asked for."""

    def outline(self) -> object:
        return self.name, self.amount, self.stand


def attach(ruling: AnyRuling, action: Attach) -> None:
    unit = ruling.living(_out_of_combat(ruling, action.unit))
    if ruling.system.sheet.named("stands") is None:
        raise Refusal(f"A unit in {ruling.system.title} has no stands to add to. Add another unit with /unit add.")
    more = recruits.build(ruling.system, recruits.recruit(ruling.system, unit.name, action.profile, action.stats))
    recruits.check_size(unit.name, len(unit.stands) + len(more.stands))
    points = None if unit.points is None and more.points is None else total_points([unit, more])
    _restate(ruling, unit, replace(unit, stands=unit.stands + more.stands, points=points, note=unit.note or more.note))


def edit(ruling: AnyRuling, action: Edit) -> None:
    unit = new = _out_of_combat(ruling, action.unit)
    if action.name is not None:
        new = replace(new, name=names.clean(action.name))
        if names.fold(new.name) != names.fold(unit.name):
            require_free(ruling.game, new.name)
    typed = ruling.system.sheet.read(action.stats or "")
    chosen = range(len(unit.stands)) if action.stand is None else [_stand(unit, action.stand)]
    stands = [_refit(ruling.system, s, typed) if i in chosen else s for i, s in enumerate(unit.stands)]
    size = typed.get("stands", len(stands))
    stands = stands[:size] + [Stand(stands[-1].stats)] * (size - len(stands))
    new = replace(new, stands=tuple(stands), points=typed.get("points", unit.points))
    if new == unit:
        raise Refusal(f"That changes nothing about {unit.name}. Give a new name, or stats that differ.")
    _restate(ruling, unit, new if new.stands == unit.stands or not unit.note else replace(new, note=_edited(unit)))


def arm(ruling: AnyRuling, action: Arm) -> None:
    unit, sheet = _out_of_combat(ruling, action.unit), ruling.system.sheet
    chosen = range(len(unit.stands)) if action.stand is None else [_stand(unit, action.stand)]
    kinds, typed = dict.fromkeys(unit.stands[index].stats for index in chosen), (action.stats or "").strip()
    rearmed = {stats: sheet.rearmed(stats, action.name, typed) for stats in kinds}
    pairs = [(sheet.weapons(old).items(), sheet.weapons(new).items()) for old, new in rearmed.items()]
    was = tuple(dict.fromkeys(weapon for old, new in pairs for weapon in old if weapon not in new))
    now = tuple(dict.fromkeys(weapon for old, new in pairs for weapon in new if weapon not in old))
    if not was and not now:
        whose = unit.name if action.stand is None else f"stand {action.stand} of {unit.name}"
        if typed:
            raise Refusal(f"That changes nothing: {whose} already has that weapon. Give stats that differ.")
        held = series(dict.fromkeys(name for old, _ in pairs for name, _ in old)) or "none"
        raise Refusal(
            f"There is no weapon called {quoted(action.name)} to take off {whose}, which has {held}. "
            f"To add it, give its stats, such as: {next(iter(sheet.example_weapons().values()))}"
        )
    stands = tuple(replace(s, stats=rearmed[s.stats]) if i in chosen else s for i, s in enumerate(unit.stands))
    new = replace(unit, stands=stands, note=unit.note and _edited(unit))
    change = Rearmed(unit.name, action.stand, was, now)
    ruling.need_consent_to_better(change, unit)
    ruling.put(new)
    ruling.emit(change)
    changed(ruling, unit, new)


def remove(ruling: AnyRuling, action: Remove) -> None:
    unit = _out_of_combat(ruling, action.unit)
    removed = UnitRemoved(unit.name, recruits.stat_lines(ruling.system, unit), unit.damage)
    if ruling.game.under_way or unit.damage_taken:  # A roster would never learn what the game did to it.
        ruling.need_consent_to_better(removed, unit)
    else:
        ruling.need_consent_to_change(removed, [unit.side])
    ruling.update(units={key: other for key, other in ruling.game.units.items() if key != unit.id})
    ruling.emit(removed)
    changed(ruling, unit, None)


def damage(ruling: AnyRuling, action: Damage) -> None:
    unit = new = between_fights(ruling, action.unit)
    most = limits.STANDS_IN_UNIT * limits.WOUNDS
    if not 0 < abs(action.amount) <= most:
        raise Refusal(f"The amount must be from 1 to {most:,}, or negative to restore.")
    step = 1 if action.amount > 0 else -1
    among = range(len(unit.stands)) if action.stand is None else [_stand(unit, action.stand)]
    done = 0
    while done < abs(action.amount) and (index := _next_stand(new, among, step)) is not None:
        new, done = new.damaged(index, step), done + 1
    if not done:
        which = unit.name if action.stand is None else f"stand {action.stand} of {unit.name}"
        raise Refusal(f"There is nothing {'to restore to' if step < 0 else 'left to damage in'} {which}.")
    damaged = Damaged(unit.name, done * step, action.stand, unit.damage, done < abs(action.amount))
    if step < 0:
        ruling.need_consent_to_better(damaged, unit)
    else:
        ruling.need_consent(damaged, [unit.side])
    ruling.put(new)
    ruling.emit(damaged)
    changed(ruling, unit, new)


def between_fights(ruling: AnyRuling, ref: Ref) -> AnyUnit:
    ruling.require_part()
    unit = ruling.game.unit(ref)
    if ruling.system.fighting(ruling.game, unit):
        raise Refusal(
            f"{unit.name} can't be changed while in a combat. Finish that first: /board shows whose choice it is."
        )
    return unit


def changed(ruling: AnyRuling, before: AnyUnit, after: AnyUnit | None) -> None:
    ruling.procedures.unit_changed(ruling, before, after)
    if after is None or after.destroyed:
        ruling.close(lambda decision: before.id in decision.units and not decision.waits and len(decision.units) == 1)


def _out_of_combat(ruling: AnyRuling, ref: Ref) -> AnyUnit:
    unit = between_fights(ruling, ref)
    if not can_change(ruling.system, ruling.game, unit):
        raise Refusal(f"{unit.name} can't be changed while in a combat. Finish that first.")
    return unit


def can_change(system: AnyRulebook, game: AnyGame, unit: AnyUnit) -> bool:
    declared = any(decision.kind == DECLARED and unit.id in decision.units for decision in game.decisions)
    return not declared and not system.engaged(game, unit)


def _restate(ruling: AnyRuling, old: AnyUnit, new: AnyUnit) -> None:
    was, now = recruits.stat_lines(ruling.system, old), recruits.stat_lines(ruling.system, new)
    require_within_limit(ruling.game, old.side, total_points([new]) - total_points([old]))
    ruling.put(new)
    require_room(ruling.game)
    change = UnitChanged(old.name, new.name, was, now)
    same_stats = was == now and (not old.origin or old.stands == new.stands)
    if same_stats and not ruling.game.settings.lock_armies:
        ruling.need_consent(change, [old.side])
    else:
        ruling.need_consent_to_better(change, old)
    ruling.emit(change)
    changed(ruling, old, new)


def _edited(unit: AnyUnit) -> str:
    return unit.note if unit.note.startswith("Edited") else f"Edited since it was added. As added: {unit.note}"


def _refit(system: AnyRulebook, stand: Stand[Any], typed: dict[str, Any]) -> Stand[Any]:
    values = system.sheet.amended(recruits.stat_values(stand.stats), recruits.of_one_stand(typed))
    stats = replace(stand.stats, **values)
    return Stand(stats, min(stand.damage, stats.endurance) if stand.alive else stats.endurance)


def _stand(unit: AnyUnit, number: int) -> int:
    if not 1 <= number <= len(unit.stands):
        raise Refusal(f"The stands of {unit.name} go up to {len(unit.stands)}. /unit show numbers them.")
    return number - 1


def _next_stand(unit: AnyUnit, among: range | list[int], step: int) -> int | None:
    """A wounded stand first. After that, damage takes the last living stand and restoring the first dead one."""
    wounded = [i for i in among if unit.stands[i].alive and unit.stands[i].damage]
    others = [i for i in among if unit.stands[i].alive == (step > 0)]
    return next(iter(wounded or (others[::-1] if step > 0 else others)), None)
