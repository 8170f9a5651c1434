"""When a channel's timer is due: a deadline passes, a silence is noted, a reminder goes out, or the computer plays."""

from functools import partial
from typing import NamedTuple

from bot.cards.base.card import Card
from bot.cards.base.layout import when
from bot.cards.games.absences import announced, silence_line
from bot.cards.games.catching_up import reminder_card
from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import Expire
from bot.game.decisions import STALE, Decision
from bot.game.handlers.absences import CheckSilence
from bot.game.people import Actor
from bot.game.state import AnyGame, Silence
from bot.game.waits import waited_for
from bot.service.channels.playing import playing
from bot.service.core.context import Context, own_context
from bot.service.core.transaction import Transaction, transact
from bot.service.core.umpire import Umpire
from bot.service.delivery.outlet import Obstacle, Showing, Undeliverable
from bot.service.games import computer_runs, journal
from bot.service.timers import reminders
from storage import queries

_RETRIES = (30, 120, 600)
"""Seconds until a reminder is tried again while Discord is failing. The last is repeated."""


class _Reminder(NamedTuple):
    card: Card
    before: reminders.Reminded
    after: reminders.Reminded


async def attend(umpire: Umpire, channel: int, server: int) -> None:
    """One deadline, warning, reminder or turn of the computer. If more is due, the channel's timer still says so."""
    context = own_context(umpire, channel, server)
    due = await transact(context, _attend)
    match due or await computer_runs.play(context):
        case Showing() as result:
            await umpire.background.wait_briefly(_post_result(context, result))
        case _Reminder() as reminder:
            await umpire.background.wait_briefly(_post_reminder(context, reminder))


async def snooze(context: Context, game_id: int) -> Card:
    return await transact(context, partial(_snooze, game_id))


async def _post_result(context: Context, result: Showing) -> None:
    await context.umpire.courier.post(context.id, context.channel, result.card, result.picture)
    context.umpire.boards.touch(await context.here())
    await context.umpire.courier.relay(context.channel, result)


async def _post_reminder(context: Context, reminder: _Reminder) -> None:
    try:
        await context.umpire.outlet.post(context.channel, reminder.card)
    except Undeliverable as error:
        if error.obstacle is Obstacle.PASSING:
            await transact(context, partial(_try_again, reminder))
        await context.umpire.courier.obstructed(context.channel, error)


async def _try_again(reminder: _Reminder, transaction: Transaction) -> None:
    """It is not stored as other cards are, because by the next try its choice may have been made."""
    now, failures = transaction.here.reminded, reminder.before.get(reminders.RETRY, (0, 0))[0]
    unsent = [key for key, value in reminder.after.items() if now.get(key) == value]
    reminded = {key: value for key, value in now.items() if key not in unsent}
    reminded |= {key: reminder.before[key] for key in unsent if key in reminder.before}
    pause = _RETRIES[min(failures, len(_RETRIES) - 1)]
    transaction.update(
        reminded={**reminded, reminders.RETRY: (failures + 1, transaction.context.umpire.clock() + pause)}
    )
    await transaction.commit()


async def _attend(transaction: Transaction) -> Showing | _Reminder | None:
    here, now = transaction.here, transaction.context.at
    decisions = here.game.decisions if here.game else ()
    if expired := [decision for decision in decisions if decision.due is not None and decision.due <= now]:
        first = min(expired, key=lambda decision: decision.due or 0)
        card = await journal.apply(transaction, Expire(first.id), nonce=first.nonce)
        return await transaction.publish(card)
    silences = here.game.silences if here.game and here.in_play else ()
    if ripe := [each for each in silences if (time := absence.next_stage(each)) is not None and time <= now]:
        return await _check_silence(transaction, ripe)
    reminder = _reminder(transaction) if decisions else None
    if reminder or not (here.game and reminders.computer_is_due(here.game, here.reminded)):
        await transaction.commit()
    return reminder


async def _check_silence(transaction: Transaction, ripe: list[Silence]) -> Showing:
    """Its card takes the place of a reminder."""
    (game_id, _, before), context = playing(transaction.here), transaction.context
    warnings = [each.warning for each in ripe if each.warned is not None]
    card = await journal.apply(transaction, CheckSilence(await queries.unshown(context.store, game_id, warnings)))
    game, reminded = playing(transaction.here, or_over=True).game, dict(transaction.here.reminded)
    told = {decision.id for user, decision in waited_for(game, game.decisions) if user in (s.player.id for s in ripe)}
    for key in told:
        sent, since = reminded.get(key, (0, 0))
        reminded[key] = (sent + 1, max(since, context.at))
    transaction.update(reminded=reminded)
    return await transaction.publish(announced(card, game_id, before, game))


def _reminder(transaction: Transaction) -> _Reminder | None:
    (game_id, _, game), reminded, now = playing(transaction.here), transaction.here.reminded, transaction.context.at
    due = [d for d in game.decisions if (time := reminders.next_reminder(game, d, reminded)) and time <= now]
    if not due:
        return None
    sent = {decision.id: (reminded.get(decision.id, (0,))[0] + 1, now) for decision in due}
    transaction.update(reminded={key: value for key, value in reminded.items() if key != reminders.RETRY} | sent)
    last = all(times >= reminders.MOST for times, _ in sent.values())
    return _Reminder(reminder_card(game_id, game, due, dict(waited_for(game, due)), last), reminded, sent)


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
    lines = [f"The next reminder comes {when(until)}.{deadline}"]
    if (silence := absence.silence_of(game, context.actor.id)) and absence.absent_at(silence) < until:
        lines.append(f"A snooze is no sign of life. {silence_line(silence)} `/game away` asks for more time.")
    return Card("Snoozed", "\n".join(lines), private=True)


def _is_for(game: AnyGame, decision: Decision, actor: Actor) -> bool:
    return actor.id in decision.people or game.seats.may_act(actor, decision.side)
