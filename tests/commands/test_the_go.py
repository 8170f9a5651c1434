"""Whose go it is, pings, notes, photos and /waiting."""

import io

import pytest
from PIL import Image

from tests.support.post import UNITS, begin, charge, finish, pinged


def picture(colour, size=(40, 30), kind="PNG", mode="RGB", **saving):
    data = io.BytesIO()
    Image.new(mode, size, colour).save(data, kind, **saving)
    return f"photo.{kind.lower()}", data.getvalue()


def photo_on(card):
    assert card.embed.image.url
    return Image.open(io.BytesIO(card.files["table.jpg"]))


async def test_an_activation_passes_the_go_with_one_ping(club):
    await begin(club)
    card = await club.ann.slash("activate", unit="Scouts", note=f"@everyone <@{club.olly.id}> **into** the wood")
    assert pinged(card) == ["Bob"]
    assert "**into** the wood" in card
    assert club.public()[-1].message.id == card.message.id
    assert pinged(await club.bob.slash("marker add", unit="Assault", marker="smoke")) == []
    assert pinged(await club.bob.press(card, "Done")) == ["Ann"]
    await club.bob.press(card, "Done", refused="no longer open")


@pytest.mark.parametrize("system", ["imperius", "legions"])
async def test_without_alternation_only_done_passes_the_go(club, system):
    await club.game(system, ("Scouts", "Red", "stands 2 caf +0"), ("Assault", "Blue", "stands 2 caf +0"))
    assert pinged(await club.ann.slash("activate", unit="Scouts")) == []
    assert "Out of order: the go was with Red" in await club.bob.slash("activate", unit="Assault")
    assert pinged(await club.ann.slash("done")) == ["Bob"]


async def test_nobody_is_pinged_for_a_choice_that_their_own_side_brought_on(club):
    await begin(club)
    await club.ann.press(await club.olly.slash("game join", side="Red"), "Agree")
    card = await charge(club.ann)
    assert pinged(card) == []
    assert pinged(await club.olly.press(card, "Stay")) == ["Bob"]


async def test_the_board_keeps_the_latest_photo(club):
    await begin(club)
    await club.uma.slash("board")
    await club.ann.slash("activate", unit="Scouts", photo=picture("red"))
    await club.bob.slash("done", photo=picture("blue", (3200, 1600)))
    await club.ann.slash("done")
    await club.server.restart()
    await club.bob.slash("done")
    (pinned,) = [card for card in club.public() if card.message.pinned]
    for board in (pinned, await club.olly.slash("board")):
        assert photo_on(board).size == (1600, 800)
        assert photo_on(board).getpixel((5, 5))[2] > 240


async def test_a_photo_is_upright_and_says_nothing_of_where_it_was_taken(club):
    await begin(club)
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "12 Acacia Avenue"
    card = await club.ann.slash("done", photo=picture("red", kind="JPEG", exif=exif, comment="12 Acacia Avenue"))
    assert photo_on(card).size == (30, 40)
    assert b"Acacia" not in card.files["table.jpg"]
    clear = await club.bob.slash("done", photo=picture((0, 0, 0, 0), mode="RGBA"))
    assert photo_on(clear).getpixel((5, 5)) == (255, 255, 255)


async def test_a_bad_photo_loses_nothing(club):
    await begin(club)
    before = await club.ann.export()
    await club.ann.slash("done", photo=("list.pdf", b"%PDF-1.4"), refused="JPEG, PNG")
    await club.ann.slash("done", photo=("cut.png", picture("red")[1][:60]), refused="cut.png")
    await club.olly.slash("done", photo=picture("red"), refused="watching")
    assert await club.ann.export() == before


async def test_waiting_covers_every_game_with_a_link_to_its_card(club):
    await begin(club)
    first = await club.ann.slash("done")
    await club.wait(60)
    other = club.new_channel("other")
    await club.game("imperius-alternating", *UNITS, channel=other, name="Second front")
    second = await club.ann.at(other).press(await charge(club.ann.at(other)), "Stay")
    await club.server.restart()

    card = await club.bob.slash("waiting")
    assert card.private
    links = [card.markdown.index(f"/{each.message.channel.id}/{each.message.id})") for each in (first, second)]
    assert links == sorted(links), "the longest wait comes first"
    assert "Nothing waits for you" in await club.ann.slash("waiting")
    await finish(club.uma.at(other))
    assert "Second front" in card
    assert "Second front" not in await club.bob.slash("waiting")


async def test_a_replacement_inherits_the_open_choice(club):
    await begin(club)
    card = await charge(club.ann)
    assert pinged(await club.max.slash("game replace", player=club.ann, by=club.olly)) == ["Olly"]
    assert "Nothing waits for you" in await club.ann.slash("waiting")
    assert "Tactical" in await club.olly.slash("waiting")
    await club.ann.press(card, "Stay", refused="watching")
    await club.olly.press(card, "Stay")


async def test_a_photo_of_ten_mebibytes(club):
    await begin(club)
    name, data = picture("red")
    assert photo_on(await club.ann.slash("done", photo=(name, data.ljust(10 * 2**20, b"\0")))).size == (40, 30)
    await club.bob.slash("done", photo=(name, data.ljust(10 * 2**20 + 1, b"\0")), refused="10 MiB")
