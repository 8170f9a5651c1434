"""A campaign's rosters, Next battle, and the survivors of finished games."""

from tests.support.post import DAY, UNITS, charge, checked, finish

LOST = "Tactical ■■■□"


async def battle(club, **options):
    """Tactical lose a stand and are Suppressed, and the Scouts are destroyed. Returns the report."""
    await club.game("imperius-alternating", *UNITS, name="Ford", **options)
    await club.ann.press(await charge(club.ann), "Withdraw")
    await club.uma.slash("unit damage", unit="Scouts", amount=2)
    return await finish(club.uma, winner="Blue")


async def campaign(club):
    await club.uma.slash("campaign start", name="Winter")
    return await battle(club, campaign="Winter")


async def stands(person):
    return {unit["name"]: unit["stands"] for unit in (await person.export())["units"]}


async def test_the_next_battle_has_the_survivors_and_each_unit_keeps_its_record(club):
    report = await campaign(club)
    await club.server.restart()
    await club.olly.press(report, "Next battle", refused="watching")
    card = await club.bob.press(report, "Next battle")
    assert card.title == "New game: Ford, battle 2"
    assert await stands(club.ann) == {"Tactical": 3, "Assault": 4}
    board = await club.ann.slash("board")
    assert ("Suppressed" in board, "Activated" in board) == (True, False)
    await club.ann.slash("army load", name="My campaign roster", refused="in this game already")
    await club.uma.slash("unit damage", unit="Tactical", amount=1)
    await club.uma.slash("unit edit", unit="Tactical", name="*Old* Guard")
    report = await finish(club.uma, winner="Red")
    verdict = checked(report.files["game.json"])
    assert (verdict.problems, verdict.complete) == ([], True)

    roster = await club.ann.press(report, "Roster")
    assert "1 of 2 units left · 2 battles" in roster
    assert "*Old* Guard ■■□□ · Suppressed · 2 battles" in roster
    record = await club.ann.pick(roster, "A unit's record", "*Old* Guard")
    newest, oldest = record.text.splitlines()[-2:]
    assert (newest.startswith("Ford, battle 2 "), newest.endswith("victory · lost 1 stand")) == (True, True)
    assert (oldest.startswith("Ford <t:"), oldest.endswith("defeat · lost 1 stand")) == (True, True)
    assert (await club.ann.press(report, "Next battle")).title == "New game: Ford, battle 3"


async def test_the_organiser_sets_the_replacements(club):
    report = await campaign(club)
    await club.ann.slash("campaign replacements", recover=100, refused="only whoever started")
    await club.uma.slash("campaign replacements", recover=101, refused="0 to 100")
    await club.uma.slash("campaign replacements", points=-1, refused="from 0")
    assert not (await club.ann.slash("campaign replacements")).menus
    page = await club.uma.press(await club.uma.slash("campaign roster"), "Replacements")
    card = await club.uma.pick(page, "Set the rule", "Half of losses")
    assert (card.private, "got this once now" in card) == (False, True)
    assert "50%" in card.panel
    assert "50%" in await club.uma.slash("campaign replacements", rebuild=True)
    await club.ann.press(report, "Next battle")
    assert await stands(club.ann) == {"Tactical": 4, "Assault": 4}
    assert "Suppressed" not in await club.ann.slash("board")
    await club.ann.press(await finish(club.uma, winner="draw"), "Next battle")
    assert await stands(club.ann) == {"Tactical": 4, "Scouts": 1, "Assault": 4}


async def test_a_rematch_loses_nobody_their_survivors(club):
    report = await campaign(club)
    await club.bob.press(report, "Rematch")
    saved = await club.ann.slash("army save", name="Left", losses=True)
    assert ("1 unit, with losses" in saved, "finished game Ford" in saved) == (True, True)
    offer = await club.ann.press(report, "Next battle", refused="survivors will keep")
    await club.ann.press(offer, "Next battle in a thread")
    assert await stands(club.ann.at(*club.channel.threads)) == {"Tactical": 3, "Assault": 4}
    await finish(club.uma)
    assert "1 battle" in await club.ann.slash("campaign roster")
    await club.ann.press(report, "Next battle")
    assert await stands(club.ann) == {"Tactical": 3, "Assault": 4}


async def test_the_survivors_of_any_game_can_be_saved_later_and_elsewhere(club):
    report = await battle(club)
    assert {"Next battle", "Roster"}.isdisjoint(report.buttons)
    await club.bob.press(report, "Rematch")
    await club.uma.slash("unit damage", unit="Assault", amount=1)
    whole = await club.ann.slash("army save", name="Whole", losses=True)
    assert ("with losses" in whole, "took no losses" in whole) == (False, True)
    await finish(club.uma, winner="Red")
    await club.server.restart()

    survivors = await club.ann.press(report, "Survivors")
    assert (LOST in survivors, "Scouts" in survivors) == (True, False)
    assert "1 unit, with losses" in await club.ann.submit(await club.ann.press(survivors, "Save Red"), name="Left")
    ann = club.ann.at(club.new_channel("elsewhere"))
    second, first = await ann.suggestions("army save", "game")
    assert (first.partition(" ")[2], second.partition(" ")[2]) == ("Ford", "Ford 2")
    await ann.slash("army save", name="Again", losses=True, game="ford", refused="could be")
    await club.olly.slash("army save", name="Theirs", game=first, refused="no finished game")
    await ann.slash("army save", name="Again", losses=True, game=first)
    await ann.slash("game start", system="imperius")
    await ann.slash("army load", name="Again", side="Red")
    assert await stands(ann) == {"Tactical": 3}


async def test_a_roster_is_loaded_in_any_game_of_its_campaign(club):
    await campaign(club)
    north = club.new_channel("north")
    uma, ann = club.uma.at(north), club.ann.at(north)
    await club.game("imperius", channel=north)
    await ann.slash("army load", name="My campaign roster", refused="no open campaign")
    await uma.slash("game settings", campaign="Winter")
    assert (await ann.suggestions("army load", "name"))[0] == "My campaign roster"
    page = await ann.pick(await ann.open("Load an army"), "Army", "My campaign roster")
    await ann.press(page, page.buttons[0])
    assert await stands(ann) == {"Tactical": 3}
    assert "Suppressed" in await ann.slash("board")


async def test_a_player_keeps_their_own_roster(club):
    report = await campaign(club)
    await club.ann.slash("army save", name="First")
    await club.ann.slash("campaign roster", add="First", refused="every unit")
    await club.bob.slash("campaign roster", player=club.ann, add="First", refused="no saved army")
    theirs = await club.bob.slash("campaign roster", player=club.ann)
    assert (await club.bob.pick(theirs, "A unit's record", "Scouts")).buttons == ["Roster"]

    page = await club.ann.pick(await club.ann.slash("campaign roster"), "A unit's record", "Scouts")
    gone = await club.ann.press(await club.ann.press(page, "Disband"), "Disband")
    assert (gone.title, gone.private, "Scouts" in gone.panel) == ("Ann disbanded Scouts", False, False)
    added = await club.ann.pick(gone.panel, "Add a saved army", "First")
    assert "Scouts" in added.panel
    assert (added.title, added.private) == ("Ann added 1 unit to their roster", False)
    page = await club.ann.pick(await club.ann.slash("campaign roster"), "A unit's record", "Tactical")
    assert "in reserve" in await club.ann.press(page, "Hold in reserve")
    await club.ann.press(report, "Next battle")
    assert await stands(club.ann) == {"Scouts": 2, "Assault": 4}

    await club.uma.slash("campaign end", name="Winter")
    await club.ann.press(await finish(club.uma, winner="Red"), "Next battle", refused="has ended")
    assert "2 units left · 1 battle" in await club.ann.slash("campaign roster")


async def test_a_side_that_the_umpire_runs_fights_on_too(club):
    await club.uma.slash("campaign start", name="Winter")
    await club.uma.slash("campaign replacements", recover=50)
    await club.game("imperius", *UNITS, seated=False, campaign="Winter")
    await club.uma.slash("unit damage", unit="Assault", amount=2)
    await club.uma.press(await finish(club.uma, winner="Red"), "Next battle")
    assert await stands(club.uma) == {"Tactical": 4, "Scouts": 2, "Assault": 3}


async def test_a_whole_battle_fields_the_carriers_apart_and_the_roster_keeps_them_together(club):
    await club.uma.slash("campaign start", name="Winter")
    await club.game("legions", ("Assault", "Blue", "stands 4 caf +2"), campaign="Winter")
    mixed = "Tactical: stands 4 caf +2 points 60\n+ stands 2 caf 0 transport 2"
    await club.ann.press(await club.ann.submit(await club.ann.slash("army import"), units=mixed), "Import")
    await finish(club.uma, winner="Red")
    await club.game("legions", ("Assault", "Blue", "stands 4 caf +2"), campaign="Winter")
    await club.uma.slash("game settings", whole_battle=True)
    await club.ann.slash("army load", name="My campaign roster")
    await club.uma.slash("unit damage", unit="Tactical transport", amount=1)
    await club.ann.press(await finish(club.uma, winner="Red"), "Next battle")
    assert await stands(club.ann) == {"Tactical": 4, "Tactical transport": 1, "Assault": 4}
    assert "1 of 1 unit left · 50 of 60 points · 2 battles" in await club.ann.slash("campaign roster")


async def test_a_roster_over_the_points_limit_must_leave_units_behind(club):
    await club.uma.slash("campaign start", name="Winter")
    await club.game("imperius", ("Tactical", "Red", "stands 4 caf +2 points 80"), campaign="Winter")
    await club.ann.slash("army save", name="First")
    await club.uma.slash("unit edit", unit="Tactical", name="Guard")
    await club.uma.slash("game settings", points_limit=100)
    report = await finish(club.uma, winner="Red")
    await club.ann.slash("campaign roster", add="First")
    await club.bob.press(report, "Next battle", refused="160 points, and the limit is 100")


async def test_deleting_your_data_deletes_your_roster_alone(club):
    report = await campaign(club)
    question = await club.ann.press(await club.ann.slash("privacy"), "Delete my data")
    await club.ann.press(question, "Delete for good")
    assert "No units yet" in await club.bob.slash("campaign roster", player=club.ann)
    assert "Assault" in await club.bob.slash("campaign roster")
    await club.bob.press(report, "Next battle")
    assert await stands(club.bob) == {"Tactical": 3, "Assault": 4}


async def concede(player):
    return await player.press(await player.slash("game concede"), "Concede")


async def skirmish(club):
    """Ann's British carry 2 DP out of it, and Bob concedes."""
    await club.uma.slash("campaign start", name="Winter")
    stats = "kind infantry fp 4 cohesion 6 points 50"
    await club.game("combat-hq", ("British", "Red", stats), ("Germans", "Blue", stats), campaign="Winter")
    await club.ann.slash("unit damage", unit="British", amount=2)
    return await concede(club.bob)


async def record(player, name):
    return await player.pick(await player.slash("campaign roster"), "A unit's record", name)


async def test_whoever_conceded_starts_the_next_battle_whose_report_has_only_its_own_losses(club):
    report = await skirmish(club)
    assert "2 DP taken" in report
    await club.bob.press(report, "Next battle")
    await club.ann.slash("unit damage", unit="British", amount=1)
    report = await concede(club.ann)
    assert ("1 DP taken" in report, "3 DP taken" in report) == (True, False)


async def test_whoever_lost_by_a_claim_starts_the_next_battle(club):
    await club.uma.slash("campaign start", name="Winter")
    await club.game("imperius-alternating", *UNITS, campaign="Winter")
    await charge(club.ann)
    for _ in range(4):
        await club.wait(7 * DAY)
    question = await club.bob.slash("game claim")
    report = await club.bob.press(question, question.buttons[0])
    assert "battle 2" in (await club.ann.press(report, "Next battle")).title


async def test_a_roster_unit_gets_better_only_with_consent(club):
    await club.ann.press(await skirmish(club), "Next battle")
    before = (await club.ann.export())["units"]
    for command, options in (
        ("unit damage", {"amount": -2}),
        ("rally", {"amount": 2}),
        ("unit edit", {"stats": "fp 12"}),
    ):
        await club.bob.press(await club.ann.slash(command, unit="British", **options), "Refuse")
    assert (await club.ann.export())["units"] == before
    await club.bob.press(await club.ann.slash("unit edit", unit="British", stats="fp 5"), "Agree")
    await concede(club.ann)
    assert "FP 5" in await record(club.ann, "British")


async def test_a_roster_unit_keeps_its_markers_and_its_losses_without_consent(club):
    await club.ann.press(await campaign(club), "Next battle")
    await club.bob.press(await club.ann.slash("marker remove", unit="Tactical", marker="Suppressed"), "Refuse")
    await club.ann.slash("unit damage", unit="Tactical", amount=1)
    await club.bob.press(await club.ann.slash("unit remove", unit="Tactical"), "Refuse")
    await concede(club.ann)
    assert "Tactical ■■□□ · Suppressed" in await club.ann.slash("campaign roster")


async def test_a_better_unit_of_the_same_name_does_not_replace_the_rosters(club):
    await club.ann.press(await skirmish(club), "Next battle")
    await club.ann.slash("unit remove", unit="British")
    await club.ann.slash("unit add", name="British", stats="kind infantry fp 12 cohesion 9 points 5")
    await concede(club.ann)
    assert "FP 4" in await record(club.ann, "British")
    assert "50 of 50 points · 2 battles" in await club.ann.slash("campaign roster")


async def test_a_game_with_no_opponent_gives_a_roster_nothing(club):
    await skirmish(club)
    await club.uma.slash("campaign replacements", recover=50)
    before = (await club.ann.slash("campaign roster")).text
    await club.ann.slash("game start", system="combat-hq", campaign="Winter")
    await club.ann.slash("game join", side="Red")
    await club.ann.slash("army load", name="My campaign roster")
    await club.ann.slash("unit edit", unit="British", stats="fp 12", refused="both sides have a player")
    await club.ann.slash("unit add", name="Free", stats="kind infantry fp 4 cohesion 6")
    await concede(club.ann)
    assert (await club.ann.slash("campaign roster")).text == before


async def test_a_scenarios_forces_found_a_roster_but_join_none(club):
    await skirmish(club)
    await club.bob.press(club.public()[-1], "Rematch")
    await club.uma.slash("scenario save", name="Ridge")
    await finish(club.uma)
    await club.uma.slash("game start", scenario="Ridge", campaign="Winter")
    await club.olly.slash("game join", side="Red")
    await club.bob.slash("game join", side="Blue")
    await club.bob.slash("army load", name="My campaign roster")
    await concede(club.bob)
    assert (await club.bob.slash("campaign roster")).choices("A unit's record") == ["Germans"]
    assert "British" in await club.olly.slash("campaign roster")


async def test_a_unit_in_play_cannot_be_disbanded(club):
    report = await skirmish(club)
    question = await club.ann.press(await record(club.ann, "British"), "Disband")
    await club.ann.press(report, "Next battle")
    await club.ann.press(question, "Disband", refused="is fighting in")
    await club.ann.press(await record(club.ann, "British"), "Disband", refused="is fighting in")
    await concede(club.ann)
    empty = (await club.ann.press(question, "Disband")).panel
    assert ("/army import" in empty, "Type a list…" in empty.buttons) == (True, True)
