"""Drawing the panel. Each page of an offer is a draft of its own, so a press acts on exactly what it showed."""

from dataclasses import field, replace

from bot.cards.base.card import Card
from bot.cards.base.ids import WAYS_IN, play_button
from bot.cards.base.notices import Redirect, notice
from bot.cards.panel.home import home_card
from bot.cards.panel.questions import Page, offer_card
from bot.errors import Refusal
from bot.game.actions import AnyAction
from bot.game.decisions import STALE
from bot.game.forecast import Forecast, Forecaster
from bot.game.offer import Answers, Offer
from bot.game.offers.armies import Library
from bot.game.offers.listing import Prospects
from bot.game.referee import offered
from bot.records import Record
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import Playing, playing
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import campaigns, kept_plans, plans, profiles, rosters
from bot.service.games.prepared import fingerprint
from bot.service.panel.pictures import picture_for
from bot.text import names
from bot.workers import dice as jobs


class Draft(Record):
    game: int
    side: int | None
    offer: str
    answers: Answers = field(default_factory=dict)
    """Only those that the player gave, so that the others follow the game."""
    action: AnyAction | None = None
    seen: str = ""
    long_nudges: bool = False
    turn: int = 0
    """If the order is for a plan."""


async def prospects(context: Context, found: Playing) -> Prospects:
    armies: dict[str, profiles.SavedArmy] = {}
    for shelved in await profiles.library(context):
        if shelved.army.suits(found.system):
            armies.setdefault(names.fold(shelved.army.name), shelved.army)
    library = Library(
        profiles.among(found.system, armies.values()),
        await rosters.to_load(context, found) | {army.name: army.recruits for army in armies.values()},
        await campaigns.names_here(context, ended_too=False),
    )
    return Prospects(found.system, found.game, context.actor, library)


async def home(
    context: Context, game_id: int | None = None, side: int | None = None, news: str = "", start: int = 0
) -> Card:
    found = await context.playing(game_id)
    can = await prospects(context, found)
    if side not in can.sides and not found.game.armies_are_in:  # An umpire with a seat stays with their own army.
        side = found.game.seats.side_of(context.actor.id)
    side = side if side in can.sides else next(iter(can.sides), None)
    planner = None if side is None else kept_plans.planner(await context.here(), context.actor, side)
    return home_card(found.id, can, side, news, start, planner)


async def after_acting(context: Context, game_id: int, side: int | None, news: str = "") -> Card:
    """Someone who plays several sides is taken to the one that the game now waits for."""
    here = await context.here()
    if here.game_id != game_id or not here.game or not here.in_play:
        return notice("The game is over", "Its report is in the channel.", buttons=WAYS_IN)
    waits = here.game.armies_are_in and any(d.waits and d.side == side for d in here.game.decisions)
    return await home(context, game_id, side if waits else None, news)


def find(found: Playing, can: Prospects, side: int | None, key: str) -> tuple[int | None, Offer]:
    """The offer behind a button, for the side that it names, or else for any of the player's that has it open."""
    sides: list[int | None] = [side] if side in can.sides else [*can.sides] or [None]
    held = [(each, offer) for each in sides for offer in can.offers(each) if offer.key == key]
    if opened := next(((each, offer) for each, offer in held if can.is_open(offer)), None):
        return opened
    ruling = found.ruling(can.actor)
    if "/" in key:
        offered(ruling, *key.split("/"))
    if not held:
        ruling.require_part()
    raise Redirect(_why_closed(can, held[0][1]) if held else STALE, play_button(found.id))


def in_view(here: ChannelState, context: Context, draft: Draft) -> Playing:
    if draft.turn:
        return plans.in_view(here, context, draft.game, draft.side, draft.turn, draft.offer)
    return playing(here, draft.game)


def page_of(found: Playing, can: Prospects, draft: Draft, number: int) -> Page:
    side, offer = find(found, can, draft.side, draft.offer)
    filled = can.fill(offer, draft.answers)
    others = (each for each in can.sides if each != side and any(_same(can, offer, o) for o in can.offers(each)))
    legality = can.legality(filled.action) if filled.action else None
    return Page(
        found.id,
        number,
        can,
        side,
        offer,
        filled,
        legality,
        other_side=None if draft.turn else next(others, None),
        turn=draft.turn,
        long_nudges=draft.long_nudges,
    )


def seen(page: Page) -> str:
    """What a player must be shown again before it is done, should it change."""
    units = [int(ask.answer) for ask in page.filled.asks if ask.kind == "unit" and ask.answer]
    terms = page.legality and (page.legality.cost, page.legality.consent, page.legality.refused)
    last = page.can.game.last.seq if page.offer.name in ("undo", "correct") and page.can.game.last else 0
    return f"{fingerprint(page.can.game, units)} {terms} {last}"


async def show(context: Context, draft: Draft, news: str = "", focus: tuple[str, int] | None = None) -> Showing:
    found = in_view(await context.here(), context, draft)
    page = page_of(found, await prospects(context, found), draft, context.id)
    given = {key: value for key, value in draft.answers.items() if page.filled.answers.get(key) == value}
    await drafts.keep(
        context, replace(draft, side=page.side, answers=given, action=page.filled.action, seen=seen(page))
    )
    card = offer_card(replace(page, forecasts=await _forecasts(context, page)), news, focus)
    return Showing(card, picture=picture_for(page))


def forecasters(page: Page) -> list[Forecaster]:
    if page.filled.action is None or (page.legality and page.legality.refused):
        return []
    return page.offer.forecasts(page.filled.action)


async def _forecasts(context: Context, page: Page) -> list[Forecast]:
    """A page is shown without odds if there are none, or if the player's share of the workers is taken."""
    try:
        return await context.work_out(jobs.forecasts, found) if (found := forecasters(page)) else []
    except Refusal:
        return []


def _same(can: Prospects, offer: Offer, other: Offer) -> bool:
    for_all = offer.name in ("settings", "battle-settings", "add-objective", "remove-objective", "claim")
    for_all |= offer.name in ("add-modifier", "remove-modifier", "correct")
    return other.key == offer.key and not for_all and bool(can.fill(other, {}).asks) and can.is_open(other)


def _why_closed(can: Prospects, offer: Offer) -> str:
    action = can.fill(offer, {}).action
    return (can.legality(action).refusal if action else None) or offer.why_closed()
