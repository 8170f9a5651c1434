"""Odds, worked out and drawn by a worker. They never touch a channel's dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.base.card import Card
from bot.cards.base.ids import WAYS_IN
from bot.cards.base.notices import Redirect
from bot.dice import notation
from bot.errors import Refusal
from bot.game.actions import Action, Assault, Value
from bot.game.forecast import Forecaster
from bot.game.handlers import assaults
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.service.core.context import Context
from bot.service.dice import rolls
from bot.service.games import prepared
from bot.workers import dice as jobs

Subject = Callable[[AnySystem, AnyGame], Forecaster]
_WITHOUT_UNITS = "For the odds between profiles or typed stats, add the system option."


async def of_action(context: Context, action: Action, subject: Subject, public: bool = False) -> Card:
    """With a button that takes the action, if it is one that the caller could take now."""
    found = await context.playing()
    card = await _drawn(context, subject(found.system, found.game), public)
    button = await prepared.button(context, found, action)
    return replace(card, buttons=(button,)) if button else card


async def of_assault(context: Context, action: Assault, public: bool = False) -> Card:
    if not (await context.here()).in_play:
        raise Redirect(f"There is no game in this channel. {_WITHOUT_UNITS} Or begin a game.", *WAYS_IN)
    game = (await context.playing()).game
    for ref in filter(None, (action.attacker, action.target, action.support)):
        try:
            game.unit(ref)
        except Refusal as reason:
            raise Refusal(f"{reason} {_WITHOUT_UNITS}") from None
    return await of_action(context, action, partial(_assault, action=action), public)


async def of_profiles(
    context: Context, system: str, units: Sequence[str | None], options: Mapping[str, Value], public: bool
) -> Card:
    fight = await rolls.plan_quick(context, system, units, options)
    return await _drawn(context, _assault(fight.rules, fight.set_up(), fight.assault), public)


async def of_quick_fight(context: Context, number: int, nonce: str) -> Card:
    fight = (await rolls.earlier_roll(context, number, nonce)).quick
    assert fight
    return await _drawn(context, _assault(fight.rules, fight.set_up(), fight.assault), public=False)


async def of_roll(context: Context, text: str, public: bool) -> Card:
    return replace(await context.work_out(jobs.roll_odds, notation.parse(text)), private=not public)


def _assault(system: AnySystem, game: AnyGame, action: Assault) -> Forecaster:
    return partial(assaults.odds, system, game, action)


async def _drawn(context: Context, forecaster: Forecaster, public: bool) -> Card:
    return replace(await context.work_out(jobs.odds, forecaster), private=not public)
