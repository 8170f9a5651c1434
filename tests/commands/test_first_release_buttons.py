"""Every verb that the first release could post, with ids written as it wrote them."""

from unittest import mock

import pytest

from bot.cards.base.card import Button, Card, Form, Input, Item, Menu
from bot.service import guides
from tests.support.battle import UNITS
from tests.support.post import HOUR, RED_LOSES_ONE, begin, finish


async def posted(player, thing):
    """The bot shows a card or a form of the test's own making."""
    with mock.patch.object(guides, "help_on", mock.AsyncMock(return_value=thing)):
        return await player.slash("help")


async def press(player, custom_id, private=False, **expected):
    card = await posted(player, Card("Old", buttons=(Button("Old", custom_id),), private=private))
    return await player.press(card, "Old", **expected)


async def pick(player, custom_id, value):
    menu = Menu("Old", custom_id, (Item("Old", value),))
    return await player.pick(await posted(player, Card("Old", menus=(menu,), private=True)), "Old", "Old")


async def submit(player, custom_id, **answers):
    form = await posted(player, Form("Old", custom_id, tuple(Input(key, key) for key in answers)))
    return await player.submit(form, **answers)


async def game_id(player):
    return (await player.export())["journal"][0]["nonce"]


async def newest_decision(player):
    return (await player.export())["state"]["decisions"][-1]["id"]


@pytest.fixture
async def game(club):
    """Rifles and Sherman are units 1 and 2, Grenadiers and StuG 3 and 4."""
    await club.game("combat-hq", *UNITS)
    return await game_id(club.ann)


async def test_assault_and_pick(club, game):
    assert (await press(club.ann, f"assault:{game}")).choices("Attacker") == ["Rifles", "Sherman"]
    page = await pick(club.ann, f"pick:{game}:0:0|0|0|||||", "2")
    assert {"Attacker: Sherman", "Target…"} <= set(page.menus)
    page = await pick(club.ann, f"pick:{game}:1:2|0|0|light|||TN: +1|", "3")
    assert {"Attacker: Sherman", "Target: Grenadiers"} <= set(page.menus)
    assert {"Cover: light", "Attacker's modifier: TN: +1"} <= set(page.buttons)
    assert "Support: Rifles" in (await pick(club.ann, f"pick:{game}:2:2|3|0|||||", "1")).menus
    assert "Support: none" in (await pick(club.ann, f"pick:{game}:2:2|3|1|||||", "0")).menus
    assert "Attacker: Sherman" in (await pick(club.ann, f"pick:{game}:1:2|0|0|||||", "more23")).menus


@pytest.mark.parametrize(
    ("rest", "shown"),
    [
        ("0:1|3|0|||||", "Cover: light"),
        ("0:1|3|0|heavy||||", "Cover: none"),
        ("1:1|3|0||double|||", "Move length: triple"),
        ("2:2|3|0|||||", "Overrun: no"),
        ("2:2|3|0|||no||", "Overrun: yes"),
    ],
)
async def test_switch(club, game, rest, shown):
    assert shown in (await press(club.ann, f"switch:{game}:{rest}", private=True)).buttons


async def test_details_and_detailed(club, game):
    assert "Attacker's modifier: +1D" in (await press(club.ann, f"details:{game}:1|3|0||||+1D|", private=True)).buttons
    page = await submit(club.ann, f"detailed:{game}:1|3|0|light|||+1D|", attacker_mod="", target_mod=" -1D ")
    assert {"Cover: light", "Attacker's modifier: none", "Target's modifier: -1D"} <= set(page.buttons)
    assert "Grenadiers · 2 dice" in await club.ann.press(page, "Assault")


async def test_plan_odds_and_charge(club, game):
    plan = "2|3|1|light|double|no|TN: +1|-1D"
    assert "to win: Sherman and Rifles against Grenadiers" in (await press(club.ann, f"plan-odds:{game}:{plan}")).title
    await press(club.bob, f"charge:{game}:{plan}", private=True, refused="Only Red")
    card = await press(club.ann, f"charge:{game}:{plan}", private=True)
    for words in ("Sherman and Rifles · 4 dice, needing 4+", "Grenadiers · 2 dice", "light cover", "double move"):
        assert words in card


@pytest.mark.parametrize("system", ["imperius", "imperius-alternating", "legions"])
async def test_a_plan_of_detachments(club, system):
    await club.game(
        system, *((name, side, "stands 5 caf 0") for name, side in zip("ABC", ("Red", "Red", "Blue"), strict=True))
    )
    game = await game_id(club.ann)
    page = await submit(club.ann, f"detailed:{game}:1|3|2|4|||+2|", support_stands="3", target_stands="2")
    shown = {*page.menus, *page.buttons}
    assert {"Attackers in contact: 4", "Support in contact: 3", "Defenders in contact: 2"} <= shown
    await press(club.ann, f"charge:{game}:1|3|2|4|3|2|+2|-1", private=True)
    options = (await club.ann.export())["journal"][-1]["action"]["options"]
    assert list(options.items()) == [
        *(("attacker_stands", "4"), ("support_stands", "3"), ("target_stands", "2")),
        *(("attacker_mod", "+2"), ("target_mod", "-1")),
    ]


async def test_recruit_enlist_and_the_typed_army(club, game):
    assert "M10" in (await press(club.bob, f"recruit:{game}")).choices("Add a unit")
    assert "M10 to Blue" in (await pick(club.bob, f"enlist:{game}:1", "M10")).title
    assert (await press(club.bob, f"type-army:{game}:1")).modal["custom_id"] == f"typed-army:{game}:1"
    preview = await submit(club.bob, f"typed-army:{game}:1", units="Pioneers: infantry fp 5")
    draft = preview.controls[0].custom_id.split(":")[1]
    assert "Pioneers" in await press(club.bob, f"import:{draft}:0", private=True)
    form = await press(club.bob, f"type-army:{game}:1")
    mistyped = await club.bob.submit(form, units="Pioneers: fp many", refused="FP")
    draft = mistyped.controls[0].custom_id.split(":")[1]
    assert "fp many" in str((await press(club.bob, f"retype-army:{draft}")).modal)


async def test_ask_and_do_amend_an_assault(club, game):
    await club.uma.slash("game settings", confirm=True)
    await club.ann.slash("assault", attacker="Rifles", target="Grenadiers")
    form = await press(club.bob, f"ask:{game}:9.1:amend")
    assert form.modal["custom_id"] == f"do:{game}:9.1:amend"
    await club.bob.submit(form, cover="a wall", refused="heavy")
    blank = dict.fromkeys(("approach", "overrun", "attacker_mod", "target_mod"), "")
    assert "heavy cover" in await submit(club.bob, f"do:{game}:9.1:amend", cover="Heavy", **blank)
    assert "roll 1 " in (await press(club.ann, f"do:{game}:10.1:fight")).footer


async def test_ask_and_do_choose_stands(club):
    await begin(club)
    game = await game_id(club.ann)
    await club.ann.slash("assault", attacker="Tactical", target="Assault", target_stands=3, faces=RED_LOSES_ONE)
    await press(club.ann, f"do:{game}:{await newest_decision(club.ann)}:stay")
    decision = await newest_decision(club.ann)
    await club.bob.submit(await press(club.bob, f"ask:{game}:{decision}:choose"), stands="lots", refused="whole number")
    form = await press(club.bob, f"ask:{game}:{decision}:choose")
    assert "roll 2 " in (await club.bob.submit(form, stands="1", target_stands="", faces=RED_LOSES_ONE)).footer


async def test_ask_and_do_set_and_play_command_dice(club, game):
    await club.uma.slash("game settings", command_dice=True)
    form = await press(club.ann, f"ask:{game}:8.1:dice")
    assert "3 Command Dice" in await club.ann.submit(form, dice="3")
    card = await press(club.bob, f"do:{game}:8.2:dice-5", faces=[[6, 5, 5], [2] * 5])
    decision = card.controls[0].custom_id.split(":")[-1].split("/")[0]
    assert "Red played two 5s" in await press(club.ann, f"do:{game}:{decision}:play-5")


async def test_join_turn_board_and_log(club, game):
    assert "Olly" in await press(club.olly, f"join:{game}:1")
    assert (await press(club.uma, f"turn:{game}:1")).footer.startswith("Turn 2")
    await press(club.uma, f"turn:{game}:1", refused="no longer open")
    assert (await press(club.olly, f"board:{game}:0")).title == "Combat HQ · turn 2"
    assert "Turn 2" in await press(club.olly, f"log:{game}")
    older = await press(club.olly, f"log:{game}:older:3:0")
    assert ("Rifles" in older, "Turn 2" in older) == (True, False)
    newer = await press(club.olly, f"log:{game}:newer:3:0")
    assert ("Rifles" in newer, "Turn 2" in newer) == (False, True)


@pytest.mark.parametrize(
    ("verb", "result"),
    [
        ("end:{}:0", "a win for Red"),
        ("end:{}:draw", "a draw"),
        ("end:{}:", "no winner"),
        ("concede:{}:0", "win for Blue"),
    ],
)
async def test_end_concede_and_rematch(club, game, verb, result):
    assert result in (await press(club.uma, verb.format(game), private=True)).title
    assert (await press(club.ann, f"rematch:{game}")).footer == "Turn 1 · step 1"


async def test_snooze_rescue_forget_and_waiting(club):
    doomed = club.new_channel("doomed")
    await begin(club, doomed, remind="1h")
    game = await game_id(club.ann.at(doomed))
    assert "Imperius" in await press(club.ann, "waiting:0")
    await club.wait(HOUR + 1)
    assert "remind" in (await press(club.ann.at(doomed), f"snooze:{game}")).text.casefold()
    club.env.inject_error("POST", f"/channels/{doomed.id}/messages", status=404, code=10003)
    await club.wait(25 * HOUR)
    assert (await press(club.bob, f"rescue:{game}")).json()["system"] == "imperius-alternating"
    assert "Nothing waits" in await press(club.bob, f"forget:{game}")


async def test_the_ways_in(club):
    assert "Combat HQ" in (await press(club.ann, "new")).buttons
    for verb in ("examples", "examples:0"):
        assert "Combat HQ: the author's example" in (await press(club.ann, verb)).buttons
    assert (await press(club.ann, "start:0:0:legions")).title == "New game: Legions Imperialis"
    assert "thread" in await press(club.ann, "start:0:1:combat-hq")
    await finish(club.ann)
    assert "First fight" in (await pick(club.ann, "start:0:0", "imperius-example")).buttons
    assert "Playing by post" in (await club.ann.pick(await club.ann.slash("help"), "More", "Playing by post")).title
    assert (await club.ann.slash("help")).menu("More").custom_id == "help"
    assert "Legions" in (await press(club.ann, "rules:legions")).title
    assert "Fights" in (await pick(club.ann, "rules:legions", "Fights")).title


async def test_dice_and_quick_fights(club):
    assert "roll 1 " in (await press(club.ann, "roll:2d6 + 1")).footer
    assert "2d6" in (await press(club.ann, "roll-odds:2d6")).text
    assert "Combat HQ" in (await press(club.ann, "quick")).buttons
    assert (await press(club.ann, "quick:legions")).modal["custom_id"] == "quick-fight:legions"
    fight = await submit(club.ann, "quick-fight:combat-hq", attacker="Panther", target="M10")
    nonce = fight.controls[0].custom_id.split(":")[-1]
    assert "Panther against M10" in (await press(club.ann, f"quick-odds:2:{nonce}")).title
    assert "roll 3 " in (await press(club.ann, f"again:2:{nonce}")).footer


async def test_purge(club, game):
    await press(club.max, f"purge:{int(club.env.now().timestamp())}", private=True)
    await club.ann.slash("board", refused="no game")
