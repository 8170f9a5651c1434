"""Pending decisions as lines, buttons, forms and pings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from bot.cards.base.card import CONTENT, LABEL, Button, Form, Input, clip, size
from bot.cards.base.ids import route
from bot.cards.base.layout import mentions, when
from bot.cards.base.markdown import bold, escape, prose
from bot.game.actions import Done
from bot.game.decisions import Decision, Option, Question
from bot.game.state import AnyGame
from bot.text.words import series

_FORM_TEXT = 45


def decision_line(game: AnyGame, decision: Decision) -> str:
    players = series((player.name for player in game.seats.sides[decision.side].players), most=3)
    line = f"{bold(game.side_name(decision.side))}{f' ({escape(players)})' * bool(players)}: {prose(decision.prompt)}"
    default = decision.option(decision.default or "")
    return f"{line} Deadline {when(decision.due)}, then: {escape(default.label)}." if decision.due and default else line


def by_urgency(decisions: Iterable[Decision]) -> list[Decision]:
    """What holds up a fight, then offers, then the go. The newest comes first in each."""
    return sorted(decisions, key=lambda decision: (passes_the_go(decision), not decision.waits, -decision.seq))


def passes_the_go(decision: Decision) -> bool:
    """The go itself, or what a rule system asks in its place."""
    return isinstance(decision.options[0].action, Done)


def decision_buttons(game_id: int, game: AnyGame, decisions: Sequence[Decision], most: int) -> tuple[Button, ...]:
    """For whole decisions, up to `most` buttons. A label that several share names its unit or step as well."""
    labels = Counter(option.label for decision in decisions for option in decision.options)
    buttons: list[Button] = []
    for decision in decisions:
        if buttons and len(buttons) + len(decision.options) > most:
            continue
        for place, option in enumerate(decision.options[:most]):
            label = option.label + f": {_subject(game, decision)}" * (labels[option.label] > 1)
            style: Literal["primary", "secondary"] = "secondary" if place or passes_the_go(decision) else "primary"
            verb = "ask" if option.form else "do"
            buttons.append(Button(clip(label, LABEL), route(verb, game_id, decision.id, option.key), style))
    return tuple(buttons)


def decision_form(game_id: int, decision: Decision, option: Option) -> Form:
    return form(option.label.rstrip("…"), route("do", game_id, decision.id, option.key), option.form)


def form(heading: str, form_id: str, questions: Iterable[Question], limit: int = 100) -> Form:
    inputs = (Input(q.key, clip(q.label, _FORM_TEXT), q.value[:limit], clip(q.hint, 100), limit) for q in questions)
    return Form(clip(heading, _FORM_TEXT), form_id, tuple(inputs))


def ping(waited_for: Mapping[int, Decision]) -> str:
    """A message's content: each player once, with what waits for them where there is room."""
    by_prompt: dict[str, list[str]] = {}
    for user, decision in waited_for.items():
        by_prompt.setdefault(decision.prompt, []).append(f"<@{user}>")
    text = "\n".join(f"{' '.join(users)} {prose(prompt)}" for prompt, users in by_prompt.items())
    return text if size(text) <= CONTENT * 0.9 else mentions(list(waited_for))


def _subject(game: AnyGame, decision: Decision) -> str:
    unit = game.units.get(decision.units[0]) if decision.units else None
    if unit:
        return unit.name
    return (
        f"{game.side_name(decision.side)}, to {decision.proposal.what}" if decision.proposal else f"step {decision.seq}"
    )
