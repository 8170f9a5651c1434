"""Combat HQ's Command Dice and Morale in words."""

from itertools import pairwise
from typing import TypeGuard

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account, request
from bot.game.events import Event
from bot.rules.combat_hq import events as hq
from bot.rules.combat_hq.hands import chain_name
from bot.rules.combat_hq.state import WILD
from bot.text.words import count, series


@request.register
def _ask_to_set(event: hq.CommandSet, scene: Scene) -> str:
    return f"give {scene.side(event.side)} {_figures(event)}"


@account.register
def _set(event: hq.CommandSet, scene: Scene) -> Account:
    lines = []
    if event.in_battle and (old := scene.before.play.commands.get(event.side)):
        lines.append(f"Before, it was {_command_dice(old.dice)} and Morale {old.morale}.")
        if event.dice:
            lines.append("The new number is rolled from the next turn.")
    return Account(f"{scene.side(event.side)} got {_figures(event)}", lines, small=scene.entered_by)


@account.register
def _morale_set(event: hq.MoraleSet, scene: Scene) -> Account:
    how = "as the players set it"
    if event.units is not None:
        how = f"half of {count(event.units, 'unit')}, rounded up, and {event.dice} for dice"
    return Account(lines=[f"{escape(scene.side(event.side))} began on Morale **{event.morale}** ({how})."])


@account.register
def _roll(event: hq.CommandRoll, scene: Scene) -> Account:
    lines = ["**Command Dice** · 6s are Wild", *map(_hand, event.hands)]
    if event.first is None:
        lines.append("Both failed, so the turn is lost." if event.both_failed else "Level, so both roll again.")
    elif event.more_of:
        lines.append(f"{escape(event.hands[event.first].name)} won the first pulse with more {event.more_of}s.")
    else:
        gift = count(event.wild_for(event.first), "Wild die", "Wild dice")
        lines.append(f"{escape(event.hands[event.first].name)} won the first pulse, and got {gift} for the enemy's 1s.")
    return Account(lines=lines, sequel=True)


@account.register
def _morale(event: hq.MoraleLost, scene: Scene) -> Account:
    (own, enemy), before, after = event.sides, event.before, event.after
    lines = [Effect(own, f"lost {event.face} Morale for {escape(event.name)} (a D3, {before[0]} → **{after[0]}**)")]
    if after[1] != before[1]:
        lines.append(Effect(enemy, f"gained the Morale that could not be paid ({before[1]} → **{after[1]}**)"))
    on_zero = not after[0] and not scene.game.ending
    small = ["A side that ends the turn on 0 Morale has lost."] if on_zero else []
    return Account(lines=lines, small=small, upshot=lines)


@account.register
def _morale_kept(event: hq.MoraleKept, scene: Scene) -> Account:
    return Account(small=["Morale is not given back. `/hq setup` can correct it."])


@account.register
def _chain(event: hq.ChainPlayed, scene: Scene) -> Account:
    chain = "a Staff Order" if event.face is None else chain_name(event.face, event.length)
    if event.chosen:
        return Account(f"{scene.side(event.side)} played {chain}")
    if any(before is event and _is_idle(after) for before, after in pairwise(scene.events)):
        return Account()
    return Account(lines=[f"{escape(scene.side(event.side))} had only single dice, and played {chain}."], sequel=True)


@account.register
def _banked(event: hq.Banked, scene: Scene) -> Account:
    dice = [chain_name(event.face, event.length), *([chain_name(WILD, event.wild)] if event.wild else [])]
    line = f"That adds {count(event.kept, 'Staff Order')} for the next turn."
    if event.lost:
        line += f" There was no room for {event.lost} more."
    return Account(f"{scene.side(event.side)} banked {series(dice)}", [line], weight=Weight.MINOR)


@account.register
def _passed(event: hq.Passed, scene: Scene) -> Account:
    price = "kept Staff Orders for next turn" if event.face is None else f"discarded {chain_name(event.face, 1)}"
    return Account(f"{scene.side(event.side)} passed, and {price}", weight=Weight.MINOR)


@account.register
def _pulse_ended(event: hq.PulseEnded, scene: Scene) -> Account:
    side, unused = scene.side(event.side), f", with {count(event.unused, 'order')} unused" if event.unused else ""
    if not event.by_itself:
        return Account(f"{side} ended the pulse{unused}", weight=Weight.MINOR)
    if not event.unused:
        return Account(small=[f"That ended the pulse of {escape(side)}."])
    idle = [each for each in scene.events if _is_idle(each) and each.side == event.side]
    if any(each is event for each in idle[1:]):
        return Account()
    lost = count(sum(each.unused for each in idle), "order")
    return Account(lines=[f"{escape(side)} had nothing to spend {lost} on."], sequel=True)


def _is_idle(event: Event) -> TypeGuard[hq.PulseEnded]:
    """Whether it ends a pulse whose orders nothing could use."""
    return isinstance(event, hq.PulseEnded) and event.by_itself and bool(event.unused)


@account.register
def _lapsed(event: hq.AdvancesLapsed, scene: Scene) -> Account:
    return Account(lines=[f"{escape(series(event.names, most=4))} lost the chance to advance."])


@account.register
def _lengthened(event: hq.Lengthened, scene: Scene) -> Account:
    return Account(f"{series(event.names)} made it a {event.approach} move")


@account.register
def _paid(event: hq.Paid, scene: Scene) -> Account:
    """The first payment of a step speaks for them all."""
    payments = [each for each in scene.events if isinstance(each, hq.Paid)]
    if payments and event is not payments[0]:
        return Account()
    orders, wild, staff = (
        sum(each) for each in zip(*((p.orders, p.wild, p.staff) for p in payments or [event]), strict=True)
    )
    extra = [count(wild, "Wild die", "Wild dice")] if wild else []
    if staff:
        extra.append(count(staff, "Staff Order"))
    cost = f"{'The broken assault still cost' if event.wasted else 'That cost'} {count(orders, 'order')}"
    return Account(small=[f"{cost}, using {series(extra)}." if extra else f"{cost}."])


@account.register
def _paid_out_of_pulse(event: hq.PaidOutOfPulse, scene: Scene) -> Account:
    price = "a Staff Order" if event.face is None else chain_name(event.face, 1)
    return Account(small=[f"That cost {price}, just before the assault."])


def _figures(event: hq.CommandSet) -> str:
    figures = [_command_dice(event.dice)] if event.dice else []
    return series(figures if event.morale is None else [*figures, f"Morale {event.morale}"])


def _command_dice(number: int) -> str:
    return count(number, "Command Die", "Command Dice")


def _hand(hand: hq.Hand) -> str:
    styles = {6: "**6**", 1: "~~1~~"}
    faces = " ".join(styles.get(face, str(face)) for face in sorted(hand.faces, reverse=True))
    return f"{escape(hand.name)}: {faces}{' → Command Failure, with more 1s than 6s' if hand.failed else ''}"
