"""Offering a volley."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from bot.game.actions import Action
from bot.game.forecast import Forecaster
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.offers.modifiers import ask_modifier
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.modifiers import SHOT
from bot.rules.detachments.stats import ever_armed, is_armed
from bot.rules.detachments.turns import rules_for
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.aiming import can_fire, has_target, targets_of, why_not_fire
from bot.rules.detachments.volleys.claims import COVERS, weapons_of
from bot.rules.detachments.volleys.gunnery import gunnery_of
from bot.rules.detachments.volleys.odds import odds_of_volley
from bot.rules.detachments.weapons import Weapon
from bot.tabletop.lengths import SIZE, stated


class FireOffer(SideOffer):
    name: ClassVar[str] = "fire"

    def is_main(self) -> bool:
        return any(self._ready())

    def is_suggested(self) -> bool:
        guided = self.game.lesson and self.game.lesson.next
        deploying = self.game.map and not self.game.map.begun
        return not guided and not deploying and not self.held_up and self.is_main()

    def why_closed(self) -> str:
        armed = [unit for unit in self.own if is_armed(unit)]
        if not armed:
            return "None of your detachments has a weapon. Add one with /unit weapon."
        reasons = (self._why_not(unit) or f"{unit.name} found no enemy to shoot at." for unit in armed[:3])
        return " ".join(["None of your detachments can fire now.", *dict.fromkeys(reasons)])

    def build(self, ask: Interview) -> Action:
        firer = ask.unit("unit", self._ready())
        return ask_shot(
            ask, self.system, self.game, firer, ask.unit("target", targets_of(self.system, self.game, firer))
        )

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Shoot)
        return [partial(odds_of_volley, self.system, self.game, action)]

    def _why_not(self, unit: AnyUnit) -> str | None:
        turn = rules_for(self.system, self.game)
        return why_not_fire(self.system, self.game, unit) or turn.why_not(self.game, unit, "fire")

    def _ready(self) -> Iterator[AnyUnit]:
        return (unit for unit in self.own if not self._why_not(unit) and has_target(self.system, self.game, unit))


def fire_offers(system: AnyRulebook, game: Battle, side: int) -> list[Offer]:
    return [FireOffer(system, game, side)] if any(map(ever_armed, game.units.values())) else []


def ask_shot(
    ask: Interview, system: AnyRulebook, game: Battle, firer: AnyUnit, target: AnyUnit, overwatch: bool = False
) -> Shoot:
    """Only the questions whose answers could change this volley."""
    gunnery, weapons = gunnery_of(system), weapons_of(firer)
    if len(weapons) > 1:
        weapons = [weapon for weapon in weapons if can_fire(system, game, firer, target, [weapon], overwatch)]
    listed = dict.fromkeys(weapon.name for weapon in weapons)
    chosen = (ask.text("weapons", ["", *listed]) if len(listed) > 1 else "") or None
    if game.map:
        return Shoot(
            firer.id, target.id, chosen, modifier=ask_modifier(ask, game, SHOT, "to_hit") or None, overwatch=overwatch
        )
    cover, bands = ask.switch("cover", COVERS, "none"), _bands(system, weapons)
    distance = ask.text("distance", ["", *bands]) if len(bands) > 1 else ""
    armed = sum(bool(firer.stands[index].stats.weapons) for index in firer.living)
    models = int(ask.pick("models", range(armed, 0, -1), armed)) if armed > 1 else armed
    return Shoot(
        firer.id,
        target.id,
        chosen,
        distance or None,
        None if cover == "none" else cover,
        any(gunnery.has_a_rear(target.stands[index].stats) for index in target.living) and ask.flag("behind"),
        any(gunnery.traits(weapon).barrage for weapon in weapons) and ask.flag("unseen"),
        None if models == armed else models,
        ask_modifier(ask, game, SHOT, "to_hit") or None,
        overwatch,
    )


def _bands(system: AnyRulebook, weapons: Sequence[Weapon]) -> list[str]:
    """The furthest distance of each stretch over which the volley stays the same."""
    measure = system.table_rules.measure
    tenth = SIZE[measure] // 10
    ends = {weapon.range for weapon in weapons}
    ends |= {weapon.range // 2 for weapon in weapons if gunnery_of(system).traits(weapon).assault}
    ends |= {weapon.least - tenth for weapon in weapons if weapon.least > tenth}
    rounded = sorted({end - end % tenth for end in ends})
    return [stated(end, measure) for end in rounded if any(each.least <= end <= each.range for each in weapons)]
