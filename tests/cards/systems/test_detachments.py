import pytest

import bot.cards.wording.systems  # noqa: F401
from bot.cards.wording.accounts import account
from bot.game import actions as a
from bot.game.events import Event
from bot.rules import SYSTEMS
from tests.support.match import Match


def told(outcome, brief=False):
    accounts = [account(Event.load(event.dump()), True) for event in outcome.events]
    return [line for each in accounts for line in (brief and each.brief) or each.full if line]


def test_an_imperius_round_shows_every_die_and_modifier():
    units = ("*A*", "Red", "stands 3 caf +2 save 7+"), ("D", "Blue", "stands 1 caf +3 morale 4+")
    outcome = Match("imperius-alternating", *units).do(a.Assault(1, 2), [1, 2, 6, 6, 7], [4, 4, 5, 5])
    assert told(outcome)[3:11] == [
        r"\*A\* #1: 1+2, CAF +2 = 5",
        "D #1: 6+6, CAF +3 = **15**",
        r"→ \*A\* #1: save 7+, rolled 7, saved",
        r"\*A\* #2: 4+4, CAF +2, ganging up +5 = **15**",
        "D #1: 5+5, CAF +3 = 13",
        "→ D #1: no save, **killed**",
        "1 stand did not fight: the opponent was already dead.",
        r"**Casualties:** \*A\* lost 0, D lost 1. A side with no stand left loses.",
    ]
    assert "2 duels: attacker won 1, defender 1; 1 save made." in told(outcome, brief=True)


def test_a_legions_round_says_why_each_extra_die_was_rolled():
    match = Match(
        "legions", ("A", "Red", "models 2 caf 0 rend 4"), ("D", "Blue", "models 1 caf 0 w 3 morale 4+ move 5")
    )
    match.do(a.AddMarker("D", "broken"))
    match.do(a.Assault("A", "D"))
    outcome = match.do(a.Fight(), [1] * 6, [3, 4], [2] * 6, [1, 1], [4, 6], [2])
    assert told(outcome)[4:13] == [
        "A #1: 1+1+1+1+1+1 (Rend +4D), CAF +0, charged +1 = 7",
        "D #1: 3+4, CAF +0 = 7",
        "→ a tie",
        "A #2: 2+2+2+2+2+2 (Rend +4D, outnumbering +1D, 6D6 at most), CAF +0, charged +1 = **13**",
        "D #1: 1+1, CAF +0 = 2",
        "→ D #1: **wounded**, 2 left",
        "**Fights won:** 1 by A, 0 by D.",
        "D: Morale 4+, rolled 4 and 6, Broken: the lower -1 is 3, **failed**.",
        'D: withdraw **7"** (5 + 2). Toward their own table edge, out of the combat. They may not fire this turn.',
    ]
    assert "2 fights, 1 of them tied." in told(outcome, brief=True)


@pytest.mark.parametrize("key", ["imperius", "imperius-alternating", "legions"])
def test_each_page_of_the_rules_is_short_and_owns_up_to_our_assumptions(key):
    topics = SYSTEMS[key].catalogue.topics
    assert len({topic.title for topic in topics}) == len(topics) >= 4
    for topic in topics:
        assert topic.published
        assert topic.assumed
        assert len("\n".join((topic.title, *topic.published, *topic.assumed))) < 3000
