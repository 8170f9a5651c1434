"""Dice with no game behind them: /roll and /quick."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.archive.format import NOTATION, RollRecord
from bot.archive.quick import SIDES, QuickFight, stored_result
from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.dice.proof import proof
from bot.cards.dice.roll import roll_card
from bot.cards.games.catching_up import with_nonce
from bot.cards.games.quick import quick_card
from bot.cards.wording.narration import Narration
from bot.dice import notation
from bot.errors import Refusal
from bot.game.actions import Recruit, Value
from bot.game.versions import RULES
from bot.records import adapter
from bot.rules import SYSTEMS
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import profiles
from bot.text import names
from storage import queries, tables

_RECENT = 20


async def roll(context: Context, text: str, label: str | None = None) -> Card | Showing:
    expression = notation.parse(text)
    label = names.clean(label, "label", limits.LABEL) if label and names.tidy(label) else ""

    async def work(transaction: Transaction) -> Card | Showing:
        dice = transaction.dice(str(context.id))
        rolled = notation.roll(expression, dice)
        card = roll_card(rolled, context.actor.name, label)
        if not dice.drawn:
            return card
        labels = names.tidy(
            " · ".join(dict.fromkeys(filter(None, (label, *(each.label for each in expression.rolls)))))
        )
        about = {"typed": expression.text, "label": labels, "rules": NOTATION, "result": str(rolled.result)}
        record = transaction.roll_record(dice, str(context.id), context.actor, **about)
        summary = f"{context.actor.name} · {f'{labels}: ' if labels else ''}{expression.text} = {rolled.result}"
        transaction.keep_roll(
            record,
            context.actor,
            [(context.actor.id, len(record.dice))],
            with_nonce(names.tidy(summary), record.number, record.nonce),
        )
        again = Button("Roll again", route("again", record.number, record.nonce))
        return await transaction.publish(replace(card, footer=proof(record), buttons=(again,)))

    showing = await transact(context, work)
    if (recent := context.umpire.recently_typed.get(context.actor.id)) is not None:
        recent[:] = list(dict.fromkeys([expression.text, *recent]))[:_RECENT]
    return showing


async def recently_typed(context: Context) -> list[str]:
    cache, user = context.umpire.recently_typed, context.actor.id
    if user not in cache:
        cache[user] = list(dict.fromkeys(await queries.recently_typed(context.store, user, 5 * _RECENT)))[:_RECENT]
    return cache[user]


async def quick(context: Context, system: str, units: Sequence[str | None], options: Mapping[str, Value]) -> Showing:
    return await _fight(context, await plan_quick(context, system, units, options))


async def plan_quick(
    context: Context, system: str, units: Sequence[str | None], options: Mapping[str, Value]
) -> QuickFight:
    """`units` are the attacker, the target and the support, each a profile or typed stats."""
    rules, recruits = SYSTEMS[system], list[Recruit]()
    known = await profiles.known(context, rules)
    for typed, role, side in zip(units, (*SIDES, "Support"), itertools.cycle(SIDES)):
        if typed is not None:
            recruit = profiles.profile_or_stats(rules, known, typed, role)
            taken = {names.fold(other.name) for other in recruits}
            name = names.distinct(recruit.name, taken) if names.fold(recruit.name) in taken else recruit.name
            recruits.append(replace(recruit, name=name, side=side))
    return QuickFight(system, tuple(recruits), options)


async def again(context: Context, number: int, nonce: str) -> Card | Showing:
    record = await earlier_roll(context, number, nonce)
    if record.quick:
        return await _fight(context, record.quick)
    return await roll(context, record.typed or "", record.label[: limits.LABEL])


async def earlier_roll(context: Context, number: int, nonce: str) -> RollRecord:
    row = await context.store.get(tables.Roll, context.channel, number)
    record: RollRecord | None = adapter(RollRecord).validate_json(row.record) if row else None
    if record is None or record.nonce != nonce:
        raise Refusal("That roll is no longer on record. Type it again with /roll or /quick.")
    return record


async def _fight(context: Context, fight: QuickFight) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        dice = transaction.dice(str(context.id))
        outcome = fight.fight(dice)
        story = Narration(fight.rules, outcome)
        about = {"quick": fight, "rules": str(RULES), "result": stored_result(outcome)}
        record = transaction.roll_record(dice, str(context.id), context.actor, **about)
        summary = with_nonce(f"{context.actor.name} · Quick fight: {story.title}", record.number, record.nonce)
        transaction.keep_roll(record, context.actor, [(context.actor.id, len(record.dice))], summary)
        return await transaction.publish(quick_card(story, outcome, record))

    return await transact(context, work)
