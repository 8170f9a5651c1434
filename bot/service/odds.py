"""Odds, worked out and drawn off the event loop. They never touch a channel's dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.ids import WAYS_IN
from bot.cards.notices import Redirect
from bot.cards.odds import odds_card, roll_odds_card
from bot.dice import notation
from bot.dice.stream import Dice, Stream
from bot.errors import Refusal
from bot.game.actions import Assault, Value
from bot.game.odds import Forecast
from bot.game.play.assaults import charge_of
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.service import rolls
from bot.service.background import off_loop
from bot.service.rooms import new_seed
from bot.service.visit import Visit

_WITHOUT_UNITS = "For the odds between profiles or typed stats, add the system option."


async def of_game(visit: Visit, forecast: Callable[[AnySystem, AnyGame], Forecast], public: bool = False) -> Card:
    """Of anything that a rule system can forecast from the channel's game."""
    _, system, game = await visit.playing()
    return await _drawn(lambda: forecast(system, game), public)


async def of_assault(visit: Visit, action: Assault, public: bool = False) -> Card:
    if not (await visit.room()).in_play:
        raise Redirect(f"There is no game in this channel. {_WITHOUT_UNITS} Or begin a game.", *WAYS_IN)
    _, system, game = await visit.playing()
    for ref in filter(None, (action.attacker, action.target, action.support)):
        try:
            game.unit(ref)
        except Refusal as reason:
            raise Refusal(f"{reason} {_WITHOUT_UNITS}") from None
    return await _drawn(lambda: _assault(system, game, action), public)


async def of_profiles(
    visit: Visit, system: str, units: Sequence[str | None], options: Mapping[str, Value], public: bool
) -> Card:
    fight = await rolls.plan_quick(visit, system, units, options)
    return await _drawn(lambda: _assault(fight.rules, fight.set_up(), fight.assault), public)


async def of_quick_fight(visit: Visit, number: int, nonce: str) -> Card:
    fight = (await rolls.earlier_roll(visit, number, nonce)).quick
    assert fight
    return await _drawn(lambda: _assault(fight.rules, fight.set_up(), fight.assault), public=False)


async def of_roll(visit: Visit, text: str, public: bool) -> Card:
    expression = notation.parse(text)
    card = await off_loop(lambda: roll_odds_card(notation.odds(expression, _throwaway()), expression.text))
    return replace(card, private=not public)


def _assault(system: AnySystem, game: AnyGame, action: Assault) -> Forecast:
    charge = charge_of(system, game, action)
    system.require_odds(game, charge)
    return system.odds(game, charge, _throwaway())


async def _drawn(forecast: Callable[[], Forecast], public: bool) -> Card:
    return replace(await off_loop(lambda: odds_card(forecast())), private=not public)


def _throwaway() -> Dice:
    return Stream(new_seed(), 0, "")
