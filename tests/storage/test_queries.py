import pytest

from storage import history, tables
from storage import queries as q
from storage.changes import Change
from tests.support.rows import ANN, BOB, OTHER_SERVER, SERVER, contents, rows_of

CHANNEL, GAME = SERVER + 1, SERVER + 2


@pytest.fixture
async def filled(store):
    for server in (SERVER, OTHER_SERVER):
        await store.commit(rows_of(server))
    return store


async def texts(rows):
    return [row[0] async for row in rows]


async def test_games(filled):
    expected = q.Snapshot(GAME, SERVER, CHANNEL, "imperius", 7, False, b"state 3", 3, 103)
    assert await q.snapshot(filled, GAME) == expected
    assert await q.snapshot(filled, 1) is None
    assert [game.id for game in await q.games_of(filled, ANN)] == [GAME, OTHER_SERVER + 2]
    assert await q.games_of(filled, BOB) == []
    assert await q.campaign_games(filled, SERVER, "winter") == [expected]
    assert await q.campaign_games(filled, SERVER, "summer") == []
    assert [await q.state_at(filled, GAME, seq) for seq in (2, 4)] == [b"state 2", None]
    assert await texts(history.steps(filled, GAME, 2)) == ["entry 1", "entry 2"]
    assert [await history.undone_steps(filled, GAME, last) for last in (2, 3)] == [set(), {2}]
    assert [await history.steps_that_stand(filled, GAME, last) for last in (2, 3)] == [
        [(1, 7), (2, 7)],
        [(1, 7), (3, 7)],
    ]
    row, orders = await q.channel_state(filled, CHANNEL)
    assert (row.game, row.last_roll, row.board, row.state, orders) == (GAME, 3, 7, b"state 3", {ANN: "stay"})
    assert await q.channel_state(filled, 1) == (None, {})
    assert [await q.last_step_of(filled, GAME, member) for member in (ANN, BOB, 1)] == [3, 2, 0]
    assert [await q.undone(filled, GAME, steps) for steps in ([1, 2], [3], [])] == [[2], [], []]


@pytest.mark.parametrize(("rows", "characters"), [(200, 2**18), (1, 2**18), (200, 1)])
async def test_rolls(filled, monkeypatch, rows, characters):
    monkeypatch.setattr(history, "_ROWS", rows)
    monkeypatch.setattr(history, "_CHARACTERS", characters)
    assert await texts(history.game_rolls(filled, GAME, 3)) == ["old roll", "roll 2", "roll 3"]
    assert await texts(history.rolls_between(filled, CHANNEL, 2, 9)) == ["roll 2", "roll 3"]
    assert [await history.undone_between(filled, CHANNEL, first, 3) for first in (2, 3)] == [{2}, set()]
    assert await texts(history.latest_rolls(filled, CHANNEL)) == ["roll 3", "roll 2", "roll 1"]
    assert await q.recently_typed(filled, ANN, 2) == ["2d6 # Überfall ⚔", "d6"]
    assert await q.revealed(filled, CHANNEL) == {"abc": b"old"}
    assert await q.seeds_in_use(filled, CHANNEL, 5) == [(OTHER_SERVER + 1, b"\0\xff" * 16, 3)]


async def test_the_log_is_paged_both_ways_with_rolls_between_steps(filled):
    async def page(start, most, *, backwards):
        return [(line.seq, line.number) for line in await q.log(filled, GAME, start, most, backwards=backwards)]

    assert await page((0, 0), 9, backwards=False) == [(1, 0), (2, 0), (2, 3), (3, 0)]
    assert await page((2, 0), 1, backwards=False) == [(2, 3)]
    assert await page((2**62, 0), 2, backwards=True) == [(2, 3), (3, 0)]
    assert await page((2, 3), 9, backwards=True) == [(1, 0), (2, 0)]
    assert await q.log(filled, GAME, (0, 0), 1, backwards=False) == [(1, 0, 1, "step 1", 101)]


async def test_each_shard_sees_only_its_own_timers_and_cards(filled):
    for shards, servers in (
        (q.Shards(), [SERVER, OTHER_SERVER]),
        (q.Shards(2, (0,)), [SERVER]),
        (q.Shards(2, (1,)), [OTHER_SERVER]),
        (q.Shards(4, (2, 3)), []),
    ):
        assert sorted(await q.waking(filled, shards, 9)) == [(each + 1, each, 1_800_000_000.25) for each in servers]
        assert sorted(await q.channels_owed(filled, shards)) == [each + 1 for each in servers]
        latest = [(each + 1, each, at) for each in reversed(servers) for at in (3, 2, 1)]
        assert await q.latest_cards(filled, shards, 9) == latest
    assert [card.id for card in await q.undelivered(filled, CHANNEL)] == [SERVER + 12, SERVER + 13]


async def test_armies_campaigns_and_drafts(filled):
    assert [army.key for army in await q.armies(filled, SERVER, ANN)] == ["zulu", "alpha"]
    assert [army.key for army in await q.armies(filled, SERVER, BOB)] == ["alpha", "secret"]
    assert [campaign.name for campaign in await q.campaigns(filled, SERVER)] == ["Winter"]
    assert sorted(await q.drafts_before(filled, 6)) == [SERVER + 20, OTHER_SERVER + 20]
    assert await q.drafts_before(filled, 5) == []


async def test_erasure_takes_all_of_one_server_and_nothing_of_another(store, database):
    await store.commit(rows_of(OTHER_SERVER))
    before, erasure = await contents(database), q.erasure(SERVER)
    assert all(before.values()), "a table has no sample row"
    await store.commit(rows_of(SERVER))
    await store.commit(erasure)
    assert await contents(database) == before


async def test_the_games_in_a_channels_threads(filled):
    async def found(parent, threads=(), ended_since=None):
        return [each.id for each in await q.games_under(filled, SERVER, parent, threads, ended_since)]

    game, change = SERVER + 2, Change()
    assert (await found(77), await found(77, [SERVER + 1, OTHER_SERVER + 1])) == ([], [game])
    change.update(tables.Game, {"id": game}, parent=77)
    change.delete(tables.Seat, game=game)
    await filled.commit(change)
    assert (await found(77), await found(77, (), 2), await found(77, (), 3), await found(78, (), 2)) == (
        [],
        [game],
        [],
        [],
    )


async def test_a_servers_scenarios(filled):
    assert [tuple(row) for row in await q.scenarios(filled, SERVER)] == [("ford", "Ford", "imperius")]
    assert await q.scenario_owners(filled, SERVER) == [ANN]
