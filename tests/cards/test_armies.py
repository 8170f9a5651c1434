import pytest

from bot.cards.armies.preview import preview_card
from bot.cards.base import card as limits
from bot.cards.base.card import size
from bot.game.actions import Recruit
from bot.rosters import Roster, Skipped
from tests.support.lists import HQ, IMPERIUS, read, sample


def test_the_preview_shows_units_points_warnings_and_what_was_skipped():
    card = preview_card(IMPERIUS, read(sample("legions.ros")), "legions.ros")
    assert card.private
    assert card.title == "Ready to import: 3 units, 15 stands, 179 points"
    assert card.body.splitlines()[:3] == [
        "**Legion Tactical Detachment** · 74 points",
        '8 stands · CAF +2 · Save 5+ · Morale 3+ · Move 5"',
        '2 stands · CAF +4 · Save 4+ · Morale 3+ · Move 5"',
    ]
    warnings, skipped = card.sections
    assert "on a D6" in warnings.text
    assert skipped.text.splitlines() == [
        "- “Sidearm”: This weapon is left out. Sidearm lacks hit. A weapon's stats are like this: "
        "range 12 dice 2 hit 4+ ap -1",
        "- “Allegiance”: It has no model with a CAF.",
    ]
    assert ("legions.ros" in card.footer, card.files) == (True, ())


def test_sides_have_their_own_totals_and_damage_is_shown():
    roster = read("Name,Kind,FP,Pts,Side,DP\nA,gun,3,10,Red,2\nB,gun,3,20,,\nC,gun,3,5,Red,", HQ)
    body = preview_card(HQ, roster, "pasted text").body
    assert "### Red · 2 units, 15 points" in body
    assert "### No side given · 1 unit, 20 points" in body
    assert "**A** · 10 points · 2 DP taken" in body


def test_players_text_stays_text():
    card = preview_card(IMPERIUS, read("Name,Stands,CAF,Side,@here\n@everyone *x*,1,1,<@1>,1"), "a")
    shown = card.body + card.sections[0].text
    assert not any(live in shown for live in ("@everyone", "@here", "<@1>", " *x*"))


@pytest.mark.parametrize("units", [1, 10, 30, 300])
@pytest.mark.parametrize("letter", ["a", "*", "😀"])
def test_any_list_fits_and_nothing_is_lost(units, letter):
    called = [f"{letter * 56}{number:03}" for number in range(units)]
    roster = Roster(
        tuple(Recruit(name, ("stands 3 caf 1", "stands 3 caf 2"), side=letter * 60) for name in called),
        tuple(Skipped(f"Row {name}", "Why.") for name in called),
        tuple(f"Mind {name}" for name in called),
    )
    card = preview_card(IMPERIUS, roster, letter * 500)
    parts = [card.title, card.body, card.footer, *(section.name + section.text for section in card.sections)]
    assert sum(map(size, parts)) <= limits.EMBED
    assert size(card.body) <= limits.DESCRIPTION
    assert all(size(section.text) <= limits.FIELD for section in card.sections)
    whole = card.files[0].data.decode() if card.files else "".join(parts).replace("\\", "")
    assert all(whole.count(name) == 3 for name in called)
    assert bool(card.files) == ("in the attached file" in "".join(parts))
