"""A campaign's league, in and out of its row."""

from typing import NamedTuple

from bot.archive.format import to_json
from bot.leagues.league import League
from bot.records import adapter
from storage import tables
from storage.changes import Change
from storage.store import Store


class Kept(NamedTuple):
    campaign: tables.Campaign
    league: League
    version: int
    """0 for one that has never been stored."""

    def replaced_by(self, league: League) -> Change:
        """A Conflict, if the league has been written or deleted since it was fetched."""
        change, key = Change(), {"server": self.campaign.server, "campaign": self.campaign.key}
        values = {"version": self.version + 1, "league": to_json(league)}
        if self.version:
            change.update(tables.League, key | {"version": self.version}, guarded=True, **values)
        else:
            change.insert(tables.League, **key, **values)
        return change


async def fetch(store: Store, campaign: tables.Campaign) -> Kept:
    row = await store.get(tables.League, campaign.server, campaign.key)
    return (
        Kept(campaign, adapter(League).validate_json(row.league), row.version) if row else Kept(campaign, League(), 0)
    )
