"""Close assault: the rounds, the result, and the advance that may follow."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Consolidate
from bot.game.decisions import WINNING, Decision, Option, Question
from bot.game.events import Move
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import morale, spending
from bot.rules.combat_hq.corrected import fight_as_corrected
from bot.rules.combat_hq.effects import disrupt, forced_back, suppress, variable_move
from bot.rules.combat_hq.engagement import APPROACHES, Engagement, HqCharge, engagement, half
from bot.rules.combat_hq.events import CloseAssault, Round, Suppressed
from bot.rules.combat_hq.pools import Throw, throw
from bot.rules.combat_hq.state import HqRuling, remember, without
from bot.rules.combat_hq.stats import HqUnit, stats_of
from bot.text.words import series


def close_assault(ruling: HqRuling, charge: HqCharge) -> None:
    fight = engagement(charge)
    spending.pay(ruling, fight.main.side, orders_for(charge))
    fight_out(ruling, charge, fight_as_corrected(ruling, charge, fight))


def fight_out(ruling: HqRuling, charge: HqCharge, fight: Engagement) -> None:
    """An assault that has been paid for, and is in contact."""
    play = ruling.game.play
    attackers, defenders = [unit.id for unit in charge.attackers], [fight.target.id]
    overran = (*play.overran, fight.main.id) if fight.situation.overrun else play.overran
    assaulted = (*without(play.assaulted, *attackers), *attackers)
    remember(ruling, advanced=without(play.advanced, *attackers), overran=overran, assaulted=assaulted)
    for unit_id in attackers:
        ruling.mark(unit_id, ACTIVATED)

    rounds = _roll_rounds(ruling, fight, attackers)
    ruling.emit(CloseAssault(fight.situation, rounds))
    if fight.situation.cover != "none" and not stats_of(fight.main).armoured:
        ruling.assume("cover")
    last = rounds[-1]
    if last.margin > 0:
        _lose(ruling, defenders, last.margin, fight.main)
        _win(ruling, attackers, last.attacker, last.defender)
        for unit_id in attackers:
            _offer_advance(ruling, ruling.game.units[unit_id])
        if fight.situation.overrun and not ruling.game.units[fight.main.id].has(SUPPRESSED):
            _keep_its_shot(ruling, fight)
    elif last.margin < 0:
        _lose(ruling, attackers, -last.margin, fight.target)
        _win(ruling, defenders, last.defender, last.attacker)
    morale.count_losses(ruling, *charge.attackers, charge.target)


def orders_for(charge: HqCharge) -> int:
    return spending.assault_cost(charge.options.approach, supported=charge.support is not None)


def consolidate(ruling: HqRuling, action: Consolidate) -> None:
    unit, play = take_advance(ruling, action), ruling.game.play
    if unit.id in play.overran:
        ruling.emit(Move(unit.id, unit.name, "drive-on", optional=True))
        return
    variable_move(ruling, unit, "advance", fixed=False)
    remember(ruling, advanced=(*play.advanced, unit.id))


def take_advance(ruling: HqRuling, action: Consolidate) -> HqUnit:
    if action.stands is not None or action.target_stands is not None:
        raise Refusal("Combat HQ has no stands to bring into contact. Use /consolidate with just the unit.")
    (unit_id,) = ruling.take("consolidate", action.unit, lambda unit: _why_no_advance(ruling, unit)).units
    ruling.show(unit_id)
    return ruling.game.units[unit_id]


def _roll_rounds(ruling: HqRuling, fight: Engagement, attackers: list[int]) -> tuple[Round, ...]:
    """Roll until one side has more successes, or neither has a die left [A]."""
    rounds: list[Round] = []
    while not rounds or not rounds[-1].margin:
        main, target = ruling.game.units[fight.main.id], ruling.game.units[fight.target.id]
        attack = fight.attacker_pool(charging=not rounds, suppressed=bool(main.has(SUPPRESSED)))
        defence = fight.defender_pool(suppressed=bool(target.has(SUPPRESSED)))
        if not attack.dice and not defence.dice:
            break
        names = series(ruling.game.names(attackers))
        this = Round(
            throw(ruling, f"round/{len(rounds) + 1}/attacker", names, main.side, attack),
            throw(ruling, f"round/{len(rounds) + 1}/defender", target.name, target.side, defence),
        )
        rounds.append(this)
        if this.suppressed_by_tie is not None:
            for unit_id in (attackers, [target.id])[this.suppressed_by_tie]:
                suppress(ruling, unit_id)
    return tuple(rounds)


def _lose(ruling: HqRuling, losers: list[int], margin: int, winner: HqUnit) -> None:
    """The main unit takes the margin in DP, and a support half of it."""
    for unit_id, points in zip(losers, (margin, half(margin)), strict=False):
        if disrupt(ruling, unit_id, points, "assault" if unit_id == losers[0] else "support"):
            ruling.emit(Suppressed(ruling.game.units[unit_id].name, "lost"))
            suppress(ruling, unit_id)
            forced_back(ruling, unit_id, points, winner)


def _win(ruling: HqRuling, winners: list[int], winning: Throw, losing: Throw) -> None:
    if winning.sixes < losing.sixes:
        for unit_id in winners:
            ruling.emit(Suppressed(ruling.game.units[unit_id].name, "won-with-fewer-sixes"))
            suppress(ruling, unit_id)


def _offer_advance(ruling: HqRuling, unit: HqUnit) -> None:
    if not unit.has(SUPPRESSED):
        form = (Question("to", "text"),) if ruling.game.map else ()
        ruling.ask(Decision(WINNING, unit.side, (Option("consolidate", Consolidate(), form=form),), units=(unit.id,)))


def _keep_its_shot(ruling: HqRuling, fight: Engagement) -> None:
    """The overrunning AFV fires normally, as part of the order that it already has."""
    play = ruling.game.play
    remember(ruling, assaulted=without(play.assaulted, fight.main.id))
    if play.pulse:
        moves = {**play.pulse.moves, fight.main.id: APPROACHES.index(fight.situation.approach)}
        remember(ruling, pulse=replace(play.pulse, moves=moves))


def _why_no_advance(ruling: HqRuling, unit: HqUnit | None) -> str:
    rule = "Only a unit that has just won an assault, and is not suppressed, advances."
    if unit is None:
        return f"No unit has an advance to make. {rule}"
    if ruling.living(unit).has(SUPPRESSED):
        return f"{unit.name} must halt, being suppressed. {rule}"
    if unit.id in (*ruling.game.play.advanced, *ruling.game.play.overran):
        return f"There is no advance left for {unit.name}: it is one for each win."
    return f"There is no advance for {unit.name} to make. {rule}"
