"""Beginning a game: a new one, in this channel or in a thread of its own, or a rematch."""

from dataclasses import replace
from functools import partial

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import board_button, route
from bot.cards.base.layout import title
from bot.cards.base.notices import Redirect
from bot.cards.games.lobby import chooser_card, with_paces
from bot.cards.scenarios import offering
from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.actions import Action, Start
from bot.game.catalogue import Scenario
from bot.game.handlers import sequels, setup
from bot.game.people import Player, computer
from bot.game.referee import decide
from bot.game.ruling import Call
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.records import Record
from bot.rules import SYSTEMS
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import playing
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Obstacle, Showing, Undeliverable, Venue
from bot.service.games import campaigns, journal
from bot.service.scenarios import finding
from bot.text import names
from storage import tables


class Wishes(Record):
    """What /game start was told, beside the system or scenario."""

    name: str | None = None
    sides: str | None = None
    campaign: str | None = None
    thread: bool = False
    players: tuple[Player, ...] = ()
    """One for each side: a fixture's, or a player and the computer."""


async def start(context: Context, system: str | None, scenario: str | None, wishes: Wishes) -> Card | Showing:
    context.require_place_for_a_game()
    if system is None and scenario is None:
        return await chooser(context, await _draft(context, wishes))
    chosen = None if scenario is None else await finding.to_play(context, scenario)
    rules, action = _plan(system, chosen, wishes)
    if wishes.campaign is not None:
        action = replace(action, campaign=await campaigns.open_named(context, wishes.campaign))
    action = replace(action, players=wishes.players)
    with context.metered():
        call = Call(context.actor, nonce=str(context.id))
        game = decide(rules, setup.blank(rules, context.actor), call, action, Given()).game
    if wishes.thread:
        return await _in_a_thread(context, rules, action, game.name)
    if (here := await context.here()).in_play:
        if context.venue is Venue.PRIVATE_THREAD:
            raise Redirect(_taken(here), board_button(playing(here).id))
        key = chosen.key if chosen else rules.key
        thread = Button("Start in a thread", route("start", await _draft(context, wishes), 1, key), "primary")
        raise Redirect(_taken(here), thread, board_button(playing(here).id))
    return await transact(context, partial(_begin, rules, action))


async def chooser(context: Context, draft: int = 0) -> Card:
    context.require_place_for_a_game()
    return offering(chooser_card(draft), await finding.saved(context), draft)


async def start_chosen(context: Context, draft: int, thread: bool, key: str) -> Card | Showing:
    """From a button or a menu. `key` is a system's or a scenario's."""
    wishes = await drafts.fetch(context, draft, Wishes) if draft else Wishes()
    system, scenario = (key, None) if key in SYSTEMS else (None, key)
    return await start(context, system, scenario, replace(wishes, thread=wishes.thread or thread))


async def against_the_computer(context: Context, level: str, side: int, scenario: str) -> Card | Showing:
    """`side` is the presser's, of two."""
    players = (computer(0, level), context.actor.player) if side else (context.actor.player, computer(1, level))
    return await start(context, None, scenario, Wishes(players=players))


async def rematch(context: Context, game_id: int) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        if transaction.here.game_id != game_id:
            raise Refusal("Another game has begun here since that one. /board shows it.")
        _, system, game = playing(transaction.here, or_over=True)
        campaign = game.settings.campaign if await campaigns.is_open(context, game.settings.campaign) else ""
        return await _begin(system, sequels.rematch_of(system, game, campaign, context.actor.player), transaction)

    return await transact(context, work)


async def follow_on(context: Context, system: AnySystem, action: sequels.Rematch, thread: bool) -> Card | Showing:
    """With the seats of an earlier game."""
    game = decide(system, setup.blank(system, context.actor), Call(context.actor), action, Given()).game
    if thread:
        return await _in_a_thread(context, system, action, game.name)
    return await transact(context, partial(_begin, system, action))


def require_no_game(here: ChannelState) -> None:
    if here.in_play:
        raise Refusal(_taken(here))


def install_game(transaction: Transaction, game_id: int, game: AnyGame) -> None:
    """Make `game`, which has yet to take its first step here, the channel's."""
    transaction.context.require_place_for_a_game()
    require_no_game(transaction.here)
    transaction.update(game_id=game_id, game=game, board=None, reminded={}, orders={})
    transaction.begins_a_game = True
    if parent := transaction.context.parent:
        transaction.change.update(tables.Game, {"id": game_id}, parent=parent)


async def _begin(system: AnySystem, action: Action, transaction: Transaction) -> Showing:
    context = transaction.context
    where = {"server": context.server, "channel": context.channel, "campaign": None, "board": None, "stranded": False}
    transaction.change.insert(tables.Game, id=context.id, system=system.key, inherited=None, **where)
    install_game(transaction, context.id, setup.blank(system, context.actor))
    card = await journal.apply(transaction, action)
    return await transaction.publish(with_paces(card, context.id, playing(transaction.here).game))


async def _in_a_thread(context: Context, system: AnySystem, action: Action, name: str) -> Card:
    if context.venue is Venue.PRIVATE_THREAD:
        raise Refusal(
            "A thread can't hold another, and one that I opened beside this would be public. "
            "Leave the thread option out to play here, or make another private thread and use /game start in it."
        )
    try:
        thread = await context.umpire.outlet.open_thread(context.channel, name)
    except Undeliverable as error:
        forbidden = error.obstacle in (Obstacle.FORBIDDEN, Obstacle.NO_ACCESS)
        cause = f"I need {error.needs}" if forbidden else "Discord did not allow it"
        raise Refusal(f"I can't open a thread here: {cause}. Make one yourself, and use /game start in it.") from None
    in_the_thread = replace(context, channel=thread, parent=context.parent or context.channel)
    showing = await transact(in_the_thread, partial(_begin, system, action))
    await context.umpire.courier.post(context.id, thread, showing.card, showing.picture)
    return Card(title(f"New game: {name}"), f"It has a thread of its own: <#{thread}>")


def _plan(system: str | None, scenario: Scenario | None, wishes: Wishes) -> tuple[AnySystem, Start]:
    if scenario is None:
        return SYSTEMS[system or ""], Start(wishes.name, wishes.sides)
    if system not in (None, scenario.system):
        raise Refusal(f"{scenario.name} is played with {scenario.system}, not {system}. Leave the system out.")
    own = [side.name for side in setup.read_sides(scenario.sides)]
    given = [side.name for side in setup.read_sides(wishes.sides or scenario.sides)]
    if scenario.setup and {*map(names.fold, own)} == {*map(names.fold, given)}:
        given = own  # On a map, the order of the sides says which edge each has.
    renamed = {} if {*map(names.fold, own)} <= {*map(names.fold, given)} else dict(zip(own, given, strict=False))
    recruits = tuple(replace(each, side=renamed.get(each.side, each.side)) for each in scenario.recruits)
    start = Start(
        wishes.name or scenario.name,
        ", ".join(given),
        recruits,
        scenario.intro,
        scenario.opening,
        lesson=scenario.lesson,
        setup=scenario.setup,
    )
    return SYSTEMS[scenario.system], start


async def _draft(context: Context, wishes: Wishes) -> int:
    return 0 if wishes == Wishes() else await drafts.keep(context, wishes)


def _taken(here: ChannelState) -> str:
    name = playing(here).game.name
    return f"This channel already has a game: {name}. Use a thread or another channel, or finish it with /game end."
