"""Campaign rosters and finished games, on both databases."""

from bot.game import actions as a
from bot.service.armies import campaign_rosters
from bot.service.games import campaigns, finished, rosters
from storage import schema
from storage.store import open_store
from tests.storage.test_privacy import BOB, SERVER, UMA, ZOE, begin
from tests.support.databases import sql
from tests.support.served import service


async def test_a_campaign_from_before_rosters_gains_them(database, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(schema, "REVISION", "0005")
        async with open_store(database):
            pass

    await sql(database, f"INSERT INTO campaign VALUES ({SERVER}, 'winter', 'Winter', {UMA.id}, NULL)")
    async with service(database) as umpire:
        table = await begin(umpire, 1, campaign="Winter", moves=0)
        await table.act(UMA, a.Damage((await table.game()).living(0)[0].id, 1))
        game = await table.game()
        await table.act(BOB, a.Concede())
        assert len(await finished.labels(table.context(ZOE))) == 1
        campaign = await campaigns.named(table.context(UMA), "Winter")

        async def units():
            return [each.unit for each in (await rosters.fetch(table.context(ZOE), campaign, ZOE.id)).roster.units]

        own = [unit for unit in game.units.values() if unit.side == game.seats.side_of(ZOE.id)]
        assert [unit.stands for unit in await units()] == [unit.stands for unit in own]
        assert any(unit.damage for unit in own)
        await campaign_rosters.replacements(table.context(UMA), "Winter", {"recover": 100, "rebuild": True})
        assert [unit.damage for unit in await units()] == [0] * len(own)
