"""Going away, and going on without a player who is absent."""

from bot.cards.base.card import Card, Form
from bot.cards.games.absences import away_card, claim_question, date_form
from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import HandOver
from bot.game.handlers.absences import Away, ClaimGame, forfeiting
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import campaigns, play
from bot.service.timers.dates import read_until
from bot.text.values import normalise

_BACK = ("back", "now", "off", "none")


async def away(context: Context, until: str | None, game_id: int | None = None) -> Card | Showing:
    found = await context.playing(game_id)
    if until is None:
        return away_card(found.id, found.game, context.actor)
    return await play.act(context, Away(None if normalise(until) in _BACK else read_until(until, context.at)), found.id)


async def ask_for_a_date(context: Context, game_id: int) -> Form:
    return date_form((await context.playing(game_id)).id)


async def ask_to_claim(context: Context, game_id: int | None = None) -> Card | Showing:
    found = await context.playing(game_id)
    if gone := forfeiting(found.ruling(context.actor)):
        return claim_question(found.id, found.game, gone, await campaigns.how_it_counts(context, found.id, found.game))
    return await play.act(context, ClaimGame(), found.id)


async def take_over(context: Context, game_id: int, user: int) -> Showing:
    game = (await context.playing(game_id)).game
    if not (absentee := next((player for player in absence.absentees(game) if player.id == user), None)):
        raise Refusal("That player is no longer absent, or has been replaced. /board shows who plays.")
    if game.seats.side_of(context.actor.id) is not None:
        raise Refusal("You have a seat already. That button is for a newcomer, and /game replace names one.")
    return await play.act(context, HandOver(absentee, context.actor.player), game_id)
