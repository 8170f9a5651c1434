"""The private card on which an assault is put together by menus and buttons. Its choices so far live in its ids."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.cards.base.card import CHOICE, CHOICES, Button, Card, Form, Item, Menu, clip
from bot.cards.base.ids import route
from bot.cards.base.notices import notice
from bot.cards.games.choices import form
from bot.cards.games.units import condition
from bot.game.actions import Assault
from bot.game.decisions import Question
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.records import Frozen

ROLES = ("attacker", "target", "support")
MORE = "more"
ANSWER, NUMBER = 14, 4
"""The longest typed modifier and number, so that a whole plan fits in an id."""
_ON_A_PAGE = CHOICES - 2


class Plan(Frozen):
    """A unit is 0 until it is chosen. Answers are in the order of the system's options, and empty until given."""

    units: tuple[int, ...]
    answers: tuple[str, ...]

    @classmethod
    def read(cls, system: AnySystem, text: str) -> Self:
        parts = text.split("|") + [""] * (len(ROLES) + len(system.assault_options))
        answers = parts[len(ROLES) :][: len(system.assault_options)]
        return cls(tuple(int(unit or 0) for unit in parts[: len(ROLES)]), tuple(answers))

    def __str__(self) -> str:
        return "|".join([*map(str, self.units), *self.answers])

    def choosing(self, role: int, unit: int) -> Self:
        return replace(self, units=(*self.units[:role], unit, *self.units[role + 1 :]))

    def answering(self, system: AnySystem, place: int, answer: str) -> Self:
        """An answer that has to be cut short shows it, and so is refused by the rules."""
        answer = clip(answer.replace("|", "/"), NUMBER if system.assault_options[place].kind == "number" else ANSWER)
        return replace(self, answers=(*self.answers[:place], answer, *self.answers[place + 1 :]))

    def assault(self, system: AnySystem) -> Assault:
        options = {q.key: answer for q, answer in zip(system.assault_options, self.answers, strict=True) if answer}
        return Assault(self.units[0], self.units[1], self.units[2] or None, options)


class Choices(Frozen):
    """The units on offer for each role, and what the rules say of the plan so far."""

    units: Sequence[Sequence[AnyUnit]]
    remarks: Sequence[str]
    legal: bool


def builder_card(
    system: AnySystem, game_id: int, game: AnyGame, plan: Plan, choices: Choices, start: tuple[int, int]
) -> Card:
    """`start` is a role, and the place in its list at which its menu starts."""
    menus = [
        _menu(system, game_id, game, plan, role, units, start[1] if role == start[0] else None)
        for role, units in enumerate(choices.units)
        if units
    ]
    go = [
        Button("Assault", route("charge", game_id, plan), "danger"),
        Button("Odds", route("plan-odds", game_id, plan)),
    ]
    switches = [
        Button(f"{question.label}: {answer or _settings(question)[0] or 'auto'}", route("switch", game_id, place, plan))
        for place, (question, answer) in enumerate(zip(system.assault_options, plan.answers, strict=True))
        if _settings(question)
    ]
    typed = "Contact and modifiers…" if any(q.kind == "number" for q in system.assault_options) else "Modifiers…"
    buttons = (*switches, Button(typed, route("details", game_id, plan)), *go * choices.legal)
    return replace(notice("Plan an assault", *choices.remarks, buttons=buttons), menus=tuple(menus))


def details_form(system: AnySystem, game_id: int, plan: Plan) -> Form:
    asked = zip(system.assault_options, plan.answers, strict=True)
    questions = [replace(question, value=answer) for question, answer in asked if not _settings(question)]
    return form("Details of the assault", route("detailed", game_id, plan), questions, ANSWER)


def switched(system: AnySystem, plan: Plan, place: int) -> Plan:
    """With the next setting of one option."""
    settings, now = _settings(system.assault_options[place]), plan.answers[place]
    return plan.answering(system, place, settings[(settings.index(now) + 1 if now in settings else 1) % len(settings)])


def _settings(question: Question) -> tuple[str, ...]:
    """The first is what the rules take when nothing is said."""
    return ("", "no") if question.kind == "flag" else question.choices


def _menu(
    system: AnySystem, game_id: int, game: AnyGame, plan: Plan, role: int, units: Sequence[AnyUnit], start: int | None
) -> Menu:
    chosen = plan.units[role]
    if start is None:
        start = next((place - place % _ON_A_PAGE for place, unit in enumerate(units) if unit.id == chosen), 0)
    start = start if start < len(units) else 0
    items = [Item("No support", "0")] * (ROLES[role] == "support") + [
        Item(clip(unit.name, CHOICE), str(unit.id), clip(_about(system, game, unit), CHOICE), unit.id == chosen)
        for unit in units[start : start + _ON_A_PAGE]
    ]
    items += [Item("More units…", f"{MORE}{start + _ON_A_PAGE}")] * (len(units) > _ON_A_PAGE)
    return Menu(ROLES[role].capitalize(), route("pick", game_id, role, plan), tuple(items))


def _about(system: AnySystem, game: AnyGame, unit: AnyUnit) -> str:
    return f"{game.side_name(unit.side)} · {condition(system, game, unit)}"
