"""Combat HQ's events in words."""

from bot.cards.base.markdown import bold, escape, prose
from bot.cards.wording.accounts import GAP, Account, account, reasons
from bot.rules.combat_hq.events import (
    CloseAssault,
    CommandRoll,
    Disrupted,
    Hand,
    MoraleLost,
    Round,
    ShotFired,
    Suppressed,
)
from bot.rules.combat_hq.hands import alike
from bot.rules.combat_hq.pools import Pool, Throw
from bot.text.words import count


@account.register
def _assault(event: CloseAssault, headed: bool) -> Account:
    head = [GAP, *([] if headed else [bold(event.headline())]), *map(prose, event.facts)]
    rounds = [_round(number, each, len(event.rounds)) for number, each in enumerate(event.rounds, 1)]
    tail = [GAP] + ["Neither side has a die left, so the fight ends."] * (not event.rounds[-1].margin)
    ties = [GAP, f"After {count(len(rounds) - 1, 'tied round')}:"] * (len(rounds) > 1)
    return Account([*head, *(line for lines in rounds for line in lines), *tail], [*head, *ties, *rounds[-1], *tail])


@account.register
def _disrupted(event: Disrupted, headed: bool) -> Account:
    reason = f", {event.reason}" if event.reason else ""
    fate = " **Dispersed.**" if event.total >= event.cohesion else ""
    return Account([f"{escape(event.name)}: **{event.points} DP**{reason}.{fate}"])


@account.register
def _suppressed(event: Suppressed, headed: bool) -> Account:
    return Account([f"{escape(event.name)}: **suppressed** ({event.reason})."])


@account.register
def _shot(event: ShotFired, headed: bool) -> Account:
    head = [GAP, *([] if headed else [bold(event.headline())]), *["Opportunity fire."] * event.opportunity]
    lines = [*head, *map(prose, event.facts), GAP, *throw_lines(event.fire, "hit", "hits")]
    if event.reaction is None:
        return Account([*lines, GAP, "No hits, so there is no Reaction roll."])
    shrugged = ["Every hit and every 6 is cancelled: no effect."] * (not event.points and not event.uncancelled)
    return Account([*lines, *throw_lines(event.reaction), GAP, *shrugged])


@account.register
def _command_roll(event: CommandRoll, headed: bool) -> Account:
    lines = [GAP, f"**Command Dice, turn {event.turn}** (6s are Wild)", *map(_hand, event.hands)]
    if event.first is None:
        return Account([*lines, "Both fail, so the turn ends." if event.both_failed else "Level: both roll again."])
    first, second = event.hands[event.first], event.hands[1 - event.first]
    if second.failed:
        lines.append(
            f"{escape(first.name)} takes the failed 1s: {count(second.faces.count(1), 'Wild die', 'Wild dice')}."
        )
    return Account([*lines, f"{bold(first.name)} has the first pulse: {event.reason}."])


@account.register
def _morale(event: MoraleLost, headed: bool) -> Account:
    (own, enemy), before, after = map(escape, event.sides), event.before, event.after
    lines = [f"{own} Morale: {before[0]} → **{after[0]}** (D3 for {escape(event.name)}: {event.face})."]
    if after[1] != before[1]:
        lines.append(f"{enemy} Morale: {before[1]} → **{after[1]}** (what {own} could not pay).")
    return Account(lines + [f"{own} loses if it is still on 0 when the turn ends."] * (not after[0]))


def _hand(hand: Hand) -> str:
    styles = {6: "**6**", 1: "~~1~~"}
    faces = " ".join(styles.get(face, str(face)) for face in sorted(hand.faces, reverse=True))
    return f"{escape(hand.name)} · {faces}{' → **Command Failure** (more 1s than 6s)' * hand.failed}"


def throw_lines(throw: Throw, success: str = "success", plural: str = "successes") -> list[str]:
    faces = sorted(throw.faces, reverse=True)
    hits, misses = (" ".join(map(str, part)) for part in (faces[: throw.successes], faces[throw.successes :]))
    shown = " ".join(filter(None, (hits and f"**{hits}**", misses and f"~~{misses}~~"))) or "no dice"
    sixes = alike(6, throw.sixes) if throw.sixes else "no 6s"
    successes = count(throw.successes, success, plural)
    return [f"{bold(throw.name)} · {_pool(throw.pool)}", f"{shown} → {successes}, {sixes}"]


def _pool(pool: Pool) -> str:
    stat, *others = pool.dice_from
    slid = f"TN {pool.raw_tn} becomes {pool.tn}: {pool.slide:+}" if pool.slide else ""
    sources = ", ".join(filter(None, (f"{stat.reason} {stat.amount}", reasons(others), slid)))
    changes = f" ({reasons(pool.tn_changes)})" if pool.tn_changes else ""
    return f"{count(pool.dice, 'die', 'dice')} ({sources}) at {pool.tn}+{changes}"


def _round(number: int, this: Round, rounds: int) -> list[str]:
    lines = [GAP, *[f"**Round {number}**"] * (rounds > 1), *throw_lines(this.attacker), *throw_lines(this.defender)]
    if this.margin:
        return lines
    if this.attacker.sixes == this.defender.sixes:
        return [*lines, "A tie, with level 6s: nobody is suppressed."]
    fewer = min(this.attacker, this.defender, key=lambda throw: throw.sixes)
    return [*lines, f"A tie. {escape(fewer.name)}: **suppressed** (fewer 6s)."]
