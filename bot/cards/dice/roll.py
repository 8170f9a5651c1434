"""The cards of /roll: what was rolled, or why nothing was."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.cards.base.card import DESCRIPTION, TITLE, Card, Colour, File, clip, size
from bot.cards.base.markdown import bold, escape, plain, remark
from bot.dice.notation import NotationError, Rolled, limits
from bot.dice.notation.rolling import HIT, SCATTER_HITS_ON, Outcome, Throw, direction
from bot.dice.notation.terms import Arithmetic, Body, Chain, Opposed, Pool, Scatter, Term, Total, first_pool, parts
from bot.dice.notation.totals import perhaps_meant
from bot.dice.notation.wording import needs, notation, working

_LISTED_DICE = 30
"""A larger pool is shown as a count per face."""
_TALLIED_FACES = 100
_FACES_ON_OWN_LINES = 10
_LINES = 45
_DETAIL = 2000
_READING = 600
_CONTEXT = 30
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ATTACHED = "Every die is in the attached file."


def roll_card(rolled: Rolled, who: str, label: str = "") -> Card:
    """`who` and `label` are plain text. The footer and buttons are left to the caller."""
    label = " ".join(label.split())
    body, whole = _separate_rolls(rolled, label) if rolled.further else _one_roll(rolled, label)
    files: tuple[File, ...] = ()
    if not whole:
        text = "\n".join(_transcript(each, label) for each in rolled.rolls)
        files = (File("roll.txt", text.encode(errors="replace")),)
    return Card(_title(rolled, who), body, colour=Colour.DICE, files=files)


def _labels(rolled: Rolled, label: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (label, rolled.expression.label))))


def _separate_rolls(rolled: Rolled, label: str) -> tuple[str, bool]:
    head = [f"**{remark(label)}**"] if label else []
    shown = [_one_roll(each, "") for each in rolled.rolls]
    body = "\n\n".join([*head, *(f"### Roll {number}\n{text}" for number, (text, _) in enumerate(shown, 1))])
    if size(body) <= DESCRIPTION:
        return body, all(whole for _, whole in shown)
    lines = [f"{escape(clip(each.expression.text, 60))} → {bold(each.result)}" for each in rolled.rolls]
    return "\n".join([*head, *lines, "", _ATTACHED]), False


def _one_roll(rolled: Rolled, label: str) -> tuple[str, bool]:
    """The card's body, and whether it holds every die."""
    expression, labels = rolled.expression, _labels(rolled, label)
    head = [f"**{clip(remark(text), 3 * limits.LABEL)}**" for text in labels]
    head.append(f"Read as {clip(escape(expression.reading), _READING)}")
    notes = list(_notes(rolled))
    detail, whole = _detail(rolled, min(_DETAIL, DESCRIPTION - size("\n\n".join([*head, "", *notes, _ATTACHED]))))
    whole &= size(escape(expression.reading)) <= _READING
    if not whole:
        notes.append(_ATTACHED)
    return "\n\n".join(filter(None, ("\n".join(head), detail, "\n".join(notes)))), whole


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
    if len(rolled.outcomes) == 1 and not rolled.further:
        value = rolled.outcomes[0].value
        if isinstance(rolled.expression.body, Opposed):
            ending = f": {'first wins' if value > 0 else 'second wins' if value else 'a tie'}, margin{ending}"
        elif isinstance(rolled.expression.body, Total):
            ending = f": {_pass_or_fail(value)}{ending}"
    start = f"{clip(escape(' '.join(who.split())), 80)} rolls {escape(clip(rolled.expression.text, 60))}"
    return clip(start, TITLE - size(ending)) + ending


def _pass_or_fail(passed: int) -> str:
    return "a pass" if passed else "a fail"


def _notes(rolled: Rolled) -> Iterator[str]:
    expression = rolled.expression
    steps = [step for part in parts(expression.body) if isinstance(part, Chain) for step in part.steps]
    hopeless = dict.fromkeys(needs(step.target) for step in steps if step.target and step.hopeless)
    if hopeless:
        yield f"No die could reach {clip(' or '.join(hopeless), 200)}: a target is for each die, not for the total."
    if meant := perhaps_meant(expression.body):
        yield _as_a_total(rolled, meant)
    if expression.label:
        yield "The words after the dice are only a label: they did not change the roll."
    if rolled.stopped:
        yield f"Explosions stopped at the limit of {limits.DICE:,} dice."
    if not expression.most_dice:
        yield "There were no dice to roll."
    if expression.repeats > 1 and isinstance(expression.body, Opposed):
        yield "Each margin is the first side less the second."


def _as_a_total(rolled: Rolled, meant: Total) -> str:
    throws = [outcome.throws[-1] for outcome in rolled.outcomes]
    totals = [sum(_kept(throw)) + throw.pool.target.modifier for throw in throws if throw.pool.target]
    if len(totals) == 1:
        found = f"Their total is {totals[0]}: {_pass_or_fail(meant.target.met(totals[0]))} at {needs(meant.target)}."
    else:
        found = f"By their totals, {sum(map(meant.target.met, totals))} of {len(totals)} pass at {needs(meant.target)}."
    example = clip(notation(meant, rolled.expression.repeats), limits.CHARACTERS)
    return f"The dice were counted one by one. {found} To test a total, roll `{example}`."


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


def _transcript(rolled: Rolled, label: str) -> str:
    head = [*_labels(rolled, label), rolled.expression.text, f"Read as {rolled.expression.reading}"]
    key = "Key: 1↻4 re-rolled, 6! top face of an exploding die, (2) dropped, 4✓ met the target"
    dice = map(plain, _lines(rolled, marked=False))
    return "\n".join([*head, key, "", *dice, *_notes(rolled), f"Result: {rolled.result}\n"])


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
            if isinstance(body, Total):
                faces += f" → {outcome.scores[0]}"
                result = _pass_or_fail(outcome.value)
            yield f"Roll {number}: {faces} → **{result}**"
        else:
            yield f"Roll {number}: **{result}**"
            yield from _outcome(body, outcome, rolled.expression.unit, marked)
            yield ""
    if repeated:
        yield _total(rolled)


def _total(rolled: Rolled) -> str:
    name = {Scatter: "Hits", Total: "Passes"}.get(type(rolled.expression.body), "Total")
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
    elif isinstance(body, Total):
        yield from _term(body.term, throws, str(outcome.scores[0]), marked)
        yield f"Total {outcome.scores[0]}, needing {needs(body.target)}: **{_pass_or_fail(outcome.value)}**"
    else:
        yield from _term(body, throws, f"{outcome.value}{unit}", marked)


def _term(term: Term, throws: Iterator[Throw], result: str, marked: bool) -> list[str]:
    lines: list[str] = []

    def value(dice: Pool | Chain) -> int:
        count = first_pool(dice).rolled_count
        count_shown = working(count, value) if count else ""
        own = [next(throws) for _ in (dice.steps if isinstance(dice, Chain) else [dice])]
        if isinstance(count, Arithmetic):
            lines.append(f"{escape(count_shown)} → {own[0].first_dice} to roll")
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
    dice = f"{throw.first_dice}D{pool.sides}"
    if len(throw.faces) > throw.first_dice:
        dice += f" and {len(throw.faces) - throw.first_dice} extra"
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
        order = sorted(order, key=throw.faces.__getitem__, reverse=throw.pool.target.sign != "<=")
    runs = groupby((_die(throw, index, marked) for index in order), key=lambda die: die[0])
    return " ".join(f"{style}{' '.join(text for _, text in run)}{style}" for style, run in runs)


def _die(throw: Throw, index: int, marked: bool) -> tuple[str, str]:
    """The die's Markdown style, and its text."""
    pool, face = throw.pool, throw.faces[index]
    first = f"{throw.rerolled[index]}↻" if index in throw.rerolled else ""
    text = f"{first}{face}"
    if face == pool.sides and (pool.explodes == "always" or (pool.explodes and index < throw.first_dice)):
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
