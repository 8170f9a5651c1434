"""What can be asked of a game. A slash command, a button, a standing order and a deadline all make these."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from bot import limits
from bot.game.people import Player
from bot.game.versions import stored_seconds
from bot.records import Record, Tagged

Ref = int | str
"""A unit or a side: its number, from a button, or its name as typed."""
Value = bool | int | str
Seconds = Annotated[int, BeforeValidator(stored_seconds)]
"""0 turns a reminder or a deadline off."""


class Action(Tagged):
    undoable: ClassVar[bool] = True
    quiet: ClassVar[bool] = False
    """Whether it only prepares the next order, so that its button posts no card."""
    since: ClassVar[int] = 1
    """The first version of the rules that has it."""

    def answered(self, answers: Mapping[str, Any]) -> Self:
        """This action with a form's answers filled in."""
        return replace(self, **answers)


AnyAction = Annotated[Action, PlainValidator(Action.load), PlainSerializer(Action.dump)]


_Marker = tuple[Annotated[str, Field(max_length=limits.LABEL)], Annotated[int, Field(ge=1)]]
Markers = Annotated[tuple[_Marker, ...], Field(max_length=limits.MARKERS_ON_UNIT)]
"""Each one's key and count."""


class Origin(Record):
    """Which unit of a campaign's roster this is, and how it took the field."""

    id: str
    stands: tuple[tuple[int, int], ...]
    """For each stand: its place in the roster's unit, and the damage that it came with."""
    markers: Markers = ()


class Recruit(Record):
    """A unit outside any game: a profile, a line of a roster, part of a saved army."""

    name: str
    groups: tuple[str, ...]
    """The stats of each run of like stands, as `Sheet.read` takes them."""
    damage: tuple[int, ...] = ()
    """DP or wounds already taken, stand by stand."""
    note: str = ""
    side: str = ""
    markers: Markers = ()
    origin: Origin | None = None


class LessonStep(Record):
    """One step of an author's example, with faces under which the next step can follow."""

    key: str
    action: AnyAction
    faces: tuple[int, ...] = ()


class Start(Action, tag="start"):
    undoable: ClassVar[bool] = False
    name: str | None = None
    sides: str | None = None
    recruits: tuple[Recruit, ...] = ()
    intro: str = ""
    opening: AnyAction | None = None
    campaign: str = ""
    lesson: tuple[LessonStep, ...] = ()
    setup: tuple[AnyAction, ...] = ()
    """What a scenario does before its first card, such as making a map and placing its units."""
    players: tuple[Player, ...] = ()
    """Those who are seated from the start, one on each side in turn."""


class Join(Action, tag="join"):
    undoable: ClassVar[bool] = False
    side: Ref


class Leave(Action, tag="leave"):
    undoable: ClassVar[bool] = False


class HandOver(Action, tag="hand-over"):
    undoable: ClassVar[bool] = False
    player: Player
    by: Player


class Concede(Action, tag="concede"):
    undoable: ClassVar[bool] = False
    side: Ref | None = None


class End(Action, tag="end"):
    undoable: ClassVar[bool] = False
    winner: Ref | None = None


class Configure(Action, tag="configure"):
    confirm: bool | None = None
    remind: Seconds | None = None
    deadline: Seconds | None = None
    campaign: str | None = None
    """A campaign's name, or empty to leave the present one."""
    house: Mapping[str, str] = field(default_factory=dict)
    whole_battle: bool | None = None
    turns: int | None = None
    points_limit: int | None = None
    """For these two, 0 is none."""
    lock_armies: bool | None = None


class AddUnit(Action, tag="add-unit"):
    name: str
    side: Ref | None = None
    profile: Recruit | None = None
    stats: str | None = None
    copies: int = 1


class Muster(Action, tag="muster"):
    """Add a whole list. A recruit that names no side joins `side`."""

    recruits: tuple[Recruit, ...]
    side: Ref | None = None


class Attach(Action, tag="attach"):
    unit: Ref
    profile: Recruit | None = None
    stats: str | None = None


class Damage(Action, tag="damage"):
    unit: Ref
    amount: int
    stand: int | None = None


class Edit(Action, tag="edit"):
    unit: Ref
    name: str | None = None
    stats: str | None = None
    stand: int | None = None


class Arm(Action, tag="arm"):
    """Give a unit's stands a weapon or, with no stats, take it off."""

    since: ClassVar[int] = 2
    unit: Ref
    name: str
    stats: str | None = None
    stand: int | None = None


class Remove(Action, tag="remove"):
    unit: Ref


class AddMarker(Action, tag="add-marker"):
    unit: Ref
    marker: str
    count: int = 1


class RemoveMarker(Action, tag="remove-marker"):
    unit: Ref
    marker: str
    count: int = 1


class Assault(Action, tag="assault"):
    attacker: Ref
    target: Ref
    support: Ref | None = None
    options: Mapping[str, Value] = field(default_factory=dict)


class Fight(Action, tag="fight"):
    unit: Ref | None = None


class Stay(Action, tag="stay"):
    unit: Ref | None = None


class Withdraw(Action, tag="withdraw"):
    unit: Ref | None = None


class Consolidate(Action, tag="consolidate"):
    unit: Ref | None = None
    stands: int | None = None
    target_stands: int | None = None
    to: str | None = None
    """A place, on a map."""


class MoveTo(Action, tag="move-to"):
    """On a map."""

    since: ClassVar[int] = 2
    unit: Ref
    to: str
    facing: str | None = None
    formation: str | None = None
    approach: str | None = None
    group: str | None = None
    """The others of a Command Group, with commas between them."""


class Activate(Action, tag="activate"):
    unit: Ref
    note: str | None = None


class Rally(Action, tag="rally"):
    unit: Ref
    amount: int | None = None


class Done(Action, tag="done"):
    note: str | None = None


class NextTurn(Action, tag="next-turn"):
    force: bool = False


class Seal(Action, tag="seal"):
    """A side has given its secret orders for the turn. They are no part of this action."""

    since: ClassVar[int] = 2
    side: int
    sealed: bool = True
    """False opens them again."""


class Undo(Action, tag="undo"):
    undoable: ClassVar[bool] = False


class Restage(Action, tag="restage"):
    """Set the example up afresh, at the step that it has reached."""

    since: ClassVar[int] = 2


class SkipStep(Action, tag="skip-step"):
    since: ClassVar[int] = 2


class Press(Action, tag="press"):
    """Take one option of one pending decision."""

    decision: str
    option: str
    answers: Mapping[str, str] = field(default_factory=dict)


class Expire(Action, tag="expire"):
    """A decision's deadline has passed."""

    decision: str
