"""What every system's assault has in common: finding the units, and checking whose they are."""

from typing import Any

from bot.errors import Refusal
from bot.game.actions import Assault
from bot.game.decisions import DECLARED, OPENING, write_answer
from bot.game.handlers import go
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem, Charge
from bot.text.words import series


def charge_of(system: AnySystem, game: AnyGame, action: Assault) -> Charge[Any]:
    """The units and options that `action` names. Whether the rules allow it now is for `require_legal`."""
    attacker, target = game.unit(action.attacker), game.unit(action.target)
    support = None if action.support is None else game.unit(action.support)
    questions = {question.key: question for question in system.assault_options}
    if foreign := [key for key in action.options if key not in questions]:
        raise Refusal(f"{system.title} has no {series(foreign, 'or')} option. Its own are {series(questions)}.")
    options = {key: questions[key].read(write_answer(value)) for key, value in action.options.items()}
    charge = Charge(attacker, target, support, options)
    for unit in (*charge.attackers, target):
        if unit.destroyed:
            raise Refusal(f"{unit.name} is {system.destroyed_word.lower()}. /board shows who is left.")
    require_enemies(game, attacker, target)
    if support and (support.side != attacker.side or support.id == attacker.id):
        raise Refusal(f"{support.name} can't support: choose another unit of {game.side_name(attacker.side)}, or none.")
    return charge


def require_enemies(game: AnyGame, attacker: AnyUnit, target: AnyUnit) -> None:
    if attacker.side == target.side:
        enemies = series((unit.name for unit in game.living() if unit.side != attacker.side), "or", 4)
        way_out = f"Choose an enemy: {enemies}." if enemies else "Add an enemy with /unit add."
        raise Refusal(f"{attacker.name} and {target.name} are on the same side. {way_out}")


def require_legal(system: AnySystem, game: AnyGame, charge: Charge[Any]) -> tuple[str, ...]:
    """The facts that the fight would take."""
    for unit in charge.attackers:
        if reason := why_not_attack(system, game, unit):
            free = [u.name for u in game.living(unit.side) if u not in charge.attackers and may_attack(system, game, u)]
            raise Refusal(f"{reason} Free to assault: {series(free, most=4)}." if free else reason)
    facts = system.facts(game, charge)
    if reason := system.why_not_now(game, charge):
        raise Refusal(reason)
    return facts


def why_not_attack(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str | None:
    if any(d.kind == DECLARED and unit.id in d.units[:-1] for d in game.decisions):
        return f"{unit.name} has already declared an assault, which waits for an answer."
    return system.why_not_attack(game, unit)


def may_attack(system: AnySystem, game: AnyGame, unit: AnyUnit) -> bool:
    return why_not_attack(system, game, unit) is None


def carry_out(ruling: AnyRuling, charge: Charge[Any]) -> None:
    ruling.close(lambda decision: decision.kind == OPENING)
    ruling.show(*(unit.id for unit in charge.attackers), charge.target.id)
    ruling.system.assault(ruling, charge)
    go.acted(ruling, charge.attacker.side)
