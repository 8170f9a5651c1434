"""Playing: an action in the channel's game, from a command or a button."""

from dataclasses import replace

from bot.cards.base.card import Button, Card, File, Form
from bot.cards.base.ids import route
from bot.cards.base.notices import question
from bot.cards.base.photos import shrink
from bot.cards.games.board import PHOTO
from bot.cards.games.choices import decision_form
from bot.cards.games.computers import foreseen_answer
from bot.cards.games.settings import settings_card
from bot.cards.games.unit import unit_card
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import STALE
from bot.game.handlers import setup
from bot.game.paces import PACES
from bot.game.referee import offered, require_legal
from bot.pictures.subjects import Proposal
from bot.service.channels.playing import playing
from bot.service.core.context import Context, Upload
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Picture, Showing
from bot.service.games import campaigns, journal
from bot.text.durations import read_duration
from storage import tables


async def act(context: Context, action: a.Action, game_id: int | None = None) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        return await transaction.publish(await journal.apply(transaction, action, game_id=game_id))

    return await transact(context, work)


async def set_pace(context: Context, game_id: int, key: str) -> Showing:
    """While the computer plays, `confirm` stays off and the rest of the pace applies."""
    _, _, game = await context.playing(game_id)
    return await act(context, replace(PACES[key], confirm=False) if game.seats.computers else PACES[key], game_id)


async def act_with_photo(context: Context, action: a.Action, upload: Upload | None) -> Showing:
    """The photo is stored, because Discord's links to attachments expire."""
    if upload is None:
        return await act(context, action)
    game_id, system, game = await context.playing()
    require_legal(system, game, context.actor, action)
    photo = await context.work_on(upload, shrink)

    async def work(transaction: Transaction) -> Showing:
        card = await journal.apply(transaction, action, game_id=game_id)
        transaction.change.replace(tables.Photo, {"game": game_id}, data=photo)
        showing = await transaction.publish(replace(card, files=(*card.files, File(PHOTO, photo)), image=PHOTO))
        context.umpire.boards.redraw(game_id)
        return showing

    return await transact(context, work)


async def end_turn(context: Context, game_id: int, turn: int) -> Showing:
    """From a board's button, which ends only the turn that it showed."""

    async def work(transaction: Transaction) -> Showing:
        if playing(transaction.here, game_id).game.turn != turn:
            raise Refusal(STALE)
        return await transaction.publish(await journal.apply(transaction, a.NextTurn()))

    return await transact(context, work)


async def open_form(context: Context, game_id: int, decision_id: str, key: str) -> Form:
    ruling = (await context.playing(game_id)).ruling(context.actor)
    return decision_form(game_id, ruling.game, *offered(ruling, decision_id, key))


async def settings(
    context: Context, change: a.Configure, waits: tuple[str | None, str | None], rule: str | None, value: str | None
) -> Card | Showing:
    """`waits` are the reminder and the deadline, as they were typed."""
    remind, deadline = (None if typed is None else read_duration(typed) for typed in waits)
    change = replace(change, remind=remind, deadline=deadline)
    game_id, system, game = await context.playing()
    if (rule is None) != (value is None):
        raise Refusal("A house setting needs both rule and value. /game settings, with no options, lists them.")
    if rule is not None and value is not None:
        change = replace(change, house={**change.house, rule: value})
    if change == a.Configure():
        return settings_card(system, game_id, game)
    if change.campaign is not None:
        change = replace(change, campaign=await campaigns.open_named(context, change.campaign))
    return await act(context, change)


async def show_unit(context: Context, name: str) -> Showing:
    game_id, system, game = await context.playing()
    unit = game.unit(name)
    picture = Picture(game_id, Proposal(game, units=(unit.id,))) if game.map and unit.id in game.map.placed else None
    return Showing(unit_card(system, game, unit), picture=picture)


async def ask_to_end(context: Context, winner: str | None) -> Card:
    game_id, system, game = await context.playing()
    legality = require_legal(system, game, context.actor, a.End(winner))
    if answer := foreseen_answer(game, legality):
        raise Refusal(f"{answer} Play on, concede, or use /game end with no winner.")
    consent = ", if the other side agrees" if legality.consent else ""
    if winner is None:
        result, key = "with no winner named", ""
    elif (side := setup.read_winner(game, winner)) is None:
        result, key = "as a draw", setup.DRAW
    else:
        result, key = f"as a win for {game.side_name(side)}", str(side)
    consequence = f"{game.name} ends {result}{consent}. This can't be undone."
    return question("End the game?", consequence, Button("End game", route("end", game_id, key), "danger"))


async def ask_to_concede(context: Context, side: str | None) -> Card:
    game_id, _, game = found = await context.playing()
    number = setup.conceding_side(found.ruling(context.actor), side)
    consequence = f"{game.side_name(number)} will give up {game.name}. This can't be undone."
    return question("Concede?", consequence, Button("Concede", route("concede", game_id, number), "danger"))
