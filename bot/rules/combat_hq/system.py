"""Combat HQ as a rule system."""

from bot.dice.stream import Dice
from bot.game.actions import Consolidate, Done, Rally
from bot.game.catalogue import load_catalogue
from bot.game.forecast import Forecast
from bot.game.state import ACTIVATED, SUPPRESSED, Ending
from bot.game.system import Charge, Marker, RuleSystem
from bot.rules.combat_hq import assault, command, engagement, morale, prompts, pulses, spending
from bot.rules.combat_hq.actions import Bank, Fire, Lengthen, Pass, PlayChain, SetUp
from bot.rules.combat_hq.effects import halt
from bot.rules.combat_hq.fire import fire
from bot.rules.combat_hq.odds import assault_odds
from bot.rules.combat_hq.rally import rally
from bot.rules.combat_hq.state import (
    COMMAND_DICE,
    FIRED,
    SUSTAINED_FIRE,
    HqGame,
    HqRuling,
    Play,
    remember,
    uses_command_dice,
    without,
)
from bot.rules.combat_hq.stats import SHEET, HqUnit, Stats, disruption, stats_of

_MOST_PIPS = 6


class CombatHq(RuleSystem[Stats, Play]):
    key = "combat-hq"
    title = "Combat HQ"
    version = 1
    stats_type = Stats
    play_type = Play
    sheet = SHEET
    markers = (
        Marker(SUPPRESSED, "Suppressed"),
        Marker(ACTIVATED, "Activated", lasts=False),
        Marker(FIRED, "Fired", lasts=False),
    )
    house_rules = (COMMAND_DICE, SUSTAINED_FIRE)
    assault_options = engagement.OPTIONS
    damage_word = ("DP", "DP")
    destroyed_word = "Dispersed"
    before_dice = "It may first /fire at the attackers, or /rally a suppressed target."

    def __init__(self) -> None:
        self.catalogue = load_catalogue(__package__, self.key)
        self.handlers = {
            Consolidate: assault.consolidate,
            Rally: rally,
            Fire: fire,
            Done: pulses.done,
            SetUp: command.set_up,
            PlayChain: pulses.play_chain,
            Bank: pulses.bank,
            Pass: pulses.pass_pulse,
            Lengthen: pulses.lengthen,
        }

    def why_not_attack(self, game: HqGame, unit: HqUnit) -> str | None:
        return engagement.why_not_attack(game, unit)

    def why_not_now(self, game: HqGame, charge: Charge[Stats]) -> str | None:
        return spending.why_not_order(game, charge.attacker.side, assault.orders_for(charge))

    def why_not_order(self, game: HqGame, side: int) -> str | None:
        return spending.why_not_order(game, side)

    def why_not_settings(self, game: HqGame) -> str | None:
        if uses_command_dice(game) and len(game.seats.sides) != len(command.SIDES):
            return "Command Dice are for games of two sides. Allies can share a side in a new game."
        return None

    def facts(self, game: HqGame, charge: Charge[Stats]) -> tuple[str, ...]:
        return engagement.engagement(charge).facts()

    def assault(self, ruling: HqRuling, charge: Charge[Stats]) -> None:
        assault.close_assault(ruling, charge)

    def odds(self, game: HqGame, charge: Charge[Stats], dice: Dice) -> Forecast:
        return assault_odds(charge)

    def end_turn(self, ruling: HqRuling) -> None:
        play = ruling.game.play
        ruling.update(play=Play(commands=play.commands, pulse=play.pulse))
        if play.pulse:
            command.roll_for_the_turn(ruling)

    def result(self, game: HqGame) -> Ending | None:
        return morale.result(game)

    def settle(self, ruling: HqRuling) -> None:
        prompts.settle(ruling)

    def status(self, game: HqGame) -> list[str]:
        return prompts.status(game)

    def activate(self, ruling: HqRuling, unit: HqUnit) -> None:
        super().activate(ruling, unit)
        if uses_command_dice(ruling.game):
            ruling.say(spending.pay_for_activation(ruling, unit))

    def unit_changed(self, ruling: HqRuling, before: HqUnit, after: HqUnit | None) -> None:
        play = ruling.game.play
        if after is None or after.destroyed or not after.has(ACTIVATED):
            remember(ruling, overran=without(play.overran, before.id), assaulted=without(play.assaulted, before.id))
            spending.leave_group(ruling, before.id)
            halt(ruling, before.id)
        elif after.has(SUPPRESSED):
            halt(ruling, before.id)
        if after and after.destroyed != before.destroyed and play.pulse:
            morale.count_losses(ruling, after)
            ruling.say("Morale is not given back: /hq setup can correct it." * before.destroyed)

    def strength(self, unit: HqUnit) -> str:
        points, cohesion = disruption(unit), stats_of(unit).cohesion
        pips = "●" * points + "○" * (cohesion - points) + " " if cohesion <= _MOST_PIPS else ""
        return f"{pips}{points}/{cohesion} DP"

    def exported(self, unit: HqUnit) -> dict[str, int]:
        return {"disruption": disruption(unit)}

    def remarks(self, game: HqGame, unit: HqUnit) -> list[str]:
        states = {"may assault again": game.play.advanced, "has overrun": game.play.overran}
        return [remark for remark, units in states.items() if unit.id in units and not unit.destroyed]
