"""The `confirm` setting: an assault is declared, and waits for the defender to fight or to amend it."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, Self

from bot.errors import Refusal
from bot.game.actions import Action, Assault, Fight, Value
from bot.game.decisions import DECLARED, OPENING, Decision, Option, Proposal, write_answer
from bot.game.handlers import assaults
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame
from bot.game.system import Charge
from bot.text.words import series


class Accept(Action, tag="accept-charge"):
    """Let a charge stand, in a system that fights it later."""


class Amend(Action, tag="amend"):
    options: Mapping[str, Value] = field(default_factory=dict)

    def answered(self, answers: Mapping[str, Any]) -> Self:
        return replace(self, options={key: value for key, value in answers.items() if value is not None})


class Insist(Action, tag="insist"):
    """Turn down an amendment, and put the assault to the defender as it was."""

    original: Assault


class CallOff(Action, tag="call-off"):
    pass


def assault(ruling: AnyRuling, action: Assault) -> None:
    ruling.own(action.attacker)
    charge = assaults.charge_of(ruling.system, ruling.game, action)
    facts = assaults.require_legal(ruling.system, ruling.game, charge)
    if not ruling.game.settings.confirm:
        assaults.carry_out(ruling, charge)
        return
    ruling.close(lambda decision: decision.kind == OPENING)
    wait = "No dice are rolled until the defender answers."
    ruling.note(f"Declared: {_what(charge)}", *facts, wait, ruling.system.before_dice)
    _put_to_defender(ruling, charge, Proposal(_pinned(charge), ruling.actor, _what(charge)))


def fight(ruling: AnyRuling, action: Fight) -> None:
    """Roll a declared assault. Any other /fight is the rule system's."""
    own_rule = ruling.system.handlers.get(Fight)
    open_to = ruling.open_to("fight", action.unit)
    declared = [decision for decision in open_to if decision.kind == DECLARED]
    if own_rule and not (declared and (len(declared) == len(open_to) or any(ruling.may_act(d.side) for d in declared))):
        own_rule(ruling, action)
        return
    why_not = "No assault waits to be rolled. /assault rolls at once, unless /game settings has confirm on."
    decision = ruling.take("fight", action.unit, lambda _: why_not)
    if decision.kind == DECLARED:
        _go_ahead(ruling, decision)
    if own_rule and not ruling.system.rolls_on_assault:
        own_rule(ruling, Fight(decision.units[0]))


def accept(ruling: AnyRuling, action: Accept) -> None:
    _go_ahead(ruling, _answered(ruling)[0])


def amend(ruling: AnyRuling, action: Amend) -> None:
    decision, proposal, original = _answered(ruling)
    before = assaults.charge_of(ruling.system, ruling.game, original)
    charge = assaults.charge_of(ruling.system, ruling.game, replace(original, options=action.options))
    facts = assaults.require_legal(ruling.system, ruling.game, charge)
    if facts == ruling.system.facts(ruling.game, before):
        raise Refusal("That changes nothing. Change the cover, the contact or a modifier, or let the assault go ahead.")
    ruling.note(f"{ruling.actor.name} amends the assault", proposal.what, *facts)
    options = (
        Option("fight", "Accept", Fight()) if ruling.system.rolls_on_assault else Option("accept", "Accept", Accept()),
        Option("insist", "Keep mine", Insist(original)),
        Option("call-off", "Call off", CallOff()),
    )
    prompt = f"Accept the amended assault on {charge.target.name}?"
    amended = replace(proposal, action=_pinned(charge))
    ruling.ask(Decision(DECLARED, charge.attacker.side, prompt, options, "insist", decision.units, proposal=amended))


def insist(ruling: AnyRuling, action: Insist) -> None:
    decision, proposal, amended = _answered(ruling)
    original = replace(amended, options=_options(action.original, amended))
    if reason := _why_off(ruling, decision, original):
        ruling.note(f"Called off: {proposal.what}", "The assault is no longer possible as it was declared.", reason)
        return
    charge = assaults.charge_of(ruling.system, ruling.game, original)
    ruling.note("The amendment is turned down", proposal.what, *ruling.system.facts(ruling.game, charge))
    _put_to_defender(ruling, charge, replace(proposal, action=_pinned(charge)))


def call_off(ruling: AnyRuling, action: CallOff) -> None:
    ruling.note(f"Called off: {_answered(ruling)[1].what}", f"{ruling.actor.name} called it off. Nothing was rolled.")


def waiting(game: AnyGame) -> list[Assault]:
    """The assaults that have been declared and not yet rolled. They give their units by number."""
    return [_declared(decision) for decision in game.decisions if decision.kind == DECLARED]


def review(ruling: AnyRuling) -> None:
    """Drop a support that can no longer take part, and call off an assault that is no longer legal."""
    for decision in ruling.game.decisions:
        if decision.kind != DECLARED or decision.seq == ruling.game.seq or not decision.proposal:
            continue
        declared = _declared(decision)
        if not (reason := _why_off(ruling, decision, declared)):
            continue
        ruling.close(decision.__eq__)
        alone = replace(declared, support=None, options=_options(declared, replace(declared, support=None)))
        if declared.support is None or _why_off(ruling, decision, alone):
            ruling.say(f"The declared assault is off: {decision.proposal.what}. {reason}")
        else:
            charge = assaults.charge_of(ruling.system, ruling.game, alone)
            ruling.say(f"{charge.attacker.name} goes in without support. {reason}")
            kept = replace(decision.proposal, action=alone, what=_what(charge))
            ruling.ask(replace(decision, units=(charge.attacker.id, charge.target.id), proposal=kept))


def _put_to_defender(ruling: AnyRuling, charge: Charge[Any], proposal: Proposal) -> None:
    form = tuple(replace(q, value=write_answer(charge.options.get(q.key))) for q in ruling.system.assault_options)
    options = (
        *(() if ruling.system.rolls_on_assault else (Option("accept", "Accept", Accept()),)),
        Option("fight", "Fight", Fight()),
        Option("amend", "Amend", Amend(), form=form),
        Option("call-off", "Call off", CallOff(), sides=(charge.attacker.side,)),
    )
    units = (*(unit.id for unit in charge.attackers), charge.target.id)
    ruling.show(*units)
    prompt = f"Answer the assault of {charge.attacker.name} on {charge.target.name}."
    ruling.ask(Decision(DECLARED, charge.target.side, prompt, options, options[0].key, units, proposal=proposal))


def _go_ahead(ruling: AnyRuling, decision: Decision) -> None:
    assert decision.proposal
    charge = assaults.charge_of(ruling.system, ruling.game, _declared(decision))
    answering, ruling.actor, ruling.shared = ruling.actor, decision.proposal.by, True
    assaults.carry_out(ruling, charge)
    ruling.actor = answering


def _answered(ruling: AnyRuling) -> tuple[Decision, Proposal, Assault]:
    decision = ruling.pressed
    assert decision
    assert decision.proposal
    ruling.close(decision.__eq__)
    return decision, decision.proposal, _declared(decision)


def _declared(decision: Decision) -> Assault:
    assert decision.proposal
    assert isinstance(decision.proposal.action, Assault)
    return decision.proposal.action


def _why_off(ruling: AnyRuling, decision: Decision, declared: Assault) -> str:
    game = replace(ruling.game, decisions=tuple(other for other in ruling.game.decisions if other.id != decision.id))
    try:
        assaults.require_legal(ruling.system, game, assaults.charge_of(ruling.system, game, declared))
    except Refusal as reason:
        return str(reason)
    return ""


def _options(source: Assault, assault: Assault) -> dict[str, Value]:
    """The options of `source`, less those about a support that `assault` no longer has."""
    return {k: v for k, v in source.options.items() if assault.support is not None or not k.startswith("support")}


def _pinned(charge: Charge[Any]) -> Assault:
    support = charge.support.id if charge.support else None
    return Assault(charge.attacker.id, charge.target.id, support, charge.options)


def _what(charge: Charge[Any]) -> str:
    return f"{series(unit.name for unit in charge.attackers)} against {charge.target.name}"
