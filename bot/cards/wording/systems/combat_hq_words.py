"""Combat HQ's units, moves and decisions in words."""

from collections.abc import Mapping
from typing import ClassVar

from bot.cards.base.markdown import bold
from bot.cards.wording.accounts import Account, Effect, Scene
from bot.cards.wording.systems.combat_hq_map import objective_lines, overwatch_prompt
from bot.cards.wording.vocabulary import Vocabulary, working
from bot.game.decisions import OVERWATCH, WINNING, Decision, Option
from bot.game.events import Move
from bot.game.handlers.movement import Shifted
from bot.rules.combat_hq import decisions, table
from bot.rules.combat_hq.actions import Bank, HoldFire, Lengthen, OpenFire, Pass, PlayChain, SetUp
from bot.rules.combat_hq.hands import chain_name, dice_in_hand, wild_dice
from bot.rules.combat_hq.pulses import can_grow, is_last_pulse, may_assault_again, with_a_move, with_a_shot
from bot.rules.combat_hq.state import HqGame, Pulse, uses_command_dice
from bot.rules.combat_hq.stats import HqUnit, Stats, disruption, stats_of
from bot.text.words import count, series

_MOST_PIPS = 6
_CHAINS = "Play a chain for an order a die, or bank it as Staff Orders for next turn."
_KINDS = {"afv": "AFV"}


class HqWords(Vocabulary):
    usual_overwatch = "take opportunity fire at close range"
    before_dice = "The defender may first take opportunity fire, or rally a suppressed target."
    assumptions: ClassVar[Mapping[str, str]] = {
        "cover": "We have no figure for cover against infantry, so it changed nothing. A modifier can stand in for it.",
        "sustained-fire": "We have no figure for sustained fire. Its dice are a house setting, 0 at first.",
    }

    def strength(self, unit: HqUnit) -> str:
        points, cohesion = disruption(unit), stats_of(unit).cohesion
        pips = "●" * points + "○" * (cohesion - points) + " " if cohesion <= _MOST_PIPS else ""
        return f"{pips}{points}/{cohesion} DP"

    def stats(self, stats: Stats) -> list[str]:
        kind = _KINDS.get(stats.kind) or stats.kind.replace("-", " ").capitalize()
        parts = [kind, f"FP {stats.fp}", f"AT {stats.at}" if stats.at else "no AT", f"Move {stats.pace}"]
        parts += [f"Reaction {stats.reaction}", f"Cohesion {stats.cohesion}"]
        return [*parts, f"Range {stats.range}"] if stats.range else parts

    def remarks(self, game: HqGame, unit: HqUnit) -> list[str]:
        opposed = any(other.side != unit.side for other in game.living())
        states = {"may assault again": game.play.advanced if opposed else (), "overran": game.play.overran}
        remarks = [remark for remark, units in states.items() if unit.id in units]
        if unit.id in game.play.advanced and (left := game.play.leeway.get(unit.id)) and opposed:
            return [f"may assault again within {table.stated(left.length)}" if left.length else "advanced"]
        return remarks

    def move(self, move: Move, scene: Scene) -> Account:
        distance = f'**{move.distance}"**{working(move)}'
        if move.kind == "forced-back":
            return Account(lines=[Effect(move.name, f"got Forced Back {distance}")])
        if any(isinstance(each, Shifted) and each.unit == move.unit for each in scene.events):
            return Account(dice=_faces(move))
        if move.kind == "advance" and scene.game.map:
            kept = "may use it to assault again, or name a place with **Move and fire**"
            return Account(
                f'{move.name} rolled an advance of {move.distance}"', [Effect(move.name, kept)], _faces(move)
            )
        if move.kind == "drive-on" and scene.game.map:
            return Account(f"{move.name} may drive on", ["Name the place with **Move and fire**."])
        if move.kind == "move":
            return Account(lines=[Effect(move.name, f"moved up to {distance}")])
        if move.kind == "drive-on":
            title = f"{move.name} drove on"
            return Account(title, [Effect(move.name, "may finish the move, but not assault again this turn")])
        title = f'{move.name} advanced up to {move.distance}"'
        if not move.dice:
            return Account(title, small=["There is no Variable Move to roll."])
        if len(move.dice) == 1 and not move.doubled:
            return Account(title, small=["Rolled on one D6. It may be in any direction."])
        rolled = f"Rolled {'+'.join(map(str, move.dice))}{', the first die doubled' if move.doubled else ''}."
        return Account(title, [f"{rolled} The move may be in any direction."])

    def score(self, game: HqGame) -> str:
        morale = (f"{game.side_name(side)} {command.morale}" for side, command in sorted(game.play.commands.items()))
        return f"Morale: {', '.join(morale)}" if game.play.pulse else ""

    def status(self, game: HqGame) -> list[str]:
        lines = []
        for side, command in sorted(game.play.commands.items()) if game.play.pulse else ():
            parts = [game.side_name(side), f"Morale {command.morale}", dice_in_hand(command)]
            if command.banked:
                parts.append(f"{count(command.banked, 'Staff Order')} banked for next turn")
            lines.append(" · ".join(parts))
        return [*lines, *self.objectives(game)]

    def objectives(self, game: HqGame) -> list[str]:
        return objective_lines(game)

    def prompt(self, game: HqGame, decision: Decision) -> str:
        if decision.kind == OVERWATCH:
            return overwatch_prompt(game, decision)
        if decision.kind == WINNING:
            return _advance(game, game.units[decision.units[0]])
        if (pulse := game.play.pulse) is None:
            return "once all your units are in, say how many Command Dice your army has."
        if pulse.chain is None:
            advice = _CHAINS if game.turn == 1 else "Pick a chain."
            return f"your pulse, with {dice_in_hand(game.play.commands[pulse.side])}. {advice}"
        return _orders(game, pulse)

    def label(self, game: HqGame, decision: Decision, option: Option) -> str | None:
        command, pulse = game.play.commands.get(decision.side), game.play.pulse
        match option.action:
            case OpenFire(unit=None):
                return "Fire with all" if len(decision.options) > 2 else "Open fire"
            case OpenFire(unit=int(unit)):
                return f"Fire with {game.units[unit].name}"
            case HoldFire():
                return "Hold fire"
            case SetUp(dice=dice):
                return f"{dice} dice" if dice else "Other…"
            case PlayChain(chain=key) if command:
                chain = decisions.chains(command).get(key)
                return f"Play {chain_name(*chain)}" if chain else "Play a Staff Order"
            case Bank(chain=key) if command:
                return f"Bank {chain_name(*decisions.chains(command)[key])} (+{decisions.bankable(command)[key]})"
            case Pass() if command and not command.hand:
                return "Keep Staff Orders"
            case Lengthen() if pulse:
                return f"{str(decisions.affordable_move(game, pulse)).capitalize()} move (1 order)"
        return None


def _faces(move: Move) -> list[str]:
    what = "move" if move.fixed else "Variable Move"
    return [f'{bold(move.name)} · {what} of **{move.distance}"**{working(move)}'] if move.dice else []


def _advance(game: HqGame, unit: HqUnit) -> str:
    if unit.id in game.play.overran:
        return f"{unit.name} may drive on to finish the move (Consolidate)."
    pace, price = stats_of(unit).pace, " for 1 order" if uses_command_dice(game) else ""
    doubled = ", one die doubled" if pace.fast else ""
    again = f", then assault again{price}" if may_assault_again(game, unit) else ""
    return f'{unit.name} may advance {pace.dice}D6"{doubled} (Consolidate){again}.'


def _orders(game: HqGame, pulse: Pulse) -> str:
    left = [count(pulse.orders, "order")] if pulse.orders else []
    left += wild_dice(game.play.commands[pulse.side])
    parts = [f"your pulse, with {series(left)} to spend." if left else "your pulse, with no order left."]
    if armed := with_a_shot(game):
        parts.append(f"{series((unit.name for unit in armed), most=4)} may still fire.")
    elif not left and can_grow(game, pulse):
        parts.append("The group has room for another unit.")
    if unmoved := with_a_move(game):
        parts.append(f"{series((unit.name for unit in unmoved), most=4)} may still move.")
    if is_last_pulse(game):
        parts.append("Done ends the turn.")
    return " ".join(parts)
