"""Legions Imperialis in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Effect, Scene, account, request
from bot.cards.wording.systems import legions_round
from bot.cards.wording.systems.detachments import DetachmentWords, Pair, loss_effects, reason, round_account, wound
from bot.cards.wording.vocabulary import working
from bot.game.decisions import ORDERS, OVERWATCH, Decision, Option
from bot.game.events import Move
from bot.rules.detachments.combats import ATTACKER
from bot.rules.detachments.whole_battle import ACTING
from bot.rules.legions import orders
from bot.rules.legions.events import CombatFought, Exchange, FallBackLifted, Freed, MoraleRolled, MovedOff, StillEngaged
from bot.rules.legions.stats import Detachment, LegionsGame, Stats
from bot.text.words import series


class LegionsWords(DetachmentWords):
    usual_overwatch = "overwatch only when they are charged"
    sealed_orders = legions_round.ORDER_WORDS

    def remarks(self, game: LegionsGame, unit: Detachment) -> list[str]:
        order = orders.order_of(game, unit)
        return [*([orders.title(order)] if order else []), *super().remarks(game, unit)]

    def status(self, game: LegionsGame) -> list[str]:
        return [*legions_round.status(game), *super().status(game)]

    def prompt(self, game: LegionsGame, decision: Decision) -> str:
        own = decision.kind in (ORDERS, orders.INITIATIVE, OVERWATCH, ACTING)
        return legions_round.prompt(game, decision) if own else super().prompt(game, decision)

    def label(self, game: LegionsGame, decision: Decision, option: Option) -> str | None:
        return legions_round.label(game, decision, option) or super().label(game, decision, option)

    def stats(self, stats: Stats) -> list[str]:
        parts = super().stats(stats)
        if stats.move is not None:
            parts.append(f'Move {stats.move}"')
        if stats.rend:
            parts.append(f"Rend {stats.rend}")
        if stats.invulnerable:
            parts.append(f"invulnerable save {stats.invulnerable}+")
        if stats.armoured:
            parts.append("Armoured")
        parts += self.table_stats(stats)
        if stats.formation:
            parts.append(f"in {stats.formation}")
        return [*parts, f"left to the players: {', '.join(stats.rules)}"] if stats.rules else parts

    def move(self, move: Move, scene: Scene) -> Account:
        distance = f'{"a Move plus " if move.kind == "flight-beyond-move" else ""}**{move.distance}"**{working(move)}'
        return Account(
            lines=[Effect(move.name, f"{'had to' if scene.game.map else 'must'} withdraw {distance} toward home")],
            small=["A detachment that withdraws may not fire this turn."],
        )


@account.register
def _round(event: CombatFought, scene: Scene) -> Account:
    won = ATTACKER if event.winner is None else event.winner
    winner, loser = event.names[won], event.names[1 - won]
    lines: list[Effect | str] = [*loss_effects(event.losses(1 - won)), *loss_effects(event.losses(won))]
    if event.wiped_out:
        title = f"{winner} wiped out {loser}"
    else:
        verb = "drew with" if event.winner is None else "beat"
        title = f"{winner} {verb} {loser}, {event.won(won)}–{event.won(1 - won)}"
    if event.winner is None:
        lines.append("After a draw nobody checks Morale.")
    return round_account(title, event.number, event.contact, [*map(_pair, event.fights)], lines, event.unfought)


@account.register
def _morale(event: MoraleRolled, scene: Scene) -> Account:
    if event.needs is None:
        return Account(lines=[Effect(event.name, "needed no Morale check")])
    rolled = " and ".join(map(str, event.dice))
    if event.natural:
        rolled += f"{', Broken' if event.broken else ''}, and a {min(event.dice)} always does"
    elif event.broken:
        rolled += f", which Broken makes {event.score}, needing {event.needs}+"
    else:
        rolled += f", needing {event.needs}+"
    return Account(lines=[Effect(event.name, f"{'passed Morale' if event.passed else '**failed Morale**'} ({rolled})")])


@account.register
def _lifted(event: FallBackLifted, scene: Scene) -> Account:
    return Account(f"{event.name} shook off Fall Back", small=scene.entered_by)


@account.register
def _still_engaged(event: StillEngaged, scene: Scene) -> Account:
    return Account(lines=[f"The combat of {escape(str(event.between))} goes on next turn."])


@request.register
def _ask_to_move_off(event: MovedOff, scene: Scene) -> str:
    return f"withdraw {event.name} before the combat is fought"


@account.register
def _moved_off(event: MovedOff, scene: Scene) -> Account:
    return Account(f"{event.name} left the combat", small=scene.entered_by)


@account.register
def _freed(event: Freed, scene: Scene) -> Account:
    return Account(lines=[f"{escape(series(event.names))} lost contact, and so left the combat."])


def _pair(fight: Exchange) -> Pair:
    fate = "a tie" if fight.loser is None else wound(fight.blows[fight.loser], fight.wounds_left)
    return Pair(fight.blows, fight.loser, fate, (_extra_dice(fight, 0), _extra_dice(fight, 1)))


def _extra_dice(fight: Exchange, role: int) -> str:
    parts = [f"{reason(extra)}D" for extra in fight.extra_dice[role]]
    return ", ".join([*parts, f"{len(fight.blows[role].dice)}D6 at most"] if fight.capped[role] else parts)
