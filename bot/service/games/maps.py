"""Showing the map, and setting its background."""

from bot.cards.base.photos import shrink
from bot.cards.games.maps import map_card
from bot.errors import Refusal
from bot.game.field import Field
from bot.game.handlers.maps import SetBackground
from bot.game.referee import require_legal
from bot.pictures.subjects import Outlook
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Picture, Showing
from bot.service.games import journal
from bot.tabletop import places
from storage import tables


async def show(
    context: Context,
    around: str | None = None,
    unit: str | None = None,
    public: bool = False,
    game_id: int | None = None,
) -> Showing:
    found, system, game = await context.playing(game_id, or_over=True)
    field, chosen = Field(system, game), game.unit(unit) if unit else None
    if chosen and chosen.destroyed:
        raise Refusal(f"{chosen.name} is no longer on the table. Choose a unit that is, or none.")
    start = field.centre(chosen) if chosen else None
    at = places.read_places(around, field.layout, field.landmarks(), 0, start)[-1].at if around else None
    card = map_card(field, found, chosen, public=public)
    return Showing(card, picture=Picture(found, Outlook(game, at, chosen.id if chosen else None)))


async def set_background(context: Context, upload: Upload | None) -> Showing:
    (game_id, system, game), action = await context.playing(), SetBackground(upload is not None)
    Field(system, game)
    require_legal(system, game, context.actor, action)
    photo = await context.work_on(upload, shrink) if upload else None

    async def work(transaction: Transaction) -> Showing:
        if photo:
            transaction.change.replace(tables.Backdrop, {"game": game_id}, data=photo)
        elif await context.umpire.pictures.background(game_id):
            transaction.change.delete(tables.Backdrop, game=game_id)
        else:
            raise Refusal("The map has no background to take off. Attach a photo to give it one.")
        showing = await transaction.publish(await journal.apply(transaction, action, game_id=game_id))
        context.umpire.boards.redraw(game_id)
        return showing

    return await transact(context, work)
