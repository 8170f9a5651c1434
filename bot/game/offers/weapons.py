"""Offers that give a unit a weapon, and take one off."""

from functools import cached_property
from typing import ClassVar

from bot.game import actions as a
from bot.game.handlers.corrections import can_change
from bot.game.offer import Interview
from bot.game.offers.armies import UnitOffer
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit

ANOTHER = "Another weapon…"


def weapons_of(system: AnyRulebook, unit: AnyUnit) -> list[tuple[str, str]]:
    """Each one's name and stats."""
    kinds = dict.fromkeys(unit.kinds)
    return list(dict.fromkeys(weapon for stats in kinds for weapon in system.sheet.weapons(stats).items()))


class AddWeaponOffer(UnitOffer):
    name: ClassVar[str] = "add-weapon"

    @cached_property
    def known(self) -> dict[str, tuple[str, str]]:
        """Those in the game, then our examples, by label. Weapons that share only a name are numbered."""
        in_game = (weapon for unit in self.everyone for weapon in weapons_of(self.system, unit))
        labelled, seen = {}, dict[str, int]()
        for name, stats in dict.fromkeys([*in_game, *self.system.sheet.example_weapons().items()]):
            seen[name] = seen.get(name, 0) + 1
            labelled[name if seen[name] == 1 else f"{name} ({seen[name]})"] = name, stats
        return labelled

    def build(self, ask: Interview) -> a.Action:
        examples = self.system.sheet.example_weapons()
        unit = self.out_of_combat(ask) if examples else ask.unit("unit", ())
        if (label := ask.pick("weapon", [ANOTHER, *self.known])) == ANOTHER:
            name = ask.text("weapon_name", (name for name, _ in weapons_of(self.system, unit)), None)
            stats = ask.text("weapon_stats", examples.values(), None)
        else:
            name, stats = self.known[label]
        return a.Arm(unit.id, name, stats, _stand(ask, list(range(1, len(unit.stands) + 1))))


class RemoveWeaponOffer(UnitOffer):
    name: ClassVar[str] = "remove-weapon"

    def build(self, ask: Interview) -> a.Action:
        armed = (unit for unit in self.everyone if any(getattr(each.stats, "weapons", ()) for each in unit.stands))
        unit = ask.unit("unit", (unit for unit in armed if can_change(self.system, self.game, unit)))
        name = ask.pick("weapon", (name for name, _ in weapons_of(self.system, unit)))
        having = [number for number, each in enumerate(unit.stands, 1) if name in self.system.sheet.weapons(each.stats)]
        return a.Arm(unit.id, name, None, _stand(ask, having))


def _stand(ask: Interview, numbers: list[int]) -> int | None:
    chosen = ask.pick("stand", ["", *numbers], "") if len(numbers) > 1 else ""
    return int(chosen) if chosen else None
