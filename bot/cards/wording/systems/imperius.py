"""The events of Imperius Dominatus in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, account
from bot.cards.wording.systems.detachments import blow_line, round_account, stand_name, wound
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.imperius.events import Check, Duel, MoraleChecked, RoundFought
from bot.text.words import count


@account.register
def _round(event: RoundFought, headed: bool) -> Account:
    won = [sum(duel.loser == role for duel in event.duels) for role in (DEFENDER, ATTACKER)]
    saves = count(sum(bool(duel.save and duel.save.passed) for duel in event.duels), "save")
    return round_account(
        event.number,
        "" if headed else event.headline(),
        event.facts,
        pairs=map(_duel, event.duels),
        summary=f"{count(len(event.duels), 'duel')}: attacker won {won[0]}, defender {won[1]}; {saves} made.",
        unfought=event.unfought,
        result=_result(event),
    )


@account.register
def _morale(event: MoraleChecked, headed: bool) -> Account:
    if event.check is None:
        return Account([f"{escape(event.name)}: never checks Morale."])
    verdict = "passed" if event.check.passed else "failed"
    return Account([f"{escape(event.name)}: Morale {_check(event.check)}, **{verdict}**."])


def _duel(duel: Duel) -> list[str]:
    lines = [blow_line(blow, won=duel.loser == 1 - role) for role, blow in enumerate(duel.blows)]
    if duel.loser is None:
        return [*lines, "→ a tie"]
    tied = "a tie goes to the defender; " * (duel.blows[0].total == duel.blows[1].total)
    save = f"save {_check(duel.save)}" if duel.save else "no save"
    fate = "saved" if duel.wounds_left is None else wound(duel.wounds_left)
    return [*lines, f"→ {tied}{stand_name(duel.blows[duel.loser])}: {save}, {fate}"]


def _check(check: Check) -> str:
    return f"{check.needs}{' or under' if check.low else '+'}, rolled {check.face}"


def _result(event: RoundFought) -> str:
    attacker, defender = map(escape, event.names)
    losses = f"**Casualties:** {attacker} lost {event.lost(ATTACKER)}, {defender} lost {event.lost(DEFENDER)}."
    if event.wiped_out:
        return f"{losses} A side with no stand left loses."
    return losses + " Level, so the defender wins." * (event.lost(ATTACKER) == event.lost(DEFENDER))
