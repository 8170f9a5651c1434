"""Changes to a unit from outside the rules. Each shows old and new, and names who made it."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Attach, Damage, Edit, Ref, Remove
from bot.game.decisions import DECLARED
from bot.game.handlers.units import require_free, require_room, total_points
from bot.game.ruling import AnyRuling
from bot.game.state import AnyUnit, Stand
from bot.text import names
from bot.text.words import count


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
    stands = [_refit(s, recruits.of_one_stand(typed)) if i in chosen else s for i, s in enumerate(unit.stands)]
    size = typed.get("stands", len(stands))
    stands = stands[:size] + [Stand(stands[-1].stats)] * (size - len(stands))
    new = replace(new, stands=tuple(stands), points=typed.get("points", unit.points))
    if new == unit:
        raise Refusal(f"That changes nothing about {unit.name}. Give a new name, or stats that differ.")
    _restate(ruling, unit, new if new.stands == unit.stands or not unit.note else replace(new, note=_edited(unit)))


def remove(ruling: AnyRuling, action: Remove) -> None:
    unit = _out_of_combat(ruling, action.unit)
    ruling.need_consent(f"remove {unit.name} from the game", [unit.side])
    ruling.update(units={key: other for key, other in ruling.game.units.items() if key != unit.id})
    ruling.note(
        f"{ruling.actor.name} removes {unit.name}", *(f"Was: {s}" for s in recruits.stat_lines(ruling.system, unit))
    )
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
        which = unit.name if action.stand is None else f"Stand {action.stand} of {unit.name}"
        raise Refusal(f"{which} has nothing to restore." if step < 0 else f"{which} is already destroyed.")
    amount = count(done, *ruling.system.damage_word)
    whom = unit.name if action.stand is None else f"stand {action.stand} of {unit.name}"
    what = f"deal {amount} to {whom}" if step > 0 else f"restore {amount} to {whom}"
    ruling.need_consent(what, [unit.side])
    ruling.put(new)
    ruling.note(
        f"{unit.name} {'takes' if step > 0 else 'recovers'} {amount}",
        f"{strength(ruling, unit)} → {strength(ruling, new)}",
        f"That is all there was to {'take' if step > 0 else 'restore'}." * (done < abs(action.amount)),
        f"Entered by {ruling.actor.name}.",
    )
    changed(ruling, unit, new)


def between_fights(ruling: AnyRuling, ref: Ref) -> AnyUnit:
    ruling.require_part()
    unit = ruling.game.unit(ref)
    if ruling.system.fighting(ruling.game, unit):
        raise Refusal(f"{unit.name} is in a combat. Finish that first: /board shows whose choice it is.")
    return unit


def changed(ruling: AnyRuling, before: AnyUnit, after: AnyUnit | None) -> None:
    ruling.system.unit_changed(ruling, before, after)
    if after is None or after.destroyed:
        ruling.close(lambda decision: before.id in decision.units and not decision.waits and len(decision.units) == 1)


def strength(ruling: AnyRuling, unit: AnyUnit) -> str:
    return ruling.system.destroyed_word if unit.destroyed else ruling.system.strength(unit)


def _out_of_combat(ruling: AnyRuling, ref: Ref) -> AnyUnit:
    unit = between_fights(ruling, ref)
    declared = any(decision.kind == DECLARED and unit.id in decision.units for decision in ruling.game.decisions)
    if declared or ruling.system.engaged(ruling.game, unit):
        raise Refusal(f"{unit.name} is in a combat. It can be changed once that is over.")
    return unit


def _restate(ruling: AnyRuling, old: AnyUnit, new: AnyUnit) -> None:
    was, now = recruits.stat_lines(ruling.system, old), recruits.stat_lines(ruling.system, new)
    ruling.put(new)
    require_room(ruling.game)
    ruling.need_consent(f"change {old.name} to {new.name}: {'; '.join(now)}", [old.side])
    stats = [*(f"Was: {line}" for line in was), *(f"Now: {line}" for line in now)] if was != now else []
    ruling.note(
        f"{ruling.actor.name} changes {old.name}", f"Name: {old.name} → {new.name}" * (old.name != new.name), *stats
    )
    changed(ruling, old, new)


def _edited(unit: AnyUnit) -> str:
    return unit.note if unit.note.startswith("Edited") else f"Edited since it was added. As added: {unit.note}"


def _refit(stand: Stand[Any], values: dict[str, Any]) -> Stand[Any]:
    stats = replace(stand.stats, **values)
    return Stand(stats, min(stand.damage, stats.endurance) if stand.alive else stats.endurance)


def _stand(unit: AnyUnit, number: int) -> int:
    if not 1 <= number <= len(unit.stands):
        raise Refusal(f"{unit.name} has {count(len(unit.stands), 'stand')}. /unit show numbers them.")
    return number - 1


def _next_stand(unit: AnyUnit, among: range | list[int], step: int) -> int | None:
    """A wounded stand first. After that, damage takes the last living stand and restoring the first dead one."""
    wounded = [i for i in among if unit.stands[i].alive and unit.stands[i].damage]
    others = [i for i in among if unit.stands[i].alive == (step > 0)]
    return next(iter(wounded or (others[::-1] if step > 0 else others)), None)
