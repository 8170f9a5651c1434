"""Showing the board."""

from collections.abc import AsyncIterator
from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.games.board import board_card
from bot.pictures.subjects import Table
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.delivery.outlet import Picture, Showing
from bot.service.games import tables


async def board(context: Context, game_id: int | None = None, page: int = 0) -> Showing:
    """A game's first board is pinned. After that, a button shows the board privately, and /board to everyone."""
    here, boards = await context.here(), context.umpire.boards
    if game_id is None and not here.in_play and (overview := await tables.overview(context)):
        return Showing(overview)
    found, system, game = playing(here, game_id, or_over=game_id is not None)
    card = board_card(system, found, game, page, await boards.photo(found))
    picture = Picture(found, Table(game)) if game.map else None
    if game_id is not None and (here.board or game.ending or page):
        return Showing(replace(card, private=True), picture=picture)

    async def shown(message: int) -> None:
        if here.board is None:
            await boards.adopt(here, found, message)
        else:
            boards.retry_pin(here.board)
        if here.board or picture or (await context.here()).game is not game:
            boards.redraw(found)  # This also finds out whether the pinned copy is still there.
            boards.touch(await context.here())

    following = (_tables_in_play(context),) if game_id is None and context.parent is None else ()
    own_picture = picture if here.board else None  # The pinned copy gets its own.
    return Showing(card, shown, following=following, picture=own_picture)


async def _tables_in_play(context: Context) -> AsyncIterator[Card]:
    """For a channel that has a game of its own as well."""
    if await tables.find(context, over_too=False) and (overview := await tables.overview(context)):
        yield overview
