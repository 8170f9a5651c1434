"""What the service needs of Discord when there is no interaction to reply to."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.cards.base.card import Card
from bot.pictures.subjects import Subject


class Venue(Enum):
    """The kind of place that an interaction comes from."""

    CHANNEL = auto()
    PRIVATE_THREAD = auto()
    """The bot can answer there, but can't post until someone has mentioned it."""
    OUTSIDE = auto()
    """A DM, or a server that the bot is not a member of. It can only answer."""


class Obstacle(Enum):
    FORBIDDEN = auto()
    NO_ACCESS = auto()
    """The bot can't see the channel."""
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    CLOSED = auto()
    """An archived or locked thread, or any other refusal that trying again will not change."""
    REJECTED = auto()
    """Discord will not take this message, though it may take others."""
    PASSING = auto()
    """Worth trying again later."""


class Undeliverable(Exception):
    def __init__(self, obstacle: Obstacle, needs: str = "") -> None:
        super().__init__(obstacle.name)
        self.obstacle, self.needs = obstacle, needs
        """The permissions that a forbidden request takes, by the names that Discord shows."""


class Outlet(Protocol):
    """Each method may raise Undeliverable."""

    async def post(self, channel: int, card: Card) -> int:
        """Returns the message's id."""

    async def edit(self, channel: int, message: int, card: Card) -> bool:
        """Returns whether the message is pinned."""

    async def pin(self, channel: int, message: int, pinned: bool) -> None: ...

    async def open_thread(self, channel: int, name: str) -> int:
        """Under a channel, or beside a thread or a forum post. Returns the thread's id."""

    def public_threads(self, channel: int) -> list[int]:
        """Those that are not archived, with no request to Discord."""


class Picture(NamedTuple):
    game_id: int
    subject: Subject


@dataclass(frozen=True)
class Showing:
    """A card to reply with, and what must follow."""

    card: Card
    shown: Callable[[int], Awaitable[None]] | None = None
    """Takes the message's id."""
    lost: Callable[[], Awaitable[None]] | None = None
    """For a reply that did not arrive."""
    panel: Card | None = None
    """Takes the place of the private card that was pressed, if one was."""
    following: tuple[AsyncIterator[Card], ...] = ()
    """More cards, as private as the first. They are not stored, so what they hold must be there for the asking."""
    picture: Picture | None = None
    """Of the map. It follows the card."""

    @staticmethod
    async def of(cards: AsyncIterator[Card]) -> "Showing":
        return Showing(await anext(cards), following=(cards,))
