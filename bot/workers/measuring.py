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
from bot.pictures.subjects import Measured


def measure(system: AnySystem, game: AnyGame, ref: Ref, to: str) -> tuple[Card, Measured]:
    field, unit = Field(system, game), game.unit(ref)
    if unit.destroyed:
        raise Refusal(gone(system, unit))
    found = survey.measure(field, unit, to)
    line = found.line
    return measure_card(field, found), Measured(game, line.start, line.end, field.shown(line.gap))
