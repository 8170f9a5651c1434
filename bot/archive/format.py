"""The records of an export or a reveal. docs/dice.md describes the file; the database keeps the same records."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any

from pydantic import FailFast

from bot.archive import first_rules
from bot.archive.quick import QuickFight
from bot.dice.stream import Span
from bot.game.events import Event
from bot.game.people import Actor
from bot.game.referee import Outcome
from bot.game.ruling import Call
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.game.versions import RULES
from bot.records import Record, adapter
from bot.tabletop.lengths import MM
from bot.tabletop.model import Placement
from bot.text import names

FORMAT = 1
UNPACKED_BYTES = 50 * 2**20
BYTES_A_VALUE = 20
"""Parsed JSON takes memory by the value, not by the byte, so a limit on bytes is also made one on values."""
NOTATION = "notation 2"
"""The rules version of /roll, raised whenever the same text and dice would give another result."""

VERSIONS = {"1.1": 1} | {str(rules): rules for rules in range(2, RULES + 1)}
"""Each version of a game's rules, by the name that a file gives it."""

Json = dict[str, Any]


class SeedRecord(Record):
    commitment: str
    seed: str | None
    first: int | None = None
    last: int | None = None
    """The numbers of the file's first and last roll under this seed."""


class RollRecord(Record):
    """Made by a step of a game, by /roll (`typed`), or by /quick."""

    number: int
    nonce: str
    commitment: str
    dice: tuple[tuple[int, int], ...]
    by: str = ""
    step: int | None = None
    undone: bool = False
    typed: str | None = None
    label: str = ""
    quick: QuickFight | None = None
    rules: str = ""
    result: str | None = None
    checksum: str | None = None
    """Only in a file. Without it, one edited nonce in six would give the same single D6 and go unnoticed."""


class Entry(Record):
    """One step of a game. Actions and events stay as JSON, exactly as the rules that it names wrote them."""

    seq: int
    at: float
    actor: Actor
    nonce: str
    rules: str
    action: Json
    summary: str
    """The title of its card. It is wording, so nothing checks it, and an import writes it afresh."""
    events: tuple[Json, ...]
    ordered: Mapping[str, str] = field(default_factory=dict)
    roll: int | None = None
    rolled_for: tuple[int, ...] = ()
    pools: tuple[Span, ...] = ()
    """What each of its dice was for. Rules 1 kept no record of that."""
    era: str = ""
    plans: tuple[Any, ...] = ()
    """The routes and places that the planner proposed. A replay checks that they are legal."""

    @property
    def call(self) -> Call:
        return Call(self.actor, self.at, self.nonce, self.era)

    def swing(self) -> int:
        if VERSIONS.get(self.rules) == 1:
            return sum(map(first_rules.swing, self.events))
        return sum(Event.load(event).swing() for event in self.events)


class Part(Record):
    """What is too large for one file is cut, in the order of play, into several. The last has the game's state."""

    of: str
    """The same in every part of one export."""
    number: int
    last: bool = False
    undone: tuple[int, ...] = ()
    """In the first part: every step of the game that was undone, so that a replay knows what it must go back to."""


class Archive(Record):
    """A reveal has only `seeds` and `rolls`."""

    seeds: Annotated[tuple[SeedRecord, ...], FailFast()]
    rolls: Sequence[RollRecord]
    format: int = FORMAT
    system: str | None = None
    name: str | None = None
    turn: int | None = None
    units: tuple[Json, ...] | None = None
    map: Json | None = None
    score: Json | None = None
    journal: Sequence[Entry] = ()
    state: Json | None = None
    """What an import carries on from: the game as it stands, or as it stood just before it ended."""
    part: Part | None = None

    @property
    def is_last(self) -> bool:
        return self.part is None or self.part.last


def entry_of(call: Call, action: Json, outcome: Outcome, summary: str, roll: int | None) -> Entry:
    events = tuple(event.dump() for event in outcome.events)
    made = (call.at, call.actor, call.nonce, str(RULES), action, summary, events, outcome.ordered)
    return Entry(outcome.game.seq, *made, roll, outcome.rolled_for, outcome.pools, call.era, outcome.plans)


def exported_units(system: AnySystem, game: AnyGame) -> tuple[Json, ...]:
    return tuple(
        {
            "name": unit.name,
            "side": game.side_name(unit.side),
            "destroyed": unit.destroyed,
            **system.exported(unit),
            "markers": {names.slug(marker): count for marker, count in unit.markers.items()},
            **_exported_place(game, unit.id),
        }
        for unit in game.units.values()
    )


def exported_map(game: AnyGame) -> Json | None:
    """In millimetres."""
    if game.map is None:
        return None
    layout = game.map.layout
    terrain = [{"name": p.name, "kind": p.kind, "points": list(map(_in_mm, p.points))} for p in layout.terrain]
    return {"width": layout.width / MM, "height": layout.height / MM, "terrain": terrain}


def exported_score(game: AnyGame) -> Json | None:
    if game.scoring is None:
        return None
    sides = [side.name for side in game.seats.sides]
    objectives = [
        {"name": each.name, "holder": None if each.holder is None else sides[each.holder], "contested": each.contested}
        | ({"at": _in_mm(each.at)} if each.at else {})
        for each in game.objectives
    ]
    score: Json = {"points": {name: game.score(side) for side, name in enumerate(sides)}, "objectives": objectives}
    if game.ending:
        score["winner"] = None if game.ending.winner is None else sides[game.ending.winner]
    return score


def _exported_place(game: AnyGame, unit: int) -> Json:
    if game.map is None:
        return {}
    placement = game.map.placed.get(unit, Placement(()))
    standing = (disc for disc, stand in zip(placement.stands, game.units[unit].stands, strict=False) if stand.alive)
    return {"positions": [_in_mm(disc) for disc in standing if disc], "facing": placement.facing}


def _in_mm(lengths: Sequence[int]) -> list[float]:
    return [length / MM for length in lengths]


def checksum(roll: RollRecord) -> str:
    dice = ",".join(f"{sides}/{face}" for sides, face in roll.dice)
    return hashlib.sha256(f"{roll.commitment}:{roll.number}:{roll.nonce}:{dice}".encode()).hexdigest()[:16]


def to_json(record: Record) -> str:
    return adapter(type(record)).dump_json(record, exclude_defaults=True).decode()


def values_in(text: bytes) -> int:
    return sum(map(text.count, (b",", b"[", b"{")))
