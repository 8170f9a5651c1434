"""The profiles, scenarios and rules pages that a rule system ships, read from the `catalogue.toml` in its package."""

import tomllib
from importlib.resources import files

from bot.game.actions import Assault, Recruit
from bot.records import Frozen
from bot.text.words import series


class Scenario(Frozen):
    key: str
    name: str
    system: str
    intro: str
    sides: str
    recruits: tuple[Recruit, ...]
    opening: Assault | None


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
        )
        for entry in data["scenario"]
        if entry["system"] == system
    ]
    topics = tuple(
        Topic(entry["title"], tuple(entry.get("published", ())), tuple(entry.get("assumed", ())))
        for entry in data.get("topic", ())
        if entry.get("system", system) == system
    )
    return Catalogue(data["credit"], topics, tuple(profiles.values()), tuple(scenarios))


def _provenance(published: list[str]) -> str:
    return f"Published: {series(published)}. The other stats are examples." if published else "Example stats."
