"""Fire: who may shoot now, the hits, the target's reaction, and what is left over."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.game import house_modifiers
from bot.game.handlers import declarations, go
from bot.game.handlers.movement import Overruled, Sighted
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import morale, spending, table
from bot.rules.combat_hq.actions import Fire, Volley
from bot.rules.combat_hq.corrected import shot_as_corrected
from bot.rules.combat_hq.effects import disrupt, forced_back, pull_up, suppress
from bot.rules.combat_hq.events import Aimed, ShotFired, ShotsDeclared, ShotSpared, Suppressed
from bot.rules.combat_hq.pools import OWN, throw
from bot.rules.combat_hq.shots import Shot, aim, why_no_shot
from bot.rules.combat_hq.state import FIRED, HqGame, HqRuling, remember, uses_command_dice
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of
from bot.text.words import series


def fire(ruling: HqRuling, action: Fire) -> None:
    volley(ruling, Volley((action,)))


def volley(ruling: HqRuling, action: Volley) -> None:
    """Every shot is checked and paid for before the first die."""
    firers = [ruling.own(shot.attacker) for shot in action.shots]
    if not firers or len({unit.id for unit in firers}) < len(firers) or len({unit.side for unit in firers}) > 1:
        raise Refusal("Each shot needs a unit of its own, and all must be of one side.")
    shots = [_made_ready(ruling, shot) for shot in action.shots]
    put_to_the_targets(ruling, shots)
    for shot in shots:
        shoot(ruling, shot)
    if any(shot.opportunity for shot in shots):
        _break_up_assault(ruling)
    else:
        go.acted(ruling, firers[0].side)


def _made_ready(ruling: HqRuling, action: Fire) -> Fire:
    """The shot with nothing left to infer."""
    game = ruling.game
    opportunity = action.opportunity or _can_only_react(game, game.unit(action.attacker), game.unit(action.target))
    shot = aim(game, replace(action, opportunity=opportunity) if game.map else action)
    if reason := why_not_fire(game, shot.firer, opportunity=opportunity):
        free = [u.name for u in game.living(shot.firer.side) if not why_not_fire(game, u, opportunity=opportunity)]
        raise Refusal(f"{reason} Free to fire: {series(free, most=4)}." if free else reason)
    if opportunity and (reason := _why_no_opening(game, shot.firer, shot.target)):
        raise Refusal(reason)
    if not opportunity:
        spending.pay_for_shot(ruling, shot.firer, shot.lengthened)
    return replace(action, approach=shot.situation.approach, opportunity=opportunity)


def _can_only_react(game: HqGame, firer: HqUnit, target: HqUnit) -> bool:
    if target.id in charging_at(game, firer.side):
        return True
    out_of_pulse = game.play.pulse and game.play.pulse.side != firer.side
    return bool((game.play.underway or out_of_pulse) and table.opening_for(game, firer, target))


def _why_no_opening(game: HqGame, firer: HqUnit, target: HqUnit) -> str | None:
    if not game.map or table.opening_for(game, firer, target) or target.id in charging_at(game, firer.side):
        return None
    return (
        f"Opportunity fire answers only the enemy's latest order, and in that {firer.name} saw no move or shot by "
        f"{target.name}. /auto overwatch fires for you while you are away."
    )


def put_to_the_targets(ruling: HqRuling, shots: Sequence[Fire]) -> None:
    """With `confirm` on. Even a shot with no option given claims a range, and a target in the open.

    On a map, only what the map does not say needs consent.
    """
    game = ruling.game
    if game.map:
        measured = [aim(game, action) for action in shots]
        if overruling := [shot for shot in measured if shot.overruled]:
            _overrule(ruling, overruling)
            return
        if not any(shot.ambush or shot.sustained or shot.attacker_mod or shot.target_mod for shot in shots):
            return
    if not game.settings.confirm or game.rules < 2:
        return
    aimed = [(aim(game, action), action.opportunity) for action in shots]
    sides = [shot.target.side for shot, _ in aimed if not _only_answers_a_charge(game, shot)]
    if sides := [side for side in sides if not game.seats.sides[side].conceded]:
        terms = tuple(Aimed(shot.situation, shot.fire, shot.reaction, opportunity) for shot, opportunity in aimed)
        ruling.need_consent(ShotsDeclared(terms, sum(event.cost() for event in ruling.events)), sides)


def _overrule(ruling: HqRuling, shots: Sequence[Shot]) -> None:
    firers, targets = series(shot.firer.name for shot in shots), series(shot.target.name for shot in shots)
    terms = Overruled(firers, targets, tuple(fact for shot in shots for fact in shot.overruled))
    ruling.need_consent(terms)
    ruling.emit(terms)


def _only_answers_a_charge(game: HqGame, shot: Shot) -> bool:
    """The charger has said where it is going, and the firer claims nothing beyond that."""
    claims = (*shot.fire.dice_from[1:], *shot.fire.tn_changes)
    reasons = (each.reason for each in (*shot.reaction.dice_from, *shot.reaction.tn_changes))
    on_the_target = (reason == OWN or house_modifiers.name_in(reason) for reason in reasons)
    return shot.target.id in charging_at(game, shot.firer.side) and not claims and not any(on_the_target)


def shoot(ruling: HqRuling, action: Fire) -> None:
    """A shot that has been checked and paid for, at the target as it now stands."""
    firer, target = ruling.game.unit(action.attacker), ruling.game.unit(action.target)
    if target.destroyed:
        ruling.emit(ShotSpared(firer.name, target.name))
        return
    if ruling.game.map:
        lapsed = action.opportunity and _why_no_opening(ruling.game, firer, target)
        if reason := f"{target.name} had been stopped." if lapsed else why_no_shot(ruling.game, action):
            ruling.emit(ShotSpared(firer.name, target.name, reason))
            return
    shot = shot_as_corrected(ruling, action)
    if shot.view:
        line = shot.view.line
        ruling.emit(Sighted(firer.id, target.id, line.start, line.end, line.gap))
        if not action.opportunity:
            remember(ruling, shot=(*ruling.game.play.shot, firer.id))
    ruling.mark(firer.id, FIRED)
    ruling.show(target.id)
    _resolve(ruling, shot, action.opportunity)
    if action.sustained or any(each.reason == "sustained" for each in shot.fire.dice_from):
        ruling.assume("sustained-fire")
    morale.count_losses(ruling, target)


def why_not_fire(game: HqGame, unit: HqUnit, *, opportunity: bool) -> str | None:
    if unit.has(SUPPRESSED):
        return f"{unit.name} can't fire while suppressed. Rally removes that."
    if unit.has(FIRED):
        return f"{unit.name} already fired, and a unit has one shot a turn."
    if any(unit.id in (declared.attacker, declared.support) for declared in declarations.waiting(game)):
        return f"{unit.name} declared an assault, which waits for an answer."
    if opportunity:
        return _why_no_opportunity(game, unit)
    if reason := spending.why_held_up(game):
        return reason
    if unit.id in game.play.assaulted:
        return f"{unit.name} assaulted this turn, and so may only take opportunity fire."
    if not uses_command_dice(game):
        return None
    pulse = game.play.pulse
    if pulse and pulse.side != unit.side:
        return (
            f"It is the pulse of {game.side_name(pulse.side)}. Take Opportunity fire in /play, or add opportunity:true."
        )
    if pulse and unit.id in pulse.moves:
        return None
    if unit.has(ACTIVATED):
        return f"{unit.name} activated earlier this turn, and so may only take opportunity fire."
    return spending.why_not_activate(game, unit)


def still_to_fire(game: HqGame) -> list[HqUnit]:
    """The units that were activated in this pulse and have their shot left."""
    activated = [game.units[unit] for unit in sorted(game.play.pulse.moves)] if game.play.pulse else []
    return [unit for unit in activated if not why_not_fire(game, unit, opportunity=False)]


def charging_at(game: HqGame, side: int) -> list[int]:
    """The units whose declared assaults wait for this side's answer. A shot at one is opportunity fire."""
    assaults = [declared for declared in declarations.waiting(game) if game.unit(declared.target).side == side]
    return [game.unit(ref).id for each in assaults for ref in (each.attacker, each.support) if ref is not None]


def _why_no_opportunity(game: HqGame, unit: HqUnit) -> str | None:
    if game.map or not uses_command_dice(game):
        return None
    if game.play.pulse is None:
        return spending.not_begun(game)
    if game.play.pulse.side == unit.side:
        return f"Opportunity fire is for the enemy's pulse, and this is the pulse of {game.side_name(unit.side)}."
    return None


def _resolve(ruling: HqRuling, shot: Shot, opportunity: bool) -> None:
    firer, target = shot.firer, shot.target
    hits = throw(ruling, f"fire/{firer.id}", firer.name, firer.side, shot.fire)
    reaction = None
    if hits.successes:
        reaction = throw(ruling, f"reaction/{firer.id}", target.name, target.side, shot.reaction)
    fired = ShotFired(shot.situation, hits, reaction, stats_of(target).cohesion - disruption(target), opportunity)
    ruling.emit(fired)
    if shot.view and shot.view.opening and (fired.disperses or fired.uncancelled):
        pull_up(ruling, target, shot.view.opening.path)
        remember(ruling, openings=tuple(each for each in ruling.game.play.openings if each.target != target.id))
    if fired.points and not disrupt(ruling, target.id, fired.points, "shot"):
        return
    if fired.uncancelled:
        ruling.emit(Suppressed(target.name, "shot"))
        suppress(ruling, target.id)
        if fired.points:
            forced_back(ruling, target.id, fired.uncancelled, firer)


def _break_up_assault(ruling: HqRuling) -> None:
    """Fire that stops a declared assault, or its support, does not give the orders back [A]."""
    promised = spending.promised(ruling.game)
    declarations.review(ruling)
    if ruling.game.play.pulse and (wasted := promised - spending.promised(ruling.game)):
        spending.pay(ruling, ruling.game.play.pulse.side, wasted, wasted=True)
