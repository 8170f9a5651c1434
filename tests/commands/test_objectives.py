"""A game played to a scored end."""

from tests.support.post import checked

UNITS = [("Rifles", "Red", "infantry fp 6"), ("Grenadiers", "Blue", "infantry fp 6")]


async def test_a_game_is_scored_to_its_end_and_its_export_verifies(club):
    await club.max.slash("campaign start", name="Winter")
    await club.game("combat-hq", *UNITS)
    await club.ann.slash("game settings", turns=1, campaign="Winter")
    await club.ann.slash("objective add", name="Bridge", points=3)
    card = await club.ann.press(await club.ann.open("Add an objective"), "Add")
    page = await club.ann.pick(await club.ann.press(card, "Claim objectives"), "Bridge", "Red")
    asked = await club.ann.press(await club.ann.pick(page, "Objective 1", "Contested"), "Claim")
    await club.bob.press(asked, "Agree")
    await club.ann.press(await club.bob.slash("objective score", side="blue", points=1, reason="*Valour*"), "Agree")
    board = await club.olly.slash("board")
    assert "Turn 1 of 1 · Score: Red 0, Blue 1" in board
    assert "Bridge · 3 points a turn · held by Red" in board
    report = await club.bob.press(await club.ann.press(board, "End turn and game"), "Agree")
    assert report.title == "Game over: a win for Red, 3–1"
    assert "Final score: Red 3, Blue 1" in report.files["report.md"].decode()
    assert report.json()["score"]["winner"] == "Red"
    assert not checked(report.files["game.json"]).problems
    assert checked(report.files["game.json"].replace(b'"Red": 3', b'"Red": 9')).problems
    assert "a win for Red, 3–1" in await club.olly.slash("campaign standings")
