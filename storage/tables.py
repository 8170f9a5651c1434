"""The schema. Any change here needs a migration, and a test checks that the two agree.

Ids are Discord's. A server id of 0 stands for direct messages. Times are Unix seconds.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Dialect, Double, Index, LargeBinary, Text, TypeDecorator, text, true
from sqlmodel import Field, SQLModel


class _Text(TypeDecorator[str]):
    """PostgreSQL's text can't hold the NUL character, which a player can type."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value.replace("\0", "\ufffd") if value and dialect.name == "postgresql" else value


def _id(*, key: bool = False, optional: bool = False, index: bool = False) -> Any:
    return Field(sa_column=Column(BigInteger, primary_key=key, autoincrement=False, nullable=optional, index=index))


def _text(*, key: bool = False, optional: bool = False) -> Any:
    return Field(sa_column=Column(_Text, primary_key=key, nullable=optional))


def _bytes(*, optional: bool = False) -> Any:
    return Field(sa_column=Column(LargeBinary, nullable=optional), repr=False)


def _time(*, optional: bool = False) -> Any:
    return Field(sa_column=Column(Double, nullable=optional))


def _sparse(name: str, *columns: str, having: str) -> Index:
    """An index of the few rows in which one column is set."""
    where = text(f"{having} IS NOT NULL")
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


class Channel(SQLModel, table=True):
    """The only place where a seed is kept until it is revealed."""

    __table_args__ = (_sparse("channel_wake", "wake", having="wake"),)
    id: int = _id(key=True)
    server: int = _id(index=True)
    version: int = _id()
    """Raised by every write, which is refused if the writer had not seen the one before."""
    seed: bytes = _bytes()
    first_roll: int = _id()
    """The number of the first roll under this seed."""
    last_roll: int = _id()
    game: int | None = _id(optional=True)
    """The latest game, even if it is over."""
    reminders: str = _text()
    wake: float | None = _time(optional=True)
    """When the next reminder or deadline is due."""
    era: str = Field(default="", sa_column=Column(_Text, nullable=False, server_default=""))
    """Changed by each restore, and part of the id of every decision from then on."""
    announced: bool = Field(default=True, sa_column=Column(Boolean, nullable=False, server_default=true()))
    """False from a restore until the new seed's commitment has been posted."""


class Seed(SQLModel, table=True):
    """A seed that has been revealed."""

    channel: int = _id(key=True)
    commitment: str = _text(key=True)
    seed: bytes = _bytes()


class Roll(SQLModel, table=True):
    __table_args__ = (
        _sparse("roll_game", "game", "seq", "number", having="game"),
        _sparse("roll_typed", "member", "card", having="typed"),
    )
    channel: int = _id(key=True)
    number: int = _id(key=True)
    game: int | None = _id(optional=True)
    seq: int = _id()
    """The game's step that made the roll, or that it came after."""
    member: int = _id()
    at: float = _time()
    record: str = _text()
    """The roll as an export gives it."""
    owners: str = _text()
    """Whom the dice were rolled for: pairs of a member and a number of dice."""
    summary: str | None = _text(optional=True)
    """A line for the log, unless the roll is part of a step."""
    typed: str | None = _text(optional=True)
    card: int = _id()


class Game(SQLModel, table=True):
    id: int = _id(key=True)
    server: int = _id(index=True)
    channel: int = _id(index=True)
    """0 while its import is under way."""
    stranded: bool
    """Its channel has been deleted."""
    system: str = _text()
    campaign: str | None = _text(optional=True)
    board: int | None = _id(optional=True)
    """The message that is kept current."""
    inherited: bytes | None = _bytes(optional=True)
    """The seeds that an imported game came with."""
    parent: int | None = _id(optional=True)
    """The channel that holds its thread, if that is a public one."""


class InheritedRoll(SQLModel, table=True):
    """A roll that an imported game came with."""

    __tablename__ = "inherited_roll"
    game: int = _id(key=True)
    seq: int = _id(key=True)
    """The step that made the roll, or the last before it that made one."""
    place: int = _id(key=True)
    record: str = _text()


class Step(SQLModel, table=True):
    """The journal. Play only adds to it, and a game's snapshot is the state of its last step."""

    __table_args__ = (_sparse("step_undoes", "game", "undoes", having="undoes"),)
    game: int = _id(key=True)
    seq: int = _id(key=True)
    member: int = _id()
    at: float = _time()
    undoes: int | None = _id(optional=True)
    card: int | None = _id(optional=True)
    summary: str = _text()
    entry: str = _text()
    state: bytes | None = _bytes(optional=True)
    """The game after this step, compressed. Imported steps have none."""


class Card(SQLModel, table=True):
    """A result that must be shown. Its id is its interaction's, so the row also proves that one was applied."""

    __table_args__ = (_sparse("card_undelivered", "channel", having="payload"),)
    id: int = _id(key=True)
    channel: int = _id(index=True)
    at: float = _time()
    message: int | None = _id(optional=True)
    payload: bytes | None = _bytes(optional=True)
    """Cleared once the card has been shown."""


class Seat(SQLModel, table=True):
    """A player or umpire of a game that is not over."""

    game: int = _id(key=True)
    member: int = _id(key=True, index=True)


class StandingOrder(SQLModel, table=True):
    __tablename__ = "standing_order"
    game: int = _id(key=True)
    member: int = _id(key=True)
    orders: str = _text()


class Photo(SQLModel, table=True):
    game: int = _id(key=True)
    data: bytes = _bytes()


class Backdrop(SQLModel, table=True):
    """The background of a game's map."""

    game: int = _id(key=True)
    data: bytes = _bytes()


class Scenario(SQLModel, table=True):
    """A server's own. Its file is the whole of it, and the other texts are for lists."""

    server: int = _id(key=True)
    key: str = _text(key=True)
    member: int = _id()
    name: str = _text()
    system: str = _text()
    briefing: str = _text()
    contents: str = _text()
    file: str = _text()


class Army(SQLModel, table=True):
    server: int = _id(key=True)
    member: int = _id(key=True)
    key: str = _text(key=True)
    shared: bool
    army: str = _text()


class Campaign(SQLModel, table=True):
    server: int = _id(key=True)
    key: str = _text(key=True)
    name: str = _text()
    member: int = _id()
    ended: float | None = _time(optional=True)
    replacements: str | None = _text(optional=True)
    """The rule for what its rosters get back after a battle."""


class Roster(SQLModel, table=True):
    """A player's units in a campaign."""

    server: int = _id(key=True)
    campaign: str = _text(key=True)
    member: int = _id(key=True, index=True)
    version: int = _id()
    """Raised by every write, since games in several channels may end at once."""
    roster: str = _text()


class Draft(SQLModel, table=True):
    """What a private card holds for its buttons, such as the army in a preview."""

    id: int = _id(key=True)
    server: int = _id()
    at: float = _time()
    payload: str = _text()
    member: int | None = _id(optional=True)


class League(SQLModel, table=True):
    """A campaign's entrants, fixtures and reported games."""

    server: int = _id(key=True)
    campaign: str = _text(key=True)
    version: int = _id()
    """Raised by every write, which is refused if the writer had not seen the one before."""
    league: str = _text()


class Erasure(SQLModel, table=True):
    """A channel that a member has yet to be taken out of, at their request."""

    request: int = _id(key=True)
    channel: int = _id(key=True)
    server: int = _id()
    member: int = _id()
    secret: bytes = _bytes()
    """What their anonymous id and name are drawn from. It goes with the request's last row."""


class Fact(SQLModel, table=True):
    """What the bot remembers about itself."""

    key: str = _text(key=True)
    value: str = _text()
