"""What each of the panel's buttons and menus does."""

from dataclasses import replace

from bot.cards.base.card import Button, Card, Form
from bot.cards.base.ids import route
from bot.cards.panel.home import AWAY, MEASURE, PLAN, SAVE_SCENARIO, STANDING_ORDERS
from bot.cards.panel.menus import MORE
from bot.cards.panel.questions import ADD_TO_PLAN, ANSWER, TYPE, Page, typing_form
from bot.cards.scenarios import saving_card
from bot.cards.wording.offers import naming
from bot.errors import Refusal
from bot.game.actions import Action
from bot.game.decisions import ORDERS
from bot.game.field import Field
from bot.game.offers.base import Choice
from bot.game.offers.places import nudged
from bot.game.offers.turn import JoinOffer
from bot.service.channels.playing import playing
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import absences, journal, kept_plans, measuring, plans, sealed_orders, standing_orders
from bot.service.panel import pages
from bot.service.panel.pages import Draft
from bot.tabletop.places import POINTS
from bot.workers import dice as jobs
from storage import tables
from storage.errors import StorageError

_MOVED_ON = "The game has moved on since you were shown this. Check it, and press again."


async def open_offer(context: Context, game_id: int, side: int | None, key: str) -> Card | Showing:
    """A choice that has nothing to ask or to show first is taken at once."""
    found = await context.playing(game_id)
    draft = Draft(game_id, side, key)
    page = pages.page_of(found, await pages.prospects(context, found), draft, context.id)
    if isinstance(page.offer, Choice) and page.offer.decision.kind == ORDERS:
        return await sealed_orders.by_button(context, game_id, None, page.offer.decision.side)
    action, costs = page.filled.action, page.legality and page.legality.cost
    at_once = isinstance(page.offer, Choice | JoinOffer) and not page.filled.asks and not costs
    if not action or not at_once or pages.forecasters(page) or _asks_first(page):
        return await pages.show(context, draft)
    if isinstance(page.offer, Choice) and page.offer.option.action.quiet:
        return await _quietly(context, page, action)
    return await take(context, game_id, action, page.side)


def _asks_first(page: Page) -> bool:
    return isinstance(page.offer, Choice) and page.offer.option.asks_first


async def take(context: Context, game_id: int, action: Action, side: int | None = None) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        return await transaction.publish(await journal.apply(transaction, action, game_id=game_id))

    return await with_panel(context, await transact(context, work), game_id, side)


async def carry_out(context: Context, game_id: int, side: int) -> Card | Showing:
    answer = await plans.carry_out(context, game_id, side)
    return await with_panel(context, answer, game_id, side) if isinstance(answer, Showing) else answer


async def pick_offer(context: Context, game_id: int, side: int | None, value: str) -> Card | Showing:
    if value.startswith(MORE):
        return await pages.home(context, game_id, side, start=int(value.removeprefix(MORE)))
    if value == SAVE_SCENARIO:
        return saving_card(game_id)
    if value == MEASURE:
        return await measuring.by_menus(context, game_id)
    if value == AWAY:
        return await absences.away(context, None, game_id)
    if value == PLAN:
        return await plans.show(context, game_id, side)
    if value == STANDING_ORDERS:
        return await standing_orders.choose(context, game_id, side)
    return await open_offer(context, game_id, side, value)


async def answer(context: Context, number: int, key: str, value: str) -> Showing | Form:
    draft = await drafts.fetch(context, number, Draft)
    if value == TYPE:
        page = await _page(context, draft, number)
        if ask := next((ask for ask in page.filled.asks if ask.key == key), None):
            return typing_form(page, ask)
        return await pages.show(context, draft, _MOVED_ON)
    if value.startswith(MORE):
        return await pages.show(context, draft, focus=(key, int(value.removeprefix(MORE))))
    return await pages.show(context, replace(draft, answers={**draft.answers, key: value.removeprefix(ANSWER)}))


async def nudge(context: Context, number: int, key: str, way: str) -> Showing:
    """`way` is a compass point, or else changes the length of a nudge."""
    draft = await drafts.fetch(context, number, Draft)
    if way not in POINTS:
        return await pages.show(context, replace(draft, long_nudges=not draft.long_nudges))
    page = await _page(context, draft, number)
    if not (ask := next((ask for ask in page.filled.asks if ask.key == key and ask.whereabouts), None)):
        return await pages.show(context, draft, _MOVED_ON)
    field, events = Field(page.can.system, page.can.game), page.legality.events if page.legality else ()
    place = nudged(field, ask, events, 45 * POINTS.index(way), long=draft.long_nudges)
    return await pages.show(context, replace(draft, answers={**draft.answers, key: place}))


async def ask_about(context: Context, number: int, key: str) -> Showing:
    return await pages.show(context, await drafts.fetch(context, number, Draft), focus=(key, 0))


async def take_out(context: Context, number: int, row: int) -> Showing:
    draft = await drafts.fetch(context, number, Draft)
    kept = {key: value for key, value in draft.answers.items() if int(key.partition(".")[2] or 0) < row}
    return await pages.show(context, replace(draft, answers=kept))


async def odds(context: Context, number: int) -> Card:
    page = await _page(context, await drafts.fetch(context, number, Draft), number)
    if not (found := pages.forecasters(page)):
        raise Refusal("That has no odds any more, because the game has moved on. /play shows what is open now.")
    words = naming(page.can.system, page.can.game, page.offer)
    button = Button(ADD_TO_PLAN if page.turn else words.confirm or words.label, route("confirm", number), "success")
    return replace(await context.work_out(jobs.odds, found[0]), buttons=(button,), private=True)


async def confirm(context: Context, number: int) -> Card | Showing:
    """The draft goes with the step, so a second tap does nothing."""
    draft = await drafts.fetch(context, number, Draft)
    can = await pages.prospects(context, await context.playing(draft.game))

    async def as_shown(transaction: Transaction) -> Action | None:
        await drafts.fetch(context, number, Draft)
        found = pages.in_view(transaction.here, context, draft)
        page = pages.page_of(found, replace(can, game=found.game), draft, number)
        return draft.action if (page.filled.action, pages.seen(page)) == (draft.action, draft.seen) else None

    async def plan(transaction: Transaction) -> bool:
        if not (action := await as_shown(transaction)) or draft.side is None:
            return False
        planner = kept_plans.planner(transaction.here, context.actor, draft.side)
        with context.metered():
            longer = planner.adding(action, draft.turn)
        await plans.store(transaction, longer)
        transaction.change.delete(tables.Draft, id=number)
        await transaction.commit()
        return True

    async def work(transaction: Transaction) -> Showing | None:
        if not (action := await as_shown(transaction)):
            return None
        card = await journal.apply(transaction, action)
        transaction.change.delete(tables.Draft, id=number)
        return await transaction.publish(card)

    if draft.turn and await transact(context, plan):
        return await plans.show(context, draft.game, draft.side)
    if not draft.turn and (showing := await transact(context, work)):
        return await with_panel(context, showing, draft.game, draft.side)
    return await pages.show(context, draft, _MOVED_ON)


async def with_panel(context: Context, showing: Showing, game_id: int, side: int | None) -> Showing:
    """The step is stored by now, so nothing that goes wrong here may keep its card from being shown."""
    try:
        return replace(showing, panel=await pages.after_acting(context, game_id, side))
    except (Refusal, StorageError):
        return showing


async def _quietly(context: Context, page: Page, action: Action) -> Card | Showing:
    """The board and the log show the step. It gets a card only if it leads to something that the others must see."""

    async def work(transaction: Transaction) -> Showing | None:
        before = playing(transaction.here, page.game_id).game
        card = await journal.apply(transaction, action)
        after = playing(transaction.here, or_over=True).game
        if (
            after.seq > before.seq + 1
            or after.ending
            or card.pings
            or (after.go, after.turn) != (before.go, before.turn)
        ):
            return await transaction.publish(card)
        await transaction.commit()
        context.umpire.boards.touch(transaction.here)
        return None

    if showing := await transact(context, work):
        return await with_panel(context, showing, page.game_id, page.side)
    return await pages.after_acting(context, page.game_id, page.side)


async def _page(context: Context, draft: Draft, number: int) -> Page:
    found = pages.in_view(await context.here(), context, draft)
    return pages.page_of(found, await pages.prospects(context, found), draft, number)
