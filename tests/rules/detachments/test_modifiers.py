"""A modifier belongs to its detachment, and one that is put on the enemy can be objected to."""

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from tests.support.match import ANN, BOB
from tests.support.narration import told
from tests.support.rounds import round_of
from tests.support.tables import table


def bonuses(match):
    """Fight the one combat. Returns what the players' modifiers gave each detachment."""
    fought = round_of(match.do(a.Fight(), random=True))
    blows = (blow for duel in getattr(fought, "duels", None) or fought.fights for blow in duel.blows)
    return {b.name: [(m.reason, m.amount) for m in b.modifiers if m.reason in ("own", "imposed")] for b in blows}


@pytest.fixture(params=["imperius", "legions"])
def match(request):
    """Blues have charged Reds with +3, and Spare have answered with +1, and -5 on Blues."""
    match = table(request.param)
    for name in ("Reds", "Spare", "Blues"):
        match.do(a.Edit(name, stats="wounds 9"))
    match.do(a.Assault("Blues", "Reds", options={"attacker_mod": "+3"}), by=BOB)
    match.last = match.do(a.Assault("Spare", "Blues", options={"attacker_mod": "+1", "target_mod": "-5"}), by=ANN)
    return match


def test_a_second_charge_overwrites_nothing(match):
    assert "+3 for Blues" in told(match.last)
    assert "The enemy's modifier of -5 for Blues" in told(match.last)
    assert bonuses(match) == {"Blues": [("own", 3), ("imposed", -5)], "Reds": [], "Spare": [("own", 1)]}
    assert not any(decision.option("object") for decision in match.game.decisions)


def test_only_its_target_can_object(match):
    with pytest.raises(Refusal, match="Only Blue"):
        match.press("object", by=ANN)
    assert "objected to the -5 on Blues" in told(match.press("object", by=BOB))
    assert bonuses(match)["Blues"] == [("own", 3)]


@pytest.mark.parametrize("system", ["imperius", "imperius-alternating", "legions"])
def test_more_stands_than_there_are_is_said(system):
    outcome = table(system).do(a.Assault("Reds", "Blues", options={"target_stands": 50}), by=ANN, random=True)
    assert "Only 4 stands of Blues could come into contact, not 50." in told(outcome)
