"""Words that games of detachments share."""

from collections.abc import Iterable, Sequence

from bot.cards.base.markdown import bold, escape, prose
from bot.cards.wording.accounts import GAP, Account, reasons
from bot.rules.detachments.blows import Blow
from bot.text.words import count


def round_account(
    number: int,
    headline: str,
    facts: Iterable[str],
    *,
    pairs: Iterable[Sequence[str]],
    summary: str,
    unfought: int,
    result: str,
) -> Account:
    """`summary` stands in for the lines of every pair's dice, on a card that can't hold them."""
    head = [GAP, f"**Round {number}{f': {escape(headline)}' if headline else ''}**", *map(prose, facts)]
    spared = f"{count(unfought, 'stand')} did not fight: the opponent was already dead."
    tail = [spared, result] if unfought else [result]
    return Account([*head, GAP, *(line for pair in pairs for line in (*pair, GAP)), *tail], [*head, summary, *tail])


def stand_name(blow: Blow) -> str:
    return f"{escape(blow.name)} #{blow.stand}"


def blow_line(blow: Blow, won: bool, why_these_dice: str = "") -> str:
    dice = "+".join(map(str, blow.dice)) + (f" ({why_these_dice})" if why_these_dice else "")
    return f"{stand_name(blow)}: {dice}, {reasons(blow.modifiers)} = {bold(str(blow.total)) if won else blow.total}"


def wound(left: int) -> str:
    return f"**wounded**, {left} left" if left else "**killed**"
