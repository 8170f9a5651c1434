"""Combat HQ as a rule system."""

from collections.abc import Sequence

from bot.dice.stream import Dice
from bot.errors import Refusal
from bot.game.actions import Action, Consolidate, Done, MoveTo, Rally
from bot.game.catalogue import load_catalogue
from bot.game.decisions import OVERWATCH, Decision
from bot.game.events import Situation
from bot.game.forecast import Forecast
from bot.game.offer import Offer
from bot.game.rulebook import Combatants, Marker, Phase, Reach, Symbol
from bot.game.ruling import Handler
from bot.game.state import ACTIVATED, SUPPRESSED, Ending
from bot.game.system import RuleSystem
from bot.rules.combat_hq import assault, command, decisions, engagement, ground, morale, offers, pulses, spending
from bot.rules.combat_hq.actions import (
    Bank,
    Fire,
    GroupOrder,
    HoldFire,
    Lengthen,
    OpenFire,
    Pass,
    PlayChain,
    SetObjective,
    SetUp,
    Volley,
)
from bot.rules.combat_hq.effects import halt
from bot.rules.combat_hq.engagement import HqCharge
from bot.rules.combat_hq.events import MoraleKept
from bot.rules.combat_hq.fire import fire, volley
from bot.rules.combat_hq.foresight import HqForesight
from bot.rules.combat_hq.groups import order_group
from bot.rules.combat_hq.odds import assault_odds
from bot.rules.combat_hq.on_map import charge_odds, charges, marches, objective, overwatch, shooting
from bot.rules.combat_hq.on_map.offers import map_offers
from bot.rules.combat_hq.pools import ROLL, read_figures
from bot.rules.combat_hq.rally import rally
from bot.rules.combat_hq.shots import BANDS
from bot.rules.combat_hq.state import (
    COMMAND_DICE,
    FIRED,
    SUSTAINED_FIRE,
    HqGame,
    HqRuling,
    Play,
    less,
    remember,
    uses_command_dice,
    without,
)
from bot.rules.combat_hq.stats import SHEET, HqUnit, Stats, disruption, stats_of
from bot.tabletop.lengths import INCH
from bot.tabletop.model import Going, Piece


def _either(on_a_table: Handler, on_a_map: Handler) -> Handler:
    def handler(ruling: HqRuling, action: Action) -> None:
        (on_a_map if ruling.game.map else on_a_table)(ruling, action)

    return handler


class CombatHq(RuleSystem[Stats, Play]):
    key = "combat-hq"
    title = "Combat HQ"
    stats_type = Stats
    play_type = Play
    sheet = SHEET
    markers = (
        Marker(SUPPRESSED, "Suppressed"),
        Marker(ACTIVATED, "Activated", lasts=False),
        Marker(FIRED, "Fired", lasts=False),
    )
    house_rules = (COMMAND_DICE, SUSTAINED_FIRE)
    options_type = engagement.AssaultOptions
    assault_options = engagement.OPTIONS
    fight_roll = shot_roll = ROLL
    range_bands = tuple(BANDS)
    damage_word = ("DP", "DP")
    destroyed_word = "Dispersed"
    table_rules = ground.TABLE
    derived = (decisions.SET_UP, pulses.PULSE, OVERWATCH)
    has_whole_battles = False

    def __init__(self) -> None:
        self.catalogue = load_catalogue(__package__, self.key)
        self.handlers = {
            Consolidate: _either(assault.consolidate, marches.consolidate),
            Rally: rally,
            Fire: _either(fire, shooting.fire),
            Volley: _either(volley, shooting.volley),
            GroupOrder: _either(order_group, marches.order_group),
            MoveTo: marches.move_to,
            OpenFire: shooting.open_fire,
            HoldFire: shooting.hold_fire,
            SetObjective: objective.set_objective,
            Done: pulses.done,
            SetUp: command.set_up,
            PlayChain: pulses.play_chain,
            Bank: pulses.bank,
            Pass: pulses.pass_pulse,
            Lengthen: pulses.lengthen,
        }

    def why_not_attack(self, game: HqGame, unit: HqUnit) -> str | None:
        return engagement.why_not_attack(game, unit)

    def phase(self, game: HqGame) -> Phase:
        return Phase.COMMAND if uses_command_dice(game) else Phase.FREE

    @property
    def foresight(self) -> HqForesight:
        return HqForesight(self)

    def offers(self, game: HqGame, side: int) -> list[Offer]:
        return map_offers(self, game, side) if game.map else offers.offers(self, game, side)

    def has_acted(self, game: HqGame, unit: HqUnit) -> bool:
        """A unit that has an advance or a second assault left may do without it."""
        return any(map(unit.has, (ACTIVATED, FIRED, SUPPRESSED)))

    def tactical_strength(self, unit: HqUnit, stats: Stats) -> int:
        """As in Take and Hold, a suppressed unit holds nothing [A]."""
        return 0 if unit.has(SUPPRESSED) else 1

    def cost(self, game: HqGame, charge: HqCharge) -> int:
        return assault.orders_for(charge) if uses_command_dice(game) else 0

    def has_overwatch(self, game: HqGame) -> bool:
        return game.map is not None

    def why_not_order(self, game: HqGame, side: int, orders: int = 1) -> str | None:
        return spending.why_held_up(game) or spending.why_not_order(game, side, orders)

    def engaged(self, game: HqGame, unit: HqUnit) -> bool:
        underway = game.play.underway
        return bool(underway and (unit.id in underway.paths or spending.is_assaulted(game, unit)))

    def unfinished(self, game: HqGame) -> list[Combatants]:
        underway = game.play.underway
        return (
            [Combatants(tuple(game.names(underway.paths)), tuple(game.names(overwatch.asked(game))))]
            if underway
            else []
        )

    def runs_turns(self, game: HqGame) -> bool:
        return uses_command_dice(game)

    def why_not_settings(self, game: HqGame) -> str | None:
        if game.settings.whole_battle:
            return "In Combat HQ, it is Command Dice that run a whole battle. Give command_dice:true."
        if uses_command_dice(game) and len(game.seats.sides) != len(command.SIDES):
            return "Command Dice are for games of two sides. Allies can share a side in a new game."
        return None

    def situation(self, game: HqGame, charge: HqCharge) -> Situation:
        return (charges.measured(game, charge) if game.map else engagement.engagement(charge)).situation

    def assault(self, ruling: HqRuling, charge: HqCharge) -> None:
        (charges.charge_home if ruling.game.map else assault.close_assault)(ruling, charge)

    def ask_to_overrule(self, ruling: HqRuling, charge: HqCharge) -> None:
        charges.ask_to_overrule(ruling, charge)

    def require_reach(self, ruling: HqRuling, charge: HqCharge) -> None:
        charges.approaches(self, ruling.game, charge, ruling.plans)

    def odds(self, game: HqGame, charge: HqCharge, dice: Dice) -> Forecast:
        return charge_odds.odds(self, game, charge) if game.map else assault_odds(charge)

    def end_turn(self, ruling: HqRuling) -> None:
        play = ruling.game.play
        ruling.update(play=Play(commands=play.commands, pulse=play.pulse))
        if play.pulse:
            command.roll_for_the_turn(ruling)

    def result(self, game: HqGame) -> Ending | None:
        return morale.result(game)

    def decisions(self, game: HqGame) -> list[Decision]:
        return [overwatch.decision(game)] if game.play.underway else decisions.wanted(game)

    def progress(self, game: HqGame) -> object:
        return decisions.progress(game)

    def move_on(self, ruling: HqRuling) -> None:
        """Only a step that can be undone ends a pulse, because the end of a turn rolls dice."""
        if not uses_command_dice(ruling.game):
            if ruling.game.play.commands:
                remember(ruling, commands={}, pulse=None)
        elif ruling.author and ruling.game.rules >= 2:
            objective.change_hands(ruling)
            pulses.end_spent_pulses(ruling)

    def activate(self, ruling: HqRuling, unit: HqUnit) -> None:
        if ruling.game.map:
            raise Refusal(f"On a map I make the moves and measure the shots. Use /move or /fire for {unit.name}.")
        super().activate(ruling, unit)
        if uses_command_dice(ruling.game):
            spending.pay_for_activation(ruling, unit)

    def unit_changed(self, ruling: HqRuling, before: HqUnit, after: HqUnit | None) -> None:
        play = ruling.game.play
        if after is None or after.destroyed or not after.has(ACTIVATED):
            remember(ruling, overran=without(play.overran, before.id), assaulted=without(play.assaulted, before.id))
            remember(ruling, moved=less(play.moved, before.id), fell_short=without(play.fell_short, before.id))
            spending.leave_group(ruling, before.id)
            halt(ruling, before.id)
        elif after.has(SUPPRESSED):
            halt(ruling, before.id)
        if after and after.destroyed != before.destroyed and play.pulse:
            morale.count_losses(ruling, after)
            if before.destroyed:
                ruling.emit(MoraleKept())

    def base(self, stats: Stats) -> int:
        return ground.base(stats)

    def going(self, unit: HqUnit) -> Going:
        return ground.going(stats_of(unit))

    def symbol(self, unit: HqUnit) -> Symbol:
        return ground.symbol(stats_of(unit))

    def cover(self, shelters: Sequence[Piece]) -> tuple[str, Piece | None]:
        return ground.cover(shelters)

    def move_reach(self, game: HqGame, unit: HqUnit) -> Reach:
        return ground.reach(stats_of(unit), fixed=not unit.has(SUPPRESSED))

    def charge_reach(self, game: HqGame, unit: HqUnit) -> Reach | None:
        stats = stats_of(unit)
        return None if stats.kind in ("heavy-weapon", "gun") else ground.reach(stats, len(engagement.APPROACHES))

    def weapon_range(self, firer: HqUnit, target: HqUnit) -> int | None:
        stats = stats_of(firer)
        armed = stats.at if stats_of(target).armoured else stats.fp
        return stats.range.long * INCH if armed and stats.range else None

    def modifier_effect(self, typed: str) -> str:
        return str(read_figures(typed))

    def exported(self, unit: HqUnit) -> dict[str, int]:
        return {"disruption": disruption(unit)}
