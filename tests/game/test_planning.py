"""Plans in random battles, against the referee alone."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.game import planning
from bot.game.offers.listing import Prospects
from bot.game.planning import Planner
from bot.game.queued import Plan, Stop
from bot.game.standing_orders import Secret
from bot.records import adapter
from tests.battles.tactics import filled, next_move
from tests.support.match import ANN, BOB, scenario_match


def plan_some(match, side, chance):
    planner = Planner(match.system, match.game, (ANN, BOB)[side], Plan(side))
    for turn in (match.game.turn, match.game.turn, match.game.turn + 1):
        shooting = chance.random() < 0.5
        can = Prospects(match.system, planner.imagined(turn, shooting=shooting), planner.actor)
        offers = [each for each in can.offers(side) if each.key in planning.OFFERS and (each.key == "fire") == shooting]
        if offers and (action := filled(can, chance.choice(offers), chance)):
            with suppress(Refusal):
                planner = replace(planner, plan=planner.adding(action, turn))
    return planner


@pytest.mark.parametrize("scenario", ["combat-hq-take-and-hold", "imperius-outpost", "legions-no-mans-land"])
def test_a_plan_is_stored_whole_and_gives_only_steps_that_the_referee_takes(scenario):
    match, chance, taken = scenario_match(scenario), random.Random(scenario), 0
    for _ in range(16):
        if (side := planning.side_to_order(match.system, match.game)) is not None:
            planner = plan_some(match, side, chance)
            assert adapter(Secret).validate_json(adapter(Secret).dump_json(planner.plan)) == planner.plan
            assert len(list(planner.reviewed())) == len(planner.plan.orders)
            if order := planner.next_order():
                step = planner.step_for(order)
                assert not isinstance(step, Stop), "nothing has changed since it was planned"
                match.do(step, by=planner.actor, random=True)
                taken += 1
                continue
        actor, action = next_move(match.game, chance)
        match.do(action, by=actor, random=True)
    assert taken > 2
