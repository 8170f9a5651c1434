"""Each pool of dice is known by its purpose, however many dice came before it."""

import pytest

from bot.game import actions as a
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq.actions import Fire, Volley
from tests.support.hq import MISS, skirmish
from tests.support.match import Match
from tests.support.tables import RED_WINS, table


def pools(match, outcome):
    faces = [face for _, face in match.dice.drawn]
    return {pool.purpose: faces[pool.first : pool.first + pool.length] for pool in outcome.pools}


@pytest.mark.parametrize(("modifier", "attack"), [("", [3, 1, 1]), ("+2D", [3, 1, 1, 1, 1]), ("-2D", [3])])
def test_a_modifier_changes_one_pool_of_an_assault_and_no_purpose(modifier, attack):
    match = skirmish()
    outcome = match.do(a.Assault("A", "X", options={"attacker_mod": modifier}), attack, [2, 2, 2], [5])
    assert pools(match, outcome) == {"round/1/attacker": attack, "round/1/defender": [2, 2, 2], "forced-back/7": [5]}


def test_a_reaction_that_is_not_rolled_leaves_the_next_shot_its_purposes():
    volley = Volley((Fire("A", "X"), Fire("B", "X")))
    hit, missed = skirmish(), skirmish()
    with_it = pools(hit, hit.do(volley, [4, 1, 1], [4, 1], [5, 2, 2], [3, 3]))
    without = pools(missed, missed.do(volley, MISS, [5, 2, 2], [3, 3]))
    assert without == {"fire/1": MISS, "fire/2": [5, 2, 2], "reaction/2": [3, 3]}
    assert with_it == without | {"fire/1": [4, 1, 1], "reaction/1": [4, 1]}


def test_a_modifier_that_spares_a_save_leaves_the_next_duel_its_purposes():
    def fight(modifier, *dice):
        match = Match("imperius-alternating", ("A", 0, "stands 2 caf +0 save 2+"), ("D", 1, "stands 2 caf +0 save 2+"))
        return pools(match, match.do(a.Assault("A", "D", options={"attacker_mod": modifier}), *dice))

    tied, decided = fight("+1", [3, 3, 3, 4], RED_WINS, [9]), fight("0", [3, 3, 3, 4], [8], RED_WINS, [9])
    assert (len(tied), tied.items() < decided.items()) == (5, True)
    assert [faces for purpose, faces in decided.items() if purpose not in tied] == [[8]]


def test_an_extra_die_in_legions_changes_no_purpose():
    def fight(rend, *dice):
        match = Match("legions", ("A", 0, f"models 1 caf 0 rend {rend}"), ("D", 1, "models 1 caf 0 w 2 morale 2+"))
        match.do(a.Assault("A", "D"))
        return pools(match, match.do(a.Fight(), *dice))

    plain, rending = fight(0, [6, 6], [1, 2], [5]), fight(1, [6, 6, 6], [1, 2], [5])
    assert list(plain) == list(rending)
    assert list(plain.values())[1:] == list(rending.values())[1:] == [[1, 2], [5]]


def test_rounds_fought_in_one_step_number_their_purposes():
    match = table()
    match.orders += [StandingOrder(side, when_beaten="stay", when_winning="consolidate") for side in (0, 1)]
    for name in ("Reds", "Blues"):
        match.do(a.Edit(name, stats="stands 1"))
    first, second, *again = pools(match, match.do(a.Assault("Reds", "Blues"), [3] * 4, RED_WINS))
    assert again == [f"{first}/2", f"{second}/2"]
