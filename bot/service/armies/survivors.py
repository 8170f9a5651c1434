"""The Survivors button of a battle report, which works for good."""

from bot.cards.armies.survivors import name_form, survivors_card
from bot.cards.base.card import Card, Form
from bot.service.armies import library
from bot.service.core.context import Context
from bot.service.games import finished


async def show(context: Context, game_id: int) -> Card:
    _, system, game = await finished.in_this_channel(context, game_id)
    return survivors_card(system, game_id, game)


async def ask_for_name(context: Context, game_id: int, side: int) -> Form:
    return name_form(game_id, (await finished.in_this_channel(context, game_id)).game, side)


async def save(context: Context, game_id: int, side: int, name: str) -> Card:
    return await library.save_side(context, await finished.in_this_channel(context, game_id), name, side, True, None)
