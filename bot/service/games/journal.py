"""An action, and the planned orders that it sets off, become one card: one account, one picture and one ping."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.base.card import ROW, ROWS, Card
from bot.cards.base.layout import mentions, paragraphs
from bot.cards.games.choices import ping
from bot.cards.games.lobby import opened
from bot.cards.games.plans import plan_button, stopped
from bot.cards.games.result import as_one, result_card
from bot.cards.games.runs import Told
from bot.dice.stream import commitment
from bot.game.actions import Action, Configure, Press
from bot.game.people import Actor, people_among
from bot.game.queued import Stop
from bot.game.state import AnyGame, Settings
from bot.pictures import subjects
from bot.service.channels.playing import playing
from bot.service.core.transaction import Transaction
from bot.service.delivery.outlet import Picture
from bot.service.games import computer_answers, endings, plan_runs, steps
from bot.service.games.campaigns import how_it_counts
from bot.service.timers import reminders


async def apply(transaction: Transaction, action: Action, *, nonce: str = "", game_id: int | None = None) -> Card:
    """Raises Refusal, having changed nothing. The caller publishes the card."""
    playing(transaction.here, game_id)
    first = await steps.take(transaction, transaction.context.actor, action, nonce)
    refused = plan_runs.follow_a_hand(transaction, action, first)
    answers, halted = await computer_answers.give(transaction, first, nonce)
    planned, stops = await plan_runs.run(transaction, nonce)
    card = await account(transaction, [first, *answers, *planned], refused | halted | stops)
    game, actor = playing(transaction.here, or_over=True).game, transaction.context.actor
    if game.ending:
        return card if isinstance(action, Press) and not planned else telling(card, game, actor, "The game is over.")
    if not card.pings and isinstance(action, Configure) and _is_less_safe(first.outcome.before.settings, game.settings):
        return telling(card, game, actor, "The settings have changed.")
    return card


async def account(transaction: Transaction, told: Sequence[Told], stops: Mapping[int, Stop]) -> Card:
    """The card of the steps that a transaction has taken. `stops` are the plans that have just stopped, by author."""
    game_id, system, game = playing(transaction.here, or_over=True)
    outcome = as_one(told)
    card = result_card(told, game_id)
    if subject := subjects.of_step(outcome, first=transaction.begins_a_game):
        transaction.picture = Picture(game_id, subject)
    if transaction.begins_a_game:
        counting = await how_it_counts(transaction.context, game_id, game)
        card = opened(
            card, paragraphs(told[0].story.lines()), system, game, commitment(transaction.here.seed), counting
        )
    if game.ending:
        return await endings.close(transaction, card, told)
    waited_for = reminders.to_ping(outcome.before, game, transaction.context.actor)
    waited_for = {user: decision for user, decision in waited_for.items() if user not in stops}
    lines = [*(stopped(user, stop) for user, stop in stops.items()), *([ping(game, waited_for)] if waited_for else [])]
    if stops:
        card = replace(card, buttons=(*card.buttons[: ROWS * ROW - 1], plan_button(game_id)))
    return replace(card, content="\n".join(lines), pings=(*stops, *waited_for)) if lines else card


def _is_less_safe(before: Settings, now: Settings) -> bool:
    """Until the first dice a setting needs no consent, but these must not pass unseen."""
    return (before.confirm and not now.confirm) or (now.deadline or math.inf) < (before.deadline or math.inf)


def telling(card: Card, game: AnyGame, actor: Actor, news: str) -> Card:
    """With a ping for the players of the other sides, who had no say in it."""
    own = game.seats.side_of(actor.id)
    answering = (people_among(game.seats.answering_for(side)) for side in range(len(game.seats.sides)) if side != own)
    others = [*dict.fromkeys(player.id for players in answering for player in players if player.id != actor.id)]
    return replace(card, content=f"{mentions(others)} {news}", pings=tuple(others)) if others else card
