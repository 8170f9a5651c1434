"""Stats for an army builder's text: from the profiles in it, or else from the player's saved units."""

from collections.abc import Mapping
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.rosters import arms, profiles, six_sided
from bot.rosters.builder_text import BuilderText, Detachment, Models, singular
from bot.rosters.roster import Entry, Roster, RosterBuilder
from bot.text.words import count, quoted, series

Groups = list[dict[str, Any]]


def read(builder: RosterBuilder, text: BuilderText) -> Roster:
    """Saved units may be converted already, so they are never mixed with a D6 game's profiles."""
    has_profiles = any(models.characteristics for each in text.detachments for models in each.models)
    if has_profiles and not builder.system.sheet.named("caf"):
        raise Refusal(f"That {text.builder} list is not for {builder.system.title}, which has other stats.")
    saved = {} if has_profiles else {singular(unit.name): unit.groups for unit in reversed(builder.saved)}
    way_out = "Export the list with its profiles." if has_profiles else "Save units of these names with /army save."
    left = []
    for detachment in text.detachments:
        with builder.at(f"Line {detachment.line}"):
            left += _add(builder, detachment, saved)
    if not builder.entries and not builder.faults:
        raise Refusal(
            f"That looks like text from {text.builder}, which has names and numbers but no stats. None of your saved "
            f"units is called {series(map(quoted, dict.fromkeys(left)), 'or', 12)}. {way_out} {text.instead}"
        )
    source = "the profiles in it" if has_profiles else "your saved units of the same names"
    builder.warn(f"That looks like text from {text.builder}. The stats are from {source}.")
    if left:
        builder.warn(f"I have no stats for {series(map(quoted, dict.fromkeys(left)))}. {way_out} {text.instead}")
    found = builder.finish(text.instead)
    return six_sided.offer(builder.system, found, "That list's game") if has_profiles else found


def _add(builder: RosterBuilder, detachment: Detachment, saved: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Gives the names for which there are no stats."""
    place, name = f"Line {detachment.line}", detachment.name[: limits.NAME].rstrip()
    groups, left = _groups(builder, detachment, saved)
    if not groups:
        builder.skip(f"{place} {quoted(name)}", "It has no stats.")
        return [name]
    for models in left:
        builder.skip(f"{count(models.number, 'model')} of {quoted(models.name)} in {quoted(name)}", "It has no stats.")
    for extra in detachment.extras:
        builder.skip(f"{quoted(extra)} in {quoted(name)}", "Upgrades and weapons change no stats here.")
    priced: list[Mapping[str, Any]] = [{**group, "points": None} for group in groups]
    priced[0] = {**groups[0], "points": detachment.points}
    builder.add(Entry(place, name, priced))
    return [models.name for models in left]


def _groups(
    builder: RosterBuilder, detachment: Detachment, saved: Mapping[str, tuple[str, ...]]
) -> tuple[Groups, list[Models]]:
    """A saved unit of the detachment's name and size comes first, then saved units of its models' names."""
    sheet = builder.system.sheet
    whole = [sheet.read(group) for group in saved.get(singular(detachment.name), ())]
    listed = [models for models in detachment.models if models.number]
    stands, wanted = sum(group.get("stands", 0) for group in whole), sum(models.number for models in listed)
    if not sheet.named("stands") or (whole and stands == wanted):
        return whole, []
    stats = [_stats(builder, models, saved) for models in listed]
    if any(stats):
        groups = [each | {"stands": models.number} for models, each in zip(listed, stats, strict=True) if each]
        return groups, [models for models, each in zip(listed, stats, strict=True) if not each]
    if len(whole) == 1 and len(listed) == 1:
        return [whole[0] | {"stands": wanted}], []
    if whole:
        given = count(wanted, "model") if wanted else "no number of models"
        builder.warn(f"The list gives {given} for {quoted(detachment.name)}. I took it as saved, with {stands}.")
    return whole, []


def _stats(builder: RosterBuilder, models: Models, saved: Mapping[str, tuple[str, ...]]) -> dict[str, Any]:
    if models.characteristics:
        stats = profiles.read_stats(builder, models.characteristics, quoted(models.name))
        for name, characteristics in models.weapons:
            arms.add_profile(builder, stats, name, characteristics)
        return stats
    groups = saved.get(singular(models.name), ())
    return builder.system.sheet.read(groups[0]) if len(groups) == 1 else {}
