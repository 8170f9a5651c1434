"""Result cards, buttons, who may act, and bad input."""

import logging
import re

import pytest

from bot.service.channels import cache
from bot.service.games import journal

INFANTRY = [("Germans", "Red", "kind infantry fp 6"), ("British", "Blue", "kind infantry fp 6")]
TROOPS = [("Mob", "Red", "stands 2 caf +0 morale -"), ("Line", "Blue", "stands 3 caf +0 morale -")]
WON_BY_TWO = [[5, 4, 3, 2, 1, 1], [6, 3, 3, 2, 1, 1], [4, 2]]
MOB_WINS = [[9, 9, 1, 1], [5, 5, 5, 5]]


async def beaten_line(club):
    await club.game("imperius-alternating", *TROOPS)
    return await club.ann.slash("assault", attacker="Mob", target="Line", target_stands=2, faces=MOB_WINS)


async def test_a_card_shows_every_die_modifier_and_marker(club):
    await club.game("combat-hq", *INFANTRY)
    card = await club.ann.slash("assault", attacker="germans", target=" BRITISH ", faces=WON_BY_TWO)
    assert card.title == "Germans beat British by 2"
    for line in (
        "British in the open",
        "**Germans** · 6 dice, needing 3+\n**5 4 3** ~~2 1 1~~ → 3 successes, no 6s",
        "FP 6, 1 easier for charging",
        "**British** · FP 6, needing 4+\n**6** ~~3 3 2 1 1~~ → 1 success, one 6",
        'Forced Back **9"** (3+4+2)',
        "**Germans** ○○○ 0/3 DP · Activated, Suppressed",
        "**British** ●●○ 2/3 DP · Suppressed",
    ):
        assert line in card.markdown
    (roll,) = (await club.ann.export())["rolls"]
    assert card.footer.endswith(f"roll 1 · {roll['commitment'][:8]}")
    assert f"nonce {roll['nonce']}" in await club.olly.slash("log")


async def test_a_button_works_once_and_only_for_its_side(club):
    card = await beaten_line(club)
    assert card.buttons[:2] == ["Stay", "Withdraw"]
    await club.ann.press(card, "Stay", refused="Only Blue")
    await club.olly.press(card, "Stay", refused="watching")
    await club.server.restart()
    stayed = await club.bob.press(card, "Stay")
    await club.bob.press(card, "Withdraw", refused="no longer open")
    page = await club.ann.press(stayed, "Choose stands…")
    assert page.choices("More enemy stands") == ["0", "1"]
    page = await club.ann.pick(page, "More enemy stands", "1")
    second = await club.ann.press(page, "Consolidate", faces=[[5, 5, 5, 5], [5, 5, 5, 5]])
    assert second.text.count("a tie") == 2
    assert "ganging" not in second, "both stands of Line are in contact"


async def test_a_button_of_an_earlier_game_does_nothing_to_the_next(club):
    card = await beaten_line(club)
    await club.uma.press(await club.uma.slash("game end"), "End game")
    await club.bob.press(card, "Stay", refused="over")
    assert (await beaten_line(club)).buttons == card.buttons
    await club.bob.press(card, "Stay", refused="no longer open")


async def test_channels_do_not_see_each_others_games(club):
    await beaten_line(club)
    other = club.new_channel("other")
    await club.bob.at(other).slash("stay", refused="no game")
    await club.game("combat-hq", *INFANTRY, channel=other)
    assert "roll 1 " in (await club.ann.at(other).slash("assault", attacker="Germans", target="British")).footer
    assert [unit["name"] for unit in (await club.ann.export())["units"]] == ["Mob", "Line"]


async def test_touching_another_side_waits_for_its_consent(club):
    await club.game("combat-hq", *INFANTRY)
    asked = await club.ann.slash("unit damage", unit="British", amount=2)
    assert asked.content.startswith(f"<@{club.bob.id}>")
    await club.ann.press(asked, "Agree", refused="Only Blue")
    assert (await club.ann.export())["units"][1]["disruption"] == 0
    assert "Entered by Ann" in await club.bob.press(asked, "Agree")
    assert (await club.ann.export())["units"][1]["disruption"] == 2


async def test_a_manager_may_end_a_game_but_not_play_it(club):
    await club.game("combat-hq", *INFANTRY)
    await club.olly.slash("game end", refused="watching")
    await club.max.slash("assault", attacker="Germans", target="British", refused="watching")
    asked = await club.max.slash("game end")
    assert asked.private
    await club.olly.slash("board")
    assert "Game over" in (await club.max.press(asked, "End game")).title


async def test_every_correction_shows_old_and_new(club):
    await club.game("imperius", *TROOPS)
    assert "2 stands · CAF +4" in await club.ann.slash("unit attach", unit="Mob", profile="land raiders")
    edited = await club.ann.slash("unit edit", unit="Mob", name="Horde", stats="CAF: +1", stand=1)
    assert "Ann changed Mob" in edited.title
    assert "Mob to Horde" in edited
    await club.ann.slash("unit damage", unit="Horde", amount=1)
    await club.ann.slash("marker add", unit="Horde", marker="In the ruins", count=2)
    shown = await club.olly.slash("unit show", unit="horde")
    assert re.findall(r"#\d.*?CAF \S+", shown.text) == ["#1 CAF +1", "#2 CAF +0", "#3 CAF +4", "#4 (lost) CAF +4"]
    assert (await club.ann.export())["units"][0]["markers"] == {"in-the-ruins": 2}
    await club.ann.slash("marker remove", unit="Horde", marker="in the ruins", count=2)
    await club.ann.slash("unit remove", unit="Horde")
    assert [unit["name"] for unit in (await club.ann.export())["units"]] == ["Line"]


async def test_settings_are_shown_and_changed(club):
    await club.game("imperius-alternating", *TROOPS)
    await club.ann.slash("game settings", rule="ties", refused="both rule and value")
    await club.ann.slash("game settings", command_dice=True, refused="Imperius")
    await club.ann.slash("game settings", rule="Ties", value="Defender", remind="2 days")
    card = await club.olly.slash("game settings")
    assert "ties defender" in card
    assert "remind 2 days" in card


async def test_bad_input_is_refused_and_changes_nothing(club):
    await club.game(
        "combat-hq", *INFANTRY, ("Rifles 1", "Blue", "infantry fp 6"), ("Rifles 2", "Blue", "infantry fp 6")
    )
    before = await club.ann.export()
    for command, options, words in [
        ("assault", {"attacker": "Germens", "target": "British"}, "Did you mean Germans"),
        ("assault", {"attacker": "Germans", "target": "Rifles"}, "Rifles 1 or Rifles 2"),
        ("assault", {"attacker": "British", "target": "Germans"}, "Only Blue"),
        ("assault", {"attacker": "Germans", "target": "British", "target_stands": 2}, "no target_stands option"),
        ("assault", {"attacker": "Germans", "target": "British", "attacker_mod": "+1"}, "+1 TN, -1D"),
        ("assault", {"attacker": "x" * 6000, "target": "British"}, "no unit called"),
        ("stay", {}, "no such order"),
        ("consolidate", {}, "No unit has an advance"),
        ("unit add", {"name": "New", "stats": "kind infantry fp many"}, "FP can't be"),
        ("unit add", {"name": "New", "profile": "Tiger 2"}, "Did you mean Tiger II"),
        ("unit add", {"name": "n" * 61, "profile": "M10"}, "60 characters"),
        ("unit add", {"name": "New", "profile": "M10", "copies": 2**52}, "300"),
        ("unit damage", {"unit": "Germans", "amount": -(2**52)}, "amount"),
        ("game join", {"side": "Green"}, "Red or Blue"),
        ("game end", {"winner": "Green"}, "no side called"),
    ]:
        await club.ann.slash(command, refused=words, **options)
    assert await club.ann.export() == before


@pytest.mark.parametrize(
    "name", ["@everyone", "<@&1> ``` **x", "[a](https://a.b) ||", "# big\\", "'); DROP TABLE step; --"]
)
async def test_names_stay_text(club, name):
    await club.game("imperius-alternating", (name, "Red", TROOPS[0][2]), TROOPS[1], name=name)
    await club.ann.slash("marker add", unit=name, marker=name)
    fight = await club.ann.slash("assault", attacker=name, target="Line", target_stands=2, faces=MOB_WINS)
    for card in (fight, await club.ann.slash("board"), await club.ann.slash("log")):
        assert name in card
        assert not re.search(r"@everyone|<@&|```|\|\||https://a", card.markdown + card.content)
    assert not any(seen.message.mention_everyone for seen in club.public())
    assert (await club.ann.export())["units"][0]["name"] == name


async def test_an_unexpected_error_gets_an_id_and_changes_nothing(club, monkeypatch, caplog):
    await club.game("combat-hq", *INFANTRY)
    before = await club.ann.export()
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr(journal, "result_card", lambda *_: 1 / 0)
        card = await club.ann.slash("assault", attacker="Germans", target="British", refused="a fault of mine")
    assert caplog.records[0].error_id in card
    assert await club.ann.export() == before
    assert "roll 1 " in (await club.ann.slash("assault", attacker="Germans", target="British")).footer


async def test_a_game_too_large_for_the_cache_plays_on(club, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_BYTES", 1)
    await club.server.restart()
    card = await beaten_line(club)
    await club.ann.slash("auto", when_winning="consolidate")
    second = await club.bob.press(card, "Stay", faces=[[5, 5, 5, 5], [1, 1, 3, 4]])
    assert "Mob consolidated" in second
    assert "roll 2 " in second.footer
