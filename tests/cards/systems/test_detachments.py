import pytest

from bot.cards.wording.narration import Narration
from bot.game import actions as a
from bot.rules import SYSTEMS
from tests.support.match import Match


def told(outcome, brief=False):
    story = Narration(SYSTEMS[outcome.game.system], outcome)
    return [story.title, *filter(None, story.lines(brief=brief))]


def test_an_imperius_round_shows_every_die_and_modifier():
    units = ("*A*", "Red", "stands 3 caf +2 save 7+"), ("D", "Blue", "stands 1 caf +3 morale 4+")
    outcome = Match("imperius-alternating", *units).do(a.Assault(1, 2), [1, 2, 6, 6, 7], [4, 4, 5, 5])
    assert told(outcome) == [
        "*A* wiped out D",
        "D lost 1 stand.",
        "The combat is over. Each survivor got a Close Combat marker.",
        r"**\*A\*** +2 v **D** +3 · save 7+ v no save",
        "5 (1+2) v **15** (6+6) · saved, 7",
        "**15** (4+4, ganging +5) v 13 (5+5) · D #1 dies",
        "*1 stand found the opponent already dead.*",
    ]
    assert "2 duels: the attacker won 1 and the defender 1." in told(outcome, brief=True)


def test_a_legions_round_says_why_each_extra_die_was_rolled():
    match = Match(
        "legions", ("A", "Red", "models 2 caf 0 rend 4"), ("D", "Blue", "models 1 caf 0 w 3 morale 4+ move 5")
    )
    match.do(a.AddMarker("D", "broken"))
    match.do(a.Assault("A", "D"))
    outcome = match.do(a.Fight(), [1] * 6, [3, 4], [2] * 6, [1, 1], [4, 6], [2])
    assert told(outcome) == [
        "A beat D, 1–0",
        "D took 1 wound, **failed Morale** (4 and 6, which Broken makes 3, needing 4+) "
        'and must withdraw **7"** (5+2) toward home.',
        "The lines no longer touch, so the combat is over.",
        "**A** +1 (CAF +0, charged +1) v **D** +0",
        "7 (1+1+1+1+1+1, Rend +4D) v 7 (3+4) · a tie",
        "**13** (2+2+2+2+2+2, Rend +4D, outnumbering +1D, 6D6 at most) v 2 (1+1) · D #1 wounded, 2 left",
        "*This opened the Close Combat phase, so nobody charges until the next turn. "
        "A detachment that withdraws may not fire this turn.*",
    ]
    assert "2 duels: the attacker won 1 and the defender 0." in told(outcome, brief=True)


@pytest.mark.parametrize("key", ["imperius", "imperius-alternating", "legions"])
def test_each_page_of_the_rules_is_short_and_owns_up_to_our_assumptions(key):
    topics = SYSTEMS[key].catalogue.topics
    assert len({topic.title for topic in topics}) == len(topics) >= 4
    for topic in topics:
        assert topic.published
        assert topic.assumed
        assert len("\n".join((topic.title, *topic.published, *topic.assumed))) < 3000


def test_combats_that_are_cut_short_can_be_told_apart():
    units = [(name, side, "stands 1 caf +0") for side, names in enumerate(("ABC", "XY")) for name in names]
    match = Match("imperius", *units)
    match.do(a.Assault("A", "X", "B"))
    match.do(a.Assault("C", "Y"))
    assert "open: A and B against X; C against Y." in match.legality(a.NextTurn()).refusal
    assert "Cut short, with no further effect: A and B against X; C against Y." in told(match.do(a.NextTurn(True)))
