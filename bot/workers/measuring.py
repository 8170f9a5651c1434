"""The job behind /measure."""

from bot.cards.base.card import Card
from bot.cards.games.measuring import measure_card
from bot.errors import Refusal
from bot.game import survey
from bot.game.actions import Ref
from bot.game.field import Field
from bot.game.ruling import gone
from bot.game.state import AnyGame
from bot.game.system import AnySystem


def measure(system: AnySystem, game: AnyGame, ref: Ref, to: str) -> Card:
    field, unit = Field(system, game), game.unit(ref)
    if unit.destroyed:
        raise Refusal(gone(system, unit))
    return measure_card(field, survey.measure(field, unit, to))
