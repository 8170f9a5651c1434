"""The faces that a channel or a player has rolled, against chance."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.base.card import Card
from bot.cards.dice.luck import luck_card
from bot.dice.stream import Die
from bot.errors import Refusal
from bot.game.people import Player
from bot.service.background import off_loop
from bot.service.core.context import Context
from storage import queries

_LUCK_ROLLS = 10_000


async def luck(context: Context, player: Player | None) -> Card:
    rows = await queries.latest_rolls(context.store, context.channel, _LUCK_ROLLS)
    if not (dice := await off_loop(list, _dice_of(rows, player))):
        who = f"{player.name} has not" if player else "Nobody has"
        raise Refusal(f"{who} rolled a die in this channel yet. Try /roll 10d6")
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
