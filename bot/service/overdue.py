"""What happens when a channel's timer is due: deadlines take their defaults, and players are reminded."""

from functools import partial
from typing import TYPE_CHECKING

from bot.cards.card import Card
from bot.cards.catching_up import reminder_card
from bot.cards.layout import when
from bot.errors import Refusal
from bot.game.actions import Expire
from bot.game.referee import STALE
from bot.service import journal, reminders
from bot.service.outlet import Undeliverable
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit, playing

if TYPE_CHECKING:
    from bot.service.umpire import Umpire


async def attend(umpire: "Umpire", channel: int, server: int) -> None:
    """One deadline, or else one reminder. If more is due, the channel's timer still says so."""
    visit = umpire.own_visit(channel, server)
    card, committed = await sit(visit, _attend)
    if card:
        await umpire.background.see_off(_post_result(visit, card) if committed else _post_reminder(visit, card))


async def snooze(visit: Visit, game_id: int) -> Card:
    return await sit(visit, partial(_snooze, game_id))


async def _post_result(visit: Visit, card: Card) -> None:
    await visit.umpire.courier.post(visit.id, visit.channel, card)
    visit.umpire.boards.touch(await visit.room())


async def _post_reminder(visit: Visit, card: Card) -> None:
    try:
        await visit.umpire.outlet.post(visit.channel, card)
    except Undeliverable as error:
        await visit.umpire.courier.obstructed(visit.channel, error)


async def _attend(sitting: Sitting) -> tuple[Card | None, bool]:
    room, now = sitting.room, sitting.visit.at
    decisions = room.game.decisions if room.game else ()
    if expired := [decision for decision in decisions if decision.due is not None and decision.due <= now]:
        first = min(expired, key=lambda decision: decision.due or 0)
        card = await journal.apply(sitting, Expire(first.id), nonce=first.nonce)
        await sitting.publish(card)
        return card, True
    reminder = _reminder(sitting) if decisions else None
    await sitting.commit()
    return reminder, False


def _reminder(sitting: Sitting) -> Card | None:
    (game_id, _, game), reminded, now = playing(sitting.room), sitting.room.reminded, sitting.visit.at
    due = [d for d in game.decisions if (time := reminders.next_reminder(game, d, reminded)) and time <= now]
    if not due:
        return None
    sent = {decision.id: (reminded.get(decision.id, (0,))[0] + 1, now) for decision in due}
    sitting.update(reminded={**reminded, **sent})
    last = all(times >= reminders.MOST for times, _ in sent.values())
    return reminder_card(game_id, game, due, dict(reminders.waited_for(game, due)), last)


async def _snooze(game_id: int, sitting: Sitting) -> Card:
    game, reminded, visit = playing(sitting.room, game_id).game, sitting.room.reminded, sitting.visit
    waiting = [decision for decision in game.decisions if decision.id in reminded]
    mine = [decision for decision in waiting if game.seats.may_act(visit.actor, decision.side)]
    if not mine or game.settings.remind is None:
        raise Refusal("That reminder is for another player." if waiting and not mine else STALE)
    until = visit.at + reminders.SNOOZE * game.settings.remind
    since = until - game.settings.remind
    sitting.update(reminded={**reminded, **{d.id: (min(reminded[d.id][0], reminders.MOST - 1), since) for d in mine}})
    await sitting.commit()
    deadline = " The deadline has not moved." * any(decision.due for decision in mine)
    return Card("Snoozed", f"The next reminder comes {when(until)}.{deadline}", private=True)
