"""Saved armies, and the profiles that a player can name: a system's own, and the units of those armies."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.game import recruits
from bot.game.actions import Recruit
from bot.game.system import AnySystem
from bot.records import Record, adapter
from bot.rules import SYSTEMS
from bot.service.core.context import Context
from bot.text import names
from storage import queries


class SavedArmy(Record):
    name: str
    system: str
    by: str
    recruits: tuple[Recruit, ...]
    losses: bool = False

    def suits(self, system: AnySystem) -> bool:
        return self.system in SYSTEMS and SYSTEMS[self.system].sheet is system.sheet


class Shelved(NamedTuple):
    army: SavedArmy
    owner: int
    shared: bool


async def library(context: Context) -> list[Shelved]:
    """The caller's armies in this server, then those that others have shared."""
    rows = await queries.armies(context.store, context.server, context.actor.id)
    return [Shelved(adapter(SavedArmy).validate_json(row.army), row.member, row.shared) for row in rows]


def examples() -> list[SavedArmy]:
    """The armies that come with the rule systems."""
    return [
        SavedArmy(name, system.key, "", army)
        for system in SYSTEMS.values()
        for name, army in system.catalogue.armies.items()
    ]


async def known(context: Context, system: AnySystem) -> list[Recruit]:
    return among(system, (each.army for each in await library(context) if each.army.suits(system)))


def among(system: AnySystem, suitable: Iterable[SavedArmy]) -> list[Recruit]:
    """Of several with one name, a saved one comes before a shipped one, and one at full strength before survivors."""
    armies = sorted(suitable, key=lambda army: army.losses)
    saved = (replace(recruit, damage=(), side="") for army in armies for recruit in army.recruits)
    by_name: dict[str, Recruit] = {}
    for profile in (*saved, *system.catalogue.profiles):
        by_name.setdefault(names.fold(profile.name), profile)
    return list(by_name.values())


async def named(context: Context, typed: str | None) -> Recruit | None:
    """For the channel's game."""
    return None if typed is None else find(await known(context, (await context.playing()).system), typed)


def find(profiles: Sequence[Recruit], typed: str) -> Recruit:
    return names.find(typed, profiles, lambda profile: profile.name, "profile")


def profile_or_stats(system: AnySystem, profiles: Sequence[Recruit], typed: str, role: str) -> Recruit:
    """`Tactical`, `stands 6 caf +2`, `Tactical caf +3` or `Orks: stands 9 caf +1`."""
    by_name = {names.fold(profile.name): profile for profile in profiles}
    if names.fold(typed) in by_name:
        return by_name[names.fold(typed)]
    try:
        return _complete(system, recruits.recruit(system, role, None, typed))
    except Refusal as reason:
        for gap in reversed(list(re.finditer(r"[\s:,]+", typed[:200]))):
            if profile := by_name.get(names.fold(typed[: gap.start()])):
                return recruits.recruit(system, profile.name, profile, typed[gap.end() :])
        name, colon, stats = typed.partition(":")
        if colon and not system.sheet.named(name):
            return _complete(system, recruits.recruit(system, names.clean(name), None, stats))
        if not any(system.sheet.named(word) for word in re.findall(r"[^\W\d]+", typed[:200])):
            return find(profiles, typed)
        if colon:
            raise
        raise Refusal(f"{str(reason).removesuffix('.')}. To give a name as well, write Name: stats.") from None


def _complete(system: AnySystem, recruit: Recruit) -> Recruit:
    recruits.build(system, recruit)
    return recruit
