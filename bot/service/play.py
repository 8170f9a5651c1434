"""Playing: an action in the channel's game, from a command or a button."""

from dataclasses import replace

from bot.cards.board import PHOTO
from bot.cards.card import Button, Card, File, Form
from bot.cards.choices import decision_form
from bot.cards.ids import route
from bot.cards.notices import question
from bot.cards.photos import shrink
from bot.cards.settings import settings_card
from bot.cards.units import unit_card
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.play import setup
from bot.game.referee import STALE, offered, require_legal
from bot.service import campaigns, journal
from bot.service.background import off_loop
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Upload, Visit, playing
from storage import tables


async def act(visit: Visit, action: a.Action, game_id: int | None = None) -> Showing:
    async def work(sitting: Sitting) -> Showing:
        return await sitting.publish(await journal.apply(sitting, action, game_id=game_id))

    return await sit(visit, work)


async def act_with_photo(visit: Visit, action: a.Action, upload: Upload | None) -> Showing:
    """The photo is stored, because Discord's links to attachments expire."""
    if upload is None:
        return await act(visit, action)
    game_id, system, game = await visit.playing()
    require_legal(system, game, visit.actor, action)
    photo = await off_loop(shrink, upload.name, await upload.read())

    async def work(sitting: Sitting) -> Showing:
        card = await journal.apply(sitting, action, game_id=game_id)
        sitting.change.replace(tables.Photo, {"game": game_id}, data=photo)
        showing = await sitting.publish(replace(card, files=(*card.files, File(PHOTO, photo)), image=PHOTO))
        visit.umpire.boards.redraw(game_id)
        return showing

    return await sit(visit, work)


async def end_turn(visit: Visit, game_id: int, turn: int) -> Showing:
    """From a board's button, which ends only the turn that it showed."""

    async def work(sitting: Sitting) -> Showing:
        if playing(sitting.room, game_id).game.turn != turn:
            raise Refusal(STALE)
        return await sitting.publish(await journal.apply(sitting, a.NextTurn()))

    return await sit(visit, work)


async def open_form(visit: Visit, game_id: int, decision_id: str, key: str) -> Form:
    table = (await visit.playing(game_id)).table(visit.actor)
    return decision_form(game_id, *offered(table, decision_id, key))


async def settings(visit: Visit, change: a.Configure, rule: str | None, value: str | None) -> Card | Showing:
    _, system, game = await visit.playing()
    if (rule is None) != (value is None):
        raise Refusal("A house setting needs both rule and value. /game settings, with no options, lists them.")
    if rule is not None and value is not None:
        change = replace(change, house={**change.house, rule: value})
    if change == a.Configure():
        return settings_card(system, game)
    if change.campaign is not None:
        change = replace(change, campaign=await campaigns.open_named(visit, change.campaign))
    return await act(visit, change)


async def show_unit(visit: Visit, unit: str) -> Card:
    _, system, game = await visit.playing()
    return unit_card(system, game, game.unit(unit))


async def ask_to_end(visit: Visit, winner: str | None) -> Card:
    game_id, system, game = await visit.playing()
    need = require_legal(system, game, visit.actor, a.End(winner))
    if winner is None:
        result, key = "with no winner named", ""
    elif (side := setup.read_winner(game, winner)) is None:
        result, key = "as a draw", setup.DRAW
    else:
        result, key = f"as a win for {game.side_name(side)}", str(side)
    consequence = f"{game.name} ends {result}{', if the other side agrees' * bool(need)}. This can't be undone."
    return question("End the game?", consequence, Button("End game", route("end", game_id, key), "danger"))


async def ask_to_concede(visit: Visit, side: str | None) -> Card:
    game_id, _, game = found = await visit.playing()
    number = setup.conceding_side(found.table(visit.actor), side)
    consequence = f"{game.side_name(number)} gives up {game.name}. This can't be undone."
    return question("Concede?", consequence, Button("Concede", route("concede", game_id, number), "danger"))
