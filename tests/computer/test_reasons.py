"""What the computer says is borne out by the table."""

from fractions import Fraction

import pytest

from bot.computer.desk import Desk, chance_of
from bot.computer.hard.detachments import HardDetachments
from bot.computer.hard.reasons import why_move
from bot.computer.thinking import advise
from bot.game import actions as a
from bot.game.forecast import Chance, Forecast
from bot.game.handlers.computers import SeatComputer
from bot.game.handlers.deployment import Ready
from bot.game.handlers.objectives import AddObjective
from bot.tabletop.lengths import INCH
from tests.support.maps import on_a_map
from tests.support.match import ANN, UMPIRE, Match

LINE = "stands 1 caf +2 save 5+ morale 4+ move 5 type infantry"


def why(to, *objectives, aimed=False, stats=LINE, foe="24,33"):
    """Of a move from 24,10."""
    match = on_a_map("legions", ("Line", "Red", stats, "24,10"), ("Foe", "Blue", LINE, foe), begun=False)
    for action in (*(AddObjective(*each) for each in objectives), Ready(0), Ready(1)):
        match.do(action)
    outlook = HardDetachments(Desk(match.system, match.seat().game, 0, ANN)).outlook
    unit, at = match.unit("Line"), (to[0] * INCH, to[1] * INCH)
    was, spot = outlook.staying(unit, shoots=True), outlook.spot(unit, at, shoots=True, moves=1)
    return why_move(outlook, unit, was, spot, aimed=aimed)


def test_a_move_across_the_enemys_front_neither_closes_nor_draws_back():
    assert why((24, 13)) == "It closes with the enemy."
    assert why((24, 5)) == "It draws back from the nearest enemy."
    assert why((28, 10)) == "It is better placed there for what comes next."


def test_a_unit_that_stays_on_one_objective_does_not_make_for_another():
    assert why((28, 10), ("Mill", "40,10")) == "It makes for Mill."
    assert "Mill" not in why((26, 10), ("Mill", "40,10"), ("Home", "24,10"))


def test_a_target_is_named_only_if_the_shot_is_part_of_the_order():
    armed = {"stats": f"{LINE} weapon Gun: range 20 dice 6 hit 2+"}
    assert why((24, 14), aimed=True, **armed) == "It moves for a shot at Foe."
    assert why((24, 14), **armed) == "It moves for a shot."


@pytest.mark.parametrize(
    ("chance", "words"), [("0", "0%"), ("0.002", "Under 1%"), ("0.68", "68%"), ("0.998", "Over 99%"), ("1", "100%")]
)
def test_only_what_is_certain_is_called_so(chance, words):
    assert chance_of(Forecast("", (), (Chance("Wins", Fraction(chance)),))) == f"{words} to win"


def test_with_no_army_it_picks_the_profile_whose_stats_are_nearest():
    picks = []
    for caf in ("-2", "+9"):
        match = Match("imperius", ("Own", "Red", f"stands 6 caf {caf}"))
        match.do(a.Join(0), by=ANN)
        match.do(SeatComputer(1))
        match.do(advise(match.system, match.game, 1, "hard", UMPIRE).action)
        picks.append(match.game.living(1)[0].stands[0].stats.caf)
    assert picks[0] < picks[1]
