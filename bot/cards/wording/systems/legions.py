"""The events of Legions Imperialis in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, account
from bot.cards.wording.systems.detachments import blow_line, round_account, stand_name, wound
from bot.game.events import Modifier
from bot.rules.detachments.blows import Blow, added
from bot.rules.detachments.combats import ATTACKER, DEFENDER
from bot.rules.legions.events import CombatFought, Exchange, MoraleRolled
from bot.rules.legions.fights import FIGHT_DICE
from bot.text.words import count


@account.register
def _round(event: CombatFought, headed: bool) -> Account:
    ties = sum(fight.loser is None for fight in event.fights)
    return round_account(
        event.number,
        "" if headed else event.headline(),
        event.facts,
        pairs=map(_fight, event.fights),
        summary=f"{count(len(event.fights), 'fight')}, {ties} of them tied.",
        unfought=event.unfought,
        result=_result(event),
    )


@account.register
def _morale(event: MoraleRolled, headed: bool) -> Account:
    if event.needs is None:
        return Account([f"{escape(event.name)}: never checks Morale."])
    kept = min(event.dice)
    rolled = " and ".join(map(str, event.dice))
    if kept in (1, 6):
        rolled += f"{', Broken' * event.broken}: a natural {kept}"
    elif event.broken:
        rolled += f", Broken: the lower -1 is {kept - 1}"
    verdict = "passed" if event.passed else "failed"
    return Account([f"{escape(event.name)}: Morale {event.needs}+, rolled {rolled}, **{verdict}**."])


def _fight(fight: Exchange) -> list[str]:
    lines = [
        blow_line(blow, fight.loser == 1 - role, _extra_dice(blow, fight.extra_dice[role]))
        for role, blow in enumerate(fight.blows)
    ]
    fate = "a tie" if fight.loser is None else f"{stand_name(fight.blows[fight.loser])}: {wound(fight.wounds_left)}"
    return [*lines, f"→ {fate}"]


def _extra_dice(blow: Blow, extra: tuple[Modifier, ...]) -> str:
    capped = [f"{len(blow.dice)}D6 at most"] * (FIGHT_DICE + added(extra) > len(blow.dice))
    return ", ".join([*(f"{part.reason} {part.amount:+}D" for part in extra), *capped])


def _result(event: CombatFought) -> str:
    attacker, defender = map(escape, event.names)
    score = f"**Fights won:** {event.won(ATTACKER)} by {attacker}, {event.won(DEFENDER)} by {defender}."
    if event.wiped_out:
        return f"{score} A side with no stand left loses."
    return score + " A draw, so nobody checks Morale." * (event.winner is None)
