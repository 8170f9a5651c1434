"""The cards of /roll: what was rolled, or why nothing was."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.cards.base.card import DESCRIPTION, TITLE, Card, Colour, File, clip, size
from bot.cards.base.markdown import bold, escape, plain, remark
from bot.dice.notation import NotationError, Rolled, limits
from bot.dice.notation.rolling import HIT, SCATTER_HITS_ON, Outcome, Throw, direction
from bot.dice.notation.terms import Arithmetic, Body, Chain, Opposed, Pool, Scatter, Term, parts
from bot.dice.notation.wording import needs, working

_LISTED_DICE = 30
"""A larger pool is shown as a count per face."""
_TALLIED_FACES = 100
_FACES_ON_OWN_LINES = 10
_LINES = 45
_DETAIL = 2000
_READING = 600
_CONTEXT = 30
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SOUNDS_LIKE_A_RULE = re.compile(
    r"\b(?:keep|drop|explod(?:e|es|ing)|(?:dis)?adv(?:antage)?|rr|re-?rol|plus|minus|times|scatter|crits?)\b|\+$", re.I
)
_ATTACHED = "Every die is in the attached file."


def roll_card(rolled: Rolled, who: str, label: str = "") -> Card:
    """`who` and `label` are plain text. The footer and buttons are left to the caller."""
    expression = rolled.expression
    labels = list(dict.fromkeys(filter(None, (" ".join(label.split()), expression.label))))
    head = [f"**{clip(remark(text), 3 * limits.LABEL)}**" for text in labels]
    head.append(f"Read as {clip(escape(expression.reading), _READING)}")
    notes = list(_notes(rolled))
    detail, whole = _detail(rolled, min(_DETAIL, DESCRIPTION - size("\n\n".join([*head, "", *notes, _ATTACHED]))))
    whole &= size(escape(expression.reading)) <= _READING
    files: tuple[File, ...] = ()
    if not whole:
        text = "\n".join([*labels, expression.text, f"Read as {expression.reading}", *_transcript(rolled), *notes])
        files = (File("roll.txt", f"{text}\nResult: {rolled.result}\n".encode(errors="replace")),)
        notes.append(_ATTACHED)
    body = "\n\n".join(filter(None, ("\n".join(head), detail, "\n".join(notes))))
    return Card(_title(rolled, who), body, colour=Colour.DICE, files=files)


def misread_card(error: NotationError) -> Card:
    """Buttons for `error.readings` are left to the caller."""
    before, after = error.text[: error.at], error.text[error.at :]
    if len(before) > _CONTEXT:
        before = f"…{before[-_CONTEXT:]}"
    after = clip(after.strip(), _CONTEXT)
    pointed = f"{escape(before.strip())} 👉 {bold(after) if after else '…'}"
    lines = [f"> {pointed.lstrip()}"] if error.text else []
    lines += escape(error.reason), ""
    lines += [f"{escape(label)}: {_example(text)}" for label, text in error.readings]
    if not error.readings:
        lines.append(f"Try {_example(error.example)}")
    title = {0: "Nothing was rolled", 1: "Did you mean this?"}.get(len(error.readings), "Which did you mean?")
    return Card(title, "\n".join(lines), colour=Colour.REFUSED, private=True)


def _example(text: str) -> str:
    text = " ".join(text.split())
    return clip(escape(text), 2 * limits.CHARACTERS) if "`" in text or "@" in text else f"`{text}`"


def _title(rolled: Rolled, who: str) -> str:
    ending = f" = {rolled.result}"
    if len(rolled.outcomes) == 1 and rolled.outcomes[0].scores:
        margin = rolled.outcomes[0].value
        ending = f": {'first wins' if margin > 0 else 'second wins' if margin else 'a tie'}, margin{ending}"
    start = f"{clip(escape(' '.join(who.split())), 80)} rolls {escape(clip(rolled.expression.text, 60))}"
    return clip(start, TITLE - size(ending)) + ending


def _notes(rolled: Rolled) -> Iterator[str]:
    expression = rolled.expression
    steps = [step for part in parts(expression.body) if isinstance(part, Chain) for step in part.steps]
    hopeless = dict.fromkeys(needs(step.target) for step in steps if step.target and step.hopeless)
    if hopeless:
        yield f"No die could reach {clip(' or '.join(hopeless), 200)}: a target is for each die, not for the total."
    if _SOUNDS_LIKE_A_RULE.search(expression.label):
        yield "The words after the dice are only a label: they did not change the roll."
    if rolled.stopped:
        yield f"Explosions stopped at the limit of {limits.DICE:,} dice."
    if not expression.most_dice:
        yield "There were no dice to roll."
    if expression.repeats > 1 and isinstance(expression.body, Opposed):
        yield "Each margin is the first side less the second."


def _detail(rolled: Rolled, room: int) -> tuple[str, bool]:
    """The dice as Markdown, and whether they are all there."""
    if len(rolled.outcomes) <= _LINES and all(map(_shown, _throws(rolled))):
        detail = "\n".join(_lines(rolled, marked=True)).replace("\n\n\n", "\n\n").rstrip()
        if size(detail) <= room and detail.count("\n") <= _LINES:
            return detail, True
    if len(rolled.outcomes) > 1:
        return f"{clip(', '.join(rolled.results), room // 2)}\n{_total(rolled)}", False
    throws = rolled.outcomes[0].throws
    lines = [f"{_heading(throw)} → {_verdict(throw)}" for throw in throws[:_FACES_ON_OWN_LINES]]
    if len(throws) > len(lines):
        lines.append(f"and {len(throws) - len(lines)} more")
    return "\n".join(lines), False


def _transcript(rolled: Rolled) -> list[str]:
    key = "Key: 1↻4 re-rolled, 6! top face of an exploding die, (2) dropped, 4✓ met the target"
    return [key, "", *map(plain, _lines(rolled, marked=False))]


def _throws(rolled: Rolled) -> Iterator[Throw]:
    return (throw for outcome in rolled.outcomes for throw in outcome.throws)


def _shown(throw: Throw) -> bool:
    return len({*throw.faces, *throw.rerolled.values()}) <= _TALLIED_FACES


def _lines(rolled: Rolled, marked: bool) -> Iterator[str]:
    """`marked` is for the card, where big pools are tallied. Without it every die is listed, for the file."""
    body, repeated = rolled.expression.body, len(rolled.outcomes) > 1
    for number, (outcome, result) in enumerate(zip(rolled.outcomes, rolled.results, strict=True), 1):
        if not repeated:
            yield from _outcome(body, outcome, rolled.expression.unit, marked)
        elif len(outcome.throws) <= 2 and all(len(throw.faces) <= _LISTED_DICE for throw in outcome.throws):
            faces = " / ".join(_listed(throw, marked) or "no dice" for throw in outcome.throws)
            yield f"Roll {number}: {faces} → **{result}**"
        else:
            yield f"Roll {number}: **{result}**"
            yield from _outcome(body, outcome, rolled.expression.unit, marked)
            yield ""
    if repeated:
        yield _total(rolled)


def _total(rolled: Rolled) -> str:
    name = "Hits" if isinstance(rolled.expression.body, Scatter) else "Total"
    return f"{name}: **{rolled.total}{rolled.expression.unit}**"


def _outcome(body: Body, outcome: Outcome, unit: str, marked: bool) -> Iterator[str]:
    throws = iter(outcome.throws)
    if isinstance(body, Scatter):
        yield f"**D6** · hits on {SCATTER_HITS_ON}+: {next(throws).value}"
        if outcome.value != HIT:
            yield f"**D12** · direction: {direction(outcome.value)}"
    elif isinstance(body, Opposed):
        for name, term, score in zip(("First", "Second"), (body.first, body.second), outcome.scores, strict=True):
            yield f"{name} side: **{score}{unit}**"
            yield from _term(term, throws, f"{score}{unit}", marked)
            yield ""
    else:
        yield from _term(body, throws, f"{outcome.value}{unit}", marked)


def _term(term: Term, throws: Iterator[Throw], result: str, marked: bool) -> list[str]:
    lines: list[str] = []

    def value(dice: Pool | Chain) -> int:
        own = [next(throws) for _ in (dice.steps if isinstance(dice, Chain) else [dice])]
        lines.extend(line for throw in own for line in _throw(throw, marked))
        return own[-1].value

    sum_shown = working(term, value)
    return [*lines, f"{escape(sum_shown)} → **{result}**"] if isinstance(term, Arithmetic) else lines


def _throw(throw: Throw, marked: bool) -> list[str]:
    if not throw.faces:
        return [f"{_heading(throw)}: nothing to roll"]
    if marked and len(throw.faces) > _LISTED_DICE:
        return [_heading(throw), *_tallied(throw), f"→ {_verdict(throw)}"]
    if throw.pool.target:
        return [_heading(throw), f"{_listed(throw, marked)} → {_verdict(throw)}"]
    line = f"{_heading(throw)}: {_listed(throw, marked)}"
    return [f"{line} → {throw.value}" if len(throw.faces) > 1 else line]


def _heading(throw: Throw) -> str:
    pool, target = throw.pool, throw.pool.target
    count = pool.count if pool.explodes else len(throw.faces)
    dice = f"{count}D{pool.sides}"
    if len(throw.faces) > count:
        dice += f" and {len(throw.faces) - count} extra"
    if target is None:
        return f"**{dice}**"
    return f"**{target.step.title()}** · {dice} at {needs(target)}" if target.step else f"**{dice}** at {needs(target)}"


def _verdict(throw: Throw) -> str:
    pool, kept = throw.pool, _kept(throw)
    if pool.target is None:
        return str(throw.value)
    tops = kept.count(pool.sides)
    top_faces = f"{tops} dice showing {pool.sides}"
    if tops < len(_NUMBERS):
        top_faces = f"{_NUMBERS[tops]} {pool.sides}{'' if tops == 1 else 's'}"
    if pool.target.step == "save":
        return f"{len(kept) - throw.value} saved, {throw.value} failed, {top_faces}"
    return f"{throw.value} {'success' if throw.value == 1 else 'successes'}, {top_faces}"


def _kept(throw: Throw) -> list[int]:
    return [face for index, face in enumerate(throw.faces) if index not in throw.dropped]


def _listed(throw: Throw, marked: bool) -> str:
    """Dice against a target are sorted on the card, as a player would sort them on the table."""
    order: Iterable[int] = range(len(throw.faces))
    if marked and throw.pool.target:
        order = sorted(order, key=throw.faces.__getitem__, reverse=not throw.pool.target.at_most)
    runs = groupby((_die(throw, index, marked) for index in order), key=lambda die: die[0])
    return " ".join(f"{style}{' '.join(text for _, text in run)}{style}" for style, run in runs)


def _die(throw: Throw, index: int, marked: bool) -> tuple[str, str]:
    """The die's Markdown style, and its text."""
    pool, face = throw.pool, throw.faces[index]
    first = f"{throw.rerolled[index]}↻" if index in throw.rerolled else ""
    text = f"{first}{face}"
    if pool.explodes and face == pool.sides:
        text += "!"
    if index in throw.dropped:
        return "~~", f"({text})"
    if pool.target is None:
        return "", text
    if pool.target.met(face):
        return ("**", text) if marked else ("", f"{text}✓")
    return "~~", text


def _tallied(throw: Throw) -> Iterator[str]:
    target = throw.pool.target
    rows = [
        f"**{row}** ✓" if target and target.met(face) else f"~~{row}~~" if target else row
        for face, row in _rows(_kept(throw))
    ]
    if rows:
        yield ("\n" if len(rows) <= _FACES_ON_OWN_LINES else " · ").join(rows)
    dropped = [throw.faces[index] for index in throw.dropped]
    for name, faces in ("Re-rolled from", throw.rerolled.values()), ("Dropped", dropped):
        if faces:
            yield f"{name} {' · '.join(row for _, row in _rows(faces))}"


def _rows(faces: Iterable[int]) -> list[tuple[int, str]]:
    return [(face, f"{face}s: {count}") for face, count in sorted(Counter(faces).items(), reverse=True)]
