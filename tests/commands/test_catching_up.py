"""/log, and the battle report."""

import re

from tests.support.post import begin, charge, checked, finish


def places(card):
    return re.findall(r"^\[?((?:step|roll) \d+)", card.markdown, re.MULTILINE)


async def test_the_log_pages_through_steps_and_rolls_both_ways(club):
    await begin(club)
    expected = [f"step {seq}" for seq in range(1, 7)]
    for number in range(1, 11):
        await club.olly.slash("roll", dice="d6")
        await club.ann.slash("done")
        expected += [f"roll {number}", f"step {6 + number}"]
    card = await club.olly.slash("log")
    assert card.private
    seen = places(card)
    while "Older" in card.buttons:
        card = await club.olly.press(card, "Older")
        seen = places(card) + seen
    assert seen == expected
    seen = places(card)
    while "Newer" in card.buttons:
        card = await club.olly.press(card, "Newer")
        seen += places(card)
    assert seen == expected


async def test_since_me_tells_an_absent_player_what_they_missed(club):
    await begin(club)
    assert "Nothing has happened" in await club.bob.slash("log", since_me=True)
    moved = await club.ann.slash("activate", unit="Scouts", note="Into the *wood*")
    await club.olly.slash("roll", dice="2d6", label="range", faces=[[3, 4]])
    await charge(club.ann)
    await club.ann.slash("undo")
    await club.uma.slash("undo")
    card = await club.bob.slash("log", since_me=True)
    assert places(card) == ["step 7", "roll 1", "step 8", "step 9", "step 10"]
    assert f"/{moved.message.id}) Ann · Scouts activated: “Into the *wood*”" in card
    assert "Olly · range: 2d6 = 7" in card
    assert re.search(r"~~Ann · Assault held off Tactical.*~~ \(undone\)", card.markdown)
    assert ") Ann asks to undo" in card


async def test_the_report_tells_losses_turning_fights_and_luck(club):
    await begin(club)
    await club.ann.slash("unit add", name="<b>|Odd_ones_", stats="stands 1 caf +0")
    await charge(club.ann)
    await club.uma.slash("undo")
    await charge(club.ann)
    card = await finish(club.uma, winner="blue")
    markdown = card.files["report.md"].decode()
    assert card.title == "Game over: a win for Blue"
    for text in (card.markdown, markdown):
        assert "**Red**: 0 of 3 units destroyed, 1 of 7 stands lost" in text
        assert "Roll 2: Assault held off Tactical" in text
        assert "Roll 1:" not in text, "an undone fight turned nothing"
        assert "**Blue**: Unusual: 9s came up on 16 of 16 D10" in text
    assert "| Tactical | ■■■□" in markdown
    assert r"| \<b\>\|Odd\_ones\_ | ■ |" in markdown


async def test_the_end_reveals_the_seed_that_the_start_committed_to(club):
    await club.olly.slash("roll", dice="d20")
    await begin(club)
    await club.ann.slash("assault", attacker="Tactical", target="Assault")
    card = await club.bob.press(await club.bob.slash("game concede"), "Concede")
    assert card.title == "Game over: a win for Red"
    (seed,) = card.json()["seeds"]
    assert seed["commitment"] in club.public()[1]
    assert f"covers roll 1 to roll 2:\n{seed['seed']}" in card
    verdicts = [checked(card.files[name]) for name in ("game.json", "dice.json")]
    assert [(v.problems, v.complete, v.rolls_checked) for v in verdicts] == [([], True, 1), ([], True, 2)]
    assert (await club.olly.slash("game export")).json() == card.json()
    new = (await club.olly.slash("roll", dice="d6")).footer[-8:]
    assert f"New commitment:\n{new}" in card


async def test_only_those_in_a_game_may_reveal_and_an_export_never_does(club):
    await begin(club)
    await club.ann.slash("roll", dice="d6")
    await club.olly.slash("dice reveal", refused="only its players")
    export = await club.olly.slash("game export")
    assert [seed["seed"] for seed in export.json()["seeds"]] == [None]
    assert "can't be checked until /dice reveal" in export
    assert "covers roll 1:" in await club.bob.slash("dice reveal")
    assert [seed["seed"] is None for seed in (await club.olly.export())["seeds"]] == [False, True]
