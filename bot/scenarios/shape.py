"""The keys of a scenario's file. They are stored format."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

FORMAT = 1
WAITS = ("remind", "deadline")
"""The settings that are written as lengths of time."""


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _spelled(value: Any) -> Any:
    return str(value) if type(value) is int else value


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Terrain(Part):
    kind: str
    at: str
    name: str | None = None


class Map(Part):
    size: str | None = None
    landscape: str = "none"
    mission_objective: str | None = None
    terrain: list[Terrain] = []


class Objective(Part):
    name: str
    at: str | None = None
    points: int | None = None


class Unit(Part):
    name: str
    profile: str | None = None
    stats: Annotated[list[str], BeforeValidator(_listed)] = []
    note: str = ""
    damage: list[int] = []
    markers: dict[str, int] = {}
    at: str | None = None
    facing: Annotated[str, BeforeValidator(_spelled)] | None = None
    formation: str | None = None
    aboard: str | None = None


class Side(Part):
    name: str
    zone: str | None = None
    unit: list[Unit] = []


class Document(Part):
    format: int = FORMAT
    name: str
    system: str
    briefing: str = ""
    ladder: list[int] = []
    settings: dict[str, Any] = {}
    map: Map | None = None
    objective: list[Objective] = []
    side: list[Side]
