"""Jobs about dice: odds and luck."""

import itertools
import json
import secrets
from collections.abc import Iterator, Sequence

from bot.cards.base.card import Card
from bot.cards.dice.luck import luck_card
from bot.cards.dice.odds import odds_card, roll_odds_card
from bot.dice import notation
from bot.dice.stream import SEED_BYTES, Dice, Die, Stream
from bot.errors import Refusal
from bot.game.forecast import Forecast, Forecaster
from bot.game.people import Player


def forecasts(forecasters: Sequence[Forecaster]) -> list[Forecast]:
    return [forecaster(_throwaway()) for forecaster in forecasters]


def odds(forecaster: Forecaster) -> Card:
    return odds_card(forecaster(_throwaway()))


def roll_odds(expression: notation.Expression) -> Card:
    return roll_odds_card(notation.odds(expression, _throwaway()), expression.text)


def luck(rolls: Sequence[tuple[str, str]], player: Player | None) -> Card:
    """`rolls` are each one's record and owners, as they are stored."""
    if not (dice := list(_dice_of(rolls, player))):
        who = f"{player.name} has not" if player else "Nobody has"
        raise Refusal(f"{who} rolled a die in this channel yet. Try /roll 10d6")
    return luck_card(player.name if player else "This channel", dice)


def _dice_of(rolls: Sequence[tuple[str, str]], player: Player | None) -> Iterator[Die]:
    for record, owners in rolls:
        dice = iter(json.loads(record)["dice"])
        for owner, number in json.loads(owners):
            run = [(sides, face) for sides, face in itertools.islice(dice, number)]
            if player is None or owner == player.id:
                yield from run


def _throwaway() -> Dice:
    """For an estimate."""
    return Stream(secrets.token_bytes(SEED_BYTES), 0, "")
