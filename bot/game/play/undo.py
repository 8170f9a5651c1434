"""Taking back the last step. It is a new step itself: the journal, seats and roll numbers only go forward."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import Undo
from bot.game.decisions import REQUEST
from bot.game.events import Undone
from bot.game.table import AnyTable


class NeedsPast(Exception):
    """The caller must fetch the game as it was at this journal position, and ask again."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


def undo(table: AnyTable, action: Undo) -> None:
    table.require_part()
    now, step = table.game, table.game.last
    if step is None:
        raise Refusal("There is nothing to undo. /log shows what has happened.")
    if step.rolled or step.shared or step.by != table.actor.id:
        table.need_consent(f"undo step {step.seq} ({step.what})")
    if table.past is None:
        raise NeedsPast(step.seq - 1)
    requests = tuple(decision for decision in now.decisions if decision.kind == REQUEST)
    table.game = replace(
        table.past,
        decisions=requests,
        seats=now.seats,
        seq=now.seq,
        next_unit=now.next_unit,
        rolled=now.rolled,
        lapsed=(),
    )
    for decision in table.past.decisions:
        if decision.kind != REQUEST:
            table.ask(replace(decision, restored=True))
    table.show(*(key for key, unit in table.game.units.items() if now.units.get(key) != unit))
    table.emit(Undone(step.seq, step.what, table.actor.name, step.rolled))
