"""Pictures of the map on cards, the board and the panel; backgrounds and replays."""

import io

from PIL import Image

from bot.service.delivery import pictures
from tests.support.club import Seen

SIX = "stands 6 caf +2 move 10cm"


async def deployed(club, **settings):
    await club.game("imperius", ("Tactical", "Red", SIX), ("Assault", "Blue", SIX))
    if settings:
        await club.uma.slash("game settings", **settings)
    card = await club.uma.slash("map new", terrain="none")
    await club.uma.slash("map place", unit="Tactical", at="I5")
    await club.uma.slash("map place", unit="Assault", at="I8")
    return card


async def begun(club):
    await deployed(club)
    for player in (club.ann, club.bob):
        await player.open("Ready")


def shown(card):
    """The alternative text of the picture that the card shows."""
    assert card.embed.image.url, card
    (text,) = [each.description for each in card.message.attachments if each.filename.startswith(("map.", "battle."))]
    return text


def latest(club, card):
    return next(each for each in club.public() if each.message.id == card.message.id)


async def test_steps_requests_and_the_board_have_their_pictures(club):
    assert shown(await deployed(club)).startswith("The whole table, 180cm by 120cm")
    board = latest(club, await club.ann.slash("board"))
    assert "Tactical at I5" in shown(board)
    assert "TA at I5" in board.text.replace("`", "")
    for player in (club.ann, club.bob):
        await player.open("Ready")
    asked = await club.ann.slash("map place", unit="Tactical", at="J6")
    assert "The unit would be at J6" in shown(asked)
    assert "from I5 to J6" in shown(await club.bob.press(asked, "Agree"))
    await club.wait(5)
    board = latest(club, board)
    assert "Tactical at J6" in shown(board)
    assert not (await club.ann.slash("done")).files
    await club.wait(5)
    now = latest(club, board)
    assert now.footer != board.footer
    assert ([each.id for each in now.message.attachments], shown(now)) == (
        [board.message.attachments[0].id],
        shown(board),
    )
    assert "TA at J6" in (await club.ann.slash("unit show", unit="Tactical")).text.replace("`", "")
    assert "The whole table" in shown(await club.olly.press(board, "Map"))


async def test_a_picture_that_fails_leaves_the_card_and_the_game(club, monkeypatch):
    await deployed(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=40005)
    card = await club.uma.slash("map place", unit="Tactical", at="A1")
    assert ("placed at A1" in card, card.files, card.result.followups) == (True, {}, [])
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "in_a_worker", None)
        board = await club.ann.slash("board")
        assert ("Tactical" in latest(club, board), latest(club, board).files) == (True, {})
    await club.ann.slash("done")
    assert "Tactical at A1" in shown(latest(club, board))


async def test_a_deadline_and_the_panel_have_pictures(club):
    await deployed(club, deadline="1h", remind="off")
    page = await club.ann.open("Place a unit")
    assert (page.private, "Tactical at I5" in shown(page)) == (True, True)
    assert not (await club.ann.press(page, "Back")).files
    page = await club.ann.pick(await club.ann.open("Place a unit"), "At", "1 · B2")
    assert "The unit would be at B2" in shown(page)
    card = await club.ann.press(page, "Place")
    assert (card.private, "from I5 to B2" in shown(card), card.panel.files) == (False, True, {})
    assert "The whole table" in shown(next(card for card in await club.wait(3700) if "has begun" in card))


async def test_a_first_card_in_a_thread_a_move_and_an_assaults_page_have_pictures(club):
    await club.uma.slash("game start", scenario="imperius-example-map", thread=True)
    (thread,) = club.channel.threads
    assert "The whole table" in shown(club.public(thread)[0])
    await begun(club)
    assert "A route from I5 to I6, 10.0cm" in shown(await club.ann.slash("move", unit="Tactical", to="10 S"))
    await club.bob.slash("move", unit="Assault", to="1 E")
    await club.uma.slash("turn next")
    page = await club.ann.open("Assault")
    assert ("Tactical at I6" in shown(page), "Assault at I8" in shown(page)) == (True, True)


async def test_map_show_names_terrain_and_what_a_unit_sees(club):
    await deployed(club)
    await club.uma.slash("map add", kind="wood", at="B2:C3", name="*Black* Wood")
    card = await club.olly.slash("map show", around="black")
    assert (card.private, "*Black* Wood C3" in card, shown(card)[:17]) == (True, True, "The table from A1")
    card = await club.ann.slash("map show", unit="Tactical", public=True)
    assert (card.private, "In sight of Assault" in card, "In sight of Assault" in shown(card)) == (False, True, True)
    await club.ann.slash("map show", around="Z99", refused="Z99")


async def test_a_background_is_a_step_and_comes_off_again(club):
    await deployed(club)
    exif, photo = Image.Exif(), Image.new("RGB", (3000, 2000), "blue")
    exif[0x0112] = 6  # Its left edge is its top.
    photo.paste("red", (0, 0, 1500, 2000))
    photo.save(data := io.BytesIO(), "JPEG", exif=exif)
    board = await club.ann.slash("board")
    await club.ann.slash("map background", refused="no background")
    await club.olly.slash("map background", photo=("table.jpg", data.getvalue()), refused="watching")
    await club.ann.slash("map background", photo=("table.pdf", b"%PDF"), refused="JPEG")
    card = await club.ann.slash("map background", photo=("table.jpg", data.getvalue()))
    await club.wait(5)
    for each in (card, latest(club, board)):
        image = Image.open(io.BytesIO(each.files["map.jpg"]))
        north, south = image.getpixel((1000, 300)), image.getpixel((1000, 530))
        assert (north[0] > 200 > north[2], south[2] > 200 > south[0]) == (True, True)
    assert "A new background" in await club.bob.slash("log")
    assert list((await club.bob.slash("map background")).files) == ["map.png"]


async def test_a_replay_leaves_out_what_was_undone_and_follows_the_report(club):
    await begun(club)
    await club.ann.slash("map replay", refused="nothing has moved")
    await club.uma.slash("map place", unit="Tactical", at="A1")
    await club.bob.press(await club.ann.slash("undo"), "Agree")
    await club.uma.slash("map place", unit="Tactical", at="J6")
    assert "2 frames" in shown(await club.olly.slash("map replay"))
    file, uma = (
        ("game.json", (await club.ann.slash("game export")).files["game.json"]),
        club.uma.at(club.new_channel("copy")),
    )
    assert "The whole table" in shown(await uma.slash("game import", file=file))
    await uma.slash("map replay", refused="since the game was imported")
    report = await club.uma.press(await club.uma.slash("game end", winner="Red"), "End game")
    last = Seen(club, report.result.followups[-1].message)
    assert ("Losses" in report, last.private, "2 frames" in shown(last)) == (True, False, True)
