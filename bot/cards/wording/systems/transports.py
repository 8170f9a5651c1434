"""Passengers and their carriers, in words."""

import itertools
from collections import Counter

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import Account, Effect, Scene, account
from bot.game.field import Field
from bot.game.state import AnyUnit
from bot.rules.detachments import rides
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.transport_events import Disembarked, Embarked, Escape, EscapeRoll, Wrecked
from bot.tabletop.geometry import middle
from bot.text.words import count, series


def riding(game: Battle, unit: AnyUnit) -> list[str]:
    """For a unit's line."""
    if carrier := rides.carrier_of(game, unit):
        return [f"aboard {carrier.name}"]
    aboard = [each.name for each in rides.passengers_of(game, unit)]
    return [f"carrying {series(aboard, most=3)}"] if aboard else []


@account.register
def _embarked(event: Embarked, scene: Scene) -> Account:
    filled = Counter(seat + 1 for seat in event.seats if seat is not None)
    seats = series(f"{stands} in #{seat}" for seat, stands in filled.items())
    lines: list[Effect | str] = [
        f"Stands aboard: {seats}. {count(event.left, 'place') if event.left else 'No place'} left."
    ]
    if event.spent:
        lines.insert(0, Effect(event.name, f"moved {Field(scene.system, scene.game).shown(event.spent)} into contact"))
    return Account(f"{event.name} embarked in {event.carrier}", lines)


@account.register
def _disembarked(event: Disembarked, scene: Scene) -> Account:
    at = f" at {Field(scene.system, scene.game).where(middle(event.stands.values()))}" if event.stands else ""
    if event.cause == "order":
        return Account(f"{event.name} got out of {event.carrier}{at}")
    what = {
        "charge": f"got out of {event.carrier}{at}",
        "wreck": f"got out together{at or ', where the wreck is'}",
        "removed": f"got out unhurt{at}, with no transport left",
        "no-place": f"got out unhurt{at}, no longer fitting in {event.carrier}",
    }[event.cause]
    return Account(lines=[Effect(event.name, escape(what))], sequel=event.cause != "charge")


@account.register
def _wrecked(event: Wrecked, scene: Scene) -> Account:
    wrecks = escape(f"{event.carrier} {series(f'#{number}' for number in event.wrecks)}")
    lost = sum(not each.survived for each in event.escapes)
    aboard = f"{wrecks} died with {count(len(event.escapes), 'stand')} of {bold(event.name)} aboard"
    lines = [f"{aboard}: {f'{lost} died' if lost else 'none died'}."]
    for roll, run in itertools.groupby(event.escapes, lambda each: each.roll):
        lines.append(f"{_needs(roll)} to survive: {' · '.join(map(_die, run))}")
    return Account(lines=lines, sequel=True)


def _needs(roll: EscapeRoll) -> str:
    return f"D{roll.sides}, {roll.needs}{' or under' if roll.low else '+'}"


def _die(each: Escape) -> str:
    return f"**{each.face}**" if each.survived else f"{each.face} (#{each.stand} dies)"
