"""One interaction, as the service sees it."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from bot.cards.base.ids import WAYS_IN
from bot.cards.base.notices import Redirect
from bot.errors import Refusal
from bot.game.people import Actor
from bot.rosters import UPLOAD_BYTES
from bot.service.channels.cache import ChannelState
from bot.service.channels.playing import Playing, playing
from bot.service.core.umpire import Umpire
from bot.service.delivery.outlet import Venue
from bot.text.words import quoted
from bot.workers.pool import in_a_worker
from storage.store import Store

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    umpire: Umpire
    id: int
    """The interaction's. A timer's is negative."""
    actor: Actor
    channel: int
    server: int
    at: float
    manages_server: bool = False
    venue: Venue = Venue.CHANNEL
    parent: int | None = None
    """In a public thread or a forum post, the channel that holds it."""

    @property
    def store(self) -> Store:
        return self.umpire.store

    async def work_out(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """In a worker process, in the actor's turn. Never inside a `Transaction`."""
        return await self.umpire.workers.run(self.actor.id, work, *args, **kwargs)

    def metered(self) -> AbstractContextManager[None]:
        """Around a ruling or a page that may be slow. Refuses an actor who has had their share of the event loop."""
        return self.umpire.flood_gate.metered(self.actor.id, self.at)

    async def work_on(self, upload: "Upload", work: Callable[[str, bytes], T]) -> T:
        """`work` takes the file's name and bytes. A file that waits for its turn is not yet downloaded."""
        async with self.umpire.workers.turn(self.actor.id):
            return await in_a_worker(work, upload.name, await upload.read())

    async def here(self) -> ChannelState:
        """To read. A change needs a `Transaction`."""
        return await self.umpire.channels.get(self.channel, self.server)

    async def playing(self, game_id: int | None = None, *, or_over: bool = False) -> Playing:
        here = await self.here()
        if here.game is None:
            self.require_place_for_a_game()
        return playing(here, game_id, or_over=or_over)

    def require_place_for_a_game(self) -> None:
        """Where the bot can only answer, a game would have no commands, no board and no reminders."""
        if self.venue is Venue.OUTSIDE:
            raise Redirect("There can be no game here.", *WAYS_IN)


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]
    locale: str = ""
    """The sender's language on Discord."""

    async def read(self) -> bytes:
        if self.size > UPLOAD_BYTES:
            raise Refusal(f"{quoted(self.name)} is over the limit of {UPLOAD_BYTES // 2**20} MiB. Send a smaller file.")
        return await self.fetch()


def own_context(umpire: Umpire, channel: int, server: int) -> Context:
    """For what the bot does unasked."""
    return Context(umpire, -secrets.randbits(62), Actor(0, "Umpire"), channel, server, umpire.clock())
