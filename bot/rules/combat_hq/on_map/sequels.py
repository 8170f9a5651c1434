"""What follows an order's moves: opportunity fire, then its own shots or its assault. Nothing here refuses."""

from collections.abc import Iterable
from dataclasses import replace

from bot.errors import Refusal
from bot.game.handlers import assaults
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import spending, table
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.assault import fight_out
from bot.rules.combat_hq.corrected import fight_as_corrected
from bot.rules.combat_hq.effects import halt, pull_up
from bot.rules.combat_hq.engagement import HqCharge, engagement
from bot.rules.combat_hq.events import BrokenUp
from bot.rules.combat_hq.fire import shoot
from bot.rules.combat_hq.on_map import overwatch
from bot.rules.combat_hq.state import FIRED, HqGame, HqRuling, Underway, base_of, less, remember
from bot.rules.combat_hq.stats import HqUnit
from bot.tabletop import geometry


def follow(ruling: HqRuling, order: Underway) -> None:
    asked = overwatch.watch(ruling, {unit: path for unit, path in order.paths.items() if len(path) > 1})
    remember(ruling, underway=replace(order, asked=asked))
    carry_on_if_answered(ruling)


def carry_on_if_answered(ruling: HqRuling) -> None:
    if ruling.game.play.underway and not overwatch.asked(ruling.game):
        carry_on(ruling)


def carry_on(ruling: HqRuling) -> None:
    order = ruling.game.play.underway
    assert order
    remember(ruling, underway=None)
    if order.assault:
        _fight(ruling, order)
    units = ruling.game.units
    shots = [(a, b) for a, b in order.shots if a in units and b in units and _can_act(ruling.game, units[a])]
    firers = [firer for firer, _ in shots if not units[firer].has(FIRED)]
    for firer, target in shots:
        if firer in firers:
            shoot(ruling, Fire(firer, target))
    draw_fire(ruling, firers)


def draw_fire(ruling: HqRuling, firers: Iterable[int]) -> None:
    """The shot at a firer comes after its own [A]. Nothing is left to hold up, so a side that would be asked reacts."""
    game = ruling.game
    if fired := [game.units[unit] for unit in firers if game.units[unit].has(FIRED)]:
        spending.close_openings(ruling, fired[0].side)
        overwatch.watch(ruling, {unit.id: (table.placed(game, unit).centre,) for unit in fired})


def _can_act(game: HqGame, unit: HqUnit) -> bool:
    return bool(base_of(game, unit)) and not unit.has(SUPPRESSED)


def _fight(ruling: HqRuling, order: Underway) -> None:
    """A support that fire has stopped is left out. If the main unit was, the support stops short of the enemy."""
    assert order.assault
    game, action = ruling.game, order.assault
    main, target = game.unit(action.attacker), game.unit(action.target)
    attackers = [main] if action.support is None else [main, game.unit(action.support)]
    arrived = [unit for unit in attackers if _can_act(game, unit) and _touch(game, unit, target)]
    spending.close_openings(ruling, main.side)
    try:
        charge: HqCharge = assaults.charge_of(
            ruling.system, game, action if arrived == attackers else replace(action, support=None)
        )
        fight = engagement(charge) if main in arrived else None
    except Refusal:
        fight = None
    if fight is None:
        for unit in arrived:
            pull_up(ruling, unit, order.paths[unit.id])
        for unit in attackers:
            halt(ruling, unit.id)
        remember(ruling, assaulted=(*ruling.game.play.assaulted, *(unit.id for unit in attackers)))
        ruling.emit(BrokenUp(main.name, target.name))
        return
    fight = replace(fight, situation=replace(fight.situation, shelter=order.shelter))
    fight = fight_as_corrected(ruling, charge, fight)
    fight_out(ruling, charge, fight)
    if not fight.situation.overrun or not any(
        main.id in each.units for each in ruling.game.decisions if not each.waits
    ):
        remember(ruling, leeway=less(ruling.game.play.leeway, main.id))


def _touch(game: HqGame, unit: HqUnit, target: HqUnit) -> bool:
    own, theirs = base_of(game, unit), base_of(game, target)
    return bool(own and theirs and geometry.touch(own, theirs))
