from tests.support.post import begin, charge, checked
from tests.support.rows import contents


async def test_a_player_deletes_their_data_and_another_takes_the_seat(club):
    await begin(club)
    await charge(club.ann)
    await club.ann.slash("army save", name="Guard")
    board = await club.bob.slash("board")
    kept = await club.ann.slash("privacy")
    assert kept.private
    assert "1 saved army and 1 game in progress" in kept
    question = await club.ann.press(kept, "Delete my data")
    assert "You leave 1 game" in question
    assert (await contents(club.database))["army"]

    done = await club.ann.press(question, "Delete for good")
    assert (done.private, done.title) == (True, "Your data is deleted")
    assert "0 saved armies and 0 games" in await club.ann.slash("privacy")
    await club.wait(5)
    cards = club.public()
    assert cards[-1].title.startswith("Anonymous")
    assert cards[-1].title.endswith("left Red")
    assert ["Ann" in card for card in cards if card.message.id == board.message.id] == [False]
    assert "Ann" not in await club.bob.slash("log")

    await club.uma.press(await club.olly.slash("game join", side="Red"), "Agree")
    await club.olly.slash("withdraw")
    verdict = checked((await club.bob.slash("game export")).files["game.json"])
    assert (verdict.problems, verdict.results_unchecked) == ([], 0)


async def test_an_old_question_deletes_nothing(club):
    await club.ann.slash("roll", dice="d6")
    question = await club.ann.press(await club.ann.slash("privacy"), "Delete my data")
    before = await contents(club.database)
    await club.wait(901)
    await club.ann.press(question, "Delete for good", refused="too old")
    assert await contents(club.database) == before
