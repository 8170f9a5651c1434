"""Buttons, menus and forms, routed by the verb of their id. `bot.cards.base.ids` says how an id is made."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.cards.base.card import Card, Form
from bot.cards.base.ids import WAYS_IN, play_button
from bot.cards.base.notices import Redirect
from bot.cards.games import lobby
from bot.cards.games.computers import battles_card
from bot.cards.panel.questions import ANSWER
from bot.commands import leagues
from bot.commands.answers import Answer, respond
from bot.commands.base_client import Interaction
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.absences import ClaimGame, StillHere
from bot.game.handlers.computers import USUAL_LEVEL, Continue, SeatComputer
from bot.rules import SYSTEMS
from bot.service import guides
from bot.service.armies import campaign_rosters, importing, recruiting, survivors
from bot.service.core.context import Context
from bot.service.dice import odds, rolls
from bot.service.files import exports, reveals
from bot.service.games import (
    absences,
    board,
    deadlines,
    examples,
    log,
    maps,
    measuring,
    next_battle,
    plans,
    play,
    prepared,
    sealed_orders,
    standing_orders,
    starts,
    tables,
    waiting,
)
from bot.service.games.campaigns import Tag
from bot.service.hosting import purge
from bot.service.panel import first_buttons, hints, pages, presses
from bot.service.privacy import asking
from bot.service.scenarios import library as scenarios


class Click(NamedTuple):
    context: Context
    arguments: list[str]
    """Those of the id, then a menu's choice."""
    answers: Mapping[str, str]
    """A form's, by key."""

    def number(self, place: int) -> int:
        return int(self.arguments[place])

    def side(self, place: int) -> int | None:
        return self.number(place) if self.arguments[place:] and self.arguments[place].isdecimal() else None

    def text(self, place: int) -> str:
        """All the arguments from `place` on, or empty."""
        return ":".join(self.arguments[place:])


Handler = Callable[[Click], Awaitable[Answer]]


async def on_press(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    verb, *arguments = data["custom_id"].split(":")
    answers = {part["custom_id"]: part["value"] or "" for part in _parts(data) if "value" in part}
    handler = _IN_PLACE.get(verb) or _POSTING.get(verb) or _unknown
    if handler is not _unknown and verb not in _OUTSIDE_PLAY:
        handler = partial(_with_a_way_on, handler)
    arguments += data.get("values", ())
    await respond(interaction, lambda context: handler(Click(context, arguments, answers)), in_place=verb in _IN_PLACE)


async def _with_a_way_on(handler: Handler, click: Click) -> Answer:
    """Someone who plays by button is given one to go on with, whatever was refused."""
    try:
        return await handler(click)
    except Redirect:
        raise
    except Refusal as reason:
        here = await click.context.here()
        buttons = (play_button(here.game_id),) if here.in_play and here.game_id else WAYS_IN
        raise Redirect(str(reason), *buttons) from None


def _parts(component: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield component
    for child in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _parts(child)


async def _unknown(click: Click) -> Card:
    raise Refusal("That button is from a newer Umpire than this one. Use the slash command instead.")


async def _needs_server(click: Click, card: Card) -> Card:
    click.context.require_place_for_a_game()
    return card


async def _quick(click: Click) -> Card | Form:
    return lobby.quick_form(SYSTEMS[click.text(0)]) if click.arguments else lobby.quick_chooser_card()


def _end(click: Click) -> Awaitable[Answer]:
    winner = click.text(1)
    return play.act(click.context, a.End(int(winner) if winner.isdigit() else winner or None), click.number(0))


def _hint(click: Click) -> Awaitable[Answer]:
    if click.text(2):
        return hints.give_orders(click.context, click.number(0), click.number(1), click.number(2))
    return hints.hint(click.context, click.number(0), click.number(1))


def _log(click: Click) -> Awaitable[Answer]:
    if len(click.arguments) == 1:
        return log.log(click.context, game_id=click.number(0))
    start = (click.number(2), click.number(3))
    return log.log_page(click.context, click.number(0), start, backwards=click.arguments[1] == "older")


def _pick(click: Click) -> Awaitable[Answer]:
    plan = ":".join(click.arguments[2:-1])
    return first_buttons.pick(click.context, click.number(0), click.number(1), plan, click.arguments[-1])


def _typed_army(click: Click) -> Awaitable[Answer]:
    side = click.number(1) if click.text(1) else None
    return recruiting.preview_text(click.context, click.number(0), side, click.answers.get("units", ""))


def _quick_fight(click: Click) -> Awaitable[Answer]:
    return rolls.quick(
        click.context, click.text(0), [click.answers.get(role, "") for role in ("attacker", "target")], {}
    )


def _in_a_league(press: leagues.Press, click: Click) -> Awaitable[Answer]:
    return press(click.context, Tag(click.arguments[0]), click.arguments[1:])


_POSTING: dict[str, Handler] = {
    "again": lambda p: rolls.again(p.context, p.number(0), p.text(1)),
    "ask": lambda p: play.open_form(p.context, p.number(0), p.arguments[1], p.text(2)),
    "ask-to-claim": lambda p: absences.ask_to_claim(p.context, p.number(0)),
    "away": lambda p: absences.away(p.context, None, p.number(0)),
    "away-date": lambda p: absences.ask_for_a_date(p.context, p.number(0)),
    "away-until": lambda p: absences.away(p.context, p.answers.get("until", p.text(1)), p.number(0)),
    "claim": lambda p: play.act(p.context, ClaimGame(), p.number(0)),
    "continue": lambda p: play.act(p.context, Continue(), p.number(0)),
    "seat-computer": lambda p: play.act(p.context, SeatComputer(p.number(1)), p.number(0)),
    "versus": lambda p: starts.against_the_computer(p.context, p.arguments[0], p.number(1), p.text(2)),
    "here": lambda p: play.act(p.context, StillHere(), p.number(0)),
    "pace": lambda p: play.set_pace(p.context, p.number(0), p.text(1)),
    "take-over": lambda p: absences.take_over(p.context, p.number(0), p.number(1)),
    "charge": lambda p: first_buttons.charge(p.context, p.number(0), p.text(1)),
    "concede": lambda p: play.act(p.context, a.Concede(p.number(1)), p.number(0)),
    "do": lambda p: play.act(p.context, a.Press(p.arguments[1], p.text(2), p.answers), p.number(0)),
    "end": _end,
    "draft-odds": lambda p: presses.odds(p.context, p.number(0)),
    "end-example": lambda p: examples.leave(p.context, p.number(0)),
    "enlist": lambda p: first_buttons.enlist(p.context, p.number(0), p.number(1), p.text(2)),
    "example": lambda p: examples.take(p.context, p.number(0), p.number(1), p.text(2)),
    "forget": lambda p: waiting.forget(p.context, p.number(0)),
    "import": lambda p: recruiting.accept(p.context, p.number(0), bool(p.number(1))),
    "join": lambda p: play.act(p.context, a.Join(p.number(1)), p.number(0)),
    "name-survivors": lambda p: survivors.ask_for_name(p.context, p.number(0), p.number(1)),
    "new-list": lambda p: importing.ask_for_rules(p.context),
    "next-battle": lambda p: next_battle.start(p.context, p.number(0), bool(p.number(1))),
    "own-game": lambda p: examples.ask_to_leave(p.context, p.number(0)),
    "plan-odds": lambda p: first_buttons.chances(p.context, p.number(0), p.text(1)),
    "prepared": lambda p: prepared.carry_out(p.context, p.number(0)),
    "purge": lambda p: purge.purge(p.context, p.number(0)),
    "quick-fight": _quick_fight,
    "quick-odds": lambda p: odds.of_quick_fight(p.context, p.number(0), p.text(1)),
    "rematch": lambda p: starts.rematch(p.context, p.number(0)),
    "rescue": lambda p: waiting.rescue(p.context, p.number(0)),
    "retype-army": lambda p: recruiting.ask_again(p.context, p.number(0)),
    "roll": lambda p: rolls.roll(p.context, p.text(0)),
    "roster-add": lambda p: campaign_rosters.enlist(p.context, p.number(0), p.text(1)),
    "roster-after": lambda p: campaign_rosters.after_game(p.context, p.number(0)),
    "save-survivors": lambda p: survivors.save(p.context, p.number(0), p.number(1), p.answers.get("name", "")),
    "survivors": lambda p: survivors.show(p.context, p.number(0)),
    "export": lambda p: exports.export_finished(p.context, p.number(0)),
    "dice": lambda p: reveals.again(p.context, p.number(0), p.number(1)),
    "roll-odds": lambda p: odds.of_roll(p.context, p.text(0), public=False),
    "name-scenario": lambda p: scenarios.ask_to_save(p.context, p.number(0)),
    "save-scenario": lambda p: scenarios.save(p.context, p.answers["name"], p.answers["briefing"], p.number(0)),
    "export-scenario": lambda p: scenarios.export(p.context, p.text(0)),
    "delete-scenario": lambda p: scenarios.ask_to_delete(p.context, p.text(0)),
    "drop-scenario": lambda p: scenarios.delete(p.context, p.text(0)),
    "snooze": lambda p: deadlines.snooze(p.context, p.number(0)),
    "start": lambda p: starts.start_chosen(p.context, p.number(0), bool(p.number(1)), p.text(2)),
    "turn": lambda p: play.end_turn(p.context, p.number(0), p.number(1)),
    "type-army": lambda p: recruiting.ask_for_text(p.context, p.number(1), p.number(0)),
    "typed-army": _typed_army,
    "type-list": lambda p: importing.ask_for_text(p.context, p.number(0), p.text(1)),
    "typed-list": lambda p: importing.preview_text(p.context, p.text(0), p.answers["name"], p.answers["units"]),
}
_IN_PLACE: dict[str, Handler] = {
    **{verb: partial(_in_a_league, press) for verb, press in leagues.PRESSES.items()},
    "answer": lambda p: presses.answer(p.context, p.number(0), p.arguments[1], p.text(2)),
    "ask-about": lambda p: presses.ask_about(p.context, p.number(0), p.text(1)),
    "assault": lambda p: presses.open_offer(p.context, p.number(0), None, "assault"),
    "board": lambda p: board.board(p.context, p.number(0), p.number(1)),
    "computer": lambda p: _needs_server(p, battles_card("".join(p.arguments[:1]) or USUAL_LEVEL, p.side(1) or 0)),
    "hint": _hint,
    "confirm": lambda p: presses.confirm(p.context, p.number(0)),
    "detailed": lambda p: first_buttons.revise(p.context, p.number(0), p.text(1), p.answers),
    "details": lambda p: first_buttons.revise(p.context, p.number(0), p.text(1), {}),
    "erase": lambda p: asking.delete(p.context, p.number(0)),
    "examples": lambda p: _needs_server(p, lobby.examples_card(int(p.text(0) or 0))),
    "help": lambda p: guides.help_on(p.context, p.text(0)),
    "log": _log,
    "measure": lambda p: measuring.by_menus(p.context, p.number(0), "".join(p.arguments[1:2]), p.text(2)),
    "nudge": lambda p: presses.nudge(p.context, p.number(0), p.arguments[1], p.text(2)),
    "map": lambda p: maps.show(p.context, game_id=p.number(0)),
    "new": lambda p: starts.chooser(p.context),
    "offer": lambda p: presses.open_offer(p.context, p.number(0), p.side(1), p.text(2)),
    "offers": lambda p: presses.pick_offer(p.context, p.number(0), p.side(1), p.text(2)),
    "orders": lambda p: standing_orders.choose(p.context, p.number(0), p.number(1), p.text(3)),
    "pick": _pick,
    "plan": lambda p: plans.show(p.context, p.number(0), p.side(1), p.side(2) or 0),
    "plan-accept": lambda p: plans.accept(p.context, p.number(0), p.number(1), p.text(2)),
    "plan-clear": lambda p: plans.empty(p.context, p.number(0), p.number(1)),
    "plan-drop": lambda p: plans.take_out(p.context, p.number(0), p.number(1), p.arguments[2], p.number(3)),
    "plan-go": lambda p: presses.carry_out(p.context, p.number(0), p.number(1)),
    "plan-offer": lambda p: pages.show(p.context, pages.Draft(p.number(0), p.number(1), p.text(3), turn=p.number(2))),
    "plan-pass": lambda p: plans.pass_the_go(p.context, p.number(0), p.number(1), p.number(2)),
    "play": lambda p: pages.home(p.context, p.number(0), p.side(1)),
    "privacy": lambda p: asking.ask_to_delete(p.context),
    "quick": _quick,
    "recruit": lambda p: presses.open_offer(p.context, p.number(0), None, "add-units"),
    "ask-disband": lambda p: campaign_rosters.ask_to_disband(p.context, p.number(0), p.text(1)),
    "disband": lambda p: campaign_rosters.disband(p.context, p.number(0), p.text(1)),
    "preview-list": lambda p: importing.preview(p.context, p.number(0), p.text(1)),
    "replacements": lambda p: campaign_rosters.rule_page(p.context, p.number(0), p.text(1)),
    "reserve": lambda p: campaign_rosters.hold_back(p.context, p.number(0), bool(p.number(1)), p.text(2)),
    "roster": lambda p: campaign_rosters.page(p.context, p.number(0), p.number(1)),
    "save-list": lambda p: importing.save(p.context, p.number(0), bool(p.number(1)), p.text(2)),
    "veteran": lambda p: campaign_rosters.unit(p.context, p.number(0), p.text(1)),
    "rules": lambda p: guides.rules(p.context, p.arguments[0], p.text(1) or None),
    "scenarios": lambda p: scenarios.listing(p.context, p.number(0), p.text(1)),
    "seal": lambda p: presses.take(p.context, p.number(0), a.Press(p.arguments[1], p.text(2))),
    "sealed": lambda p: sealed_orders.by_button(p.context, p.number(0), p.number(1), p.number(2), *p.arguments[3:5]),
    "switch": lambda p: first_buttons.switch(p.context, p.number(0), p.number(1), p.text(2)),
    "tables": lambda p: tables.turn_to(p.context, p.number(0)),
    "take-out": lambda p: presses.take_out(p.context, p.number(0), p.number(1)),
    "tick": lambda p: presses.answer(p.context, p.number(0), *p.text(1).split(":")),
    "typed": lambda p: presses.answer(p.context, p.number(0), p.text(1), ANSWER + p.answers.get("answer", "").strip()),
    "waiting": lambda p: waiting.waiting(p.context, p.number(0)),
}
"""Pressed on a private card, these replace it."""
_OUTSIDE_PLAY = {
    *leagues.PRESSES,
    *("roster", "roster-add", "roster-after", "veteran", "reserve", "ask-disband", "disband", "replacements"),
    *("survivors", "name-survivors", "save-survivors", "next-battle"),
    *("new-list", "type-list", "typed-list", "preview-list", "save-list"),
    *("again", "roll", "roll-odds", "quick", "quick-fight", "quick-odds"),
    *("examples", "new", "start", "help", "rules", "waiting", "forget", "rescue", "purge", "export", "dice"),
    *("privacy", "erase", "computer", "versus"),
    *("scenarios", "export-scenario", "delete-scenario", "drop-scenario", "tables"),
}
