"""Games that are over. Each keeps its last state for good, whatever its channel has played since."""

import re
from datetime import UTC, datetime

from bot.errors import Refusal
from bot.game import recruits
from bot.rosters.aftermath import was_fought
from bot.rules import SYSTEMS
from bot.service.channels import snapshots
from bot.service.channels.playing import Playing
from bot.service.core.context import Context
from bot.text import names
from storage import finished, queries

_MOST_DROPPED = 10
_OPENING = re.compile("(?:New game|Rematch): (.+)")


async def in_this_channel(context: Context, game_id: int) -> Playing:
    """For a button on its report."""
    stored = await queries.snapshot(context.store, game_id)
    return _opened(stored if stored and stored.channel == context.channel else None)


async def labels(context: Context) -> dict[str, int]:
    """The caller's games in this server, the latest first, each by its name and the day that it ended."""
    rows = await finished.of_member(context.store, context.server, context.actor.id)
    wanted = (f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d} {_name_in(summary)}" for _, summary, at in rows)
    return dict(reversed([*zip(recruits.free_names(wanted, ()), (row[0] for row in rows), strict=True)]))


async def named(context: Context, typed: str) -> Playing:
    """By its label, or by its name alone if no other has that name."""
    games = await labels(context)
    if not games:
        raise Refusal("You have no finished game in this server. Leave the game option out for this channel's.")
    same = [label for label in games if names.fold(label.partition(" ")[2]) == names.fold(typed)]
    alone = len(same) == 1 and len(names.containing(typed, games, str)) == 1
    label = same[0] if alone else names.find(typed, games, str, "finished game of yours")
    return _opened(await queries.snapshot(context.store, games[label]))


async def with_the_survivors(context: Context, current: Playing) -> Playing:
    """`current`, unless it is only a rematch or an empty table that has taken the place of a battle."""
    game, earlier = current.game, current.id
    if was_fought(game) or any(unit.damage for unit in game.units.values()):
        return current
    for _ in range(_MOST_DROPPED):
        if not (earlier := await finished.before(context.store, context.channel, earlier) or 0):
            break
        if was_fought((found := await in_this_channel(context, earlier)).game):
            fought = {unit.name for unit in found.game.units.values()}
            return found if all(unit.name in fought for unit in game.units.values()) else current
    return current


def _opened(stored: queries.Snapshot | None) -> Playing:
    if stored is None:
        raise Refusal("That game is no longer on record.")
    return Playing(stored.id, SYSTEMS[stored.system], snapshots.unpack(stored.system, stored.state))


def _name_in(summary: str) -> str:
    """Of a first step, which saves opening every game to list them."""
    return found[1] if (found := _OPENING.search(summary)) else summary
