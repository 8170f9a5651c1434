"""Legions Imperialis as a rule system."""

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Fight, Rally, Withdraw
from bot.game.catalogue import load_catalogue
from bot.game.forecast import Forecast
from bot.game.state import ACTIVATED
from bot.game.system import Charge, Marker
from bot.rules.detachments import charges
from bot.rules.detachments.combats import combat_name, combat_of
from bot.rules.detachments.system import DetachmentSystem
from bot.rules.legions import rounds
from bot.rules.legions.odds import charge_odds
from bot.rules.legions.stats import BROKEN, SHEET, Detachment, LegionsGame, LegionsRuling, Stats


class Legions(DetachmentSystem[Stats]):
    key = "legions"
    title = "Legions Imperialis"
    version = 1
    stats_type = Stats
    sheet = SHEET
    markers = (Marker(BROKEN, "Broken"), Marker(ACTIVATED, "Activated", lasts=False))
    rolls_on_assault = False

    def __init__(self) -> None:
        self.catalogue = load_catalogue(__package__, self.key)
        self.handlers = {Fight: rounds.fight, Withdraw: rounds.move_off, Rally: _rally}

    def why_not_attack(self, game: LegionsGame, unit: Detachment) -> str | None:
        return charges.why_not_charge(game, unit)

    def assault(self, ruling: LegionsRuling, charge: Charge[Stats]) -> None:
        charges.declare(ruling, charge, charges.combat_after(ruling.game, charge))

    def odds(self, game: LegionsGame, charge: Charge[Stats], dice: Dice) -> Forecast:
        return charge_odds(game, charge, dice)

    def end_turn(self, ruling: LegionsRuling) -> None:
        rounds.carry_over(ruling)

    def unit_changed(self, ruling: LegionsRuling, before: Detachment, after: Detachment | None) -> None:
        if combat := combat_of(ruling.game, before):
            rounds.keep_engaged(ruling, combat)

    def unfinished(self, game: LegionsGame) -> list[str]:
        return [combat_name(game, combat) for combat in game.play.combats if rounds.is_due(game, combat)]


def _rally(ruling: LegionsRuling, action: Rally) -> None:
    unit = ruling.game.unit(action.unit)
    if unit.has(BROKEN):
        raise Refusal(f"Here the players set Broken themselves. To take it off {unit.name}, use /marker remove.")
    raise Refusal(f"{unit.name} is not Broken, so there is nothing to rally. /unit damage restores wounds.")
