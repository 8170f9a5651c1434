"""A modifier that a charge puts on the enemy stands unless that side objects before the combat is rolled."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import STALE, Decision, Option
from bot.rules.detachments.combats import Battle, BattleRuling, Combat, Fighter, combat_of, store
from bot.rules.detachments.events import Objected

IMPOSED = "imposed"


class Object(Action, tag="object"):
    since: ClassVar[int] = 2
    unit: int


def open_to_objection(game: Battle) -> list[Decision]:
    return [
        Decision(IMPOSED, line.side, (Option("object", Object(fighter.unit)),), units=(fighter.unit,))
        for combat in game.play.combats
        for line in combat.lines
        for fighter in line.fighters
        if fighter.present and fighter.imposed != fighter.accepted
    ]


def object_to(ruling: BattleRuling, action: Object) -> None:
    unit = ruling.own(action.unit)
    combat = combat_of(ruling.game, unit)
    if not combat or (fighter := fighter_of(combat, unit.id)).imposed == fighter.accepted:
        raise Refusal(STALE)
    store(ruling, _with(combat, replace(fighter, imposed=fighter.accepted, imposed_named=())))
    ruling.show(unit.id)
    ruling.emit(Objected(unit.name, fighter.imposed, fighter.accepted))


def accepted(combat: Combat, *units: int) -> Combat:
    for fighter in (fighter_of(combat, unit) for unit in units):
        if fighter.imposed != fighter.accepted:
            combat = _with(combat, replace(fighter, accepted=fighter.imposed))
    return combat


def fighter_of(combat: Combat, unit: int) -> Fighter:
    return next(line.fighter(unit) for line in combat.lines if unit in line.units)


def _with(combat: Combat, fighter: Fighter) -> Combat:
    return replace(combat, lines=(combat.lines[0].with_fighter(fighter), combat.lines[1].with_fighter(fighter)))
