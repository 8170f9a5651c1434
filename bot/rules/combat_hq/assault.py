"""Close assault: the rounds, the result, and the advance that may follow."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Consolidate
from bot.game.decisions import WINNING, Decision, Option
from bot.game.events import Move
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.game.system import Charge
from bot.rules.combat_hq import morale, spending
from bot.rules.combat_hq.effects import disrupt, forced_back, suppress
from bot.rules.combat_hq.engagement import APPROACHES, Engagement, engagement, half
from bot.rules.combat_hq.events import CloseAssault, Round, Suppressed
from bot.rules.combat_hq.pools import Throw, throw
from bot.rules.combat_hq.state import HqRuling, remember, without
from bot.rules.combat_hq.stats import HqUnit, Stats, stats_of
from bot.text.words import series


def close_assault(ruling: HqRuling, charge: Charge[Stats]) -> None:
    fight, play = engagement(charge), ruling.game.play
    attackers, defenders = [unit.id for unit in charge.attackers], [fight.target.id]
    again = [unit.name for unit in charge.attackers if unit.id in play.advanced]
    overran = (*play.overran, fight.main.id) if fight.overrun else play.overran
    cost = spending.pay(ruling, fight.main.side, orders_for(charge), "The assault")
    assaulted = (*without(play.assaulted, *attackers), *attackers)
    remember(ruling, advanced=without(play.advanced, *attackers), overran=overran, assaulted=assaulted)
    for unit_id in attackers:
        ruling.mark(unit_id, ACTIVATED)

    rounds = _fight_it_out(ruling, fight, attackers)
    reminder = f"Assaulting again costs {series(again)} 1 Command Die{' each' * (len(again) > 1)}."
    ruling.emit(CloseAssault((*fight.facts(), *[reminder] * bool(again and not cost)), rounds))
    last = rounds[-1]
    if last.margin > 0:
        _lose(ruling, defenders, last.margin)
        _win(ruling, attackers, last.attacker, last.defender)
        for unit_id in attackers:
            _offer_advance(ruling, ruling.game.units[unit_id])
        if fight.overrun and not ruling.game.units[fight.main.id].has(SUPPRESSED):
            _keep_its_shot(ruling, fight)
    elif last.margin < 0:
        _lose(ruling, attackers, -last.margin)
        _win(ruling, defenders, last.defender, last.attacker)
    morale.count_losses(ruling, *charge.attackers, charge.target)
    ruling.say(cost)


def orders_for(charge: Charge[Stats]) -> int:
    return spending.assault_cost(charge.options, supported=charge.support is not None)


def consolidate(ruling: HqRuling, action: Consolidate) -> None:
    if action.stands is not None or action.target_stands is not None:
        raise Refusal("Combat HQ has no stands to bring into contact. Use /consolidate with just the unit.")
    decision = ruling.take("consolidate", action.unit, lambda unit: _why_no_advance(ruling, unit))
    unit, play = ruling.game.units[decision.units[0]], ruling.game.play
    ruling.show(unit.id)
    if unit.id in play.overran:
        rest = "It finishes its move and may fire, but makes no further assault this turn."
        ruling.emit(Move(unit.id, unit.name, "drives on", restriction=rest, optional=True))
        return
    faces = ruling.roll(unit.side, stats_of(unit).pace.dice, 6)
    rest = "In any direction. It may then assault or support again, with the charge bonus, for 1 Command Die."
    ruling.emit(Move(unit.id, unit.name, "advance", sum(faces), restriction=rest, dice=faces, optional=True))
    remember(ruling, advanced=(*play.advanced, unit.id))


def _fight_it_out(ruling: HqRuling, fight: Engagement, attackers: list[int]) -> tuple[Round, ...]:
    """Roll until one side has more successes, or neither has a die left [A]."""
    rounds: list[Round] = []
    while not rounds or not rounds[-1].margin:
        main, target = ruling.game.units[fight.main.id], ruling.game.units[fight.target.id]
        attack = fight.attacker_pool(charging=not rounds, suppressed=bool(main.has(SUPPRESSED)))
        defence = fight.defender_pool(suppressed=bool(target.has(SUPPRESSED)))
        if not attack.dice and not defence.dice:
            break
        names = series(ruling.game.names(attackers))
        this = Round(throw(ruling, names, main.side, attack), throw(ruling, target.name, target.side, defence))
        rounds.append(this)
        if not this.margin and this.attacker.sixes != this.defender.sixes:
            for unit_id in attackers if this.attacker.sixes < this.defender.sixes else [target.id]:
                suppress(ruling, unit_id)
    return tuple(rounds)


def _lose(ruling: HqRuling, losers: list[int], margin: int) -> None:
    """The main unit takes the margin in DP, and a support half of it."""
    shares = ((margin, ""), (half(margin), "half, as the support"))
    for unit_id, (points, reason) in zip(losers, shares, strict=False):
        if disrupt(ruling, unit_id, points, reason):
            suppress(ruling, unit_id)
            forced_back(ruling, unit_id, points)


def _win(ruling: HqRuling, winners: list[int], winning: Throw, losing: Throw) -> None:
    if winning.sixes < losing.sixes:
        ruling.emit(Suppressed(winning.name, "won with fewer 6s"))
        for unit_id in winners:
            suppress(ruling, unit_id)


def _offer_advance(ruling: HqRuling, unit: HqUnit) -> None:
    if unit.has(SUPPRESSED):
        return
    if unit.id in ruling.game.play.overran:
        prompt = f"{unit.name} may drive on: finish its move and fire."
    else:
        prompt = f'{unit.name} may advance {stats_of(unit).pace.dice}D6", then assault again for 1 Command Die.'
    option = Option("consolidate", "Consolidate", Consolidate())
    ruling.ask(Decision(WINNING, unit.side, prompt, (option,), units=(unit.id,)))


def _keep_its_shot(ruling: HqRuling, fight: Engagement) -> None:
    """The overrunning AFV fires normally, as part of the order that it already has."""
    play = ruling.game.play
    remember(ruling, assaulted=without(play.assaulted, fight.main.id))
    if play.pulse:
        moves = {**play.pulse.moves, fight.main.id: APPROACHES.index(fight.approach)}
        remember(ruling, pulse=replace(play.pulse, moves=moves))


def _why_no_advance(ruling: HqRuling, unit: HqUnit | None) -> str:
    rule = "Only a unit that has just won an assault, and is not suppressed, advances."
    if unit is None:
        return f"No unit has an advance to make. {rule}"
    if ruling.living(unit).has(SUPPRESSED):
        return f"{unit.name} is suppressed and halts. {rule}"
    if unit.id in (*ruling.game.play.advanced, *ruling.game.play.overran):
        return f"{unit.name} has no advance left: it is one for each win."
    return f"{unit.name} has no advance to make. {rule}"
