"""An assault or a shot that has been shown with its odds, and the button that makes that very one."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from bot.cards.base.card import Button
from bot.cards.base.ids import play_button, route
from bot.cards.base.notices import Redirect
from bot.game.actions import Action, AnyAction, Assault, Ref
from bot.game.referee import legality
from bot.game.state import AnyGame
from bot.records import Record
from bot.service.channels.playing import Playing, playing
from bot.service.core import drafts
from bot.service.core.context import Context
from bot.service.core.transaction import Transaction, transact
from bot.service.delivery.outlet import Showing
from bot.service.games import journal
from bot.text.words import count
from storage import tables

_ROLES = ("attacker", "firer", "target", "support")


class Prepared(Record):
    game: int
    action: AnyAction
    units: tuple[int, ...]
    seen: str


def fingerprint(game: AnyGame, units: Iterable[int]) -> str:
    """Of all that the odds and the outcome of an action on these units were shown for."""
    named = [game.units.get(unit) for unit in units]
    combats = [d.id for d in game.decisions if d.subject and any(unit and unit.id in d.units for unit in named)]
    states = [unit and (unit.stands, sorted(unit.markers.items())) for unit in named]
    shown: tuple[object, ...] = (game.turn, sorted(game.settings.house.items()), states, combats)
    shown += tuple(sorted(game.settings.modifiers.items()))
    if game.map:  # Any stand or piece may now be in the way.
        shown += (game.map.layout, sorted(game.map.placed.items()))
    return hashlib.sha256(repr(shown).encode()).hexdigest()


async def button(context: Context, found: Playing, action: Action) -> Button | None:
    game_id, system, game = found
    if (verdict := legality(system, game, context.actor, action)).refused:
        return None
    refs: dict[str, Ref | None] = {role: getattr(action, role, None) for role in _ROLES}
    units = {role: game.unit(ref).id for role, ref in refs.items() if ref is not None}
    numbers = tuple(units.values())
    draft = await drafts.keep(context, Prepared(game_id, replace(action, **units), numbers, fingerprint(game, numbers)))
    label = "Assault" if isinstance(action, Assault) else "Fire"
    return Button(
        f"{label} ({count(verdict.cost, 'order')})" if verdict.cost else label, route("prepared", draft), "danger"
    )


async def carry_out(context: Context, draft: int) -> Showing:
    async def work(transaction: Transaction) -> Showing:
        prepared = await drafts.fetch(context, draft, Prepared)
        if fingerprint(playing(transaction.here, prepared.game).game, prepared.units) != prepared.seen:
            changed = (
                "Those odds no longer hold, because the units, the table or the turn have changed. Nothing was rolled."
            )
            raise Redirect(changed, play_button(prepared.game))
        card = await journal.apply(transaction, prepared.action)
        transaction.change.delete(tables.Draft, id=draft)
        return await transaction.publish(card)

    return await transact(context, work)
