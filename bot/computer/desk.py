"""The offers that are open to one side. Whatever the computer does is one of them, filled in."""

from functools import cached_property

from bot.computer.advice import Advice
from bot.dice.stream import Stream
from bot.errors import Refusal
from bot.game.decisions import Decision
from bot.game.field import Field
from bot.game.forecast import Forecast, Forecaster
from bot.game.offer import Answers, Offer
from bot.game.offers.base import choice_key
from bot.game.offers.listing import Prospects
from bot.game.people import Actor
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.tabletop import grid
from bot.tabletop.model import Point


class Desk:
    def __init__(self, system: AnySystem, game: AnyGame, side: int, actor: Actor) -> None:
        self.system, self.game, self.side, self.can = system, game, side, Prospects(system, game, actor)
        self.own = game.living(side)
        self.enemies = [unit for unit in game.living() if unit.side != side and unit.side in game.contenders]

    @cached_property
    def offers(self) -> dict[str, Offer]:
        return {offer.key: offer for offer in self.can.offers(self.side)}

    @cached_property
    def field(self) -> Field:
        return Field(self.system, self.game)

    def take(self, key: str, why: str, answers: Answers | None = None, wishes: Answers | None = None) -> Advice | None:
        """None unless the offer takes all the `answers`, and the referee then asks nobody. `wishes` may be dropped."""
        answers = answers or {}
        if (offer := self.offers.get(key)) is None:
            return None
        filled = self.can.fill(offer, {**answers, **(wishes or {})})
        as_given = all(filled.answers.get(name, value) == value for name, value in answers.items())
        if filled.action is None or not as_given or not self.can.legality(filled.action).allowed:
            return None
        return Advice(key, filled.answers, filled.action, why)

    def press(self, decision: Decision, key: str, why: str, answers: Answers | None = None) -> Advice | None:
        option = decision.option(key)
        return self.take(choice_key(decision, option), why, answers) if option else None

    def choices(self, key: str, question: str, answers: Answers | None = None) -> list[AnyUnit]:
        """The units that a question of an offer can be answered with."""
        asks = self.can.fill(self.offers[key], answers or {}).asks if key in self.offers else ()
        return [self.game.units[int(each)] for ask in asks if ask.key == question for each in ask.choices if each]

    def place(self, at: Point) -> str:
        return grid.coordinates(self.field.layout, at)


def odds(forecaster: Forecaster) -> Forecast | None:
    """None for what has none. An estimate draws on a stream of its own, which has nothing to do with the game's."""
    try:
        return forecaster(Stream(b"computer", 0, ""))
    except Refusal:
        return None


def chance_of(forecast: Forecast) -> str:
    """Never "100%" or "0%" for what is not certain."""
    chance = forecast.results[0].value
    percent = f"{round(100 * chance)}%"
    if chance not in (0, 1):
        percent = {"0%": "Under 1%", "100%": "Over 99%"}.get(percent, percent)
    return f"{percent} to {forecast.goal}"
