"""What the stand-in's Discord holds: servers, channels, users, messages and interactions."""

from __future__ import annotations

import asyncio
import itertools
import time
from dataclasses import dataclass, field

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ADMIN, MANAGE_SERVER, VIEW, SEND, ATTACH, PIN = 1 << 3, 1 << 5, 1 << 10, 1 << 11, 1 << 15, 1 << 51
BASIC = VIEW | SEND | ATTACH | 1 << 14 | 1 << 16 | 1 << 31 | 1 << 38  # + embeds, history, commands, threads
ACK_SECONDS, TOKEN_SECONDS, FILE_BYTES = 3.0, 900.0, 10 * 2**20
TOKEN = "stand-in-token"
_counter = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - 1420070400000) << 22 | next(_counter) % (1 << 22))


def walk(components):
    for item in components or ():
        yield item
        yield from walk([*item.get("components", ()), *(item[k] for k in ("accessory", "component") if k in item)])


class ApiError(Exception):
    """ApiError(http_status, discord_code, text): becomes the error response."""


@dataclass(eq=False)
class User:
    name: str
    permissions: int = BASIC
    id: str = field(default_factory=snowflake)


@dataclass(eq=False)
class Server:
    name: str
    shard: int
    id: str
    has_bot: bool = True  # without it, commands come from users who have added the bot to their accounts


@dataclass(eq=False)
class Channel:
    name: str
    server: Server
    bot_permissions: int = BASIC | PIN  # enforced on channel routes and sent as app_permissions
    private_thread: bool = False  # one in which nobody has mentioned the bot, unless `has_bot`
    has_bot: bool = False
    id: str = field(default_factory=snowflake)
    by_id: dict[str, Message] = field(default_factory=dict, repr=False)

    @property
    def messages(self):
        return list(self.by_id.values())


@dataclass(eq=False)
class Message:
    """A message as it stands now: later edits show up in the same object."""

    channel: Channel
    only_for: User | None = None  # set on ephemeral messages
    id: str = field(default_factory=snowflake)
    content: str = ""
    embeds: list[dict] = field(default_factory=list)
    components: list[dict] = field(default_factory=list)
    attachments: list[dict] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # attachment bytes by file name
    allowed_mentions: dict | None = None
    flags: int = 0
    pinned: bool = False

    @property
    def text(self):
        """Everything that a reader sees, but the buttons."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts += [part[key] for part in embed.get("fields", ()) for key in ("name", "value")]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        return [item["label"] for item in walk(self.components) if item["type"] == 2 and not item.get("disabled")]


@dataclass(eq=False)
class Reply:
    """What the bot did with one interaction."""

    user: User
    channel: Channel
    source: Message | None  # the message whose component was used
    id: str = field(default_factory=snowflake)
    event: dict = field(default_factory=dict, repr=False)
    sent_at: float = field(default_factory=time.monotonic)
    ack_seconds: float | None = None  # None: the user saw "The application did not respond"
    ack_type: int | None = None  # 4 message, 5 thinking, 6 silent, 7 update, 8 choices, 9 modal
    data: dict = field(default_factory=dict)  # the choices or the modal
    messages: list[Message] = field(default_factory=list)  # the original response, then follow-ups
    acknowledged: asyncio.Future = field(default_factory=asyncio.Future, repr=False)

    @property
    def message(self):
        assert self.messages, f"the bot posted nothing (ack type {self.ack_type})"
        return self.messages[0]

    def release(self):
        """Wake whoever waits for the acknowledgement: it has come, or it is too late."""
        if not self.acknowledged.done():
            self.acknowledged.set_result(None)


@dataclass(eq=False)
class World:
    shard_count: int = 1
    host: str = ""
    user_install: bool = True  # the application's setting
    logins_left: int = 1000
    logins_reset_ms: int = 0
    bot: User = field(default_factory=lambda: User("bot"))
    users: dict[str, User] = field(default_factory=lambda: {"owner": User("owner", BASIC | ADMIN)})  # by name
    servers: dict[str, Server] = field(default_factory=dict)  # by name
    channels: dict[str, Channel] = field(default_factory=dict)  # by id
    replies: dict[str, Reply] = field(default_factory=dict)  # by interaction id, which is also its token
    commands: dict[str, dict] = field(default_factory=dict)  # the synced tree by top-level name
    application: dict = field(default_factory=dict)  # what its owner has set in the developer portal
    cdn: dict[str, bytes] = field(default_factory=dict)
    _change: asyncio.Future | None = None

    def add_server(self, name, shard, has_bot=True):
        """Discord gives a server to the shard that its id names."""
        stamp, rest = divmod(int(snowflake()), 1 << 22)
        stamp += (shard - stamp) % self.shard_count
        self.servers[name] = Server(name, shard, str(stamp << 22 | rest), has_bot)

    def next_change(self):
        self._change = self._change or asyncio.Future()
        return self._change

    def changed(self):
        if change := self._change:
            self._change = None
            change.set_result(None)
