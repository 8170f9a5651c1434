"""Pending decisions as buttons, forms and pings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.cards.base import ids
from bot.cards.base.card import CONTENT, LABEL, Button, Form, Input, clip, size
from bot.cards.base.layout import mentions
from bot.cards.base.markdown import prose
from bot.cards.wording.decisions import asked_for, label, prompt
from bot.game.actions import Done
from bot.game.decisions import DECLARED, ORDERS, REQUEST, Decision, Option, write_answer
from bot.game.handlers.declarations import declared_in
from bot.game.offers.base import choice_key
from bot.game.state import AnyGame


def by_urgency(decisions: Iterable[Decision]) -> list[Decision]:
    """What holds up a fight, then offers, then the go. The newest comes first in each."""
    return sorted(decisions, key=lambda decision: (passes_the_go(decision), not decision.waits, -decision.seq))


def passes_the_go(decision: Decision) -> bool:
    """The go itself, or what a rule system asks in its place."""
    return isinstance(decision.options[0].action, Done)


def labels(game: AnyGame, options: Iterable[tuple[Decision, Option]]) -> dict[str, str]:
    """By `choice_key`. A label that several would share names its unit, request or side as well."""
    plain = [(decision, option, label(game, decision, option)) for decision, option in options]
    uses = Counter(text for _, _, text in plain)
    return {
        choice_key(decision, option): clip(f"{text}: {_subject(game, decision)}" if uses[text] > 1 else text, LABEL)
        for decision, option, text in plain
    }


def decision_buttons(game_id: int, game: AnyGame, decisions: Sequence[Decision], most: int) -> tuple[Button, ...]:
    """For whole decisions, up to `most` buttons."""
    named, buttons = labels(game, ((d, option) for d in decisions for option in d.options)), list[Button]()
    for decision in decisions:
        if buttons and len(buttons) + len(decision.options) > most:
            continue
        for place, option in enumerate(decision.options[:most]):
            key = choice_key(decision, option)
            if option.form or option.asks_first or option.action.quiet or decision.kind == ORDERS:
                route = ids.offer(game_id, key)
            else:
                route = ids.route("do", game_id, decision.id, option.key)
            buttons.append(Button(named[key], route, "secondary" if place or passes_the_go(decision) else "primary"))
    return tuple(buttons)


def decision_form(game_id: int, game: AnyGame, decision: Decision, option: Option) -> Form:
    given = declared_in(decision).options if decision.kind == DECLARED else {}
    inputs = (
        Input(
            each.key,
            each.key.replace("_", " ").capitalize(),
            write_answer(given.get(each.key))[:100],
            ", ".join(each.choices),
        )
        for each in option.form
    )
    return Form(
        label(game, decision, option).rstrip("…"), ids.route("do", game_id, decision.id, option.key), (*inputs,)
    )


def ping(game: AnyGame, waited_for: Mapping[int, Decision]) -> str:
    """A message's content, which is all that a phone's notification shows: each player once, and what waits."""
    by_prompt: dict[str, list[str]] = {}
    for user, decision in waited_for.items():
        by_prompt.setdefault(prompt(game, decision), []).append(f"<@{user}>")
    text = "\n".join(f"{' '.join(users)}, {prose(asked)}" for asked, users in by_prompt.items())
    return text if size(text) <= CONTENT * 0.9 else mentions(list(waited_for))


def _subject(game: AnyGame, decision: Decision) -> str:
    if decision.kind == REQUEST:
        if sum(other.proposal == decision.proposal for other in game.decisions) > 1:
            return f"({game.side_name(decision.side)}) {asked_for(game, decision)}"
        return asked_for(game, decision)
    return game.units[decision.units[0]].name if decision.units else game.side_name(decision.side)
