"""Autocomplete offers only what is legal now."""

HQ = [
    ("Königstiger", "Red", "kind afv fp 7 at 7"),
    ("Rifles", "Red", "kind infantry fp 6"),
    ("Bazookas", "Red", "kind infantry fp 6 at 4"),
    ("Mortar", "Red", "kind heavy-weapon fp 4"),
    ("Sherman", "Blue", "kind afv fp 6 at 6"),
]


async def test_an_assaults_roles(club):
    await club.game("combat-hq", *HQ)
    assert await club.ann.suggestions("assault", "attacker") == ["Königstiger", "Rifles", "Bazookas"]
    assert await club.ann.suggestions("assault", "attacker", "KONIG") == ["Königstiger"]
    assert await club.ann.suggestions("assault", "target") == ["Sherman"]
    assert await club.ann.suggestions("assault", "support", attacker="Königstiger", target="Sherman") == ["Bazookas"]
    assert await club.olly.suggestions("assault", "attacker") == []
    assert "Sherman" in await club.olly.suggestions("odds assault", "attacker")
    await club.ann.slash("activate", unit="Rifles")
    assert await club.ann.suggestions("assault", "attacker") == ["Königstiger", "Bazookas"]


async def test_choices_follow_the_combat(club):
    await club.game("imperius-alternating", ("Mob", "Red", "stands 1 caf 0"), ("Line", "Blue", "stands 3 caf 0"))
    assert await club.bob.suggestions("stay", "unit") == []
    await club.ann.slash("assault", attacker="Mob", target="Line", target_stands=1, faces=[[9, 9, 1, 1]])
    assert await club.bob.suggestions("stay", "unit") == ["Line"]
    assert await club.ann.suggestions("stay", "unit") == []
    assert await club.ann.suggestions("unit edit", "unit") == []
    assert await club.ann.suggestions("odds assault", "target", attacker="Mob") == ["Line"]
    await club.bob.slash("withdraw")
    assert await club.ann.suggestions("consolidate", "unit") == ["Mob"]
    assert await club.bob.suggestions("rally", "unit") == ["Line"]
    assert await club.bob.suggestions("marker remove", "marker", unit="Line") == ["Suppressed", "Close Combat"]
    assert "Suppressed" not in await club.bob.suggestions("marker add", "marker", unit="Line")


async def test_sides_profiles_scenarios_and_settings(club):
    assert await club.ann.suggestions("game join", "side") == []
    assert len(await club.ann.suggestions("game start", "scenario", system="combat-hq")) == 4
    assert await club.ann.suggestions("quick", "attacker", "term", system="imperius") == ["Terminators"]
    await club.game("imperius")
    assert await club.ann.suggestions("game end", "winner") == ["Red", "Blue", "Draw"]
    assert await club.ann.suggestions("unit add", "profile", "raid") == ["Land Raiders"]
    assert await club.ann.suggestions("game settings", "value", rule="passes") == ["high", "low"]


async def test_never_more_than_discord_takes(club):
    await club.game("combat-hq")
    await club.ann.slash("unit add", name="Platoon", profile="M10", copies=40)
    assert len(await club.ann.suggestions("unit show", "unit")) == 25
    assert await club.ann.suggestions("unit show", "unit", "platoon 40") == ["Platoon 40"]
