"""An event in words. Each rule system registers its own events in `bot.cards.wording.systems`."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import NamedTuple

from bot.cards.base.markdown import escape, prose
from bot.game.events import Event, Modifier, Move, Note, Undone

GAP = ""
"""A line that parts two paragraphs. Runs of them, and any at either end of a card, are dropped."""


class Account(NamedTuple):
    """Lines of Markdown. `brief` takes the place of `full` on a card that would not fit; `full` is then attached."""

    full: Sequence[str]
    brief: Sequence[str] | None = None


@singledispatch
def account(event: Event, headed: bool) -> Account:
    """`headed` says that the card's title is this event's headline, which then needs no repeating."""
    raise NotImplementedError(f"no account of {event.tag}")


@account.register
def _note(event: Note, headed: bool) -> Account:
    title = [GAP, f"**{prose(event.title)}**"] if event.title and not headed else []
    return Account([*title, *map(prose, event.lines)])


@account.register
def _move(event: Move, headed: bool) -> Account:
    if headed and not event.dice:
        return Account([prose(event.restriction)])
    distance = "" if event.distance is None else f" **{event.distance}{event.measure}**"
    parts = [str(event.fixed)] * bool(event.fixed) + [str(face) for face in event.dice]
    working = f" ({' + '.join(parts)})" if len(parts) > 1 else " (rolled)" * bool(event.dice)
    return Account([f"{escape(event.name)}: {event.kind}{distance}{working}. {prose(event.restriction)}".rstrip()])


@account.register
def _undone(event: Undone, headed: bool) -> Account:
    lines = [f"{escape(event.by)} took back step {event.seq}{'' if headed else f': {escape(event.what)}'}."]
    return Account(lines + ["Its dice stay on the record, marked as undone."] * event.rolled)


def reasons(modifiers: Iterable[Modifier]) -> str:
    """`charging -1, overrun -1`"""
    return ", ".join(f"{escape(modifier.reason)} {modifier.amount:+}" for modifier in modifiers)
