"""A player who vanishes or goes away, the first go, presets, and what the log says of it all."""

from datetime import UTC, datetime

import pytest

from bot.errors import Refusal
from bot.service.timers.dates import read_until
from tests.support.post import DAY, HOUR, UNITS, begin, checked, pinged


async def test_a_game_is_claimed_by_button_counts_in_its_campaign_and_verifies(club):
    await club.uma.slash("campaign start", name="Winter")
    await begin(club, campaign="Winter")
    _, warning = await club.wait(2 * DAY + 60)
    assert (warning.title, pinged(warning)) == ("Warning: no word from Ann", ["Ann"])
    assert "Ann counts as absent" in await club.ann.slash("waiting")
    await club.bob.slash("game claim", refused="72 hours")
    await club.server.restart()
    (absent,) = await club.wait(2 * DAY)
    assert (absent.title, pinged(absent)) == ("Absent: Ann", ["Ann", "Bob"])
    await club.olly.press(absent, "Claim the game", refused="watching")
    question = await club.bob.press(absent, "Claim the game")
    assert question.private
    report = await club.bob.press(question, "Claim the game")
    assert "Red stopped answering in turn 1. Bob claimed the game." in report
    assert pinged(report) == ["Ann"]
    verdict = checked(report.files["game.json"])
    assert (verdict.problems, verdict.complete) == ([], True)
    assert "Bob · 3 points" in await club.uma.slash("campaign standings")
    assert await club.wait(DAY) == []


async def test_a_substitute_takes_over_unless_the_player_is_back(club):
    await begin(club, remind="off")
    _, absent = await club.wait(3 * DAY + 60)
    await club.bob.press(absent, "I'm here", refused="not waiting to hear from you")
    assert (await club.ann.press(absent, "I'm here")).title == "Ann is still here"
    await club.olly.press(absent, "Take over from Ann", refused="no longer absent")
    _, absent = await club.wait(3 * DAY + 60)
    await club.bob.press(absent, "Take over from Ann", refused="a seat already")
    offer = await club.olly.press(absent, "Take over from Ann")
    assert pinged(offer) == ["Bob"]
    seated = await club.bob.press(offer, "Agree")
    assert (seated.title, pinged(seated)) == ("Olly took over from Ann on Red", ["Olly"])


async def test_a_warning_that_could_not_be_posted_does_not_count(club):
    await begin(club, remind="off")
    path = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", path, status=403, code=50013, times=2)
    assert await club.wait(4 * DAY) == []
    assert (await club.bob.slash("game claim")).title == "Bob is waiting for Ann"
    assert [card.title for card in await club.wait(3 * DAY + 60)] == ["Warning: no word from Ann", "Absent: Ann"]


async def test_going_away_by_menu_and_by_date(club):
    await begin(club)
    page = await club.ann.open("Away or absent")
    asked = await club.ann.pick(page, "Away for", "2 days")
    assert pinged(asked) == ["Bob"]
    await club.bob.press(asked, "Agree")
    assert "Ann: away until" in await club.olly.slash("board")
    assert await club.wait(3 * DAY - 90) == []
    assert (await club.wait(180))[0].title.startswith("Reminder")
    await club.ann.slash("game away", until="3/11", refused="3 November")
    form = await club.ann.press(await club.ann.slash("game away"), "Until a date…")
    await club.bob.press(await club.ann.submit(form, until="Friday"), "Agree")
    assert (await club.ann.press(await club.ann.slash("game away"), "I'm back")).title == "Ann is back"


NOW = datetime(2026, 10, 28, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "until"),
    [
        ("Friday", "2026-10-30 23:59"),
        ("wed", "2026-11-04 23:59"),
        ("tomorrow", "2026-10-29 23:59"),
        ("the 3rd of November", "2026-11-03 23:59"),
        ("Nov. 3, 2026", "2026-11-03 23:59"),
        ("2026-11-03", "2026-11-03 23:59"),
        ("2 Sept", "2027-09-02 23:59"),
        ("a week", "2026-11-04 12:00"),
        ("for 1.5 days", "2026-10-30 00:00"),
    ],
)
def test_dates_are_read_as_people_type_them(typed, until):
    assert f"{datetime.fromtimestamp(read_until(typed, NOW), UTC):%Y-%m-%d %H:%M}" == until


@pytest.mark.parametrize("typed", ["", "3", "3/11", "3.11.2026", "31 Nov", "2026-10-27", "9999-12-31", "400 days"])
def test_a_date_that_is_unclear_past_or_far_off_is_refused(typed):
    with pytest.raises(Refusal):
        read_until(typed, NOW)


async def test_by_post_gives_the_first_go_a_ping_and_a_deadline(club):
    lobby = await club.ann.slash("game start", system="imperius-alternating")
    await club.olly.press(lobby, "By post", refused="watching")
    assert "Deadline: off → 2 days" in await club.ann.press(lobby, "By post")
    await club.ann.press(lobby, "Join Red")
    await club.bob.press(lobby, "Join Blue")
    for name, side, stats in UNITS:
        assert await club.wait(2 * DAY + 60) == [], "nobody is late while there is no one to fight"
        card = await (club.ann if side == "Red" else club.bob).slash("unit add", name=name, stats=stats)
    assert pinged(card) == ["Ann"]
    assert "the default is Done" in card
    assert any("no answer from Red" in card for card in await club.wait(2 * DAY + 60))
    assert "Reminder: 24 hours → 10 minutes" in await club.ann.press(await club.ann.slash("game settings"), "Tonight")


async def test_the_first_go_is_pinged_when_the_last_player_joins(club):
    await club.game("imperius-alternating", *UNITS)
    assert pinged(club.public()[-1]) == ["Ann"]


@pytest.mark.parametrize(("deadline", "seconds"), [("24h", DAY), ("10m", 600)])
async def test_a_short_deadline_gets_a_reminder_halfway(club, deadline, seconds):
    await begin(club, deadline=deadline)
    assert await club.wait(seconds / 2 - 90) == []
    (reminder,) = await club.wait(180)
    assert (reminder.title.startswith("Reminder"), pinged(reminder)) == (True, ["Ann"])


async def test_a_failed_reminder_is_tried_again_even_after_a_restart(club):
    await begin(club, remind="2h")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=2)
    assert await club.wait(2 * HOUR + 60) == []
    await club.server.restart()
    assert [pinged(card) for card in await club.wait(120)] == [["Ann"]]
    assert len(await club.wait(DAY)) == 2, "the failures were not among the three"


async def test_the_log_says_who_agreed_whose_deadline_passed_and_what_a_setting_became(club):
    await begin(club, remind="off", deadline="1h")
    await club.bob.press(await club.ann.slash("turn next"), "Agree")
    asked = await club.ann.slash("turn next")
    assert "goes ahead unless it is refused in time" in asked
    (granted,) = await club.wait(HOUR + 60)
    assert (granted.title, pinged(granted)) == ("Turn 3 began", ["Ann"])
    log = await club.olly.slash("log")
    assert "Reminder: 24 hours → off. Deadline: off → 1 hour." in log
    assert "Ann asked, and Bob agreed." in log
    assert "The deadline of Blue passed. Ann asked. It was granted by default." in log


async def test_a_page_of_long_details_ends_early_and_loses_no_step(club):
    umpire = club.person("U" * 32)
    await umpire.slash("game start", system="imperius")
    for step in range(2, 14):
        waits, odd = {"remind": f"{step} weeks", "deadline": f"{step} weeks"}, bool(step % 2)
        switches = {"confirm": odd, "lock_armies": odd, "whole_battle": odd}
        await umpire.slash("game settings", **waits, **switches, turns=step, points_limit=step * 1000)
    last = await club.uma.slash("log")
    first = await club.uma.press(last, "Older")
    assert last.text.count("changed the settings") < 12
    assert (first.text + last.text).count("Points limit: ") == 12
