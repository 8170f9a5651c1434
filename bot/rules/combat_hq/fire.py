"""Fire: who may shoot now, the hits, the target's reaction, and what is left over."""

from bot.errors import Refusal
from bot.game.handlers import declarations, go
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import morale, spending
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.effects import disrupt, forced_back, suppress
from bot.rules.combat_hq.events import ShotFired, Suppressed
from bot.rules.combat_hq.pools import throw
from bot.rules.combat_hq.shots import Shot, aim
from bot.rules.combat_hq.state import FIRED, HqGame, HqRuling, uses_command_dice
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of
from bot.text.words import count, series


def fire(ruling: HqRuling, action: Fire) -> None:
    ruling.own(action.attacker)
    game, shot = ruling.game, aim(ruling.game, action)
    opportunity = action.opportunity or shot.target.id in charging_at(game, shot.firer.side)
    if reason := why_not_fire(game, shot.firer, opportunity=opportunity):
        free = [u.name for u in game.living(shot.firer.side) if not why_not_fire(game, u, opportunity=opportunity)]
        raise Refusal(f"{reason} Free to fire: {series(free, most=4)}." if free else reason)
    cost = "" if opportunity else spending.pay_for_shot(ruling, shot.firer, shot.lengthened)
    ruling.mark(shot.firer.id, FIRED)
    ruling.show(shot.target.id)
    _resolve(ruling, shot, opportunity)
    morale.count_losses(ruling, shot.target)
    if opportunity:
        _break_up_assault(ruling)
    else:
        ruling.say(cost)
        go.acted(ruling, shot.firer.side)


def why_not_fire(game: HqGame, unit: HqUnit, *, opportunity: bool) -> str | None:
    if unit.has(SUPPRESSED):
        return f"{unit.name} is suppressed and can't fire. /rally removes that."
    if unit.has(FIRED):
        return f"{unit.name} has already fired, and a unit has one shot a turn."
    if any(unit.id in (declared.attacker, declared.support) for declared in declarations.waiting(game)):
        return f"{unit.name} has declared an assault, which waits for an answer."
    if opportunity:
        return _why_no_opportunity(game, unit)
    if unit.id in game.play.assaulted:
        return f"{unit.name} has assaulted this turn, so it may only take opportunity fire."
    if not uses_command_dice(game):
        return None
    pulse = game.play.pulse
    if pulse and pulse.side != unit.side:
        return f"It is the pulse of {game.side_name(pulse.side)}. For opportunity fire, add opportunity:true."
    if pulse and unit.id in pulse.moves:
        return None
    if unit.has(ACTIVATED):
        return f"{unit.name} had its activation earlier this turn, so it may only take opportunity fire."
    return spending.why_not_activate(game, unit)


def charging_at(game: HqGame, side: int) -> list[int]:
    """The units whose declared assaults wait for this side's answer. A shot at one is opportunity fire."""
    assaults = [declared for declared in declarations.waiting(game) if game.unit(declared.target).side == side]
    return [game.unit(ref).id for each in assaults for ref in (each.attacker, each.support) if ref is not None]


def _why_no_opportunity(game: HqGame, unit: HqUnit) -> str | None:
    if not uses_command_dice(game):
        return None
    if game.play.pulse is None:
        return spending.not_begun(game)
    if game.play.pulse.side == unit.side:
        return f"Opportunity fire is for the enemy's pulse, and this is the pulse of {game.side_name(unit.side)}."
    return None


def _resolve(ruling: HqRuling, shot: Shot, opportunity: bool) -> None:
    firer, target = shot.firer, shot.target
    hits = throw(ruling, firer.name, firer.side, shot.fire)
    reaction = throw(ruling, target.name, target.side, shot.reaction) if hits.successes else None
    fired = ShotFired(
        target.name, shot.facts, hits, reaction, stats_of(target).cohesion - disruption(target), opportunity
    )
    ruling.emit(fired)
    if fired.points and not disrupt(ruling, target.id, fired.points):
        return
    if fired.uncancelled:
        ruling.emit(Suppressed(target.name, count(fired.uncancelled, "uncancelled 6")))
        suppress(ruling, target.id)
        if fired.points:
            forced_back(ruling, target.id, fired.uncancelled)


def _break_up_assault(ruling: HqRuling) -> None:
    """Fire that stops a declared assault, or its support, does not give the orders back [A]."""
    promised = spending.promised(ruling.game)
    declarations.review(ruling)
    if ruling.game.play.pulse and (wasted := promised - spending.promised(ruling.game)):
        ruling.say(spending.pay(ruling, ruling.game.play.pulse.side, wasted, "The broken assault"))
