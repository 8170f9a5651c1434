"""Joining a league, and leaving it."""

from bot.cards.base.card import Card
from bot.cards.games.leagues import joined_card, left_card, pinging
from bot.errors import Refusal
from bot.game.people import Player
from bot.service.core.context import Context
from bot.service.games.campaigns import Which, require_organiser
from bot.service.leagues.changing import changing, save


async def join(context: Context, which: Which) -> Card:
    async with changing(context, which) as kept:
        await save(context, kept, league := kept.league.joined(context.actor.player))
    return joined_card(kept.campaign.name, league, context.actor.player)


async def leave(context: Context, which: Which, player: Player | None = None) -> Card:
    player = player or context.actor.player
    removed = player.id != context.actor.id
    async with changing(context, which) as kept:
        if removed:
            require_organiser(context, kept.campaign, "take another player out")
        if player.id not in kept.league.playing:
            raise Refusal(f"{player.name} is not in {kept.campaign.name}. /campaign standings shows who is.")
        await save(context, kept, league := kept.league.without(player.id))
    card = left_card(kept.campaign.name, league, player)
    return pinging(card, [player.id], "You were taken out of the league.") if removed else card
