"""Ways in which one player might get round another, or lose a game."""

TROOPS = [("Mob", "Red", "stands 2 caf +0 morale -"), ("Line", "Blue", "stands 3 caf +0 morale -")]
CHARGE = {"attacker": "Mob", "target": "Line", "target_stands": 2}
MOB_WINS = [[9, 9, 1, 1], [5, 5, 5, 5]]
HOUR = 3600


async def test_undo_does_not_put_off_a_deadline_or_spoil_a_button(club):
    await club.game("imperius-alternating", *TROOPS)
    await club.uma.slash("game settings", deadline="1h")
    card = await club.ann.slash("assault", faces=MOB_WINS, **CHARGE)
    await club.wait(0.9 * HOUR)
    await club.bob.slash("marker add", unit="Line", marker="Stalling")
    await club.bob.slash("undo")
    await club.ann.press(card, "Stay", refused="Only Blue")
    (expired,) = await club.wait(0.2 * HOUR)
    assert "Line withdrew" in expired


async def test_an_old_export_says_that_later_rolls_are_dropped(club):
    await club.game("imperius-alternating", *TROOPS)
    file = ("game.json", (await club.ann.slash("game export")).files["game.json"])
    assert "this file lacks" not in await club.ann.at(club.new_channel("copy")).slash("game import", file=file)
    await club.ann.slash("assault", faces=MOB_WINS, **CHARGE)
    ended = await club.ann.press(await club.ann.slash("game end"), "End game")
    assert ended.content == f"<@{club.bob.id}> The game is over."
    again = await club.ann.slash("game import", file=file)
    assert "I saw 1 roll in the game Imperius Dominatus (alternating) that this file lacks." in again
    assert again.content.startswith(f"<@{club.bob.id}>")


async def test_a_campaign_game_is_not_abandoned_alone(club):
    await club.uma.slash("campaign start", name="League")
    await club.game("imperius-alternating", *TROOPS, campaign="League")
    await club.ann.slash("assault", faces=MOB_WINS, **CHARGE)
    asked = await club.bob.press(await club.bob.slash("game end"), "End game")
    assert "counts for nobody" in asked
    assert "Game over" in (await club.ann.press(asked, "Agree")).title


async def test_a_table_that_its_umpire_runs_is_not_taken_over(club):
    await club.game("imperius-alternating", *TROOPS, seated=False)
    await club.olly.slash("game join", side="Red")
    await club.olly.slash("game replace", player=club.uma, by=club.olly, refused="Only Uma")
    await club.olly.slash("game replace", player=club.olly, by=club.uma, refused="neutrality")
    await club.olly.slash("assault", faces=MOB_WINS, **CHARGE)
    asked = await club.olly.slash("undo")
    assert asked.content.startswith(f"<@{club.uma.id}>")
    await club.olly.press(asked, "Agree", refused="Ask Uma")
    assert (await club.uma.press(asked, "Agree")).title.startswith("Undone")


async def test_three_sides(club):
    await club.game("imperius", *TROOPS, ("Third", "Green", "stands 1 caf 0"), sides="Red, Blue, Green")
    await club.olly.slash("game join", side="Green")
    await club.ann.slash("done")
    assert "Blue (Bob): your go" in await club.olly.slash("done")
    asked = await club.ann.slash("turn next")
    await club.bob.press(asked, "Agree: (Blue) end turn 1")
    assert "Agreed by Blue and Olly" in await club.olly.press(asked, "Agree: (Green) end turn 1")
    await club.olly.press(await club.olly.slash("game concede"), "Concede")
    await club.olly.slash("assault", attacker="Third", target="Mob", refused="Green conceded")
    await club.olly.slash("turn next", refused="Green conceded")
    await club.olly.slash("game end", refused="Green conceded")


async def test_a_request_shows_all_that_it_would_do(club):
    await club.game("imperius", *TROOPS)
    assert "stand 1 of Line" in (await club.ann.slash("unit damage", unit="Line", amount=1, stand=1)).title
    lines = "\n".join(f"Unit {number}: stands 1 caf -{number}" for number in range(1, 13))
    preview = await club.ann.submit(await club.ann.slash("army import", side="Blue"), units=lines)
    assert "Unit 12 1 stand · CAF -12" in await club.ann.press(preview, "Import")


async def test_a_player_learns_that_someone_else_gave_their_side_orders(club):
    await club.game("imperius-alternating", *TROOPS)
    await club.uma.slash("auto", side="Red", when_beaten="stay")
    seen = await club.ann.slash("auto")
    assert "has also given orders" in seen
    assert "stay" not in seen
    assert "has also given orders" not in await club.bob.slash("auto")


async def test_an_onlooker_does_not_restart_a_paused_game(club):
    await club.game("imperius", *TROOPS)
    await club.uma.slash("game settings", deadline="1h", remind="off")
    await club.ann.slash("done")
    assert "paused" in (await club.wait(3 * HOUR))[-1]
    await club.olly.slash("game join", side="Red")
    assert await club.wait(3 * HOUR) == []


async def test_a_game_that_nobody_set_up_reminds_nobody(club):
    await club.uma.slash("game start", system="legions")
    assert await club.wait(50 * HOUR) == []


async def test_a_label_cannot_pass_for_a_marker(club):
    await club.game("combat-hq", ("M10", "Red", "afv fp 5"))
    await club.ann.slash("marker add", unit="M10", marker="supressed", refused="Did you mean Suppressed")
    await club.ann.slash("marker add", unit="M10", marker="dp", refused="/unit damage")
    assert "Smoke" in await club.ann.slash("marker add", unit="M10", marker="Smoke")


async def test_the_longest_answers_still_fit_the_assault_card(club):
    await club.game("imperius", *TROOPS)
    plan = await club.ann.press(await club.ann.slash("board"), "Assault")
    for question in ("Attacker's modifier", "Target's modifier"):
        plan = await club.ann.type(plan, question, "1" * 200)
    assert "Assault" not in plan.buttons
    assert "can't read the modifier “111" in plan


async def test_a_game_whose_channel_is_deleted_can_be_rescued(club):
    doomed = club.new_channel("doomed")
    await club.game("imperius", *TROOPS, channel=doomed, name="Siege")
    club.env.inject_error("POST", f"/channels/{doomed.id}/messages", status=404, code=10003)
    await club.wait(25 * HOUR)
    waiting = await club.bob.slash("waiting")
    assert "Siege: its channel is deleted" in waiting
    rescued = await club.bob.press(waiting, "Export Siege")
    assert rescued.private
    assert "Nothing waits" in await club.bob.press(rescued, "Take it off my list")
    imported = await club.bob.slash("game import", file=("a.json", rescued.files["game.json"]))
    assert imported.title == "Imported: Siege"
