"""Reminders and deadlines, across restarts."""

from tests.support.post import DAY, HOUR, begin, charge, pinged


async def test_reminders_come_at_their_interval_and_stop_after_three(club):
    await begin(club, remind="8h")
    assert await club.wait(8 * HOUR - 5) == []
    (first,) = await club.wait(10)
    await club.server.restart()
    second, third = await club.wait(38 * HOUR)
    assert [pinged(card) for card in (first, second, third)] == [["Ann"]] * 3
    assert (third.footer, "Snooze" in third.buttons) == ("This is the last reminder.", False)
    assert pinged(await club.ann.press(third, "Done")) == ["Bob"]
    assert [pinged(card) for card in await club.wait(8 * HOUR + 5)] == [["Bob"]]


async def test_a_snooze_is_the_players_own_and_outlasts_a_restart(club):
    await begin(club, remind="1h")
    (reminder,) = await club.wait(HOUR + 1)
    await club.bob.press(reminder, "Snooze", refused="another player")
    assert (await club.ann.press(reminder, "Snooze")).private
    await club.server.restart()
    assert await club.wait(3 * HOUR - 5) == []
    assert len(await club.wait(10)) == 1
    await club.ann.slash("done")
    await club.ann.press(reminder, "Snooze", refused="no longer open")


async def test_durations_are_read_as_people_type_them(club):
    await begin(club)
    await club.ann.slash("game settings", remind="4s", refused="5 seconds")
    await club.ann.slash("game settings", deadline="soon", refused="48h")
    assert "off → 2 days" in await club.ann.slash("game settings", remind="OFF", deadline="2 Days")
    assert await club.wait(2 * DAY - 90) == [], "no reminder"
    assert "no answer from Red" in (await club.wait(180))[0], "the open go has the new deadline"


async def test_deadlines_take_cautious_defaults_then_pause_the_game(club):
    await begin(club, deadline="1h", remind="off")
    card = await charge(club.ann)
    assert f"<t:{int(club.env.now().timestamp()) + HOUR}:R>, the default is Withdraw" in card
    withdrawn, paused = await club.wait(DAY)
    assert "no answer from Red, so the default was taken" in withdrawn
    assert withdrawn.title == "Tactical withdrew"
    assert pinged(withdrawn) == ["Bob"]
    assert "paused until someone acts" in paused
    assert "Paused" in await club.olly.slash("board")
    await club.ann.press(card, "Stay", refused="no longer open")
    await club.server.restart(down_for=HOUR)
    assert await club.wait(12 * HOUR) == []

    await club.ann.slash("marker add", unit="Scouts", marker="smoke")
    assert await club.wait(HOUR - 5) == []
    assert "no answer from Red" in (await club.wait(10))[0]


async def test_the_end_of_a_pause_sets_off_no_reminder(club):
    await begin(club, remind="1h")
    await club.ann.slash("unit damage", unit="Assault", amount=1)
    assert "may Ann" in (await club.wait(HOUR + 1))[0]
    await club.ann.slash("game settings", deadline="10m")
    await club.ann.slash("done")
    assert any("paused" in card for card in await club.wait(3 * DAY))
    await club.bob.slash("marker add", unit="Assault", marker="smoke")
    assert await club.wait(200) == []


async def test_a_deadline_refuses_a_request(club):
    await begin(club, deadline="1h", remind="off")
    before = (await club.ann.export())["units"]
    await club.ann.slash("unit damage", unit="Assault", amount=1)
    await club.wait(HOUR / 2)
    await club.ann.slash("done")
    (card,) = await club.wait(HOUR / 2 + 10)
    assert "the default was taken" in card
    assert "refused" in card.title
    assert (await club.ann.export())["units"] == before


async def test_a_deadline_rolls_with_the_nonce_of_the_action_that_set_it(club):
    await begin(club, confirm=True, deadline="10m", remind="off")
    await club.ann.slash("assault", attacker="Tactical", target="Assault")
    (card,) = await club.wait(601)
    exported = await club.ann.export()
    declared, fought = exported["journal"][-2:]
    assert fought["roll"] == 1
    assert "roll 1 " in card.footer
    assert exported["rolls"][0]["nonce"] == declared["nonce"]
    assert f"nonce {declared['nonce']}" in await club.ann.slash("log")


async def test_after_downtime_each_overdue_timer_fires_once(club):
    quiet = club.new_channel("quiet")
    await begin(club, quiet, remind="1h")
    await begin(club, remind="1h", deadline="1 day")
    await charge(club.ann)
    before = len(club.public()), len(club.public(quiet))
    await club.server.restart(down_for=40 * HOUR)
    await club.wait(HOUR - 60)
    await club.server.restart()
    (expired,), (reminder,) = club.public()[before[0] :], club.public(quiet)[before[1] :]
    assert "default was taken" in expired
    assert expired.title == "Tactical withdrew"
    assert reminder.title.startswith("Reminder")


async def test_a_deleted_channel_stops_its_timers_and_keeps_its_game(club):
    await begin(club, remind="1h")
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=404, code=10003, times=None)
    await club.wait(DAY)
    assert sum(request.path == path for request in club.env.http_requests) == 1
    assert "its channel is deleted" in await club.ann.slash("waiting")
    assert "your go" in await club.ann.slash("board")
