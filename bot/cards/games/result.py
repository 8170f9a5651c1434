"""The card of an action: the outcome, every die, the markers, and what comes next."""

from collections.abc import Sequence
from dataclasses import replace

import bot.cards.wording.systems  # noqa: F401
from bot.archive.format import RollRecord
from bot.cards.base import ids
from bot.cards.base.card import LABEL, ROW, ROWS, Button, Card, Colour, File, clip, size
from bot.cards.base.layout import BODY, pages, paragraphs, section, title
from bot.cards.base.markdown import escape, plain, prose
from bot.cards.games.choices import by_urgency, decision_buttons, decision_line, passes_the_go
from bot.cards.games.units import unit_line
from bot.cards.wording.accounts import account
from bot.game.decisions import BEATEN, GO, OPENING, REQUEST, WINNING, Decision
from bot.game.events import Event, Move, headline
from bot.game.referee import Outcome
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.text.words import series

_LINES = 70
"""More than this is too long to scroll past on a phone."""
_ATTACHED = "Every die and every detail is in the attached file."


def account_card(system: AnySystem, outcome: Outcome, roll: RollRecord | None) -> Card:
    """What happened, without what comes next."""
    game, heading = outcome.game, headline(outcome.events)
    body, whole = _told(outcome.events, heading)
    lines = [unit_line(system, game, game.units[unit]) for unit in outcome.shown if unit in game.units]
    footer = proof(roll) if roll else ""
    files: tuple[File, ...] = ()
    if whole:
        text = "\n\n".join(filter(None, (heading, plain(whole), plain("\n".join(lines)), footer)))
        files = (File(f"roll-{roll.number}.txt" if roll else "details.txt", f"{text}\n".encode()),)
    colour = Colour.DICE if roll else Colour.PLAIN
    return Card(title(heading), body, section("Markers", lines), footer, colour, files=files)


def result_card(system: AnySystem, game_id: int, outcome: Outcome, roll: RollRecord | None) -> Card:
    game, card = outcome.game, account_card(system, outcome, roll)
    under_way = _ready(game) and not any(decision.kind == OPENING for decision in game.decisions)
    moves = _moves_left(outcome)
    wanted = (d for d in game.decisions if _belongs(d, outcome) or d.id in moves)
    decisions = by_urgency(d for d in wanted if d.kind != GO or under_way)
    lines = [decision_line(game, decision) for decision in decisions] + _advice(game)
    asking = not roll and any(d.kind == REQUEST and d.seq == game.seq for d in decisions)
    return replace(
        card,
        sections=card.sections + section("Next", lines),
        footer=" · ".join(filter(None, (f"Turn {game.turn} · step {game.seq}", card.footer))),
        colour=Colour.ASKING if asking else card.colour,
        buttons=() if game.ending else game_buttons(game_id, game, decisions, ids.board_button(game_id)),
    )


def quick_card(system: AnySystem, outcome: Outcome, roll: RollRecord) -> Card:
    card, game = account_card(system, outcome, roll), outcome.game
    notes = dict.fromkeys(f"{unit.name}: {unit.note}" for unit in game.units.values() if unit.note)
    choices = [_left_to_the_table(game, decision) for decision in game.decisions if decision.kind != GO]
    again = Button("Again", ids.route("again", roll.number, roll.nonce), "primary")
    return replace(
        card,
        sections=card.sections + section("A quick fight ends here", [*map(prose, [*choices, *notes])], "…"),
        footer=f"Quick fight for {roll.by} · {system.title} · {card.footer}",
        buttons=(again, Button("Odds", ids.route("quick-odds", roll.number, roll.nonce))),
    )


def game_buttons(game_id: int, game: AnyGame, decisions: Sequence[Decision], *last: Button) -> tuple[Button, ...]:
    """Free seats until dice are rolled, the open choices, and the ways to set up or start a fight."""
    free = [n for n, side in enumerate(game.seats.sides) if not side.players and not game.rolled]
    joins = [Button(clip(f"Join {game.side_name(n)}", LABEL), ids.route("join", game_id, n), "success") for n in free]
    busy = any(decision.waits and decision.kind not in (GO, REQUEST) and decision.units for decision in decisions)
    assault = ids.assault_button(game_id)
    general = [assault] * (_ready(game) and not busy)
    general += [ids.units_button(game_id)] * (not game.rolled and not any(d.units for d in game.decisions))
    general = list(dict.fromkeys((*general, *last)))
    if assault in general and not SYSTEMS[game.system].assault_possible(game):
        general.remove(assault)
    return (*joins, *decision_buttons(game_id, game, decisions, ROWS * ROW - len(joins) - len(general)), *general)


def proof(roll: RollRecord) -> str:
    return f"roll {roll.number} · commitment {roll.commitment[:8]} · nonce {roll.nonce}"


def _left_to_the_table(game: AnyGame, decision: Decision) -> str:
    """A quick fight can take no answer, so it asks nothing."""
    if decision.kind != BEATEN:
        return decision.prompt
    return (
        f"{series(game.names(decision.units))} may stay, or withdraw and become Suppressed. "
        "For another round, use /quick with the stands that are left."
    )


def _belongs(decision: Decision, outcome: Outcome) -> bool:
    """Whatever is waited for stays on the newest card, so that nobody scrolls back for a button."""
    fresh = decision.seq == outcome.game.seq
    return decision.waits or fresh or decision.kind == OPENING or any(unit in outcome.shown for unit in decision.units)


def _moves_left(outcome: Outcome) -> list[str]:
    """The latest winners' offers, while their side is making such moves or is asked to end its pulse."""
    game = outcome.game
    if not (offers := [d for d in game.decisions if d.kind == WINNING and not d.waits]):
        return []
    sides = {d.side for d in game.decisions if d.kind != GO and passes_the_go(d)}
    sides |= {game.units[event.unit].side for event in outcome.events if isinstance(event, Move) and event.optional}
    offers = [offer for offer in offers if offer.side in sides]
    return [offer.id for offer in offers if offer.seq == offers[-1].seq]


def _ready(game: AnyGame) -> bool:
    return game.rolled or len({unit.side for unit in game.units.values()}) > 1


def _advice(game: AnyGame) -> list[str]:
    if game.ending or _ready(game):
        return []
    armed = {unit.side for unit in game.units.values()}
    lacking = [side for number, side in enumerate(game.seats.sides) if number not in armed]
    names = escape(series(side.name for side in lacking))
    step = "Give" if any(side.players for side in lacking) else "Join a side, then give"
    how = "press **Add units**, or use `/unit add` or `/army import`"
    return [f"{step} {names} a unit{' each' * (len(lacking) > 1)}: {how}."]


def _told(events: Sequence[Event], heading: str) -> tuple[str, str]:
    """The body, and the whole account if the body is only a summary of it."""
    rounds = [event for event in events if event.is_round]
    headed = rounds[-1] if rounds else next((event for event in events if event.headline() == heading), None)
    accounts = [account(event, event is headed and len(rounds) < 2) for event in events]
    whole = paragraphs(line for each in accounts for line in each.full)
    if size(whole) <= BODY and whole.count("\n") < _LINES:
        return whole, ""
    brief = [line for each in accounts for line in (each.full if each.brief is None else each.brief)]
    room = BODY - len(_ATTACHED) - 10
    if size(paragraphs(brief)) > room:
        # The end says how things stand now, so it is the middle that goes.
        brief = [*pages(brief, room // 3)[0], "", "…", "", *reversed(pages(reversed(brief), room * 2 // 3)[0])]
    return paragraphs([*brief, "", _ATTACHED]), whole
