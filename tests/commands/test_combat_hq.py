"""/fire, /odds fire and /hq."""

from tests.support.battle import UNITS, begin_battle


def pinged(card, person):
    return f"<@{person.id}>" in (card.content or "")


async def test_a_shot_shows_every_die_and_reason_and_marks_both_units(club):
    await club.game("combat-hq", *UNITS)
    options = {"range": "3", "cover": "light", "ambush": True, "approach": "double", "target_mod": "+1 TN"}
    card = await club.ann.slash(
        "fire", attacker="rifles", target="GRENADIERS", **options, faces=[[6, 3, 2, 1], [5, 4, 1], [4]]
    )
    assert card.title == "Rifles hit Grenadiers for 1 DP"
    assert "4 dice, needing 3+\n6 3 2 1 → 2 hits, one 6" in card
    assert "3 dice, needing 5+\n5 4 1" in card
    for words in ("FP 4", "ambush", "double move", "close range", "Reaction 2", "light cover", 'Forced Back 7"'):
        assert words in card
    units = {unit["name"]: unit for unit in (await club.ann.export())["units"]}
    assert (units["Rifles"]["markers"], units["Grenadiers"]["markers"]) == ({"fired": 1}, {"suppressed": 1})
    await club.ann.slash("fire", attacker="Rifles", target="Grenadiers", refused="Free to fire: Sherman")


async def test_anyone_may_ask_a_shots_odds_and_no_die_is_rolled(club):
    await club.game("combat-hq", ("Gun", "Red", "kind gun fp 1"), ("Foe", "Blue", "kind infantry fp 1 reaction 1"))
    card = await club.olly.slash("odds fire", attacker="Gun", target="Foe", range="close")
    assert card.private
    assert "33.3%" in card  # a hit on 3+, then a Reaction die under 4
    assert not (await club.olly.slash("odds fire", attacker="Gun", target="Foe", public=True)).private
    assert (await club.uma.export())["rolls"] == []


async def test_other_games_refuse_these_commands_and_suggest_nothing(club):
    await club.game("imperius", ("A", "Red", "stands 1 caf +0"), ("B", "Blue", "stands 1 caf +0"))
    await club.ann.slash("fire", attacker="A", target="B", uphill=True, refused="has no uphill option")
    await club.ann.slash("odds fire", attacker="A", target="B", uphill=True, refused="has no uphill option")
    await club.ann.slash("hq pass", refused="has no such order")
    for command, option in (("fire", "attacker"), ("fire", "target"), ("hq pulse", "chain")):
        assert await club.ann.suggestions(command, option) == []


async def test_autocomplete_offers_only_what_is_legal(club):
    await begin_battle(club, [6, 5, 5, 3], [2, 2])
    assert await club.ann.suggestions("hq pulse", "chain") == ["two 5s", "one 3", "wild"]
    assert await club.bob.suggestions("hq pulse", "chain") == []
    assert await club.ann.suggestions("fire", "attacker") == []
    await club.ann.slash("hq pulse", chain="two 5s")
    await club.ann.slash("fire", attacker="Sherman", target="StuG", faces=[[1, 1, 1, 1]])
    assert await club.ann.suggestions("hq bank", "chain") == []
    assert await club.ann.suggestions("fire", "attacker") == ["Rifles"]
    assert await club.ann.suggestions("fire", "target", attacker="Rifles") == ["Grenadiers"]
    assert await club.bob.suggestions("fire", "attacker") == ["Grenadiers", "StuG"]
    assert await club.bob.suggestions("fire", "attacker", opportunity=False) == []
    assert await club.ann.suggestions("fire", "range", "12") == ["12"]
    assert await club.ann.suggestions("fire", "range", "l") == ["long", "close"]


async def test_odds_can_be_asked_in_the_enemys_pulse(club):
    await begin_battle(club, [5, 5], [2, 2])
    for command in ("odds assault", "odds fire"):
        assert "%" in await club.bob.slash(command, attacker="Grenadiers", target="Rifles")
    await club.bob.slash("assault", attacker="Grenadiers", target="Rifles", refused="pulse of Red")


async def test_a_deadline_passes_the_pulse_and_pings_the_other_side(club):
    await begin_battle(club, [5, 5, 3], [2, 2])
    await club.uma.slash("game settings", deadline="1h", remind="off")
    await club.ann.slash("hq pass", die="3")
    (card,) = await club.wait(3601)
    assert card.title.startswith("Blue passed")
    assert pinged(card, club.ann)


async def test_a_whole_battle(club):
    ann, bob = club.ann, club.bob
    card = await begin_battle(club, [6, 5, 5, 2], [4, 4, 4])
    await club.uma.slash("unit add", name="Reserve", side="Blue", stats="kind infantry fp 3")
    assert "Red began on Morale 5" in card
    assert pinged(card, ann)

    await bob.press(card, "Play two 5s", refused="Only Red")
    await ann.press(card, "Play two 5s")
    await ann.press(card, "Play one 2", refused="no longer open")
    await ann.slash("fire", attacker="Sherman", target="StuG", faces=[[6, 5, 1, 1], [4, 2, 2], [3]])
    await bob.slash("fire", attacker="Grenadiers", target="Rifles", opportunity=True, faces=[[4, 2, 2], [1, 1]])
    card = await ann.slash("assault", attacker="Rifles", target="Grenadiers", faces=[[5, 4, 3, 1], [3, 2, 1], [1]])
    assert "Blue lost 1 Morale" in card
    assert "4 → 3" in card
    await ann.press(card, "Consolidate", faces=[[4]])
    card = await ann.press(card, "Done")
    assert pinged(card, bob)

    await bob.slash("hq bank", chain="4")
    board = await club.olly.slash("board")
    assert "Red (Ann): your pulse, with one 2 and one Wild die." in board
    assert "Blue · Morale 3 · no dice left · 2 Staff Orders banked" in board
    await ann.slash("hq bank", chain="2", wild=1, faces=[[3, 3, 3, 3], [1, 1, 5]])

    await ann.slash("hq pulse", chain="3")
    card = await ann.slash("fire", attacker="Sherman", target="StuG", flank=True, faces=[[5, 4, 3, 1], [5, 4, 4], [3]])
    assert "ends the turn on 0 Morale has lost" in card
    card = await ann.slash("turn next")
    card = await bob.press(card, "Agree")
    assert "a win for Red" in card
    await ann.slash("hq pass", refused="game")


async def test_odds_take_the_move_that_was_paid_for(club):
    card = await begin_battle(club, [5, 5], [2, 2])
    await club.ann.press(card, "Play two 5s")
    await club.ann.press(await club.ann.slash("activate", unit="Rifles"), "Double move (1 order)")
    for firer in ("Rifles", "Sherman"):
        assert "1 die fewer after a double move" in await club.ann.slash(
            "odds fire", attacker=firer, target="Grenadiers"
        )


async def test_an_advance_comes_before_done_stays_in_view_and_lapses_aloud(club):
    ann = club.ann
    await ann.press(await begin_battle(club, [5, 5], [2]), "Play two 5s")
    await ann.slash("unit add", name="Scouts", stats="kind infantry fp 2")
    fight = {"attacker": "Rifles", "support": "Scouts", "target": "Grenadiers"}
    card = await ann.slash("assault", **fight, faces=[[4, 1, 1, 1, 1], [1, 1, 1], [1]])
    assert card.buttons[:3] == ["Consolidate: Rifles", "Consolidate: Scouts", "Done"]
    card = await ann.press(card, "Consolidate: Rifles", faces=[[3]])
    assert card.buttons[:2] == ["Consolidate", "Done"]
    assert "Done ends the turn" not in card
    card = await ann.press(card, "Done")
    assert "Done ends the turn" in card
    assert "Scouts lost the chance to advance" in await club.bob.press(card, "Done", faces=[[5, 5], [2]])


async def test_an_assault_is_offered_only_with_an_order_to_give(club):
    ann = club.ann
    await club.game("combat-hq", *UNITS)
    earlier = await ann.slash("unit edit", unit="Rifles", stats="fp 5")
    assert "Assault" not in (await ann.slash("game settings", command_dice=True)).buttons
    await ann.press(earlier, "Assault", refused="/hq setup")
    await ann.slash("hq setup", dice=1)
    card = await club.bob.slash("hq setup", dice=2, faces=[[5], [2, 2]])
    assert "Assault" in card.buttons
    assert await ann.suggestions("assault", "attacker") == ["Rifles", "Sherman"]
    assert await club.bob.suggestions("assault", "attacker") == []
    assert "StuG" in await club.bob.suggestions("odds assault", "attacker")
    await club.bob.press(card, "Assault", refused="pulse of Red")
    assert "Assault" not in (await ann.slash("activate", unit="Rifles")).buttons
    assert "Assault" not in (await ann.slash("board")).buttons
    await ann.press(card, "Assault", refused="none left")
    card = await ann.slash("done")
    assert "Assault" not in card.buttons
    await club.bob.press(earlier, "Assault", refused="pick a chain")
