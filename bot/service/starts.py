"""Beginning a game: a new one, in this channel or in a thread of its own, or a rematch."""

from dataclasses import replace
from functools import partial

from bot.cards.card import Button, Card
from bot.cards.ids import board_button, route
from bot.cards.layout import title
from bot.cards.lobby import chooser_card, opened
from bot.cards.notices import Redirect
from bot.dice.stream import Given, commitment
from bot.errors import Refusal
from bot.game import names
from bot.game.actions import Action, Start
from bot.game.play import sequels, setup
from bot.game.records import Record
from bot.game.referee import decide
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.game.table import Call
from bot.rules import SYSTEMS, find_scenario
from bot.service import campaigns, drafts, journal
from bot.service.outlet import Obstacle, Showing, Undeliverable
from bot.service.rooms import Room
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit, playing
from storage import tables


class Wishes(Record):
    """What /game start was told, beside the system or scenario."""

    name: str | None = None
    sides: str | None = None
    campaign: str | None = None
    thread: bool = False


async def start(visit: Visit, system: str | None, scenario: str | None, wishes: Wishes) -> Card | Showing:
    if system is None and scenario is None:
        return chooser_card(await _draft(visit, wishes))
    rules, action = _plan(system, scenario, wishes)
    if wishes.campaign is not None:
        action = replace(action, campaign=await campaigns.open_named(visit, wishes.campaign))
    game = decide(rules, setup.blank(rules, visit.actor), Call(visit.actor), action, Given()).game
    if wishes.thread:
        return await _in_a_thread(visit, rules, action, game.name)
    if (room := await visit.room()).in_play:
        key = find_scenario(scenario).key if scenario else rules.key
        thread = Button("Start in a thread", route("start", await _draft(visit, wishes), 1, key), "primary")
        raise Redirect(_taken(room), thread, board_button(playing(room).id))
    return await sit(visit, partial(_begin, rules, action))


async def start_chosen(visit: Visit, draft: int, thread: bool, key: str) -> Card | Showing:
    """From a button or a menu. `key` is a system's or a scenario's."""
    wishes = await drafts.fetch(visit, draft, Wishes) if draft else Wishes()
    system, scenario = (key, None) if key in SYSTEMS else (None, key)
    return await start(visit, system, scenario, replace(wishes, thread=wishes.thread or thread))


async def rematch(visit: Visit, game_id: int) -> Showing:
    async def work(sitting: Sitting) -> Showing:
        if sitting.room.game_id != game_id:
            raise Refusal("Another game has begun here since that one. /board shows it.")
        _, system, game = playing(sitting.room, or_over=True)
        campaign = game.settings.campaign if await campaigns.is_open(visit, game.settings.campaign) else ""
        return await _begin(system, sequels.rematch_of(system, game, campaign), sitting)

    return await sit(visit, work)


def make_room(sitting: Sitting, game: AnyGame, inherited: bytes | None = None) -> None:
    """Make `game`, which has yet to take its first step here, the channel's."""
    visit = sitting.visit
    if sitting.room.in_play:
        raise Refusal(_taken(sitting.room))
    where = {"server": visit.server, "channel": visit.channel, "campaign": None, "board": None, "stranded": False}
    sitting.change.insert(tables.Game, id=visit.id, system=game.system, inherited=inherited, **where)
    sitting.update(game_id=visit.id, game=game, parts={}, board=None, reminded={}, orders={})


async def first_step(sitting: Sitting, action: Action) -> Card:
    card = await journal.apply(sitting, action)
    _, system, game = playing(sitting.room)
    return opened(card, system, game, commitment(sitting.room.seed))


async def _begin(system: AnySystem, action: Action, sitting: Sitting) -> Showing:
    make_room(sitting, setup.blank(system, sitting.visit.actor))
    return await sitting.publish(await first_step(sitting, action))


async def _in_a_thread(visit: Visit, system: AnySystem, action: Start, name: str) -> Card:
    try:
        thread = await visit.umpire.outlet.open_thread(visit.channel, name)
    except Undeliverable as error:
        cause = f"I need {error.needs}" if error.obstacle is Obstacle.FORBIDDEN else "Discord did not allow it"
        raise Refusal(f"I can't open a thread here: {cause}. Make one yourself, and use /game start in it.") from None
    showing = await sit(replace(visit, channel=thread), partial(_begin, system, action))
    await visit.umpire.courier.post(visit.id, thread, showing.card)
    return Card(title(f"New game: {name}"), f"It has a thread of its own: <#{thread}>")


def _plan(system: str | None, typed: str | None, wishes: Wishes) -> tuple[AnySystem, Start]:
    if typed is None:
        return SYSTEMS[system or ""], Start(wishes.name, wishes.sides)
    scenario = find_scenario(typed)
    if system not in (None, scenario.system):
        raise Refusal(f"{scenario.name} is played with {scenario.system}, not {system}. Leave the system out.")
    own = [side.name for side in setup.read_sides(scenario.sides)]
    given = [side.name for side in setup.read_sides(wishes.sides or scenario.sides)]
    renamed = {} if {*map(names.fold, own)} <= {*map(names.fold, given)} else dict(zip(own, given, strict=False))
    recruits = tuple(replace(each, side=renamed.get(each.side, each.side)) for each in scenario.recruits)
    start = Start(wishes.name or scenario.name, ", ".join(given), recruits, scenario.intro, scenario.opening)
    return SYSTEMS[scenario.system], start


async def _draft(visit: Visit, wishes: Wishes) -> int:
    return 0 if wishes == Wishes() else await drafts.keep(visit, wishes)


def _taken(room: Room) -> str:
    name = playing(room).game.name
    return f"This channel already has a game: {name}. Use a thread or another channel, or finish it with /game end."
