"""An import, a change of seats or a restore lets nobody undo a result on their own."""

import asyncio
import json

import pytest

from bot.service.hosting import backups
from tests.support.post import begin, charge, checked, finish, pinged


async def export_before_the_fight(club):
    await begin(club)
    return (await finish(club.ann)).files["game.json"]


async def imported(club, data, channel=None):
    return await club.ann.at(channel or club.channel).slash("game import", file=("game.json", data))


async def test_nothing_is_played_until_each_other_person_agrees(club):
    card = await imported(club, await export_before_the_fight(club))
    assert pinged(card) == ["Bob"]
    await club.ann.slash("assault", attacker="Tactical", target="Assault", refused="waits for Bob")
    await club.ann.slash("game replace", player=club.bob, by=club.olly, refused="waits for Bob")
    await club.ann.slash("game end", winner="Red", refused="waits for Bob")
    await club.olly.slash("game join", side="Blue", refused="waits for Bob")
    for other in (club.ann, club.uma, club.max):
        await other.press(card, "Agree", refused="waits for Bob")
    assert "carry on from this file" in await club.bob.slash("waiting")
    await club.bob.press(await club.bob.slash("play"), "Agree")
    await charge(club.ann)


async def test_a_refusal_frees_the_channel(club):
    report = await club.bob.press(await imported(club, await export_before_the_fight(club)), "Refuse")
    assert "Bob refused the import" in report
    await club.ann.slash("game start", system="legions")


@pytest.mark.parametrize("edited", [False, True])
async def test_the_same_file_again_shows_the_roll_that_it_drops(club, edited):
    data = await export_before_the_fight(club)
    card = await imported(club, data)
    assert "this file lacks" not in card
    await club.bob.press(card, "Agree")
    await charge(club.ann)
    await finish(club.ann)
    if edited:
        file = json.loads(data)
        file["journal"][0]["nonce"] = "7"
        data = json.dumps(file).encode()
    card = await imported(club, data, club.new_channel("elsewhere"))
    assert "I saw 1 roll in the game Imperius Dominatus (alternating) that this file lacks" in card
    assert pinged(card) == ["Bob"]


async def test_an_importer_who_edits_themselves_out_gains_nothing(club):
    data = (await export_before_the_fight(club)).replace(str(club.ann.id).encode(), str(club.ann.id - 10**6).encode())
    card = await imported(club, data)
    assert "may do anything for anyone" in card
    await club.ann.slash("unit remove", unit="Assault", refused="waits for")


async def test_an_importer_cannot_agree_for_a_teammate(club):
    await begin(club)
    await club.bob.press(await club.olly.slash("game join", side="Blue"), "Agree")
    await club.ann.slash("game leave")
    card = await club.olly.slash("game import", file=("game.json", (await finish(club.bob)).files["game.json"]))
    await club.olly.press(card, "Agree", refused="waits for Uma and Bob")


async def test_standing_orders_do_not_come_back_with_the_seat(club):
    await begin(club)
    await club.ann.slash("auto", when_beaten="withdraw")
    await club.ann.slash("game leave")
    await club.uma.press(await club.ann.slash("game join", side="Red"), "Agree")
    await club.server.restart()
    assert "You have none" in await club.ann.slash("auto")
    assert "Stay" in (await charge(club.ann)).buttons


@pytest.mark.parametrize("way_out", ["leave", "hand over", "change sides"])
async def test_nobody_escapes_a_campaign_defeat(club, way_out):
    await club.uma.slash("campaign start", name="Winter")
    await begin(club, campaign="Winter")
    await charge(club.ann)
    if way_out == "leave":
        await club.ann.slash("game leave")
    elif way_out == "hand over":
        await club.ann.slash("game replace", player=club.ann, by=club.olly)
    else:
        await club.bob.press(await club.ann.slash("game join", side="Blue"), "Agree")
    await finish(club.uma, winner="Blue")
    standings = await club.olly.slash("campaign standings")
    assert "Ann · 0 points · 0 won, 0 drawn, 1 lost" in standings
    assert "Bob · 3 points" in standings


async def restored(club, backup):
    await club.server.bot.close_database()
    await backups.restore(str(club.database), backup)
    await club.server.restart()


async def test_after_a_restore_no_lost_button_answers_a_new_request(club, tmp_path):
    await begin(club)
    await asyncio.to_thread(backups.back_up, str(club.database), tmp_path / "backup")
    for _ in range(2):
        lost = await club.ann.slash("unit damage", unit="Assault", amount=1)
        await restored(club, tmp_path / "backup")
        asked = await club.ann.slash("unit remove", unit="Assault")
        assert lost.footer == asked.footer
        await club.bob.press(lost, "Agree", refused="no longer open")
        await restored(club, tmp_path / "backup")
    await club.bob.press(await club.ann.slash("turn next"), "Agree")
    assert not checked((await finish(club.uma)).files["game.json"]).problems


async def test_after_a_restore_the_commitment_comes_before_the_first_roll_and_only_once(club, tmp_path):
    await club.olly.slash("roll", dice="d6")
    await asyncio.to_thread(backups.back_up, str(club.database), tmp_path / "backup")
    await restored(club, tmp_path / "backup")
    for _ in range(2):
        await club.olly.slash("roll", dice="d6")
    _, notice, first, second = club.public()
    assert notice.title == "The host restored a backup"
    assert f"commitment:\n{first.footer[-8:]}" in notice
    assert second.footer[-8:] == first.footer[-8:]


async def test_an_umpire_who_runs_the_other_side_is_asked_and_keeps_it(club):
    await club.game("imperius", ("Mob", "Red", "stands 2 caf 0"), ("Line", "Blue", "stands 2 caf 0"), seated=False)
    await club.ann.slash("game join", side="Red")
    ended = await finish(club.ann)
    assert pinged(ended) == ["Uma"]
    card = await imported(club, ended.files["game.json"])
    assert pinged(card) == ["Uma"]
    await club.uma.press(card, "Agree")
    assert pinged(await club.ann.slash("unit remove", unit="Line")) == ["Uma"]


async def test_a_safeguard_is_not_dropped_unseen_before_the_first_dice(club):
    await club.game("imperius")
    assert pinged(await club.bob.slash("game settings", confirm=True)) == []
    assert pinged(await club.ann.slash("game settings", confirm=False)) == ["Bob"]
    assert pinged(await club.ann.slash("game settings", deadline="5s")) == ["Bob"]


async def test_the_buttons_of_a_request_to_two_sides_name_them(club):
    await club.game("imperius")
    card = await club.max.press(await club.max.slash("game end", winner="Red"), "End game")
    assert [label[:13] for label in card.buttons if label.startswith("Agree")] == ["Agree: (Red) ", "Agree: (Blue)"]
