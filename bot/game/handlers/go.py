"""Whose go it is. It is only ever a reminder: nobody is refused for acting out of order."""

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Activate, Done
from bot.game.decisions import GO, REQUEST, Decision, Option
from bot.game.handlers.corrections import between_fights, changed
from bot.game.ruling import AnyRuling
from bot.text import names


def activate(ruling: AnyRuling, action: Activate) -> None:
    unit = between_fights(ruling, ruling.own(action.unit).id)
    ruling.note(f"{unit.name} activates", remark(ruling, action.note))
    ruling.system.activate(ruling, unit)
    changed(ruling, unit, ruling.game.units[unit.id])
    acted(ruling, unit.side)


def done(ruling: AnyRuling, action: Done) -> None:
    ruling.require_part()
    side = ruling.game.go if ruling.may_act(ruling.game.go) else ruling.game.seats.side_of(ruling.actor.id)
    if side is None:
        raise Refusal(f"The go is with {ruling.game.side_name(ruling.game.go)}, and only its players can pass it.")
    ruling.note(f"{ruling.game.side_name(side)} is done", remark(ruling, action.note))
    _note_if_out_of_order(ruling)
    if side == ruling.game.go:
        _pass_from(ruling, side)
    if _held_up(ruling):
        ruling.say(f"The go passes to {ruling.game.side_name(ruling.game.go)} once the open choice is made.")


def acted(ruling: AnyRuling, side: int) -> None:
    """A unit of `side` has used its activation."""
    if side != ruling.game.go:
        _note_if_out_of_order(ruling)
    if ruling.system.alternating:
        _pass_from(ruling, side)


def keep_the_go(ruling: AnyRuling) -> None:
    """Put the go to its side, unless a fight is waiting for someone. That way one thing is asked at a time."""
    if ruling.game.go not in ruling.game.contenders:
        _pass_from(ruling, ruling.game.go)
    wanted = None if _held_up(ruling) else ruling.game.go
    ruling.close(lambda decision: decision.kind == GO and decision.side != wanted)
    if wanted is not None and not any(decision.kind == GO for decision in ruling.game.decisions):
        prompt = "Your go: activate a unit or assault." if ruling.system.alternating else "Your go. /done passes it."
        ruling.ask(Decision(GO, wanted, prompt, (Option("pass", "Done", Done()),), default="pass"))


def remark(ruling: AnyRuling, note: str | None) -> str:
    if note is None or not names.tidy(note):
        return ""
    return f"{ruling.actor.name}: “{names.clean(note, 'note', limits.NOTE)}”"


def _held_up(ruling: AnyRuling) -> bool:
    return any(decision.waits and decision.kind not in (GO, REQUEST) for decision in ruling.game.decisions)


def _note_if_out_of_order(ruling: AnyRuling) -> None:
    if not ruling.game.seats.may_act(ruling.actor, ruling.game.go):
        ruling.say(f"Out of order: the go was with {ruling.game.side_name(ruling.game.go)}.")


def _pass_from(ruling: AnyRuling, side: int) -> None:
    contenders = ruling.game.contenders
    ruling.update(go=next((other for other in contenders if other > side), contenders[0]))
