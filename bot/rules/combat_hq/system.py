"""Combat HQ as a rule system."""

from dataclasses import replace

from bot.dice.stream import Dice
from bot.game.actions import Consolidate, Rally
from bot.game.catalogue import load_catalogue
from bot.game.odds import Forecast
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.game.system import Charge, Marker, RuleSystem
from bot.rules.combat_hq import assault, engagement
from bot.rules.combat_hq.effects import halt
from bot.rules.combat_hq.odds import assault_odds
from bot.rules.combat_hq.rally import rally
from bot.rules.combat_hq.state import HqGame, HqTable, Play, without
from bot.rules.combat_hq.stats import SHEET, HqUnit, Stats, disruption, stats_of

_MOST_PIPS = 6


class CombatHq(RuleSystem[Stats, Play]):
    key = "combat-hq"
    title = "Combat HQ"
    version = 1
    stats_type = Stats
    play_type = Play
    sheet = SHEET
    markers = (Marker(SUPPRESSED, "Suppressed"), Marker(ACTIVATED, "Activated", lasts=False))
    assault_options = engagement.OPTIONS
    damage_word = ("DP", "DP")
    destroyed_word = "Dispersed"

    def __init__(self) -> None:
        self.catalogue = load_catalogue(__package__, self.key)
        self.handlers = {Consolidate: assault.consolidate, Rally: rally}

    def why_not_attack(self, game: HqGame, unit: HqUnit) -> str | None:
        return engagement.why_not_attack(game, unit)

    def facts(self, game: HqGame, charge: Charge[Stats]) -> tuple[str, ...]:
        return engagement.engagement(charge).facts()

    def assault(self, table: HqTable, charge: Charge[Stats]) -> None:
        assault.close_assault(table, charge)

    def odds(self, game: HqGame, charge: Charge[Stats], dice: Dice) -> Forecast:
        return assault_odds(charge)

    def end_turn(self, table: HqTable) -> None:
        table.update(play=Play())

    def unit_changed(self, table: HqTable, before: HqUnit, after: HqUnit | None) -> None:
        if after is None or not after.has(ACTIVATED):
            table.update(play=replace(table.game.play, overran=without(table.game.play.overran, before.id)))
        if after is None or after.has(SUPPRESSED) or not after.has(ACTIVATED):
            halt(table, before.id)

    def strength(self, unit: HqUnit) -> str:
        points, cohesion = disruption(unit), stats_of(unit).cohesion
        pips = "●" * points + "○" * (cohesion - points) + " " if cohesion <= _MOST_PIPS else ""
        return f"{pips}{points}/{cohesion} DP"

    def exported(self, unit: HqUnit) -> dict[str, int]:
        return {"disruption": disruption(unit)}

    def remarks(self, game: HqGame, unit: HqUnit) -> list[str]:
        return ["may assault again"] * (unit.id in game.play.advanced) + ["has overrun"] * (
            unit.id in game.play.overran
        )
