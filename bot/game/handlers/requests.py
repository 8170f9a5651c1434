"""Consent: an action that touches another side waits, as a request, until that side agrees."""

from dataclasses import replace
from typing import ClassVar

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import REQUEST, Decision, Option, Proposal
from bot.game.ruling import AnyRuling, NeedsConsent
from bot.text.words import series


class Agree(Action, tag="agree"):
    undoable: ClassVar[bool] = False


class Decline(Action, tag="decline"):
    undoable: ClassVar[bool] = False


def make(ruling: AnyRuling, action: Action, need: NeedsConsent) -> None:
    mine = {d.proposal.what for d in pending(ruling) if d.proposal and d.proposal.by.id == ruling.actor.id}
    sides = series(map(ruling.game.side_name, need.sides))
    if need.what in mine:
        raise Refusal(f"You have already asked to {need.what}. That waits for {sides}: /board has the buttons.")
    if len(mine) >= limits.OPEN_REQUESTS:
        raise Refusal(f"You have {len(mine)} requests open, which is the most. Wait for an answer, or take one back.")
    proposal = Proposal(action, ruling.actor, need.what, ruling.granted)
    ruling.note(
        f"{ruling.actor.name} asks to {need.what}", *need.details, f"Nothing changes without the consent of {sides}."
    )
    options = (Option("agree", "Agree", Agree()), Option("refuse", "Refuse", Decline()))
    for side in need.sides:
        prompt = f"May {ruling.actor.name} {need.what}?"
        ruling.ask(Decision(REQUEST, side, prompt, options, default="refuse", proposal=proposal))


def mirrored(ruling: AnyRuling, need: NeedsConsent) -> Decision | None:
    """An open request to the actor for the very thing that they are asking. Asking for it is agreeing to it."""
    for decision in pending(ruling):
        proposal = decision.proposal
        if proposal and proposal.what == need.what and ruling.may_act(decision.side):
            return decision if ruling.game.seats.side_of(proposal.by.id) in need.sides else None
    return None


def agree(ruling: AnyRuling, decision: Decision) -> Proposal | None:
    """Record one side's consent. Returns the proposal once nobody else has to answer."""
    assert decision.proposal
    ruling.close(decision.__eq__)
    proposal = replace(decision.proposal, granted=(*decision.proposal.granted, decision.side))
    others = [other for other in pending(ruling) if other.proposal == decision.proposal]
    if not others:
        return proposal
    updated = (replace(d, proposal=proposal) if d in others else d for d in ruling.game.decisions)
    ruling.update(decisions=tuple(updated))
    waiting = series(ruling.game.side_name(other.side) for other in others)
    ruling.note(f"{ruling.actor.name} agrees", f"The request to {proposal.what} still waits for {waiting}.")
    return None


def decline(ruling: AnyRuling, action: Decline) -> None:
    assert ruling.pressed
    proposal = ruling.pressed.proposal
    assert proposal
    ruling.close(lambda decision: decision.proposal == proposal)
    title = "Request taken back" if ruling.actor.id == proposal.by.id else f"{ruling.actor.name} refuses"
    title = title if ruling.actor.stands_in_for is None else "Request refused"
    ruling.note(title, f"{proposal.by.name} had asked to {proposal.what}. Nothing has changed.")


def pending(ruling: AnyRuling) -> list[Decision]:
    return [decision for decision in ruling.game.decisions if decision.kind == REQUEST]
