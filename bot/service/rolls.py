"""Dice with no game behind them: /roll and /quick."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.archive.format import NOTATION, RollRecord
from bot.archive.quick import SIDES, QuickFight
from bot.cards.card import Button, Card
from bot.cards.ids import route
from bot.cards.result import proof, quick_card
from bot.cards.roll import roll_card
from bot.dice import notation
from bot.errors import Refusal
from bot.game import limits, names
from bot.game.actions import Recruit, Value
from bot.game.events import headline
from bot.game.records import adapter
from bot.game.referee import rules_version
from bot.rules import SYSTEMS
from bot.service import profiles
from bot.service.outlet import Showing
from bot.service.sitting import Sitting, sit
from bot.service.visit import Visit
from storage import queries, tables

_RECENT = 20


async def roll(visit: Visit, text: str, label: str | None = None) -> Card | Showing:
    expression = notation.parse(text)
    label = names.clean(label, "label", limits.LABEL) if label and names.tidy(label) else ""

    async def work(sitting: Sitting) -> Card | Showing:
        dice = sitting.dice(str(visit.id))
        rolled = notation.roll(expression, dice)
        card = roll_card(rolled, visit.actor.name, label)
        if not dice.drawn:
            return card
        labels = names.tidy(" · ".join(dict.fromkeys(filter(None, (label, expression.label)))))
        about = {"typed": expression.text, "label": labels, "rules": NOTATION, "result": str(rolled.result)}
        record = sitting.roll_record(dice, str(visit.id), **about)
        summary = f"{visit.actor.name} · {f'{labels}: ' * bool(labels)}{expression.text} = {rolled.result}"
        sitting.keep_roll(record, [(visit.actor.id, len(record.dice))], summary)
        again = Button("Roll again", route("again", record.number, record.nonce))
        return await sitting.publish(replace(card, footer=proof(record), buttons=(again,)))

    showing = await sit(visit, work)
    if (recent := visit.umpire.recently_typed.get(visit.actor.id)) is not None:
        recent[:] = list(dict.fromkeys([expression.text, *recent]))[:_RECENT]
    return showing


async def recently_typed(visit: Visit) -> list[str]:
    cache, user = visit.umpire.recently_typed, visit.actor.id
    if user not in cache:
        cache[user] = list(dict.fromkeys(await queries.recently_typed(visit.store, user, 5 * _RECENT)))[:_RECENT]
    return cache[user]


async def quick(visit: Visit, system: str, units: Sequence[str | None], options: Mapping[str, Value]) -> Showing:
    return await _fight(visit, await plan_quick(visit, system, units, options))


async def plan_quick(
    visit: Visit, system: str, units: Sequence[str | None], options: Mapping[str, Value]
) -> QuickFight:
    """`units` are the attacker, the target and the support, each a profile or typed stats."""
    rules, recruits = SYSTEMS[system], list[Recruit]()
    known = await profiles.known(visit, rules)
    for typed, role, side in zip(units, (*SIDES, "Support"), itertools.cycle(SIDES)):
        if typed is not None:
            recruit = profiles.profile_or_stats(rules, known, typed, role)
            taken = {names.fold(other.name) for other in recruits}
            name = names.distinct(recruit.name, taken) if names.fold(recruit.name) in taken else recruit.name
            recruits.append(replace(recruit, name=name, side=side))
    return QuickFight(system, tuple(recruits), options)


async def again(visit: Visit, number: int, nonce: str) -> Card | Showing:
    record = await earlier_roll(visit, number, nonce)
    if record.quick:
        return await _fight(visit, record.quick)
    return await roll(visit, record.typed or "", record.label[: limits.LABEL])


async def earlier_roll(visit: Visit, number: int, nonce: str) -> RollRecord:
    row = await visit.store.get(tables.Roll, visit.channel, number)
    record: RollRecord | None = adapter(RollRecord).validate_json(row.record) if row else None
    if record is None or record.nonce != nonce:
        raise Refusal("That roll is no longer on record. Type it again with /roll or /quick.")
    return record


async def _fight(visit: Visit, fight: QuickFight) -> Showing:
    async def work(sitting: Sitting) -> Showing:
        dice = sitting.dice(str(visit.id))
        outcome = fight.fight(dice)
        result = headline(outcome.events)
        record = sitting.roll_record(dice, str(visit.id), quick=fight, rules=rules_version(fight.rules), result=result)
        sitting.keep_roll(record, [(visit.actor.id, len(record.dice))], f"{visit.actor.name} · Quick fight: {result}")
        return await sitting.publish(quick_card(fight.rules, outcome, record))

    return await sit(visit, work)
