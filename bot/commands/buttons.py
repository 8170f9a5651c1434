"""Buttons, menus and forms, routed by the verb of their id. `bot.cards.ids` says how an id is made."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, NamedTuple

from bot.cards import lobby
from bot.cards.card import Card, Form
from bot.commands.answers import Answer, respond
from bot.commands.host import Interaction
from bot.errors import Refusal
from bot.game import actions as a
from bot.rules import SYSTEMS
from bot.service import boards, erasure, guidance, history, odds, overdue, planning, play, recruiting, rolls, starts
from bot.service.visit import Visit


class Press(NamedTuple):
    visit: Visit
    arguments: list[str]
    """Those of the id, then a menu's choice."""
    answers: Mapping[str, str]
    """A form's, by key."""

    def number(self, place: int) -> int:
        return int(self.arguments[place])

    def text(self, place: int) -> str:
        """All the arguments from `place` on, or empty."""
        return ":".join(self.arguments[place:])


Handler = Callable[[Press], Awaitable[Answer]]


async def on_press(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    verb, *arguments = data["custom_id"].split(":")
    answers = {part["custom_id"]: part["value"] or "" for part in _parts(data) if "value" in part}
    handler = _IN_PLACE.get(verb) or _POSTING.get(verb) or _unknown
    arguments += data.get("values", ())
    await respond(interaction, lambda visit: handler(Press(visit, arguments, answers)), in_place=verb in _IN_PLACE)


def _parts(component: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield component
    for child in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _parts(child)


async def _unknown(press: Press) -> Card:
    raise Refusal("That button is from a newer Umpire than this one. Use the slash command instead.")


async def _needs_server(press: Press, card: Card) -> Card:
    if not press.visit.server:
        raise Refusal("A game needs a server's channel. /quick and /roll work here.")
    return card


async def _quick(press: Press) -> Card | Form:
    return lobby.quick_form(SYSTEMS[press.text(0)]) if press.arguments else lobby.quick_chooser_card()


def _end(press: Press) -> Awaitable[Answer]:
    winner = press.text(1)
    return play.act(press.visit, a.End(int(winner) if winner.isdigit() else winner or None), press.number(0))


def _log(press: Press) -> Awaitable[Answer]:
    if len(press.arguments) == 1:
        return history.log(press.visit, game_id=press.number(0))
    start = (press.number(2), press.number(3))
    return history.log_page(press.visit, press.number(0), start, backwards=press.arguments[1] == "older")


def _pick(press: Press) -> Awaitable[Answer]:
    plan = ":".join(press.arguments[2:-1])
    return planning.pick(press.visit, press.number(0), press.number(1), plan, press.arguments[-1])


def _typed_army(press: Press) -> Awaitable[Answer]:
    side = press.number(1) if press.text(1) else None
    return recruiting.preview_text(press.visit, press.number(0), side, press.answers.get("units", ""))


def _quick_fight(press: Press) -> Awaitable[Answer]:
    return rolls.quick(press.visit, press.text(0), [press.answers.get(role, "") for role in ("attacker", "target")], {})


_POSTING: dict[str, Handler] = {
    "again": lambda p: rolls.again(p.visit, p.number(0), p.text(1)),
    "ask": lambda p: play.open_form(p.visit, p.number(0), p.arguments[1], p.text(2)),
    "assault": lambda p: planning.begin(p.visit, p.number(0)),
    "charge": lambda p: planning.charge(p.visit, p.number(0), p.text(1)),
    "concede": lambda p: play.act(p.visit, a.Concede(p.number(1)), p.number(0)),
    "details": lambda p: planning.ask_details(p.visit, p.number(0), p.text(1)),
    "do": lambda p: play.act(p.visit, a.Press(p.arguments[1], p.text(2), p.answers), p.number(0)),
    "end": _end,
    "enlist": lambda p: recruiting.enlist(p.visit, p.number(0), p.number(1), p.text(2)),
    "forget": lambda p: history.forget(p.visit, p.number(0)),
    "import": lambda p: recruiting.accept(p.visit, p.number(0), bool(p.number(1))),
    "join": lambda p: play.act(p.visit, a.Join(p.number(1)), p.number(0)),
    "plan-odds": lambda p: planning.chances(p.visit, p.number(0), p.text(1)),
    "purge": lambda p: erasure.purge(p.visit, p.number(0)),
    "quick-fight": _quick_fight,
    "quick-odds": lambda p: odds.of_quick_fight(p.visit, p.number(0), p.text(1)),
    "recruit": lambda p: recruiting.offer_profiles(p.visit, p.number(0)),
    "rematch": lambda p: starts.rematch(p.visit, p.number(0)),
    "rescue": lambda p: history.rescue(p.visit, p.number(0)),
    "retype-army": lambda p: recruiting.ask_again(p.visit, p.number(0)),
    "roll": lambda p: rolls.roll(p.visit, p.text(0)),
    "roll-odds": lambda p: odds.of_roll(p.visit, p.text(0), public=False),
    "snooze": lambda p: overdue.snooze(p.visit, p.number(0)),
    "start": lambda p: starts.start_chosen(p.visit, p.number(0), bool(p.number(1)), p.text(2)),
    "turn": lambda p: play.end_turn(p.visit, p.number(0), p.number(1)),
    "type-army": lambda p: recruiting.ask_for_text(p.visit, p.number(1), p.number(0)),
    "typed-army": _typed_army,
}
_IN_PLACE: dict[str, Handler] = {
    "board": lambda p: boards.board(p.visit, p.number(0), p.number(1)),
    "detailed": lambda p: planning.detail(p.visit, p.number(0), p.text(1), p.answers),
    "examples": lambda p: _needs_server(p, lobby.examples_card(int(p.text(0) or 0))),
    "help": lambda p: guidance.help_on(p.visit, p.text(0)),
    "log": _log,
    "new": lambda p: _needs_server(p, lobby.chooser_card(0)),
    "pick": _pick,
    "quick": _quick,
    "rules": lambda p: guidance.rules(p.visit, p.arguments[0], p.text(1) or None),
    "switch": lambda p: planning.switch(p.visit, p.number(0), p.number(1), p.text(2)),
    "waiting": lambda p: history.waiting(p.visit, p.number(0)),
}
"""Pressed on a private card, these replace it."""
