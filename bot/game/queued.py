"""A plan: the orders that one player has queued in secret, each with what they saw as they gave it."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from bot.game.actions import AnyAction
from bot.records import Record
from bot.tabletop.model import Placement


class Condition(Record):
    """Of a unit that is to act."""

    unit: int
    damage: int
    engaged: bool
    markers: tuple[str, ...] = ()
    """Those of the rules that outlast its activation."""


class Aim(Record):
    """What a unit has of its target, on a map."""

    unit: int
    target: int
    band: str
    cover: str
    """Empty in the open."""


class Order(Record):
    action: AnyAction
    """It names units by number, so a new name changes nothing."""
    turn: int
    units: tuple[Condition, ...] = ()
    aims: tuple[Aim, ...] = ()
    arrivals: Mapping[int, Placement] = field(default_factory=dict)
    """Where it is meant to leave the units that it moves. Later orders are given from there."""


class Stop(Record):
    """Why an order is not carried out. The channel is told only the `cause`."""

    cause: Literal["hurt", "engaged", "band", "cover", "illegal", "refused", "undone"]
    detail: str


class Plan(Record):
    side: int
    orders: tuple[Order, ...] = ()
    held: bool = False
    """Its side has the go, and its author has taken it in hand. It goes on when they say so, or at their next go."""
    stop: Stop | None = None
