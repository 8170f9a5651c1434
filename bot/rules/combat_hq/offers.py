"""What a side can do in Combat HQ, question by question."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.game.actions import Action, Rally, Value
from bot.game.decisions import DECLARED
from bot.game.forecast import Forecaster
from bot.game.offer import Interview, Offer
from bot.game.offers.assaults import assault_offers
from bot.game.offers.base import Choice, SideOffer, open_options
from bot.game.offers.modifiers import ask_modifier
from bot.game.offers.turn import ActivateOffer
from bot.game.rulebook import AnyRulebook
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq import spending
from bot.rules.combat_hq.actions import Bank, Fire, GroupOrder, Member, Pass, SetUp, Volley
from bot.rules.combat_hq.command import MOST_DICE
from bot.rules.combat_hq.decisions import chains
from bot.rules.combat_hq.engagement import APPROACHES, COVERS, HqCharge, can_overrun
from bot.rules.combat_hq.fire import still_to_fire, why_not_fire
from bot.rules.combat_hq.fire_odds import odds_of_shot
from bot.rules.combat_hq.groups import shots_of, why_not_join
from bot.rules.combat_hq.pools import ROLL
from bot.rules.combat_hq.shots import BANDS, targets
from bot.rules.combat_hq.state import FIRED, GROUP, SUSTAINED_FIRE, Command, HqGame, has_room, uses_command_dice
from bot.rules.combat_hq.stats import HqUnit, disruption, stats_of

_MORALE = range(31)


def offers(system: AnyRulebook, game: HqGame, side: int) -> list[Offer]:
    about = (system, game, side)
    orders = [
        GroupOffer(*about),
        *assault_offers(*about, ask_options),
        FireOffer(*about),
        OpportunityOffer(*about),
        RallyOffer(*about),
        ActivateOffer(*about, main=has_room(game.play.pulse)),
    ]
    return with_command_dice(*about, orders)


def with_command_dice(system: AnyRulebook, game: HqGame, side: int, orders: list[Offer]) -> list[Offer]:
    about = (system, game, side)
    found = [*(DiceOffer(*about, *option) for option in open_options(game, side, "dice")), *orders]
    if pulse := game.play.pulse:
        if pulse.side == side and pulse.chain is None:
            found += [BankOffer(*about), PassOffer(*about)]
        found.append(CommandOffer(*about))
    return found


def ask_options(ask: Interview, game: HqGame, charge: HqCharge) -> dict[str, Value]:
    given, options = charge.options, dict[str, Value]()
    armoured = any(stats_of(unit).armoured for unit in charge.attackers)
    cover = ask.switch("cover", COVERS[:-1] if armoured else COVERS, given.cover or "none")
    if cover != "none":
        options["cover"] = cover
    if (approach := ask.switch("approach", APPROACHES, given.approach or "single")) != "single":
        options["approach"] = approach
    if can_overrun(charge.attacker, charge.target, cover) and not ask.flag("overrun", given.overrun is not False):
        options["overrun"] = False
    for key, typed in (("attacker_mod", given.attacker_mod), ("target_mod", given.target_mod)):
        if modifier := ask_modifier(ask, game, ROLL, key, typed or ""):
            options[key] = modifier
    return options


def _ask_shot(ask: Interview, game: HqGame, firer: HqUnit, target: HqUnit, row: int) -> Fire:
    """Sustained fire is asked about only where it would add a die."""
    sustains = SUSTAINED_FIRE.value(game) != "0" and not stats_of(target).armoured
    return Fire(
        firer.id,
        target.id,
        range=ask.switch("range", BANDS, "effective", row),
        cover=ask.switch("cover", COVERS, "none", row),
        flank=ask.flag("flank", row=row),
        ambush=ask.flag("ambush", row=row),
        uphill=ask.flag("uphill", row=row),
        fell_short=ask.flag("fell_short", row=row),
        sustained=sustains and ask.flag("sustained", row=row),
        attacker_mod=ask_modifier(ask, game, ROLL, "attacker_mod", row=row) or None,
        target_mod=ask_modifier(ask, game, ROLL, "target_mod", row=row) or None,
    )


class GroupOffer(SideOffer):
    name: ClassVar[str] = "group"

    def is_main(self) -> bool:
        return self.game.armies_are_in

    def is_suggested(self) -> bool:
        """A group that plays only close combat is not shown it."""
        if not uses_command_dice(self.game) or self.held_up or spending.why_not_order(self.game, self.side):
            return False
        return any(not why_not_join(self.game, unit) for unit in self.own)

    def why_closed(self) -> str:
        return spending.why_not_order(self.game, self.side) or "Each of your units has been activated or is suppressed."

    def build(self, ask: Interview) -> Action:
        game, members = self.game, list[Member]()
        free = [] if spending.why_not_order(game, self.side) else [u for u in self.own if not why_not_join(game, u)]
        unit: HqUnit | None = ask.unit("unit", free, 1)
        while unit:
            members.append(self._member(ask, unit, len(members) + 1))
            free.remove(unit)
            unit = ask.unit_if_any("unit", free, len(members) + 1) if len(members) < GROUP else None
        affordable = [
            move for more, move in enumerate(APPROACHES, 1) if not spending.why_not_order(game, self.side, more)
        ]
        if len(affordable) == 1 or not any(member.moves for member in members):
            return GroupOrder(tuple(members))
        return GroupOrder(tuple(members), ask.switch("approach", affordable, "single"))

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, GroupOrder)
        return [partial(odds_of_shot, self.game, shot) for shot in shots_of(action)]

    def _member(self, ask: Interview, unit: HqUnit, row: int) -> Member:
        reachable = [] if unit.has(FIRED) else targets(self.game, unit)
        target, moves = ask.unit_if_any("target", reachable, row), ask.flag("moves", True, row)
        if target:
            return Member(unit.id, moves, _ask_shot(ask, self.game, unit, target, row))
        may_wait = bool(reachable) and moves and uses_command_dice(self.game)
        return Member(unit.id, moves, fires_later=may_wait and ask.flag("fires_later", row=row))


class FireOffer(SideOffer):
    name: ClassVar[str] = "fire"
    opportunity: ClassVar[bool] = False

    def is_main(self) -> bool:
        """With Command Dice, most shots are part of a group's order."""
        return not uses_command_dice(self.game) or self.is_suggested() or has_room(self.game.play.pulse)

    def is_suggested(self) -> bool:
        return any(unit.side == self.side and targets(self.game, unit) for unit in still_to_fire(self.game))

    def why_closed(self) -> str:
        return "None of your units has such a shot to take now."

    def build(self, ask: Interview) -> Action:
        game, shots = self.game, list[Fire]()
        ready = [u for u in self.own if not why_not_fire(game, u, opportunity=self.opportunity) and targets(game, u)]
        firer: HqUnit | None = ask.unit("unit", ready, 1)
        while firer:
            row = len(shots) + 1
            shot = _ask_shot(ask, game, firer, ask.unit("target", targets(game, firer), row), row)
            if not self.opportunity and not uses_command_dice(game):
                shot = replace(shot, approach=ask.switch("approach", APPROACHES, "single", row))
            shots.append(replace(shot, opportunity=self.opportunity))
            ready.remove(firer)
            firer = ask.unit_if_any("unit", ready, row + 1) if row < GROUP else None
        return shots[0] if len(shots) == 1 else Volley(tuple(shots))

    def forecasts(self, action: Action) -> list[Forecaster]:
        assert isinstance(action, Fire | Volley)
        return [
            partial(odds_of_shot, self.game, shot)
            for shot in (action.shots if isinstance(action, Volley) else [action])
        ]


class OpportunityOffer(FireOffer):
    name: ClassVar[str] = "opportunity-fire"
    opportunity: ClassVar[bool] = True

    def is_main(self) -> bool:
        return uses_command_dice(self.game) or self.is_suggested()

    def is_suggested(self) -> bool:
        """At an assault that waits for this side's answer."""
        waits = any(d.kind == DECLARED and d.side == self.side and d.option("amend") for d in self.game.decisions)
        return waits and any(not why_not_fire(self.game, unit, opportunity=True) for unit in self.own)


class RallyOffer(SideOffer):
    name: ClassVar[str] = "rally"

    def is_main(self) -> bool:
        return True

    def is_suggested(self) -> bool:
        suppressed = {unit.id for unit in self.own if unit.has(SUPPRESSED)}
        if suppressed and not self.system.why_not_order(self.game, self.side):
            return True
        assaulted = any(spending.is_assaulted(self.game, unit) for unit in self.own if unit.id in suppressed)
        return assaulted and bool(self._command.hand or self._command.staff)

    def why_closed(self) -> str:
        return self.system.why_not_order(self.game, self.side) or "None of your units is suppressed or has DP."

    def build(self, ask: Interview) -> Action:
        suppressed = [unit for unit in self.own if unit.has(SUPPRESSED) and ask.accepts(Rally(unit.id))]
        disrupted = [unit for unit in self.own if disruption(unit) and ask.accepts(Rally(unit.id, 1))]
        unit = ask.unit("unit", suppressed + disrupted)
        if unit.has(SUPPRESSED):
            return Rally(unit.id)
        return Rally(unit.id, int(ask.pick("amount", range(1, disruption(unit) + 1), 1)))

    @property
    def _command(self) -> Command:
        command: Command = self.game.play.commands.get(self.side, Command(0))
        return command


class BankOffer(SideOffer):
    """A chain with Wild dice. One without has a button of its own."""

    name: ClassVar[str] = "bank"

    def is_main(self) -> bool:
        return bool(self.game.play.commands[self.side].wild)

    def build(self, ask: Interview) -> Action:
        command = self.game.play.commands[self.side]

        def extras(chain: str) -> list[int]:
            return [wild for wild in range(command.wild + 1) if ask.accepts(Bank(chain, wild))]

        chain = ask.pick("chain", (chain for chain in chains(command) if extras(chain)))
        return Bank(chain, int(ask.pick("wild", extras(chain), extras(chain)[0])))


class PassOffer(SideOffer):
    name: ClassVar[str] = "pass"

    def build(self, ask: Interview) -> Action:
        return Pass(ask.pick("die", chains(self.game.play.commands[self.side])))


class DiceOffer(Choice):
    def answers(self, ask: Interview) -> dict[str, str]:
        return {"dice": ask.pick("dice", range(1, MOST_DICE + 1))}


class CommandOffer(SideOffer):
    name: ClassVar[str] = "command"

    def build(self, ask: Interview) -> Action:
        now = self.game.play.commands[self.side]
        dice = int(ask.pick("dice", range(1, MOST_DICE + 1), now.dice))
        morale = int(ask.pick("morale", sorted({*_MORALE, now.morale}), now.morale))
        return SetUp(None if dice == now.dice else dice, self.side, None if morale == now.morale else morale)
