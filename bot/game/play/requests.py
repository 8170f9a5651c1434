"""Consent: an action that touches another side waits, as a request, until that side agrees."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game import limits
from bot.game.actions import Action
from bot.game.decisions import REQUEST, Decision, Option, Proposal
from bot.game.table import AnyTable, NeedsConsent
from bot.game.words import series


class Agree(Action, tag="agree"):
    undoable: ClassVar[bool] = False


class Decline(Action, tag="decline"):
    undoable: ClassVar[bool] = False


def make(table: AnyTable, action: Action, need: NeedsConsent) -> None:
    mine = {d.proposal.what for d in pending(table) if d.proposal and d.proposal.by.id == table.actor.id}
    sides = series(map(table.game.side_name, need.sides))
    if need.what in mine:
        raise Refusal(f"You have already asked to {need.what}. That waits for {sides}: /board has the buttons.")
    if len(mine) >= limits.OPEN_REQUESTS:
        raise Refusal(f"You have {len(mine)} requests open, which is the most. Wait for an answer, or take one back.")
    proposal = Proposal(action, table.actor, need.what, table.granted)
    table.note(
        f"{table.actor.name} asks to {need.what}", *need.details, f"Nothing changes without the consent of {sides}."
    )
    options = (Option("agree", "Agree", Agree()), Option("refuse", "Refuse", Decline()))
    for side in need.sides:
        prompt = f"May {table.actor.name} {need.what}?"
        table.ask(Decision(REQUEST, side, prompt, options, default="refuse", proposal=proposal))


def mirrored(table: AnyTable, need: NeedsConsent) -> Decision | None:
    """An open request to the actor for the very thing that they are asking. Asking for it is agreeing to it."""
    for decision in pending(table):
        proposal = decision.proposal
        if proposal and proposal.what == need.what and table.may_act(decision.side):
            return decision if table.game.seats.side_of(proposal.by.id) in need.sides else None
    return None


def agree(table: AnyTable, decision: Decision) -> Proposal | None:
    """Record one side's consent. Returns the proposal once nobody else has to answer."""
    assert decision.proposal
    table.close(decision.__eq__)
    proposal = replace(decision.proposal, granted=(*decision.proposal.granted, decision.side))
    others = [other for other in pending(table) if other.proposal == decision.proposal]
    if not others:
        return proposal
    updated = (replace(d, proposal=proposal) if d in others else d for d in table.game.decisions)
    table.update(decisions=tuple(updated))
    waiting = series(table.game.side_name(other.side) for other in others)
    table.note(f"{table.actor.name} agrees", f"The request to {proposal.what} still waits for {waiting}.")
    return None


def decline(table: AnyTable, action: Decline) -> None:
    assert table.pressed
    proposal = table.pressed.proposal
    assert proposal
    table.close(lambda decision: decision.proposal == proposal)
    title = "Request taken back" if table.actor.id == proposal.by.id else f"{table.actor.name} refuses"
    title = title if table.actor.stands_in_for is None else "Request refused"
    table.note(title, f"{proposal.by.name} had asked to {proposal.what}. Nothing has changed.")


def pending(table: AnyTable) -> list[Decision]:
    return [decision for decision in table.game.decisions if decision.kind == REQUEST]
