"""A player's library of armies in one server."""

from dataclasses import replace

from bot import rosters
from bot.archive.format import to_json
from bot.cards.armies.library import army_line, library_card
from bot.cards.base.card import Card, File
from bot.cards.base.notices import notice
from bot.errors import Refusal
from bot.game import points, recruits
from bot.game.actions import Muster, Ref
from bot.game.state import AnyGame
from bot.rosters.veterans import AS_AN_ARMY
from bot.rules import SYSTEMS
from bot.service.channels.playing import Playing
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import finished, play
from bot.service.games import rosters as campaign_rosters
from bot.service.games.profiles import SavedArmy, Shelved, examples, library
from bot.text import names
from bot.text.words import series
from storage import tables
from storage.changes import Change

MOST_ARMIES = 50


async def save(
    context: Context, name: str, side: str | None, losses: bool, shared: bool | None, game: str | None = None
) -> Card:
    """From the channel's game, even if it is over, or from the caller's finished `game`."""
    if game is not None:
        found = await finished.named(context, game)
    else:
        found = await context.playing(or_over=True)
        found = await finished.with_the_survivors(context, found) if losses else found
    return await save_side(context, found, name, side, losses, shared)


async def save_side(
    context: Context, found: Playing, name: str, side: Ref | None, losses: bool, shared: bool | None
) -> Card:
    game_id, system, game = found
    name, number = names.clean(name), _side(context, game, side)
    whole = points.army(game, number)
    if not (units := game.living(number) if losses else whole):
        wanted = "surviving units" if losses else "units"
        raise Refusal(f"There are no {wanted} to save for {game.side_name(number)} in {game.name}.")
    saved = tuple(recruits.discharge(system, unit, losses=losses) for unit in units)
    hurt, remarks = any(unit.damage for unit in whole), []
    if game_id != (await context.here()).game_id:
        remarks.append(f"It is {game.side_name(number)} from the finished game {game.name}.")
    if losses and not hurt:
        remarks.append(f"It took no losses in {game.name}. The game option saves an earlier game's survivors.")
    return await keep(
        context, SavedArmy(name, system.key, context.actor.name, saved, losses and hurt), shared, *remarks
    )


async def own_named(context: Context, name: str) -> Shelved | None:
    return next((each for each in await _own(context) if names.fold(each.army.name) == names.fold(name)), None)


async def keep(context: Context, army: SavedArmy, shared: bool | None, *remarks: str) -> Card:
    name, old = army.name, await own_named(context, army.name)
    if not old and len(await _own(context)) >= MOST_ARMIES:
        raise Refusal(f"You have {MOST_ARMIES} armies here, which is the most. Make room with /army delete.")
    if shared is None:
        shared = bool(old and old.shared)
    change = Change()
    change.replace(tables.Army, _key(context, name, context.actor.id), shared=shared, army=to_json(army))
    await context.store.commit(change)
    use = (
        f"{'Anyone in this server' if shared else 'You'} can bring it in with /army load, or its units with /unit add."
    )
    replaced = "It replaces the attached army of that name." if old else ""
    card = notice(f"Saved {name}", _about(army), *remarks, use, replaced)
    return replace(card, files=(_csv(old.army),)) if old else card


async def load(context: Context, name: str, side: str | None) -> Showing:
    game_id, system, _ = await context.playing()
    army = await _any_army(context, name)
    if not army.suits(system):
        raise Refusal(f"{army.name} is an army for {SYSTEMS[army.system].title}, not {system.title}. See /army list.")
    return await play.act(context, Muster(army.recruits, side), game_id)


async def listing(context: Context) -> Card:
    return library_card(
        [(each.army.name, f"{_about(each.army)} {_whose(context, each)}") for each in await library(context)]
    )


async def delete(context: Context, name: str) -> Card:
    found = await _named(context, name)
    if found.owner != context.actor.id and not context.manages_server:
        raise Refusal(f"{found.army.name} belongs to {found.army.by}. Only they, or a server manager, can delete it.")
    change = Change()
    change.delete(tables.Army, **_key(context, found.army.name, found.owner))
    await context.store.commit(change)
    card = notice(f"Deleted {found.army.name}", "If that was a mistake, /army import takes the attached copy.")
    return replace(card, files=(_csv(found.army),))


async def export(context: Context, name: str | None, side: str | None, system: str | None) -> Card:
    """A saved army, the units of the channel's game, or an empty template."""
    if name is not None:
        army = await _any_army(context, name)
    elif system is not None:
        army = SavedArmy("template", system, "", ())
    elif (await context.here()).game is None:
        raise Refusal(
            "There is no game in this channel. Give the system option for an empty template, or name a saved army."
        )
    else:
        _, rules, game = await context.playing(or_over=True)
        number = game.seats.side_of(context.actor.id) if side is None else game.side(side)
        units = (
            replace(recruits.discharge(rules, unit), side=game.side_name(unit.side) if number is None else "")
            for unit in game.units.values()
            if number in (None, unit.side)
        )
        army = SavedArmy(game.name if number is None else game.side_name(number), rules.key, "", tuple(units))
    card = notice(f"Army list: {army.name}", _about(army), "Edit it in any spreadsheet, then use /army import.")
    return replace(card, files=(_csv(army),))


async def _any_army(context: Context, typed: str) -> SavedArmy:
    if names.loose(typed) != names.loose(AS_AN_ARMY) or await own_named(context, typed):
        return await saved_or_example(context, typed)
    found = await context.playing(or_over=True)
    if not await campaign_rosters.campaign_of(context, found.game):
        raise Refusal("This game is in no open campaign. The campaign option of /game settings puts it in one.")
    if not (roster := await campaign_rosters.to_load(context, found)):
        raise Refusal(f"Your roster has no unit ready for {found.system.title}. /campaign roster shows it.")
    return SavedArmy(AS_AN_ARMY, found.system.key, context.actor.name, roster[AS_AN_ARMY])


async def saved_or_example(context: Context, typed: str) -> SavedArmy:
    by_name: dict[str, SavedArmy] = {}
    for army in (*(each.army for each in await library(context)), *examples()):
        by_name.setdefault(names.fold(army.name), army)
    way_out = "/army list shows yours. Save one with /army save."
    return names.find(typed, by_name.values(), lambda army: army.name, "saved army", way_out)


async def _own(context: Context) -> list[Shelved]:
    return [each for each in await library(context) if each.owner == context.actor.id]


async def _named(context: Context, typed: str) -> Shelved:
    by_name: dict[str, Shelved] = {}
    for each in await library(context):
        by_name.setdefault(names.fold(each.army.name), each)
    way_out = "/army list shows yours." if by_name else "Save one with /army save."
    return names.find(typed, by_name.values(), lambda each: each.army.name, "saved army", way_out)


def _side(context: Context, game: AnyGame, side: Ref | None) -> int:
    number = game.seats.side_of(context.actor.id) if side is None else game.side(side)
    in_use = {unit.side for unit in game.units.values()}
    if number is None and len(in_use) != 1:
        raise Refusal(f"Whose units? Give the side option: {series((each.name for each in game.seats.sides), 'or')}.")
    return in_use.pop() if number is None else number


def _key(context: Context, name: str, owner: int) -> dict[str, int | str]:
    return {"server": context.server, "member": owner, "key": names.fold(name)}


def _about(army: SavedArmy) -> str:
    return army_line(SYSTEMS[army.system], army.recruits, army.losses)


def _whose(context: Context, each: Shelved) -> str:
    if not each.shared:
        return ""
    return f"Shared by {'you' if each.owner == context.actor.id else each.army.by}."


def _csv(army: SavedArmy) -> File:
    return File("army.csv", rosters.write_csv(SYSTEMS[army.system], army.recruits))
