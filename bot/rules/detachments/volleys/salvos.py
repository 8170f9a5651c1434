"""Which models fire which weapons, in which mode, and at which stands."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.modifiers import Own
from bot.rules.detachments.volleys.events import Hindrance, Pool, Save
from bot.rules.detachments.volleys.gunnery import Gunnery, Terms
from bot.rules.detachments.volleys.views import View
from bot.rules.detachments.weapons import Weapon


class Harm(NamedTuple):
    """What a hit does to one stand."""

    save: Save | None
    wounds: int


class Salvo(Frozen):
    """A pool of dice, and what its hits can do."""

    number: int
    """Of its weapon, among all that the firer's stands have, dead or alive."""
    pool: Pool
    harms: Mapping[int, Harm]
    """By the stands that it can hit, in the order in which the unwounded are hit."""
    deflagrates: bool


class Shot(NamedTuple):
    """One model's use of one weapon, at the nearest stand that it can hit."""

    own: int
    theirs: int
    weapon: Weapon
    terms: Terms
    dice: int


def numbered_weapons(unit: AnyUnit) -> list[Weapon]:
    """Of its stands, dead or alive, each once."""
    return list(dict.fromkeys(weapon for stand in unit.stands for weapon in stand.stats.weapons))


class Battery:
    """A detachment's chosen weapons, brought to bear on a target."""

    def __init__(
        self, gunnery: Gunnery, game: Battle, view: View, weapons: Sequence[Weapon], overwatch: bool, modifier: Own
    ) -> None:
        self.gunnery, self.game, self.view, self.weapons = gunnery, game, view, weapons
        self.overwatch, self.modifier, self.die = overwatch, modifier.parts(), gunnery.die(game)
        self._to_hit = cache(lambda weapon, terms: gunnery.to_hit(game, weapon, view.target, terms))
        self._harmable = cache(self._stands_harmed_by)
        self._harm = cache(self._harm_to)

    def shots(self, models: int | None = None) -> Iterator[Shot]:
        firing = 0
        for own in self.view.firers:
            if firing == models:
                return
            carried = [each for each in self.view.firer.stands[own].stats.weapons if each in self._chosen]
            modes: dict[str, list[Shot]] = {}
            for shot in filter(None, (self._shot(own, weapon) for weapon in carried)):
                modes.setdefault(shot.weapon.family, []).append(shot)
            for found in modes.values():
                best = max(found, key=self._worth) if len(found) > 1 else found[0]
                yield from [best] * found.count(best)
            firing += bool(modes)

    def salvos(self, shots: Sequence[Shot]) -> tuple[Salvo, ...]:
        """In the order in which the weapons are listed."""
        listed = numbered_weapons(self.view.firer)
        alike: dict[tuple[int, Terms], list[Shot]] = {}
        for shot in shots:
            alike.setdefault((listed.index(shot.weapon), shot.terms), []).append(shot)
        return tuple(self._salvo(number + 1, found) for (number, _), found in sorted(alike.items()))

    def hindrance(self, weapon: Weapon) -> tuple[Hindrance, tuple[int, int] | None]:
        """Of a weapon that no model can fire, with the nearest two stands that it comes between."""
        view, traits = self.view, self.gunnery.traits(weapon)
        if not self._harmable(weapon):
            return "harmless", None
        if traits.barrage and self.overwatch:
            return "overwatch", None
        bearers = (own for own in view.firers if weapon in view.firer.stands[own].stats.weapons)
        pairs = [(own, theirs) for own in bearers for theirs in view.order if theirs in self._harmable(weapon)]
        pairs.sort(key=lambda pair: view.distance(*pair) or 0)
        if not (reached := [pair for pair in pairs if view.in_range(*pair, weapon)]):
            return "far" if (view.distance(*pairs[0]) or 0) > weapon.range else "near", pairs[0]
        if not (faced := [pair for pair in reached if view.in_arc(*pair, traits)]):
            return "arc", reached[0]
        return "hopeless" if traits.barrage or any(view.sees(*pair) for pair in faced) else "sight", faced[0]

    @cached_property
    def _chosen(self) -> set[Weapon]:
        return {weapon for weapon in self.weapons if not (self.overwatch and self.gunnery.traits(weapon).barrage)}

    def _shot(self, own: int, weapon: Weapon) -> Shot | None:
        view, traits, nearest = self.view, self.gunnery.traits(weapon), self.view.nearest_to(own)
        for unseen in (False, True) if traits.barrage else (False,):
            if (theirs := next((each for each in nearest if self._bears(own, each, weapon, unseen)), None)) is None:
                continue
            behind = self._shows_its_rear(theirs) and view.is_behind(own, theirs)
            terms = Terms(view.cover[0], unseen, behind, self.overwatch, self.modifier)
            if self.die.passing(self._to_hit(weapon, terms).needs):
                times = 2 if traits.assault and view.within_half(own, theirs, weapon) else 1
                return Shot(own, theirs, weapon, terms, times * weapon.dice)
        return None

    def _shows_its_rear(self, theirs: int) -> bool:
        return self.gunnery.has_a_rear(self.view.target.stands[theirs].stats)

    def _bears(self, own: int, theirs: int, weapon: Weapon, unseen: bool) -> bool:
        return (
            self.view.in_range(own, theirs, weapon)
            and theirs in self._harmable(weapon)
            and self.view.in_arc(own, theirs, self.gunnery.traits(weapon))
            and (unseen or self.view.sees(own, theirs))
        )

    def _worth(self, shot: Shot) -> int:
        """In proportion to the wounds that it can expect to do to its nearest stand [A]."""
        _, once, twice = self.die.hit_ways(self._to_hit(shot.weapon, shot.terms))
        (save, wounds), whole = self._harm(shot.weapon, shot.terms, shot.theirs), self.die.sides**2
        unsaved = (once + 2 * twice) * (whole - self.die.save_ways(save))
        again = unsaved if self.gunnery.traits(shot.weapon).deflagrate else 0
        return shot.dice * unsaved * (whole**2 + again) * min(wounds, self.view.target.stands[shot.theirs].stats.wounds)

    def _salvo(self, number: int, shots: Sequence[Shot]) -> Salvo:
        weapon, terms, models = shots[0].weapon, shots[0].terms, dict.fromkeys(shot.own for shot in shots)
        doubled = len({shot.own for shot in shots if shot.dice > weapon.dice})
        dice, to_hit = sum(shot.dice for shot in shots), self._to_hit(weapon, terms)
        reached = (each for each in self.view.order if any(self._bears(m, each, weapon, terms.unseen) for m in models))
        harms = {theirs: self._harm(weapon, terms, theirs) for theirs in reached}
        pool = Pool(weapon.name, len(models), dice, to_hit, doubled, terms.behind)
        return Salvo(number, pool, harms, self.gunnery.traits(weapon).deflagrate)

    def _stands_harmed_by(self, weapon: Weapon) -> set[int]:
        target = self.view.target
        return {theirs for theirs in target.living if self.gunnery.wounds(weapon, target.stands[theirs].stats)}

    def _harm_to(self, weapon: Weapon, terms: Terms, theirs: int) -> Harm:
        stats = self.view.target.stands[theirs].stats
        return Harm(self.gunnery.save(self.game, weapon, stats, terms), self.gunnery.wounds(weapon, stats))
