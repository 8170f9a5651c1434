"""Imperius Dominatus in words."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account
from bot.cards.wording.systems.detachments import DetachmentWords, Pair, loss_effects, round_account, wound
from bot.game.decisions import BEATEN, WINNING, Decision, Option
from bot.game.events import Move
from bot.game.handlers.movement import Shifted
from bot.rules import SYSTEMS
from bot.rules.detachments.combats import ATTACKER, in_contact, line_name, out_of_contact
from bot.rules.detachments.whole_battle import ACTING
from bot.rules.imperius.activations import Activations
from bot.rules.imperius.events import Duel, MoraleChecked, NotRallied, Rallied, RoundFought, Stayed, StoodFast
from bot.rules.imperius.rounds import CONSOLIDATION_CM, REORGANISATION_CM, lines_of
from bot.rules.imperius.shooting import HOUSE_SHOOTING
from bot.rules.imperius.stats import ImperiusGame, Stats
from bot.tabletop.lengths import stated
from bot.text.words import count, series


class ImperiusWords(DetachmentWords):
    assumptions: ClassVar[Mapping[str, str]] = {
        HOUSE_SHOOTING: "Shooting here is our house procedure, and no published rule. `/rules` sets it out."
    }

    def stats(self, stats: Stats) -> list[str]:
        move = [f"Move {stats.move}"] if stats.move else []
        return [*super().stats(stats), *move, *self.table_stats(stats)]

    def move(self, move: Move, scene: Scene) -> Account:
        shifts = (each for each in scene.events if isinstance(each, Shifted))
        due = next((stated(each.due, "cm") for each in shifts if (each.unit, each.kind) == (move.unit, move.kind)), "")
        if move.kind == "fall-back":
            fell = f"had to **Fall Back** {due}" if due else "must make a **Fall Back** move at once"
            return Account(lines=[Effect(move.name, fell)])
        if move.kind == "withdrawal":
            leaving = [each.name for each in scene.events if isinstance(each, Move) and each.kind == move.kind]
            fell = f"had to go back {due}" if due else "must make a Fall Back move"
            effects = [Effect(move.name, "became **Suppressed**"), Effect(move.name, fell)]
            return Account(f"{series(leaving)} withdrew" if move.name == leaving[0] else "", effects)
        if move.kind == "consolidation":
            moved = f"consolidated up to {move.distance}cm"
            return Account(f"{move.name} {moved}", weight=Weight.MINOR, aside=[f"{escape(move.name)} {moved}."])
        return Account(f"{move.name} reorganised up to {move.distance}cm", small=["This move may engage nobody."])

    def prompt(self, game: ImperiusGame, decision: Decision) -> str:
        names = series(game.names(decision.units), most=3)
        if decision.kind == ACTING:
            return _activation(game)
        if decision.kind == BEATEN:
            return f"stay and fight on with {names}, or withdraw and become Suppressed?"
        if decision.kind != WINNING:
            return super().prompt(game, decision)
        if not decision.waits and game.map:
            return f"{names} may reorganise up to {REORGANISATION_CM}cm. Consolidate closes ranks on the spot."
        if not decision.waits:
            return f"{names} may reorganise up to {REORGANISATION_CM}cm, engaging nobody (Consolidate)."
        won, beaten = lines_of(game, decision)
        move = f"move {names} up to {CONSOLIDATION_CM}cm"
        if game.map and (more := out_of_contact(game, won)):
            free = f"{count(more, 'free stand')} of {names}"
            return f"move {free} up to {CONSOLIDATION_CM}cm into contact, and fight the next round (Consolidate)."
        if game.map:
            return f"fight the next round with {names} (Consolidate)."
        if not in_contact(game, beaten):
            enemy = line_name(game, beaten)
            return f"{move}. No stand of {enemy} is in contact, so Engage fights on and Consolidate ends the combat."
        more = out_of_contact(game, won)
        joining = f", bring in {count(more, 'more stand')}" if more else ""
        return f"{move}{joining} and fight the next round (Consolidate)."

    def label(self, game: ImperiusGame, decision: Decision, option: Option) -> str | None:
        match option.key:
            case "pass":
                return "Hold the rest" if game.play.round.active is None else "Done"
            case "engage":
                return f"Engage {count(out_of_contact(game, lines_of(game, decision)[1]), 'stand')}"
            case "hold":
                return "No more stands" if in_contact(game, lines_of(game, decision)[0]) else "End the combat"
            case "choose":
                return "Choose stands…"
        return super().label(game, decision, option)


def _activation(game: ImperiusGame) -> str:
    names = Activations(SYSTEMS[game.system]).waited_for(game)
    return f"activate {names}." if game.play.round.active is None else f"fire with {names}, or press Done."


@account.register
def _round(event: RoundFought, scene: Scene) -> Account:
    won, lost = event.winner, 1 - event.winner
    winner, loser = event.names[won], event.names[lost]
    lines: list[Effect | str] = [*loss_effects(event.losses(lost)), *loss_effects(event.losses(won))]
    if event.wiped_out:
        title = f"{winner} wiped out {loser}"
    else:
        title = f"{winner} {'beat' if won == ATTACKER else 'held off'} {loser}, {event.lost(lost)}–{event.lost(won)}"
    low = any(duel.save and duel.save.low for duel in event.duels)
    pairs = [Pair(duel.blows, duel.loser, _fate(duel), footing=_saves(duel, low)) for duel in event.duels]
    told = round_account(title, event.number, event.contact, pairs, lines, event.unfought)
    level = not event.wiped_out and event.lost(won) == event.lost(lost)
    return replace(told, small=["Level casualties are a win for the defender."]) if level else told


@account.register
def _morale(event: MoraleChecked, scene: Scene) -> Account:
    if (check := event.check) is None:
        return Account(lines=[Effect(event.name, "needed no Morale check")])
    result = "passed Morale" if check.passed else "**failed Morale**"
    return Account(lines=[Effect(event.name, f"{result} ({check.face}, needing {_target(check.needs, check.low)})")])


@account.register
def _stayed(event: Stayed, scene: Scene) -> Account:
    return Account(f"{series(event.names, most=3)} stayed to fight on")


@account.register
def _stood_fast(event: StoodFast, scene: Scene) -> Account:
    why = [] if event.by_choice else [f"No free stand had a way into contact within {CONSOLIDATION_CM}cm."]
    return Account(f"{event.name} brought no more stands in", small=why, weight=Weight.MINOR)


@account.register
def _not_rallied(event: NotRallied, scene: Scene) -> Account:
    return Account(f"{event.name} failed to rally")


@account.register
def _rallied(event: Rallied, scene: Scene) -> Account:
    markers = series(map(scene.system.marker_label, event.markers))
    return Account(f"{event.name} shook off {markers}", small=scene.entered_by)


def _fate(duel: Duel) -> str:
    if duel.loser is None:
        return "a tie"
    tied = "a tie, for the defender · " if duel.blows[0].total == duel.blows[1].total else ""
    if duel.wounds_left is None:
        return f"{tied}saved, {duel.save and duel.save.face}"
    return f"{tied}{wound(duel.blows[duel.loser], duel.wounds_left)}{f', save {duel.save.face}' if duel.save else ''}"


def _saves(duel: Duel, low: bool) -> str:
    if None in duel.saves:
        each = dict.fromkeys("no save" if needs is None else f"save {_target(needs, low)}" for needs in duel.saves)
        return " v ".join(each) if len(each) > 1 else "no saves"
    return f"saves {' v '.join(dict.fromkeys(_target(needs or 0, low) for needs in duel.saves))}"


def _target(needs: int, low: bool) -> str:
    return f"{needs} or under" if low else f"{needs}+"
