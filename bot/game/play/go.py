"""Whose go it is. It is only ever a reminder: nobody is refused for acting out of order."""

from bot.errors import Refusal
from bot.game import limits, names
from bot.game.actions import Activate, Done
from bot.game.decisions import GO, REQUEST, Decision, Option
from bot.game.play.corrections import between_fights, changed
from bot.game.table import AnyTable


def activate(table: AnyTable, action: Activate) -> None:
    unit = between_fights(table, table.own(action.unit).id)
    table.note(f"{unit.name} activates", remark(table, action.note))
    table.system.activate(table, unit)
    changed(table, unit, table.game.units[unit.id])
    acted(table, unit.side)


def done(table: AnyTable, action: Done) -> None:
    table.require_part()
    side = table.game.go if table.may_act(table.game.go) else table.game.seats.side_of(table.actor.id)
    if side is None:
        raise Refusal(f"The go is with {table.game.side_name(table.game.go)}, and only its players can pass it.")
    table.note(f"{table.game.side_name(side)} is done", remark(table, action.note))
    _note_if_out_of_order(table)
    if side == table.game.go:
        _pass_from(table, side)
    if _held_up(table):
        table.say(f"The go passes to {table.game.side_name(table.game.go)} once the open choice is made.")


def acted(table: AnyTable, side: int) -> None:
    """A unit of `side` has used its activation."""
    if side != table.game.go:
        _note_if_out_of_order(table)
    if table.system.alternating:
        _pass_from(table, side)


def keep_the_go(table: AnyTable) -> None:
    """Put the go to its side, unless a fight is waiting for someone. That way one thing is asked at a time."""
    if table.game.go not in table.game.contenders:
        _pass_from(table, table.game.go)
    wanted = None if _held_up(table) else table.game.go
    table.close(lambda decision: decision.kind == GO and decision.side != wanted)
    if wanted is not None and not any(decision.kind == GO for decision in table.game.decisions):
        prompt = "Your go: activate a unit or assault." if table.system.alternating else "Your go. /done passes it."
        table.ask(Decision(GO, wanted, prompt, (Option("pass", "Done", Done()),), default="pass"))


def remark(table: AnyTable, note: str | None) -> str:
    if note is None or not names.tidy(note):
        return ""
    return f"{table.actor.name}: “{names.clean(note, 'note', limits.NOTE)}”"


def _held_up(table: AnyTable) -> bool:
    return any(decision.waits and decision.kind not in (GO, REQUEST) for decision in table.game.decisions)


def _note_if_out_of_order(table: AnyTable) -> None:
    if not table.game.seats.may_act(table.actor, table.game.go):
        table.say(f"Out of order: the go was with {table.game.side_name(table.game.go)}.")


def _pass_from(table: AnyTable, side: int) -> None:
    contenders = table.game.contenders
    table.update(go=next((other for other in contenders if other > side), contenders[0]))
