"""Ruling on a volley: consent, the dice to hit, saves, casualties and Morale."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.decisions import OPENING
from bot.game.handlers.corrections import changed
from bot.game.handlers.movement import Overruled, Sighted
from bot.game.state import AnyUnit, Stand
from bot.rules.detachments import turns
from bot.rules.detachments.combats import BattleRuling, Deed
from bot.rules.detachments.modifiers import SHOT, read_own
from bot.rules.detachments.stats import FIRED
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.aiming import Volley, aim
from bot.rules.detachments.volleys.corrected import as_corrected
from bot.rules.detachments.volleys.events import Burst, Hit, Save, VolleyDeclared, VolleyFired
from bot.rules.detachments.volleys.gunnery import gunnery_of


def shoot(ruling: BattleRuling, action: Shoot) -> None:
    unit = ruling.own(action.firer)
    deed: Deed = "overwatch" if action.overwatch else "fire"
    turns.require(ruling, unit, deed)
    volley = aim(ruling.system, ruling.game, action)
    put_to_the_target(ruling, action, volley)
    fire(ruling, as_corrected(ruling, volley))
    turns.spend(ruling, [unit], deed)


def put_to_the_target(ruling: BattleRuling, action: Shoot, volley: Volley) -> None:
    """With `confirm` on and no map, even a volley with no option given claims a range and a target in the open.

    Overwatch that claims nothing more only answers a move which the target's own side has described.
    """
    game, side = ruling.game, volley.target.side
    modifier = read_own(SHOT, action.modifier, game.settings.modifiers).total
    if volley.overruled:
        own = [("modifier", "none", f"{modifier:+}")] if modifier else []
        terms = Overruled(volley.firer.name, volley.target.name, (*volley.overruled, *own))
        ruling.need_consent(terms)
        ruling.emit(terms)
        return
    claims = bool(modifier)
    if not game.map:
        claims |= not action.overwatch or bool(action.range or action.behind)
    if claims and game.settings.confirm and not game.seats.sides[side].conceded:
        ruling.need_consent(VolleyDeclared(volley.aimed), [side])


def fire(ruling: BattleRuling, volley: Volley) -> None:
    """At the target where it now stands, which may be further along its route than where it was aimed at."""
    firer, before, gunnery = volley.firer, ruling.game.units[volley.target.id], gunnery_of(ruling.system)
    ruling.close(lambda decision: decision.kind == OPENING)
    if line := volley.line:
        ruling.emit(Sighted(firer.id, before.id, line.start, line.end, line.gap))
    ruling.mark(firer.id, FIRED)
    damage, bursts = [stand.damage for stand in before.stands], list[Burst]()
    for place, salvo in enumerate(volley.salvos):
        if volley.victim(salvo, damage) is None:
            continue
        bursts.append(_burst(ruling, volley, place, salvo.pool.dice, damage, deflagrating=False))
        unsaved = sum(bool(hit.wounds) for hit in bursts[-1].hits)
        if salvo.deflagrates and unsaved and volley.victim(salvo, damage) is not None:
            bursts.append(_burst(ruling, volley, place, unsaved, damage, deflagrating=True))
    after = with_damage(before, damage)
    ruling.put(after)
    ruling.emit(VolleyFired(volley.aimed, tuple(bursts), after.destroyed))
    gunnery.note_assumptions(ruling)
    if volley.shakes(after):
        gunnery.check_morale(ruling, after, firer)
    if after is not before:
        changed(ruling, before, ruling.game.units[after.id])


def with_damage(unit: AnyUnit, damage: Sequence[int]) -> AnyUnit:
    if all(stand.damage == taken for stand, taken in zip(unit.stands, damage, strict=True)):
        return unit
    return replace(unit, stands=tuple(Stand(s.stats, taken) for s, taken in zip(unit.stands, damage, strict=True)))


def _burst(
    ruling: BattleRuling, volley: Volley, place: int, dice: int, damage: list[int], *, deflagrating: bool
) -> Burst:
    """Adds its wounds to `damage`."""
    salvo, die, side = volley.salvos[place], volley.die, volley.firer.side
    to_hit, key = salvo.pool.to_hit, f"{volley.firer.id}.{salvo.number}{'.deflagrate' if deflagrating else ''}"
    faces = ruling.roll(f"hit/{key}", side, dice, die.sides)
    misses = sum(not die.hits(face, to_hit) for face in faces) if to_hit.rerolls else 0
    rerolls = ruling.roll(f"hit-again/{key}", side, misses, die.sides) if misses else ()
    scored, hits = sum(die.hits(face, to_hit) for face in (*faces, *rerolls)), list[Hit]()
    while len(hits) < scored and (index := volley.victim(salvo, damage)) is not None:
        (save, wounds), endurance = salvo.harms[index], volley.target.stands[index].stats.wounds
        rolled = _save(ruling, volley, save, f"{key}.{len(hits) + 1}") if save else ()
        taken = 0 if save and volley.die.passes(rolled[-1], save.needs) else min(wounds, endurance - damage[index])
        damage[index] += taken
        hits.append(Hit(index + 1, save, rolled, taken, damage[index] == endurance))
    return Burst(place, faces, rerolls, scored, tuple(hits), deflagrating)


def _save(ruling: BattleRuling, volley: Volley, save: Save, key: str) -> tuple[int, ...]:
    faces = ruling.roll(f"shot-save/{key}", volley.target.side, 1, volley.die.sides)
    if save.rerolls == ("passed" if volley.die.passes(faces[0], save.needs) else "failed"):
        faces += ruling.roll(f"shot-save-again/{key}", volley.target.side, 1, volley.die.sides)
    return faces
