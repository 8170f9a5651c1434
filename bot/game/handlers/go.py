"""Whose go it is. Outside a whole battle it is only a reminder: nobody is refused for acting out of order."""

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Activate, Done
from bot.game.decisions import GO, Decision, Option
from bot.game.events import Event
from bot.game.handlers import derived
from bot.game.handlers.corrections import between_fights, changed
from bot.game.rulebook import Phase
from bot.game.ruling import AnyRuling
from bot.text import names


class Activated(Event, tag="activated"):
    name: str


class GoPassed(Event, tag="go-passed"):
    side: int
    held_up: bool
    """A choice in a fight comes before the next side's go."""


class OutOfOrder(Event, tag="out-of-order"):
    go: int


class Remark(Event, tag="remark"):
    """A player's own words."""

    text: str


def activate(ruling: AnyRuling, action: Activate) -> None:
    unit = between_fights(ruling, ruling.own(action.unit).id)
    ruling.emit(Activated(unit.name))
    remark(ruling, action.note)
    ruling.procedures.activate(ruling, unit)
    changed(ruling, unit, ruling.game.units[unit.id])
    acted(ruling, unit.side)


def done(ruling: AnyRuling, action: Done) -> None:
    ruling.require_part()
    side = ruling.game.go if ruling.may_act(ruling.game.go) else ruling.game.seats.side_of(ruling.actor.id)
    if side is None:
        raise Refusal(f"The go is with {ruling.game.side_name(ruling.game.go)}, and only its players can pass it.")
    ruling.emit(GoPassed(side, _held_up(ruling)))
    remark(ruling, action.note)
    _note_if_out_of_order(ruling)
    if side == ruling.game.go:
        _pass_from(ruling, side)


def acted(ruling: AnyRuling, side: int) -> None:
    """A unit of `side` has used its activation."""
    if ruling.game.settings.whole_battle:
        return
    if side != ruling.game.go:
        _note_if_out_of_order(ruling)
    if ruling.system.phase(ruling.game) is Phase.ALTERNATING:
        _pass_from(ruling, side)


def keep_the_go(ruling: AnyRuling) -> None:
    """Put the go to its side, unless a fight is waiting for someone. That way one thing is asked at a time."""
    if ruling.game.go not in ruling.game.in_action:
        _pass_from(ruling, ruling.game.go)
    the_go = Decision(GO, ruling.game.go, (Option("pass", Done()),), default="pass")
    derived.settle(ruling, [GO], [] if _held_up(ruling) else [the_go])


def remark(ruling: AnyRuling, note: str | None) -> None:
    if note is not None and names.tidy(note):
        ruling.emit(Remark(names.clean(note, "note", limits.NOTE)))


def _held_up(ruling: AnyRuling) -> bool:
    return any(decision.holds_up_play for decision in ruling.game.decisions)


def _note_if_out_of_order(ruling: AnyRuling) -> None:
    if not ruling.game.seats.may_act(ruling.actor, ruling.game.go):
        ruling.emit(OutOfOrder(ruling.game.go))


def _pass_from(ruling: AnyRuling, side: int) -> None:
    game = ruling.game
    go = next((other for other in game.in_action if other > side), game.in_action[0])
    ruling.update(go=go)
    if game.seats.sides[go].level and go not in game.passed_to and not ruling.system.runs_turns(game):
        ruling.update(passed_to=(*game.passed_to, go))
