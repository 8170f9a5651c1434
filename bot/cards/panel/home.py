"""The panel's first page: how things stand, and all that the player can do now."""

from collections.abc import Sequence

from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, LABEL, Button, Card, Item, Style, clip
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import prose
from bot.cards.games.board import status_lines
from bot.cards.games.choices import labels, passes_the_go
from bot.cards.games.next_steps import NextSteps
from bot.cards.games.plans import plan_button
from bot.cards.panel.menus import paged_menu
from bot.cards.wording.offers import naming
from bot.game.actions import Consolidate
from bot.game.decisions import GO, REQUEST
from bot.game.offer import Offer
from bot.game.offers.base import Choice
from bot.game.offers.listing import Prospects
from bot.game.planning import Planner

STANDING_ORDERS = "standing-orders"
"""Not an offer, because orders are secret and no part of the game."""
MEASURE, PLAN = "measure", "plan"
SAVE_SCENARIO = "save-scenario"
AWAY = "away"
_BUTTONS = 13
"""Three rows, less the two that every panel has."""
_LINES = 12


def home_card(
    game_id: int, can: Prospects, side: int | None, news: str = "", start: int = 0, planner: Planner | None = None
) -> Card:
    system, game = can.system, can.game
    offers = sorted(can.open_offers(side), key=_ends_the_go)
    if not game.armies_are_in:
        offers = [offer for offer in offers if not (isinstance(offer, Choice) and offer.decision.kind == GO)]
    named = _labels(can, offers)
    room = _BUTTONS - bool(game.map) - bool(game.seats.computers)
    main = [offer for offer in offers if offer.is_main() or side is None][:room]
    buttons = [Button(named[offer.key], ids.offer(game_id, offer.key, side), _style(offer)) for offer in main]
    items = [Item(named[o.key], o.key, naming(system, game, o).about) for o in offers if o not in main]
    if side is not None and (Consolidate in system.handlers or system.has_overwatch(game)):
        items.append(Item("Standing orders", STANDING_ORDERS, "Secret answers for when you are away."))
    planned = len(planner.plan.orders) if planner else 0
    if planner and game.armies_are_in and not planner.why_not(game.turn):
        if (planned or system.runs_turns(game)) and len(buttons) < _BUTTONS - 1 - bool(game.seats.computers):
            buttons.append(plan_button(game_id, side, planned))
        else:
            items.insert(0, Item("Plan", PLAN, "Queue secret orders for when the go reaches you."))
    if side is not None and game.armies_are_in:
        items.append(Item("Away or absent", AWAY, "Ask for time off, or go on without a silent player."))
    if game.map:
        items.insert(0, Item("Measure", MEASURE, "Distance, sight and cover between two units."))
    if game.map or game.scoring or game.settings.whole_battle:
        items.append(Item("Save as a scenario", SAVE_SCENARIO, "Keep the table and the forces for this server."))
    menus = [paged_menu("Something else…", ids.route("offers", game_id, side), items, start)] if items else []
    others = [other for other in can.sides if other != side]
    if len(others) > 1:
        sides = [Item(game.side_name(other), str(other)) for other in others]
        menus.append(paged_menu("Act for another side…", ids.route("play", game_id), sides))
    elif others:
        buttons.append(
            Button(clip(f"Act for {game.side_name(others[0])}", LABEL), ids.route("play", game_id, others[0]))
        )
    if side is not None and game.armies_are_in and game.faces_the_computer(side):
        buttons.append(ids.hint_button(game_id, side))
    if game.map:
        buttons.append(ids.map_button(game_id))
    buttons.append(Button("Refresh", ids.route("play", game_id, *([] if side is None else [side]))))
    steps = NextSteps(system, game_id, game, game.decisions)
    lines = [prose(news), "", *status_lines(game), "", *steps.lines()]
    if planner and planner.has_the_go and planner.next_order():
        lines += [
            "",
            f"**Your plan waits for you.** {prose(planner.plan.stop.detail) if planner.plan.stop else ''}".strip(),
        ]
    if side is None:
        lines += ["", "You are watching this game."]
    heading = f"{game.name if side is None else game.side_name(side)} · turn {game.turn}"
    body = within(lines, DESCRIPTION, "… and {} more: see `/board`", _LINES)
    return Card(title(heading), body, steps.lesson(), menus=tuple(menus), buttons=tuple(buttons), private=True)


def _labels(can: Prospects, offers: Sequence[Offer]) -> dict[str, str]:
    named = {offer.key: clip(naming(can.system, can.game, offer).label, LABEL) for offer in offers}
    choices = [offer for offer in offers if isinstance(offer, Choice)]
    named |= labels(can.game, ((choice.decision, choice.option) for choice in choices))
    for choice in choices:
        proposal = choice.decision.proposal
        if choice.decision.kind == REQUEST and proposal and proposal.by.id == can.actor.id:
            named[choice.key] = named[choice.key].replace("Refuse", "Take back", 1)
    return named


def _ends_the_go(offer: Offer) -> bool:
    return isinstance(offer, Choice) and passes_the_go(offer.decision)


def _style(offer: Offer) -> Style:
    if isinstance(offer, Choice):
        return "primary" if offer.option == offer.decision.options[0] and not _ends_the_go(offer) else "secondary"
    return (
        "primary"
        if offer.name in ("assault", "group", "fire", "add-units", "move") or offer.is_suggested()
        else "secondary"
    )
