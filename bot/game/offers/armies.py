"""Offers that bring units into a game, and that correct them."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import ClassVar

from bot.game import actions as a
from bot.game.handlers.corrections import can_change
from bot.game.offer import Interview
from bot.game.offers.base import SideOffer
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.text import names

_AT_ONCE = 20
_CALL_SIGNS = ("Able", "Baker", "Charlie", "Dog", "Easy", "Fox", "George", "How", "Item", "Jig", "King", "Love")
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")
_LABELS = ("Smoke", "Dug in", "Hidden", "Objective")


class Library(Frozen):
    """What a player has to hand from outside the game."""

    profiles: Sequence[a.Recruit] = ()
    armies: Mapping[str, tuple[a.Recruit, ...]] = field(default_factory=dict)
    campaigns: Sequence[str] = ()


class AddUnitsOffer(SideOffer):
    name: ClassVar[str] = "add-units"
    library: Library

    def is_suggested(self) -> bool:
        """Until the first dice, in a game that came without its units."""
        return not self.game.under_way and not any(decision.units for decision in self.game.decisions)

    def build(self, ask: Interview) -> a.Action:
        profiles = _profiles(self, self.library)
        taken, recruits = {names.fold(unit.name) for unit in self.game.units.values()}, []
        for row in range(1, _AT_ONCE + 1):
            chosen = ask.pick("profile", profiles, row=1) if row == 1 else ask.pick("profile", ["", *profiles], "", row)
            if not chosen:
                break
            suggested = _free_names(chosen, taken)
            name = ask.text("name", suggested, suggested[0], row) or suggested[0]
            taken.add(names.fold(name))
            recruits.append(replace(profiles[chosen], name=name))
        return a.Muster(tuple(recruits), self.side)


class LoadArmyOffer(SideOffer):
    name: ClassVar[str] = "load-army"
    library: Library

    def is_main(self) -> bool:
        return not self.game.under_way and not self.own

    def build(self, ask: Interview) -> a.Action:
        return a.Muster(self.armies[ask.pick("army", self.armies)], self.side)

    @property
    def armies(self) -> Mapping[str, tuple[a.Recruit, ...]]:
        """The saved ones, then our examples."""
        saved = self.library.armies
        return {**saved, **{name: army for name, army in self.system.catalogue.armies.items() if name not in saved}}


class UnitOffer(SideOffer):
    """About any unit. The side's own come first, because the others need consent."""

    @property
    def everyone(self) -> list[AnyUnit]:
        return sorted(self.game.units.values(), key=lambda unit: unit.side != self.side)

    def out_of_combat(self, ask: Interview) -> AnyUnit:
        return ask.unit("unit", (unit for unit in self.everyone if can_change(self.system, self.game, unit)))


class RenameOffer(UnitOffer):
    name: ClassVar[str] = "rename"

    def build(self, ask: Interview) -> a.Action:
        unit = self.out_of_combat(ask)
        taken = {names.fold(other.name) for other in self.game.units.values()}
        return a.Edit(unit.id, name=ask.text("name", _free_names(unit.name, taken), None))


class EditOffer(UnitOffer):
    name: ClassVar[str] = "edit"

    def build(self, ask: Interview) -> a.Action:
        return a.Edit(self.out_of_combat(ask).id, stats=ask.text("stats", (), None))


class AttachOffer(UnitOffer):
    name: ClassVar[str] = "attach"
    library: Library

    def build(self, ask: Interview) -> a.Action:
        profiles = _profiles(self, self.library)
        living = [unit for unit in self.everyone if not unit.destroyed] if self.system.sheet.named("stands") else []
        unit = ask.unit("unit", (unit for unit in living if can_change(self.system, self.game, unit)))
        profile = profiles[ask.pick("profile", profiles)]
        stands = ask.pick("stands", ["", *range(1, 11)], "") if len(profile.groups) == 1 else ""
        return a.Attach(unit.id, profile, f"stands {stands}" if stands else None)


class RemoveOffer(UnitOffer):
    name: ClassVar[str] = "remove"

    def build(self, ask: Interview) -> a.Action:
        return a.Remove(self.out_of_combat(ask).id)


class DamageOffer(UnitOffer):
    name: ClassVar[str] = "damage"

    def build(self, ask: Interview) -> a.Action:
        unit = ask.unit("unit", (unit for unit in self.everyone if not self.system.fighting(self.game, unit)))
        taken = sum(stand.damage for stand in unit.stands)
        left = sum(stand.stats.endurance for stand in unit.stands) - taken
        amounts = [*range(1, min(left, 12) + 1), *range(-1, -min(taken, 12) - 1, -1)]
        return a.Damage(unit.id, int(ask.pick("amount", amounts)))


class AddMarkerOffer(UnitOffer):
    name: ClassVar[str] = "add-marker"

    def build(self, ask: Interview) -> a.Action:
        unit = ask.unit("unit", (unit for unit in self.everyone if not unit.destroyed))
        in_use = (key for other in self.game.living() for key in other.markers)
        keys = dict.fromkeys([*(marker.key for marker in self.system.markers_in(self.game)), *in_use, *_LABELS])
        labels = (self.system.marker_label(key) for key in keys if ask.accepts(a.AddMarker(unit.id, key)))
        return a.AddMarker(unit.id, ask.text("marker", labels, None))


class RemoveMarkerOffer(UnitOffer):
    name: ClassVar[str] = "remove-marker"

    def build(self, ask: Interview) -> a.Action:
        def removable(unit: AnyUnit) -> list[str]:
            return [self.system.marker_label(key) for key in unit.markers if ask.accepts(a.RemoveMarker(unit.id, key))]

        unit = ask.unit("unit", filter(removable, self.everyone))
        return a.RemoveMarker(unit.id, ask.pick("marker", removable(unit)))


def _free_names(name: str, taken: set[str]) -> list[str]:
    """The first is the name itself, numbered if need be."""
    stem = name[:50]
    usual = names.distinct(name, taken) if names.fold(name) in taken else name
    others = itertools.chain((f"{place} {stem}" for place in _PLACES), _CALL_SIGNS)
    return [usual, *(other for other in others if names.fold(other) not in taken)]


def _profiles(offer: SideOffer, library: Library) -> dict[str, a.Recruit]:
    known = library.profiles or offer.system.catalogue.profiles
    return {profile.name: profile for profile in known if offer.system.offers_profile(offer.game, profile)}
