"""What happens when a channel's timer is due: deadlines take their defaults, and players are reminded."""

from functools import partial

from bot.cards.base.card import Card
from bot.cards.base.layout import when
from bot.cards.games.catching_up import reminder_card
from bot.errors import Refusal
from bot.game.actions import Expire
from bot.game.decisions import STALE, Decision
from bot.game.people import Actor
from bot.game.state import AnyGame
from bot.game.waits import waited_for
from bot.service.channels.playing import playing
from bot.service.core.context import Context, own_context
from bot.service.core.transaction import Transaction, transact
from bot.service.core.umpire import Umpire
from bot.service.delivery.outlet import Showing, Undeliverable
from bot.service.games import journal
from bot.service.timers import reminders


async def attend(umpire: Umpire, channel: int, server: int) -> None:
    """One deadline, or else one reminder. If more is due, the channel's timer still says so."""
    context = own_context(umpire, channel, server)
    match await transact(context, _attend):
        case Showing() as result:
            await umpire.background.wait_briefly(_post_result(context, result))
        case Card() as reminder:
            await umpire.background.wait_briefly(_post_reminder(context, reminder))


async def snooze(context: Context, game_id: int) -> Card:
    return await transact(context, partial(_snooze, game_id))


async def _post_result(context: Context, result: Showing) -> None:
    await context.umpire.courier.post(context.id, context.channel, result.card, result.picture)
    context.umpire.boards.touch(await context.here())
    await context.umpire.courier.relay(context.channel, result)


async def _post_reminder(context: Context, card: Card) -> None:
    try:
        await context.umpire.outlet.post(context.channel, card)
    except Undeliverable as error:
        await context.umpire.courier.obstructed(context.channel, error)


async def _attend(transaction: Transaction) -> Showing | Card | None:
    here, now = transaction.here, transaction.context.at
    decisions = here.game.decisions if here.game else ()
    if expired := [decision for decision in decisions if decision.due is not None and decision.due <= now]:
        first = min(expired, key=lambda decision: decision.due or 0)
        card = await journal.apply(transaction, Expire(first.id), nonce=first.nonce)
        return await transaction.publish(card)
    reminder = _reminder(transaction) if decisions else None
    await transaction.commit()
    return reminder


def _reminder(transaction: Transaction) -> Card | None:
    (game_id, _, game), reminded, now = playing(transaction.here), transaction.here.reminded, transaction.context.at
    due = [d for d in game.decisions if (time := reminders.next_reminder(game, d, reminded)) and time <= now]
    if not due:
        return None
    sent = {decision.id: (reminded.get(decision.id, (0,))[0] + 1, now) for decision in due}
    transaction.update(reminded={**reminded, **sent})
    last = all(times >= reminders.MOST for times, _ in sent.values())
    return reminder_card(game_id, game, due, dict(waited_for(game, due)), last)


async def _snooze(game_id: int, transaction: Transaction) -> Card:
    game, reminded, context = playing(transaction.here, game_id).game, transaction.here.reminded, transaction.context
    waiting = [decision for decision in game.decisions if decision.id in reminded]
    mine = [decision for decision in waiting if _is_for(game, decision, context.actor)]
    if not mine or game.settings.remind is None:
        raise Refusal("That reminder is for another player." if waiting and not mine else STALE)
    until = context.at + reminders.SNOOZE * game.settings.remind
    since = until - game.settings.remind
    transaction.update(
        reminded={**reminded, **{d.id: (min(reminded[d.id][0], reminders.MOST - 1), since) for d in mine}}
    )
    await transaction.commit()
    deadline = " The deadline has not moved." if any(decision.due for decision in mine) else ""
    return Card("Snoozed", f"The next reminder comes {when(until)}.{deadline}", private=True)


def _is_for(game: AnyGame, decision: Decision, actor: Actor) -> bool:
    return actor.id in decision.people or game.seats.may_act(actor, decision.side)
