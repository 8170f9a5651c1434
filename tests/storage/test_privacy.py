"""Deleting one person: nothing of them is left in any table, and the others lose nothing."""

import gzip
import json
import random
import re
import shutil
import zlib
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from unittest import mock

import pytest
from sqlmodel import SQLModel

from bot.archive.format import Entry
from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.game.people import ANONYMOUS, Actor
from bot.records import Record
from bot.service.armies import library
from bot.service.dice import rolls
from bot.service.files import reveals
from bot.service.games import campaigns, imports, standing_orders, starts
from bot.service.panel import presses
from bot.service.privacy import asking, erasing, rewriting
from bot.service.privacy.disguise import WORDING
from bot.service.scenarios import library as scenarios
from storage import personal
from storage.changes import Change
from storage.copies import copy_to_postgres
from storage.errors import StorageError
from storage.queries import Shards
from tests.battles.tactics import next_move
from tests.support.databases import sql
from tests.support.post import UNITS, checked, fixed_seeds
from tests.support.rows import OTHER_SERVER, SERVER, contents
from tests.support.served import Served, service

RELEASED = Path(__file__).parents[1] / "released"
UMA, ZOE, BOB = (Actor(700000000000000000 + n, name) for n, name in ((1, "Uma"), (5, '*Zoë* "Z_\\'), (3, "Bob")))


async def traces(database, *words):
    """The tables in which any of these words stands, with all that is compressed unpacked."""
    pattern, found = re.compile("|".join(rf"(?<![^\W_]){word}(?![^\W_])" for word in words)), set()
    for table in SQLModel.metadata.tables:
        for row in await sql(database, f"SELECT * FROM {table}"):
            if any(pattern.search(_unpacked(value)) for value in row):
                found.add(table)
    return found


def _unpacked(value):
    if not isinstance(value, bytes):
        return str(value)
    with suppress(zlib.error):
        value = zlib.decompress(value)
    return value.decode(errors="replace")


async def request(table, person):
    change = Change()
    erasing.listed(change, table.context().id, personal.SEARCH, 0, person.id, b"secret")
    await table.umpire.store.commit(change)


async def erase(table, person):
    await request(table, person)
    assert await erasing._try_each(table.umpire)
    assert not await personal.being_erased(table.umpire.store, person.id)


async def holds(table):
    verdict = checked(data := await table.export())
    assert (verdict.problems, verdict.results_unchecked) == ([], 0)
    return data


async def play_on(table, moves):
    chance = random.Random(table.channel)
    for _ in range(moves):
        if not (game := await table.game()).ending:
            await table.act(*next_move(game, chance))


async def begin(umpire, channel, server=SERVER, *, by=UMA, players=(ZOE, BOB), moves=6, **wishes):
    table = Served(umpire, channel, server)
    await starts.start(table.context(by), "imperius-alternating", None, starts.Wishes(**wishes))
    for name, side, stats in UNITS:
        await table.act(by, a.AddUnit(name, side, stats=f"{stats} wounds 9"))
    for side, player in enumerate(players):
        await table.act(player, a.Join(side))
    await play_on(table, moves)
    return table


async def import_as(table, person, data):
    with mock.patch.object(table, "context", lambda real=table.context: real(person)):
        await table.import_game(data)


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(rewriting, "_REST", 0)


@pytest.fixture
async def umpire(database):
    with fixed_seeds():
        async with service(database) as opened:
            yield opened


async def test_nothing_is_left_and_every_game_still_verifies_imports_and_plays_on(umpire, database):
    lobby = Served(umpire, 1, SERVER)
    await campaigns.start(lobby.context(ZOE), "Winter")
    won = await begin(umpire, 2, campaign="Winter")
    await won.act(UMA, a.End(0))
    left = await begin(umpire, 3, campaign="Winter")
    await left.act(replace(ZOE, name="Zoltan"), a.Leave())
    await left.act(UMA, a.End(1))
    playing = await begin(umpire, 4, OTHER_SERVER)
    await playing.act(ZOE, a.AddUnit("Reserve", "Blue", stats=UNITS[0][2]))
    await standing_orders.auto(playing.context(ZOE), None, None, False, {"when_beaten": "stay"})
    await library.save(playing.context(ZOE), "Guard", None, False, True)
    await scenarios.save(playing.context(ZOE), "Ford", "Hold it.")
    await presses.open_offer(playing.context(ZOE), (await playing.context().playing()).id, None, "add-units")
    await rolls.roll(playing.context(ZOE), "2d6")
    await rolls.roll(playing.context(BOB), "d6", f"for {ZOE.id}")
    awaited = Served(umpire, 5, SERVER)
    await import_as(awaited, BOB, await playing.export())
    assert (await awaited.game()).held
    assert (await awaited.game()).decisions[0].people == (ZOE.id,)
    umpired = await begin(umpire, 6, by=ZOE, players=(UMA, BOB))
    silent = await begin(umpire, 7, players=(UMA, BOB), moves=0)
    await silent.act(replace(UMA, manager=True), a.HandOver(UMA.player, ZOE.player))
    alone = await begin(umpire, 8, by=ZOE, players=())
    everywhere = {"army", "campaign", "card", "draft", "inherited_roll", "roll", "seat", "standing_order", "step"}
    everywhere |= {"scenario", "roster"}
    assert await traces(database, ZOE.id, "Zoë", "Zoltan") == everywhere

    await erase(lobby, ZOE)

    assert await traces(database, ZOE.id, "Zoë", "Zoltan") == set()
    assert (await alone.game()).ending
    assert (await umpired.game()).seats.umpire == UMA.player
    for table in (playing, awaited, umpired, silent):
        game = await table.game()
        assert (game.ending, game.seats.anonymous, game.seats.umpire.id in ANONYMOUS) == (None, (), False)
        await play_on(table, 4)
    for number, table in enumerate((won, left, playing, awaited, umpired, silent, alone), 10):
        copy = Served(umpire, number, SERVER)
        await import_as(copy, BOB, await holds(table))
        assert not (await copy.game()).seats.anonymous
        await copy.agree_to_the_import()
        await play_on(copy, 2)
        await holds(copy)
    standings = (await campaigns.standings(lobby.context(), "Winter")).body
    assert re.search(r"Anonymous \d+\*\* · 3 points · 1 won, 0 drawn, 1 lost", standings), standings
    await starts.rematch(won.context(BOB), (await won.context().playing(or_over=True)).id)
    assert [side.players for side in (await won.game()).seats.sides] == [(), (BOB.player,)]
    await holds(won)


async def test_a_dm_of_ones_own_is_deleted_and_a_shared_one_can_still_be_checked(umpire, database):
    others, own, shared = (Served(umpire, channel, 0) for channel in (1, 2, 3))
    await rolls.roll(others.context(BOB), "d6")
    bobs = await begin(umpire, 4, players=(UMA, BOB))
    await library.save(bobs.context(BOB), "Guard", None, False, True)
    before = await contents(database)
    await rolls.roll(own.context(ZOE), "d20 # Zanzibar")
    await reveals.reveal(own.context(ZOE))
    assert await rolls.recently_typed(own.context(ZOE))
    assert (await asking.delete(own.context(ZOE), 0)).title == "Your data is deleted"
    assert await contents(database) == before
    assert await rolls.recently_typed(own.context(ZOE)) == []
    if "://" not in database:
        assert b"Zanzibar" not in b"".join(file.read_bytes() for file in Path(database).parent.iterdir())

    for person in (BOB, ZOE, BOB):
        await rolls.roll(shared.context(person), "3d6")
    await erase(shared, ZOE)
    assert await traces(database, ZOE.id, "Zoë") == set()
    owed = await sql(database, "SELECT id FROM card WHERE channel = 3 AND payload IS NOT NULL")
    assert len(owed) == 2
    verdict = checked((await reveals.reveal(shared.context(BOB))).card.files[0].data)
    assert (verdict.problems, verdict.rolls_checked) == ([], 3)


@pytest.mark.parametrize("name", ["Red", "Tactical", "refused", "1", "Anonymous", "Bo", '"what":"'])
async def test_a_name_that_is_also_a_side_a_unit_or_a_key_changes_no_ruling(name, tmp_path):
    person = replace(ZOE, name=name)
    async with service(tmp_path / "umpire.db") as umpire:
        table = await begin(umpire, 1, players=(person, replace(BOB, name="Bo Peep")), moves=0)
        await table.act(person, a.Damage("ASSAULT", 1))
        (asked,) = (decision for decision in (await table.game()).decisions if decision.kind == REQUEST)
        await table.act(BOB, a.Press(asked.id, "refuse"))
        await table.act(person, a.Assault("tactical", "Assault"))
        before = await table.game()
        await erase(table, person)
        await holds(table)
        assert (await table.game()).units == before.units
        assert "Bo Peep joined" in await table.log()


async def test_someone_who_asked_again_under_a_new_name(tmp_path):
    async with service(tmp_path / "umpire.db") as umpire:
        table = await begin(umpire, 1, players=(UMA, BOB), moves=0)
        for name in ("Zoë", "Zoltan"):
            await table.act(replace(ZOE, name=name), a.Join(0))
        await erase(table, ZOE)
        await holds(table)


async def test_the_sentences_of_rules_1(tmp_path):
    database, files = tmp_path / "umpire.db", sorted((RELEASED / "rules-1").glob("[!q]*.gz"))
    chosen = [file for file in files if re.search("consent|rematch|undo|imported|dice-1|alternating-2", file.name)]
    async with service(database) as umpire:
        tables = [Served(umpire, channel) for channel, _ in enumerate(chosen, 1)]
        for table, file in zip(tables, chosen, strict=True):
            await table.import_game(gzip.decompress(file.read_bytes()))
        for number, name in ((2, "Ann"), (3, "Bob")):
            person = Actor(700000000000000000 + number, name)
            assert await traces(database, person.id, name) >= {"inherited_roll", "step"}
            await erase(tables[0], person)
            assert await traces(database, person.id, name) == set()
        for table in tables:
            await holds(table)


async def test_a_database_of_the_first_release(database, tmp_path):
    posted = json.loads((RELEASED / "format-1/posted.json").read_bytes())
    ann, file = Actor(int(posted["users"]["ann"]), "ann"), shutil.copy(RELEASED / "format-1/umpire.db", tmp_path)
    if "://" in database:
        await copy_to_postgres(str(file), database)
    async with service(database) as umpire:
        tables = [Served(umpire, int(channel), int(posted["server"])) for channel in posted["channels"].values()]
        assert await traces(database, ann.id, "ann") >= {"roll", "step"}
        await erase(tables[0], ann)
        assert await traces(database, ann.id, "ann", "Ann") == set()
        for table in tables:
            if await table.game():
                await play_on(table, 2)
                await holds(table)


async def test_a_deletion_that_fails_after_any_write_is_finished_by_the_next_process(tmp_path):
    async with service(start := tmp_path / "start.db") as umpire:
        table = await begin(umpire, 1, by=replace(ZOE, name="Zoltan"), moves=5)
        await rolls.roll(table.context(replace(ZOE, name="Zelda")), "d6")
        await request(table, ZOE)
    writes, finished = 0, False
    while not finished:
        database, writes = shutil.copy(start, tmp_path / f"{writes}.db"), writes + 1
        async with service(database) as umpire:
            outcomes = iter([umpire.store.commit] * writes)
            broken = mock.AsyncMock(side_effect=StorageError)
            umpire.store.commit = lambda change, outcomes=outcomes, broken=broken: next(outcomes, broken)(change)
            finished = await erasing._try_each(umpire)
        async with service(database) as umpire:
            await erasing.resume(umpire)
            assert await traces(database, ZOE.id, "Zoë", "Zoltan", "Zelda") == set(), writes
            await holds(Served(umpire, 1, SERVER))
    assert writes > 8


async def test_each_process_does_the_channels_of_its_own_shards(umpire, database):
    tables = [await begin(umpire, n, server, moves=0) for n, server in enumerate((SERVER, OTHER_SERVER), 1)]
    await request(tables[0], ZOE)
    for shard, seated in ((1, [0, 0]), (0, [None, 0]), (1, [None, None])):
        assert (await asking.privacy(tables[0].context(ZOE))).title == "Your data is being deleted"
        umpire.shards = Shards(2, (shard,))
        await erasing.work_off(umpire)
        assert [(await table.game()).seats.side_of(ZOE.id) for table in tables] == seated
    assert await traces(database, ZOE.id, "Zoë") == set()


async def test_an_import_that_was_never_finished_is_deleted(umpire, database):
    table = await begin(umpire, 1)
    with mock.patch.object(imports, "_resume", side_effect=StorageError), pytest.raises(StorageError):
        await import_as(Served(umpire, 2, SERVER), BOB, await table.export())
    assert "inherited_roll" in await traces(database, "Zoë")
    await erase(table, ZOE)
    assert await traces(database, ZOE.id, "Zoë") == set()


async def test_a_corrupt_game_holds_up_no_deletion(tmp_path):
    async with service(database := tmp_path / "umpire.db") as umpire:
        table = await begin(umpire, 1, moves=0)
        await sql(database, "UPDATE step SET state = x'00'")
        await erase(table, ZOE)
        assert await traces(database, ZOE.id, "Zoë") == set()


def test_records_keep_the_shapes_by_which_people_and_wording_are_known():
    """A new field of sentences must be added to WORDING, and no ruled field may take one of those names."""

    def family(kind):
        return {kind}.union(*map(family, kind.__subclasses__()))

    every = [(kind, field) for kind in family(Record) for field in fields(kind)]
    unruled = {field.name for kind, field in every if not field.compare or (kind, field.name) == (Entry, "summary")}
    assert unruled - {"note"} == WORDING, "a unit's note names nobody"
    assert [kind for kind, field in every if field.name in WORDING and field.compare] == [Entry]
    layouts = ([field.name for field in fields(kind)] for kind in family(Record))
    assert {tuple(names[:2]) for names in layouts if {"id", "name"} <= set(names)} == {("id", "name")}
