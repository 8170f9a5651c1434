"""Decisions that follow from the state: after every action, exactly the ones that it calls for are open."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.game.decisions import Decision
from bot.game.ruling import AnyRuling


def settle(ruling: AnyRuling, kinds: Collection[str], wanted: Sequence[Decision]) -> None:
    """A decision that is still wanted keeps its buttons and its clock."""
    ruling.close(lambda decision: decision.kind in kinds and _bare(decision) not in wanted)
    still_open = [_bare(decision) for decision in ruling.game.decisions if decision.kind in kinds]
    for decision in wanted:
        if decision not in still_open:
            ruling.ask(decision)


def settle_the_system(ruling: AnyRuling) -> None:
    system = ruling.system
    if system.progress(ruling.game) != system.progress(ruling.settled):
        ruling.close(lambda decision: decision.kind in system.derived)
    settle(ruling, system.derived, system.decisions(ruling.game))


def _bare(decision: Decision) -> Decision:
    return replace(decision, id="", opened=0, due=None, nonce="", restored=False)
