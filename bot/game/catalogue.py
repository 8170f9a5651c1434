"""The profiles, scenarios and rules pages that a rule system ships, read from the `catalogue.toml` in its package."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

from bot.game.actions import Action, Assault, LessonStep, Recruit
from bot.records import Frozen
from bot.text.words import series


class Guidance(Frozen):
    """What a card says of one step of an author's example."""

    title: str
    text: str


class Scenario(Frozen):
    key: str
    name: str
    system: str
    intro: str
    sides: str
    recruits: tuple[Recruit, ...]
    opening: Assault | None
    lesson: tuple[LessonStep, ...]
    guidance: Mapping[str, Guidance]
    """By the key of a step."""
    setup: tuple[Action, ...]


class Topic(Frozen):
    """One page of /rules, in plain sentences. What the author published is kept apart from what we assume."""

    title: str
    published: tuple[str, ...]
    assumed: tuple[str, ...]


class Catalogue(Frozen):
    credit: str
    topics: tuple[Topic, ...]
    profiles: tuple[Recruit, ...]
    scenarios: tuple[Scenario, ...]
    armies: Mapping[str, tuple[Recruit, ...]]
    """Our examples, by name."""


def load_catalogue(package: str, system: str) -> Catalogue:
    data = tomllib.loads((files(package) / "catalogue.toml").read_text(encoding="utf-8"))
    profiles = {
        entry["name"]: Recruit(entry["name"], (entry["stats"],), note=_provenance(entry.get("published", [])))
        for entry in data["profile"]
    }
    scenarios = [
        Scenario(
            key=entry["key"],
            name=entry["name"],
            system=system,
            intro=" ".join(entry["intro"].split()),
            sides=", ".join(entry["sides"]),
            recruits=tuple(
                Recruit(name, profiles[profile].groups, note=profiles[profile].note, side=side)
                for side, units in entry["sides"].items()
                for name, profile in units.items()
            ),
            opening=Assault(**entry["opening"]) if "opening" in entry else None,
            lesson=tuple(map(_step, entry.get("step", ()))),
            guidance={step["key"]: Guidance(step["title"], step["text"]) for step in entry.get("step", ())},
            setup=tuple(map(Action.load, entry.get("setup", ()))),
        )
        for entry in data["scenario"]
        if entry["system"] == system
    ]
    topics = tuple(
        Topic(entry["title"], tuple(entry.get("published", ())), tuple(entry.get("assumed", ())))
        for entry in data.get("topic", ())
        if entry.get("system", system) == system
    )
    armies = {
        entry["name"]: tuple(replace(profiles[profile], name=name) for name, profile in entry["units"].items())
        for entry in data.get("army", ())
    }
    return Catalogue(data["credit"], topics, tuple(profiles.values()), tuple(scenarios), armies)


def _step(entry: Mapping[str, Any]) -> LessonStep:
    faces = tuple(face for group in entry.get("dice", ()) for face in group)
    return LessonStep(entry["key"], Action.load(entry["action"]), faces)


def _provenance(published: list[str]) -> str:
    return f"Published: {series(published)}. The other stats are examples." if published else "Example stats."
