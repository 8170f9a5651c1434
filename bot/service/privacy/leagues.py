"""Putting an anonymous player in one person's place in every league."""

from bot.game.people import Player
from bot.service.games import stored_leagues
from bot.service.privacy.disguise import Disguise
from storage import personal, tables
from storage.store import Store


async def disguise_in_leagues(store: Store, job: tables.Erasure) -> None:
    """They leave those that have not ended. A final table keeps its places."""
    for campaign in await personal.leagues_naming(store, job.member):
        kept, disguise = await stored_leagues.fetch(store, campaign), Disguise(job.member, job.secret, campaign.server)
        entrant = kept.league.entrant(job.member)
        alias = Player(disguise.alias, disguise.pseudonym(entrant.player.name if entrant else ""))
        league = kept.league if campaign.ended else kept.league.without(job.member)
        await store.commit(kept.replaced_by(league.disguised(job.member, alias)))
