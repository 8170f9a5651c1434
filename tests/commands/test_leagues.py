"""Joining, pairing, fixtures and reports."""

import csv
import io
import json

import pytest

from tests.support.databases import sql
from tests.support.post import DAY, UNITS, begin, charge, checked, finish, pinged


async def league(club, *players, **pairing):
    """Uma organises it."""
    opening = await club.uma.slash("campaign start", name="Winter")
    for player in players:
        await player.press(opening, "Join")
    return await club.uma.slash("campaign pair", **pairing) if pairing else opening


async def reported(by, against, result="won"):
    return await against.press(await by.slash("campaign report", opponent=against, result=result), "Agree")


async def table(club):
    card = await club.olly.slash("campaign standings")
    return [line for line in card.text.splitlines() if " drawn" in line]


async def concede(player):
    return await player.press(await player.slash("game concede"), "Concede")


async def test_a_round_robin_by_buttons_alone(club):
    opening = await league(club, club.ann, club.bob)
    await club.ann.press(opening, "Join", refused="joined already")
    joined = await club.olly.press(opening, "Join")
    await club.ann.press(joined, "Pair", refused="only whoever started")
    first = await club.uma.press(await club.uma.press(joined, "Pair"), "Round-robin")
    assert (first.title, first.private, pinged(first)) == ("Winter · round 1 of 3", False, ["Ann", "Bob", "Olly"])
    assert first.text.splitlines()[1:] == ["Bob v Olly · to play", "Bye, for no points: Ann"]
    await club.uma.press(joined, "Pair", refused="paired with everyone else")
    await club.server.restart()

    await club.ann.press(first, "Bob v Olly", refused="its two players")
    opened = await club.bob.press(await club.bob.press(first, "Bob v Olly"), "Legions Imperialis")
    (thread,) = club.channel.threads
    assert (thread.name, thread.mention in opened.markdown, pinged(opened)) == ("Bob v Olly, round 1", True, ["Olly"])
    assert thread.mention in (await club.olly.press(first, "Bob v Olly")).markdown
    assert f"playing in {thread.mention}" in (await club.olly.press(first, "My fixtures")).markdown
    assert "Red is played by Bob. Blue is played by Olly." in club.public(thread)[0]
    report = await concede(club.olly.at(thread))
    assert checked(report.files["game.json"]).problems == []
    await club.bob.press(first, "Bob v Olly", refused="settled: Bob beat Olly")
    await club.olly.slash("campaign report", opponent=club.bob, result="won", refused="its result stands")

    await club.bob.at(thread).press(report, "Rematch")
    await concede(club.olly.at(thread))
    standings = await club.ann.press(first, "Standings")
    assert ("Bob · 3 points" in standings, standings.text.count("not in the table")) == (True, 1)
    assert "2 fixtures still to play" in standings
    assert (await club.ann.press(standings, "Fixtures")).title == "Winter · round 2 of 3"

    page = await club.ann.pick(await club.ann.press(standings, "Report a game"), "Opponent", "Bob")
    await club.bob.press(await club.ann.press(page, "I won"), "Agree")
    assert (await table(club))[:2] == [
        "1 · Ann · 3 points · 1 won (reported), 0 drawn, 0 lost · ahead on head-to-head",
        "2 · Bob · 3 points · 1 won, 0 drawn, 1 lost (reported)",
    ]
    standings = await club.uma.slash("campaign end", name="Winter")
    assert standings.embed.image.url.endswith("standings.png")
    assert standings.files["standings.png"].startswith(b"\x89PNG")
    rows = list(csv.reader(io.StringIO(standings.files["standings.csv"].decode("utf-8-sig"))))
    assert rows[1] == ["1", "Ann", "3", "1", "1", "0", "0", "3", "3", "1 won (reported)"]
    await club.max.press(opening, "Join", refused="has ended")


async def test_swiss_rounds_go_by_points_with_one_bye_each(club):
    first = await league(club, club.ann, club.bob, club.olly, club.max, club.uma, format="swiss", system="legions")
    assert first.buttons[:2] == ["Ann v Bob", "Olly v Max"]
    assert "Uma · a bye, which counts as a win" in first
    await reported(club.bob, club.ann)
    question = await club.uma.slash("campaign pair")
    assert (question.private, "No result yet: Olly v Max" in question) == (True, True)
    await reported(club.olly, club.max, "drawn")
    second = await club.uma.press(question, "Pair anyway")
    assert (second.buttons[:2], "Ann · a bye" in second) == (["Bob v Olly", "Uma v Max"], True)
    await club.uma.press(question, "Pair anyway", refused="have been made since")
    await club.ann.slash("campaign fixtures", round=3, refused="only 2 rounds")


async def test_a_report_needs_the_opponent_and_can_be_put_right(club):
    await league(club)
    await club.ann.slash("campaign report", opponent=club.ann, result="won", refused="not yourself")
    stale = await club.ann.slash("campaign report", opponent=club.bob, result="drawn")
    asked = await club.ann.slash("campaign report", opponent=club.bob, result="won")
    assert (pinged(asked), "Ann beat Bob" in asked) == (["Bob"], True)
    await club.bob.press(stale, "Agree", refused="replaced")
    for other in (club.ann, club.uma, club.max):
        await other.press(asked, "Agree", refused="only Bob")
    await club.olly.press(asked, "Refuse", refused="between Ann and Bob")
    assert pinged(await club.bob.press(asked, "Refuse")) == ["Ann"]
    await club.bob.press(asked, "Agree", refused="has been answered")
    assert await table(club) == []

    await reported(club.ann, club.bob, "lost")
    await reported(club.ann, club.bob, "drawn")
    await reported(club.bob, club.ann, "none")
    assert (await table(club))[0] == "1 · Bob · 3 points · 1 won (reported), 0 drawn, 0 lost"


async def test_earlier_results_stay_and_a_fixture_counts_once(club):
    await league(club, club.ann, club.bob)
    await begin(club, campaign="Winter")
    await finish(club.uma, winner="Red")
    card = await club.uma.slash("campaign pair", format="round-robin", system="legions")
    await club.ann.slash("campaign report", opponent=club.olly, result="won", refused="have no fixture")
    await club.ann.press(card, "Ann v Bob")
    await reported(club.ann, club.bob)
    await reported(club.ann, club.bob, "drawn")
    await concede(club.ann.at(*club.channel.threads))
    assert (await table(club))[0] == "1 · Ann · 4 points · 1 won, 1 drawn (reported), 0 lost"


async def test_a_fixture_opens_again_if_its_thread_came_to_nothing(club):
    card = await league(club, club.ann, club.bob, format="round-robin", system="legions")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=403, code=50013)
    await club.ann.press(card, "Ann v Bob", refused="Create Public Threads")
    await club.ann.press(card, "Ann v Bob")
    (thread,) = club.channel.threads
    await finish(club.ann.at(thread))
    await club.bob.press(card, "Ann v Bob")
    await concede(club.ann.at(club.channel.threads[1]))
    assert (await table(club))[0].startswith("1 · Bob · 3 points")


@pytest.mark.parametrize(("dice_first", "winner"), [(False, "Ann"), (True, "Bob")])
async def test_changing_sides_moves_the_result_only_before_the_dice(club, dice_first, winner):
    card = await league(club, club.ann, club.bob, format="swiss", system="imperius-alternating")
    await club.uma.press(card, "Ann v Bob")
    uma, ann, bob = (person.at(*club.channel.threads) for person in (club.uma, club.ann, club.bob))
    for name, side, stats in UNITS:
        await uma.slash("unit add", name=name, side=side, stats=stats)
    if dice_first:
        await charge(ann)
    await bob.press(await ann.slash("game join", side="Blue"), "Agree")
    await uma.press(await bob.slash("game join", side="Red"), "Agree")
    await finish(uma, winner="Blue")
    assert (await table(club))[0].startswith(f"1 · {winner} · 3 points")


async def test_a_scenario_opens_with_both_players_seated(club):
    await league(club, club.ann, club.bob)
    await club.uma.slash("campaign pair", scenario="no such", refused="no scenario")
    question = await club.uma.slash("campaign pair", scenario="combat-hq-take-and-hold")
    await club.bob.press(await club.uma.press(question, "Swiss"), "Ann v Bob")
    (opening,) = club.public(*club.channel.threads)
    assert "Ann" in pinged(opening)
    exported = await club.ann.at(*club.channel.threads).export()
    assert checked(json.dumps(exported).encode()).problems == []
    assert exported["units"]


async def test_leaving_forfeits_what_is_not_played_until_one_comes_back(club):
    await league(club, club.ann, club.bob, club.olly, club.max)
    assert "no fixtures" in await club.max.slash("campaign leave")
    card = await club.uma.slash("campaign pair", format="round-robin", system="legions")
    await club.bob.press(card, "Bob v Olly")
    await club.ann.slash("campaign leave", player=club.bob, refused="only whoever started")
    assert pinged(await club.uma.slash("campaign leave", player=club.bob)) == ["Bob"]
    await club.bob.slash("campaign leave", refused="is not in Winter")
    assert await table(club) == [
        "1 · Ann · 3 points · 1 won (forfeit), 0 drawn, 0 lost",
        "2 · Bob · 0 points · 0 won, 0 drawn, 1 lost (forfeit) · has left · ahead on opponents' points",
        "3 · Olly · 0 points · 0 won, 0 drawn, 0 lost",
    ]
    await club.bob.slash("campaign join")
    assert "3 fixtures still to play" in await club.bob.slash("campaign standings")


async def test_deleting_ones_data_and_the_servers(club):
    card = await league(club, club.ann, club.bob, club.olly, format="round-robin")
    await reported(club.ann, club.bob)
    asked = await club.ann.slash("campaign report", opponent=club.olly, result="won")
    await club.ann.press(await club.ann.press(await club.ann.slash("privacy"), "Delete my data"), "Delete for good")
    ((stored,),) = await sql(str(club.database), "SELECT league FROM league")
    assert (str(club.ann.id) in stored, "Ann" in stored) == (False, False)
    await club.olly.press(asked, "Agree", refused="withdrawn")
    olly, anonymous, _ = await table(club)
    assert olly.startswith("1 · Olly · 3 points · 1 won (forfeit), 0 drawn, 0 lost")
    assert anonymous.startswith("2 · Anonymous")

    await club.max.press(await club.max.slash("game purge"), "Delete everything")
    assert not await sql(str(club.database), "SELECT league FROM league")
    await club.uma.slash("campaign start", name="Winter")
    await club.bob.press(card, "Bob v Olly", refused="has been deleted")


async def test_a_long_round_with_awkward_names_is_paged(club):
    players = [club.person(f"{n:02}@everyone{'*_|`😀' * 4}") for n in range(27)]
    first = await league(club, *players, format="round-robin")
    last = await club.ann.press(first, "1 more")
    assert (first.text.count("to play"), last.text.count("to play")) == (12, 1)
    assert players[1].member.name in first
    whom = await players[0].press(await players[0].slash("campaign fixtures"), "Report a game")
    assert [len(menu.options) for menu in whom.menus.values()] == [25, 1]


@pytest.mark.parametrize("winner", ["Blue", "Red", "draw"])
async def test_a_result_against_nobody_does_not_score(club, winner):
    await league(club)
    await club.bob.slash("game start", system="legions", campaign="Winter")
    await club.bob.slash("game join", side="Blue")
    await finish(club.bob, winner=winner)
    assert "no opponent, so not in the table" in await club.bob.slash("campaign standings")
    assert await table(club) == []


async def test_fixtures_and_reports_that_wait_are_shown(club):
    card = await league(club, club.ann, club.bob, format="round-robin", system="legions")
    assert "To play: Ann v Bob." in await club.ann.slash("waiting")
    await club.bob.slash("campaign report", opponent=club.ann, result="won")
    assert "Nothing waits" in await club.bob.slash("waiting")
    assert "Ann v Bob · a report waits for Ann" in await club.olly.slash("campaign fixtures")
    waiting = await club.ann.slash("waiting")
    assert "Bob reports: Bob beat Ann. It waits for you to agree." in waiting
    await club.ann.press(await club.ann.press(waiting, "Fixtures: Winter"), "Refuse: Bob")
    await club.ann.press(card, "Ann v Bob")
    assert "To play" not in await club.ann.slash("waiting")
    await club.bob.slash("campaign report", opponent=club.ann, result="won")
    await concede(club.ann.at(*club.channel.threads))
    assert "Nothing waits" in await club.ann.slash("waiting")


async def test_a_report_is_found_before_pairing_and_only_the_latest_results_are_listed(club):
    await league(club)
    await begin(club, campaign="Winter")
    await finish(club.uma, winner="Blue")
    await reported(club.uma, club.olly)
    await reported(club.olly, club.max)
    await club.bob.slash("campaign report", opponent=club.ann, result="won")
    agreed = await club.ann.press(await club.ann.slash("campaign fixtures"), "Agree: Bob")
    assert (agreed.private, pinged(agreed)) == (False, ["Bob"])
    card = await club.ann.slash("campaign standings")
    assert "Bob · 6 points · 2 won (1 reported), 0 drawn, 0 lost" in card
    latest = [f"{each} (reported)" for each in ("Bob beat Ann", "Olly beat Max", "Uma beat Olly")]
    assert card.text.split("Latest results")[1].strip().splitlines()[:4] == [
        *latest,
        "… and 1 more in the attached file",
    ]
    assert b"a win for Blue" in card.files["standings.txt"]


async def test_a_report_says_what_becomes_of_the_open_game(club):
    card = await league(club, club.ann, club.bob, format="round-robin", system="legions")
    await club.ann.press(card, "Ann v Bob")
    (thread,) = club.channel.threads
    assert "It counts in Winter" in club.public(thread)[0]
    assert "Winter · Ann v Bob, round 1" in await club.olly.slash("board")
    told = f"{thread.mention} is still open, but no longer counts. To close it, use"
    assert told in (await reported(club.ann, club.bob)).markdown
    assert told in (await club.bob.slash("campaign fixtures")).markdown
    assert "counts again" in await reported(club.ann, club.bob, "none")


async def test_a_game_that_is_no_fixture_does_not_promise_points(club):
    await league(club, club.ann, club.bob, format="round-robin")
    assert "only fixtures count" in await club.uma.slash("game start", system="legions", campaign="Winter")
    await finish(club.uma)
    await begin(club, campaign="Winter")
    reminder, _ = await club.wait(2 * DAY + 60)
    await club.wait(2 * DAY)
    question = await club.bob.slash("game claim")
    assert ("only fixtures count" in question, "It counts" in question) == (True, False)
    await club.bob.press(question, "Claim the game")
    board = await club.bob.press(reminder, "Board")
    assert ("stopped answering" in board, "conceded" in board) == (True, False)
