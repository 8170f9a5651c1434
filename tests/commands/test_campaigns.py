"""Threads, forum posts, rematches and campaigns."""

from tests.support.club import Seen
from tests.support.post import DAY, UNITS, begin, charge, finish, pinged


async def test_a_taken_channel_offers_a_thread_with_dice_of_its_own(club):
    await begin(club)
    await club.olly.slash("roll", dice="d6")
    offer = await club.olly.slash("game start", scenario="imperius-example", name="Table 2", refused="already has")
    card = await club.olly.press(offer, "Start in a thread")
    (thread,) = club.channel.threads
    assert (thread.name, thread.mention in card.markdown) == ("Table 2", True)
    (opening,) = club.public(thread)
    assert opening.title == "New game: Table 2"
    assert "roll 1 " in (await club.olly.at(thread).slash("assault", attacker="Tactical", target="Assault")).footer
    await club.olly.at(thread).slash("game start", system="legions", thread=True)
    assert len(club.channel.threads) == 2


async def test_a_forum_post_is_a_table_and_can_open_another(club):
    forum = club.server.guild.create_forum_channel("battles")
    await club.server.bot.get_channel(forum.id).create_thread(name="First", content="Who plays?")
    (post,) = forum.threads
    await begin(club, post)
    await club.wait(DAY + 1)
    assert pinged(club.public(post)[-1]) == ["Ann"]
    await club.uma.at(post).slash("game start", system="legions", name="Second", thread=True)
    assert [each.name for each in forum.threads] == ["First", "Second"]
    assert club.public(forum.threads[1])[-1].title == "New game: Second"


async def test_a_board_that_an_archived_thread_would_not_edit_catches_up(club):
    await club.uma.slash("game start", scenario="imperius-example", thread=True)
    (thread,) = club.channel.threads
    uma = club.uma.at(thread)
    await uma.slash("board")
    club.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await uma.slash("activate", unit="Scouts")
    assert "Activated" not in Seen(club, *thread.pinned_messages())
    await uma.slash("done")
    assert "Activated" in Seen(club, *thread.pinned_messages())


async def test_a_deadline_in_a_locked_thread_is_shown_at_the_next_command(club):
    await club.uma.slash("game start", system="legions", thread=True)
    (thread,) = club.channel.threads
    await finish(club.uma.at(thread))
    await begin(club, thread, deadline="1h", remind="off")
    await club.ann.at(thread).slash("done")
    club.env.inject_error("POST", f"/channels/{thread.id}/messages", status=400, code=50083, times=None)
    await club.wait(3700)
    await club.bob.at(thread).slash("board")
    assert "no answer from Blue" in club.public(thread)[-1]


async def test_a_rematch_has_the_same_players_and_fresh_units(club):
    await begin(club, deadline="48h")
    fresh = (await club.ann.export())["units"]
    await club.ann.slash("auto", when_beaten="withdraw")
    await charge(club.ann)
    report = await club.ann.press(await club.ann.slash("game concede"), "Concede")
    await club.server.restart()
    await club.olly.press(report, "Rematch", refused="watching")
    card = await club.bob.press(report, "Rematch")
    assert (pinged(card), "the default is" in card) == (["Ann"], True)
    assert (await club.ann.export())["units"] == fresh
    assert "You have none" in await club.ann.slash("auto")
    await club.ann.press(report, "Rematch", refused="another game has begun")
    assert "Game over: a win for Blue" in await club.olly.press(report, "Log")


async def test_a_campaign_gathers_the_games_of_many_channels(club):
    await club.uma.slash("campaign standings", refused="no campaign yet")
    await club.uma.slash("campaign start", name="Été 1944")
    await club.ann.slash("campaign start", name="ete  1944", refused="already")
    north, south = club.new_channel("north"), club.new_channel("south")
    await club.game("imperius", *UNITS, channel=north, name="North", campaign="ete 1944")
    await begin(club, south, campaign="ETE 1944")
    await club.ann.at(north).press(await finish(club.uma.at(north), winner="Blue"), "Rematch")
    await finish(club.uma.at(south), winner="draw")
    await begin(club)
    await finish(club.uma, winner="Red")
    await club.server.restart()

    card = await club.olly.slash("campaign standings")
    table = ["1 · Bob · 4 points · 1 won, 1 drawn, 0 lost", "2 · Ann · 1 point · 0 won, 1 drawn, 1 lost"]
    assert card.text.splitlines()[1:3] == table
    playing, results = (field.value for field in card.embed.fields)
    assert (north.mention in playing, "waiting for Red" in playing) == (True, True)
    assert results.count("<#") == 2

    await club.ann.slash("campaign end", name="Été 1944", refused="only whoever started")
    assert "In progress" not in await club.uma.slash("campaign end", name="Été 1944")
    await club.wait(60)
    await finish(club.uma.at(north), winner="Red")
    assert (await club.olly.slash("campaign standings")).text.splitlines()[1:3] == table
    await club.uma.slash("game start", system="legions", campaign="Été 1944", refused="has ended")
