"""What every system's assault has in common: finding the units, and checking whose they are."""

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Assault
from bot.game.decisions import DECLARED, OPENING, write_answer
from bot.game.events import Situation
from bot.game.forecast import Forecast
from bot.game.handlers import go
from bot.game.rulebook import AnyCharge, AnyRulebook, Charge, out_of_turn
from bot.game.ruling import AnyRuling, gone
from bot.game.state import AnyGame, AnyUnit
from bot.text.words import series


def charge_of(system: AnyRulebook, game: AnyGame, action: Assault) -> AnyCharge:
    """The units and options that `action` names. Whether the rules allow it now is for `require_legal`."""
    attacker, target = game.unit(action.attacker), game.unit(action.target)
    support = None if action.support is None else game.unit(action.support)
    questions = {question.key: question for question in system.assault_options}
    if foreign := [key for key in action.options if key not in questions]:
        raise Refusal(f"{system.title} has no {series(foreign, 'or')} option. Its own are {series(questions)}.")
    options = {key: questions[key].read(write_answer(value)) for key, value in action.options.items()}
    charge = Charge(attacker, target, support, system.options_type(**options), game.settings.modifiers)
    for unit in (*charge.attackers, target):
        if unit.destroyed:
            raise Refusal(gone(system, unit))
    require_enemies(game, attacker, target)
    if support and (support.side != attacker.side or support.id == attacker.id):
        raise Refusal(f"{support.name} can't support: choose another unit of {game.side_name(attacker.side)}, or none.")
    return charge


def pinned(charge: AnyCharge) -> Assault:
    """The action for a charge, with its units by number, so that it means the same after a renaming."""
    options = {key: value for key, value in vars(charge.options).items() if value is not None}
    return Assault(charge.attacker.id, charge.target.id, charge.support.id if charge.support else None, options)


def require_enemies(game: AnyGame, attacker: AnyUnit, target: AnyUnit) -> None:
    if attacker.side == target.side:
        enemies = series((unit.name for unit in game.living() if unit.side != attacker.side), "or", 4)
        way_out = f"Choose an enemy: {enemies}." if enemies else "Add an enemy with /unit add."
        raise Refusal(f"{attacker.name} and {target.name} are on the same side. {way_out}")


def require_legal(system: AnyRulebook, game: AnyGame, charge: AnyCharge) -> Situation:
    for unit in charge.attackers:
        if reason := why_not_attack(system, game, unit):
            on_foot = (u for u in game.living(unit.side) if not system.carrier_of(game, u))
            free = [u.name for u in on_foot if u not in charge.attackers and may_attack(system, game, u)]
            if free and not game.settings.whole_battle:
                raise Refusal(f"{reason} Free to assault: {series(free, most=4)}.")
            raise out_of_turn(system, game, reason)
    situation = system.situation(game, charge)
    if reason := system.why_not_order(game, charge.attacker.side, system.cost(game, charge)):
        raise out_of_turn(system, game, reason)
    return situation


def why_not_attack(system: AnyRulebook, game: AnyGame, unit: AnyUnit) -> str | None:
    if any(d.kind == DECLARED and unit.id in d.units[:-1] for d in game.decisions):
        return f"{unit.name} already declared an assault, which waits for an answer."
    if (carrier := system.carrier_of(game, unit)) and (reason := why_not_attack(system, game, carrier)):
        return f"{unit.name} can charge only with {carrier.name} while aboard. {reason}"
    return system.why_not_attack(game, unit)


def may_attack(system: AnyRulebook, game: AnyGame, unit: AnyUnit) -> bool:
    return why_not_attack(system, game, unit) is None


def odds(system: AnyRulebook, game: AnyGame, action: Assault, dice: Dice) -> Forecast:
    charge = charge_of(system, game, action)
    system.require_odds(game, charge)
    return system.odds(game, charge, dice)


def carry_out(ruling: AnyRuling, charge: AnyCharge) -> None:
    ruling.close(lambda decision: decision.kind == OPENING)
    ruling.show(*(unit.id for unit in charge.attackers), charge.target.id)
    ruling.performed.append(pinned(charge))
    ruling.procedures.assault(ruling, charge)
    go.acted(ruling, charge.attacker.side)
