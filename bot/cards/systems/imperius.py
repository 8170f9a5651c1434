"""The events of Imperius Dominatus in words."""

from bot.cards.accounts import GAP, Account, account, reasons
from bot.cards.markdown import bold, escape, prose
from bot.game.words import count
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.imperius.events import Blow, Check, Duel, MoraleChecked, RoundFought


@account.register
def _round(event: RoundFought, headed: bool) -> Account:
    title = f"**Round {event.number}{'' if headed else f': {escape(event.headline())}'}**"
    head = [GAP, title, *map(prose, event.facts), GAP]
    duels = [line for duel in event.duels for line in (*_duel(duel), GAP)]
    unfought = [f"{count(event.unfought, 'stand')} did not fight: the opponent was already dead."] * bool(
        event.unfought
    )
    tail = [*unfought, _result(event)]
    won = [sum(duel.loser == role for duel in event.duels) for role in (DEFENDER, ATTACKER)]
    saves = sum(bool(duel.save and duel.save.passed) for duel in event.duels)
    summary = (
        f"{count(len(event.duels), 'duel')}: attacker won {won[0]}, defender {won[1]}; {count(saves, 'save')} made."
    )
    return Account([*head, *duels, *tail], [*head[:-1], summary, *tail])


@account.register
def _morale(event: MoraleChecked, headed: bool) -> Account:
    if event.check is None:
        return Account([f"{escape(event.name)}: never checks Morale."])
    verdict = "passed" if event.check.passed else "failed"
    return Account([f"{escape(event.name)}: Morale {_check(event.check)}, **{verdict}**."])


def _duel(duel: Duel) -> list[str]:
    lines = [_blow(blow, won=duel.loser == 1 - role) for role, blow in enumerate(duel.blows)]
    if duel.loser is None:
        return [*lines, "→ a tie"]
    loser = duel.blows[duel.loser]
    tied = "a tie goes to the defender; " * (duel.blows[0].total == duel.blows[1].total)
    save = f"save {_check(duel.save)}" if duel.save else "no save"
    fate = {None: "saved", 0: "**killed**"}.get(duel.wounds_left, f"**wounded**, {duel.wounds_left} left")
    return [*lines, f"→ {tied}{escape(loser.name)} #{loser.stand}: {save}, {fate}"]


def _blow(blow: Blow, won: bool) -> str:
    total = bold(str(blow.total)) if won else blow.total
    return f"{escape(blow.name)} #{blow.stand}: {'+'.join(map(str, blow.dice))}, {reasons(blow.modifiers)} = {total}"


def _check(check: Check) -> str:
    return f"{check.needs}{' or under' if check.low else '+'}, rolled {check.face}"


def _result(event: RoundFought) -> str:
    attacker, defender = map(escape, event.names)
    losses = f"**Casualties:** {attacker} {event.lost(ATTACKER)}, {defender} {event.lost(DEFENDER)}."
    if event.wiped_out:
        return f"{losses} A side with no stand left loses."
    return losses + " Level, so the defender wins." * (event.lost(ATTACKER) == event.lost(DEFENDER))
