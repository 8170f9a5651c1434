"""For a player who suspects the dice: revealing the seed, and luck."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.luck import luck_card
from bot.cards.proof import reveal_card
from bot.dice.stream import Die, commitment
from bot.errors import Refusal
from bot.game.people import Player
from bot.service import exports
from bot.service.background import off_loop
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit
from storage import queries

_LUCK_ROLLS = 10_000


async def reveal(visit: Visit) -> Showing:
    async def work(sitting: Sitting) -> Showing:
        room = sitting.room
        if room.game and room.in_play and not room.game.seats.takes_part(visit.actor):
            raise Refusal("During a game only its players and its umpire may reveal the seed. Ask one of them.")
        archive = await exports.seed_archive(visit.store, room)
        files = await off_loop(exports.attachment, "dice", archive)
        sitting.change_seed()
        return await sitting.publish(
            reveal_card(visit.actor.name, archive.seeds[0], commitment(sitting.room.seed), files)
        )

    return await sit(visit, work)


async def luck(visit: Visit, player: Player | None) -> Card:
    rows = await queries.latest_rolls(visit.store, visit.channel, _LUCK_ROLLS)
    if not (dice := await off_loop(list, _dice_of(rows, player))):
        who = f"{player.name} has" if player else "Nobody has"
        raise Refusal(f"{who} {'not ' * bool(player)}rolled a die in this channel yet. Try /roll 10d6")
    card = await off_loop(luck_card, player.name if player else "This channel", dice)
    scope = (
        f"From this channel's last {_LUCK_ROLLS:,} rolls." if len(rows) == _LUCK_ROLLS else "From this channel's rolls."
    )
    return replace(card, footer=f"{card.footer} {scope}".strip())


def _dice_of(rows: Sequence[tuple[str, str]], player: Player | None) -> Iterator[Die]:
    for record, owners in rows:
        dice = iter(json.loads(record)["dice"])
        for owner, number in json.loads(owners):
            run = [(sides, face) for sides, face in itertools.islice(dice, number)]
            if player is None or owner == player.id:
                yield from run
