"""Words that games of detachments share."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.cards.base.markdown import bold, escape, small_print
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account, facts, particulars, request
from bot.cards.wording.systems.transports import riding
from bot.cards.wording.vocabulary import Vocabulary
from bot.game import house_modifiers
from bot.game.decisions import Decision, Option
from bot.game.events import Modifier
from bot.game.state import AnyUnit
from bot.rules.detachments.blows import Blow, Loss
from bot.rules.detachments.combats import Battle, combat_numbered, combat_of, combatants
from bot.rules.detachments.events import (
    Charged,
    Closing,
    CombatOver,
    Contact,
    MoveAssumed,
    Objected,
    PhaseOpened,
    StandsCut,
)
from bot.rules.detachments.objections import IMPOSED, fighter_of
from bot.rules.detachments.whole_battle import MUSTERING, SCORING
from bot.tabletop.lengths import shown, stated
from bot.text.words import count, series

_MOST_BLOCKS = 10
_REASONS = {"caf": "CAF", "own": "players' modifier", "imposed": "enemy's modifier", "rend": "Rend"}
_BY_DUEL = "ganging"
"""The one modifier that changes from duel to duel. The others head a run of duels."""


class DetachmentWords(Vocabulary):
    def strength(self, unit: AnyUnit) -> str:
        living = [unit.stands[index] for index in unit.living]
        lost = len(unit.stands) - len(living)
        if len(unit.stands) <= _MOST_BLOCKS:
            left = "■" * len(living) + "□" * lost
        else:
            left = f"{len(living)} of {len(unit.stands)} stands" if lost else f"{len(living)} stands"
        wounds, gap = sum(stand.damage for stand in living), " " if len(unit.stands) <= _MOST_BLOCKS else ", "
        return f"{left}{gap}{count(wounds, 'wound')} taken" if wounds else left

    def stats(self, stats: Any) -> list[str]:
        save = "no save" if stats.save is None else f"Save {stats.save}+"
        morale = "never checks Morale" if stats.morale is None else f"Morale {stats.morale}+"
        parts = [f"CAF {stats.caf:+}", save, morale]
        return [*parts, f"{stats.wounds} wounds"] if stats.wounds > 1 else parts

    def table_stats(self, stats: Any) -> list[str]:
        """Those that matter only on a map, if they were given."""
        parts = [stats.type] if stats.type else []
        if stats.transport:
            parts.append(f"carries {stats.transport}")
        return [*parts, f"{stats.base:g}mm base"] if stats.base else parts

    def remarks(self, game: Battle, unit: AnyUnit) -> list[str]:
        return [*(["in combat"] if combat_of(game, unit) else []), *riding(game, unit)]

    def status(self, game: Battle) -> list[str]:
        if not game.play.phase_open or game.settings.whole_battle:
            return []
        return ["The Close Combat phase is open, so nobody charges this turn."]

    def prompt(self, game: Battle, decision: Decision) -> str:
        if decision.kind == MUSTERING:
            return "press Ready when your army is complete."
        if decision.kind == SCORING:
            return "claim any objective that has changed hands, and press Score the turn."
        if decision.kind == IMPOSED and (combat := combat_of(game, unit := game.units[decision.units[0]])):
            return f"the enemy put {fighter_of(combat, unit.id).imposed:+} on {unit.name}. It stands unless you object."
        between = combatants(game, combat_numbered(game, decision.subject))
        return f"fight {between}." if decision.waits else f"when all charges are in, fight {between}."

    def label(self, game: Battle, decision: Decision, option: Option) -> str | None:
        return "Score the turn" if decision.kind == SCORING else None


@facts.register
def _contact(situation: Contact) -> list[str]:
    lines = [f"{unit.name} with {unit.stands} of {count(unit.living, 'stand')} in contact." for unit in situation.units]
    return lines + _modifier_facts(situation.modifiers)


@facts.register
def _closing(situation: Closing) -> list[str]:
    measure = situation.measure
    lines = [
        f"{name} at {shown(gap, measure)} from {situation.target}, with {stated(reach, measure)} to charge."
        for name, gap, reach in situation.chargers
    ]
    if situation.passenger:
        lines.append(f"{situation.passenger} will get out where the transport stops, and charge from there.")
    return lines + _modifier_facts(situation.modifiers)


def _modifier_facts(modifiers: Iterable[tuple[str, str, int]]) -> list[str]:
    whose = {"own": "Players' modifier", "imposed": "The enemy's modifier"}
    return [
        f"{whose.get(why) or f'House modifier “{house_modifiers.name_in(why)}”'} of {amount:+} for {name}, all combat."
        for name, why, amount in modifiers
    ]


@account.register
def _move_assumed(event: MoveAssumed, scene: Scene) -> Account:
    move = stated(event.move, scene.system.table_rules.measure)
    return Account(small=[f"No Move is given for {escape(event.name)}, so it counted as {move}."])


@account.register
def _cut(event: StandsCut, scene: Scene) -> Account:
    could = count(event.stands, "stand")
    return Account(small=[f"Only {could} of {escape(event.name)} could come into contact, not {event.asked}."])


@account.register
def _objected(event: Objected, scene: Scene) -> Account:
    now = f"It is back to {event.now:+}." if event.now else "It no longer counts."
    return Account(f"{scene.author} objected to the {event.was:+} on {event.name}", [now])


@account.register
def _charged(event: Charged, scene: Scene) -> Account:
    title = f"{series(event.between.attackers)} charged {series(event.between.defenders)}"
    lines, small = [*map(escape, facts(event.contact))], ["No dice until the Close Combat phase."]
    return Account(title, lines, small=small)


@request.register
def _ask_to_open(event: PhaseOpened, scene: Scene) -> str:
    return f"open the Close Combat phase with {event.first}"


@particulars.register
def _on_opening(event: PhaseOpened, scene: Scene) -> list[str]:
    disputable = series(scene.game.names(d.units[0] for d in scene.game.decisions if d.kind == IMPOSED))
    warning = [f"Object first to any wrong modifier on {escape(disputable)}."] if disputable else []
    return ["Nobody can charge after that, until the next turn.", *warning]


@account.register
def _opened(event: PhaseOpened, scene: Scene) -> Account:
    return Account(small=["This opened the Close Combat phase, so nobody charges until the next turn."])


@account.register
def _over(event: CombatOver, scene: Scene) -> Account:
    marked = " Each survivor got a Close Combat marker." if event.marked else ""
    if event.cause == "no-contact":
        return Account(lines=[f"The lines no longer touch, so the combat is over.{marked}"])
    return Account(lines=[f"The combat is over.{marked}"])


class Pair(NamedTuple):
    """One duel, ready to be set out."""

    blows: tuple[Blow, Blow]
    loser: int | None
    fate: str
    extras: tuple[str, str] = ("", "")
    """Why either stand rolled more dice."""
    footing: str = ""
    """What else holds for a run of duels, such as the saves."""


def round_account(
    title: str, number: int, contact: Contact, pairs: Sequence[Pair], lines: Sequence[Effect | str], unfought: int
) -> Account:
    partly = [f"{unit.stands} of {unit.living} {unit.name}" for unit in contact.units if unit.stands < unit.living]
    dice = [*_duel_lines(pairs)]
    if unfought:
        dice.append(small_print(f"{count(unfought, 'stand')} found the opponent already dead."))
    if partly:
        dice.append(small_print(f"In contact: {escape(series(partly))}."))
    won = [sum(pair.loser == loser for pair in pairs) for loser in (1, 0)]
    brief = [f"{count(len(pairs), 'duel')}: the attacker won {won[0]} and the defender {won[1]}."]
    if number > 1:
        dice.insert(0, f"**Round {number}**")
    aside = [f"**Round {number}** · {escape(title)}"]
    return Account(
        title, lines, dice, brief, weight=Weight.FIGHT, aside=aside, dice_heading="Round 1" if number == 1 else ""
    )


def loss_effects(losses: Iterable[Loss]) -> Iterator[Effect]:
    for loss in losses:
        if loss.stands:
            yield Effect(loss.name, f"lost {count(loss.stands, 'stand')}")
        if loss.wounds:
            yield Effect(loss.name, f"took {count(loss.wounds, 'wound')}")


def stand_name(blow: Blow) -> str:
    return f"{escape(blow.name)} #{blow.stand}"


def wound(blow: Blow, left: int) -> str:
    return f"{stand_name(blow)} wounded, {left} left" if left else f"{stand_name(blow)} dies"


def reason(modifier: Modifier) -> str:
    name = house_modifiers.name_in(modifier.reason)
    return f"{escape(name) if name else _REASONS.get(modifier.reason, modifier.reason)} {modifier.amount:+}"


def _duel_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    for heading, run in itertools.groupby(pairs, _heading):
        yield heading
        for pair in run:
            first, second = (_total(pair, role) for role in (0, 1))
            yield f"{first} v {second} · {pair.fate}"


def _heading(pair: Pair) -> str:
    return " · ".join(
        filter(None, (" v ".join(_bonus(blow.name, blow.modifiers) for blow in pair.blows), pair.footing))
    )


@lru_cache(maxsize=256)  # a line is mostly like stands
def _bonus(name: str, modifiers: tuple[Modifier, ...]) -> str:
    lasting = [modifier for modifier in modifiers if modifier.reason != _BY_DUEL]
    total = f"{bold(name)} {sum(modifier.amount for modifier in lasting):+}"
    return f"{total} ({', '.join(map(reason, lasting))})" if len(lasting) > 1 else total


def _total(pair: Pair, role: int) -> str:
    blow = pair.blows[role]
    ganging = (reason(modifier) for modifier in blow.modifiers if modifier.reason == _BY_DUEL)
    parts = filter(None, ("+".join(map(str, blow.dice)), *ganging, pair.extras[role]))
    return f"{f'**{blow.total}**' if pair.loser == 1 - role else blow.total} ({', '.join(parts)})"
