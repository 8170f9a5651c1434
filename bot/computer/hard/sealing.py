"""The orders that `hard` seals in Legions Imperialis, on a map."""

from collections.abc import Iterator

from bot.computer.easy import Easy
from bot.computer.hard.fights import Fights
from bot.computer.hard.outlook import Spot
from bot.computer.hard.playout import Intent
from bot.computer.hard.survey import Survey
from bot.game.state import AnyUnit
from bot.rules.legions.orders import ADVANCE, CHARGE, FIRST_FIRE, MARCH

_WEIGHED = 12
"""The budget of work. Any more detachments get the orders of `easy`."""
_BIAS = {FIRST_FIRE: -0.1, ADVANCE: 0, MARCH: -0.05, CHARGE: 0.15}
"""Of an average unit's worth, for how free the order leaves it to answer what it has not foreseen."""


def sealed_orders(survey: Survey, fights: Fights) -> dict[int, str]:
    """Each is chosen as if those before it had been carried out."""
    desk, outlook, intents = survey.desk, survey.outlook, dict[int, Intent]()
    free = [unit for unit in desk.field.placed(desk.side) if not desk.system.engaged(desk.game, unit)]
    for unit in free[:_WEIGHED] if desk.enemies else ():
        valued = [
            (
                survey.value(spot.value + _BIAS[intent.order] * outlook.average, {**intents, unit.id: intent}),
                intent,
                spot,
            )
            for intent, spot in _choices(survey, fights, unit)
            if not desk.system.why_not_sealed_order(desk.game, unit, intent.order)
        ]
        if valued:
            _, intents[unit.id], spot = max(valued, key=lambda each: each[0])
            outlook.stakes.move(unit.id, spot.at)
    usual = (unit for unit in desk.own if not desk.system.why_not_sealed_order(desk.game, unit, ADVANCE))
    rest = Easy(desk).sealed_orders() if free[_WEIGHED:] else {unit.id: ADVANCE for unit in usual}
    return rest | {unit: intent.order for unit, intent in intents.items()}


def _choices(survey: Survey, fights: Fights, unit: AnyUnit) -> Iterator[tuple[Intent, Spot]]:
    here = survey.outlook.staying(unit, shoots=True)
    if here.shot:
        yield Intent(FIRST_FIRE), here
    yield from ((Intent(ADVANCE, spot.at), spot) for spot in (here, *survey.places(unit, 1, shoots=True)))
    yield from ((Intent(MARCH, spot.at), spot) for spot in survey.places(unit, 2, shoots=False))
    targets = survey.in_reach(unit, closing=True)
    charges = (survey.after_charging(unit, enemy, fights.promise(unit, enemy)) for enemy in targets)
    if best := max(charges, key=lambda spot: spot.value, default=None):
        yield Intent(CHARGE), best
