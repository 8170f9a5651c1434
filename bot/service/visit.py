"""One interaction, as the service sees it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bot.cards.ids import WAYS_IN
from bot.cards.notices import Redirect
from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.people import Actor
from bot.game.referee import STALE
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.game.table import AnyTable, Call, Table
from bot.game.words import quoted
from bot.rosters import FILE_BYTES
from bot.rules import SYSTEMS
from bot.service.rooms import Room
from storage.store import Store

if TYPE_CHECKING:
    from bot.service.umpire import Umpire


class Playing(NamedTuple):
    id: int
    system: AnySystem
    game: AnyGame

    def table(self, actor: Actor) -> AnyTable:
        """For asking what `actor` may do. It has no dice, and nothing done on it is kept."""
        return Table(self.system, self.game, Call(actor), Given())


@dataclass(frozen=True)
class Visit:
    umpire: "Umpire"
    id: int
    """The interaction's. A timer's is negative."""
    actor: Actor
    channel: int
    server: int
    at: float
    manages_server: bool = False

    @property
    def store(self) -> Store:
        return self.umpire.store

    async def room(self) -> Room:
        """To read. A change needs a `Sitting`."""
        return await self.umpire.rooms.get(self.channel, self.server)

    async def playing(self, game_id: int | None = None, *, or_over: bool = False) -> Playing:
        return playing(await self.room(), game_id, or_over=or_over)


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]

    async def read(self) -> bytes:
        if self.size > FILE_BYTES:
            raise Refusal(f"{quoted(self.name)} is over the limit of {FILE_BYTES // 2**20} MiB. Send a smaller file.")
        return await self.fetch()


def playing(room: Room, game_id: int | None = None, *, or_over: bool = False) -> Playing:
    """The channel's game. A button passes the `game_id` that it was made for."""
    if game_id is not None and (game_id != room.game_id or not (or_over or room.in_play)):
        raise Refusal(STALE if room.in_play else "That game is over. /game start begins another.")
    if room.game is None or room.game_id is None or not (or_over or room.in_play):
        raise Redirect("There is no game in this channel. Begin one with /game start, or with a button.", *WAYS_IN)
    return Playing(room.game_id, SYSTEMS[room.game.system], room.game)
