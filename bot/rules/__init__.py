"""The rule systems, one package each. `SYSTEMS` is the only place that lists them."""

import copyreg

from bot.game.catalogue import Scenario
from bot.game.system import AnySystem
from bot.rules.combat_hq.system import CombatHq
from bot.rules.imperius.system import Imperius
from bot.rules.legions.system import Legions
from bot.text import names

SYSTEMS: dict[str, AnySystem] = {
    system.key: system
    for system in (
        CombatHq(),
        Imperius(alternating=False),
        Imperius(alternating=True),
        Legions(),
    )
}
SCENARIOS = [scenario for system in SYSTEMS.values() for scenario in system.catalogue.scenarios]


def find_scenario(typed: str) -> Scenario:
    by_key = [scenario for scenario in SCENARIOS if names.loose(scenario.key) == names.loose(typed)]
    return by_key[0] if by_key else names.find(typed, SCENARIOS, lambda scenario: scenario.name, "scenario")


def system_named(key: str) -> AnySystem:
    return SYSTEMS[key]


for _system in SYSTEMS.values():  # A system goes to a worker process as its key.
    copyreg.pickle(type(_system), lambda system: (system_named, (system.key,)))
