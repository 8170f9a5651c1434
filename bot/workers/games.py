"""Jobs that open many stored games at once."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.archive import states
from bot.cards.base.card import Card
from bot.cards.games.catching_up import LeagueWaits, Located, waiting_card
from bot.cards.games.tables import table_text, tables_card
from bot.game.decisions import Decision
from bot.game.waits import waited_for


class Stored(NamedTuple):
    """`storage.queries.Snapshot`, without the import of storage."""

    id: int
    server: int
    channel: int
    system: str
    board: int | None
    stranded: bool
    state: bytes
    at: float
    message: int | None

    def opened(self) -> Located:
        return Located(states.unpack(self.system, self.state), self.server, self.channel, self.message)


def waiting(user: int, stored: Sequence[Stored], leagues: LeagueWaits, page: int) -> Card:
    games: list[tuple[Located, list[Decision]]] = []
    stranded: dict[int, str] = {}
    for each in stored:
        where = each.opened()
        if each.stranded:
            stranded[each.id] = where.game.name
            continue
        mine = [decision for who, decision in waited_for(where.game, where.game.decisions) if who == user]
        if mine or any(each.player.id == user and each.warned is not None for each in where.game.silences):
            games.append((where, mine))
    games.sort(key=lambda found: min((decision.opened for decision in found[1]), default=0))
    return waiting_card(user, games, stranded, leagues, page)


def tables(stored: Sequence[Stored], page: int) -> Card:
    playing: list[str] = []
    over: list[str] = []
    for each in stored:
        where = each.opened()
        (over if where.game.ending else playing).append(table_text(where))
    return tables_card(playing, over, page)
