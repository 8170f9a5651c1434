"""The card of an action: the outcome, every die, the units, and what comes next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.archive.format import RollRecord
from bot.cards.base import ids
from bot.cards.base.card import FIELD, Card, Colour, File, size
from bot.cards.base.layout import BODY, pages, paragraphs, title, within
from bot.cards.base.markdown import plain
from bot.cards.dice.proof import proof
from bot.cards.games.choices import passes_the_go
from bot.cards.games.next_steps import NextSteps
from bot.cards.games.runs import Run, Told
from bot.cards.wording.narration import Narration
from bot.cards.wording.scores import turn_text
from bot.cards.wording.units import unit_line
from bot.game.decisions import GO, REQUEST, WINNING, Decision
from bot.game.events import Move
from bot.game.people import COMPUTERS
from bot.game.referee import Outcome

_LINES = 70
"""More than this is too long to scroll past on a phone."""
_UNITS, _DECISIONS = 12, 3
"""The board and the panel have the rest."""
_ATTACHED = "Every die and every detail is in the attached file."


def as_one(told: Sequence[Told]) -> Outcome:
    """What several steps did in all, for a card and a picture."""
    if len(told) == 1:
        return told[0].outcome
    events = tuple(event for step in told for event in step.outcome.events)
    shown = tuple(dict.fromkeys(unit for step in told for unit in step.outcome.shown))
    first = told[0].outcome
    return replace(told[-1].outcome, before=first.before, ruled_from=first.ruled_from, events=events, shown=shown)


def account_card(story: Narration, outcome: Outcome, roll: RollRecord | None) -> Card:
    """What happened, without what comes next."""
    units, listed = _units(story, outcome)
    whole, footer, room = paragraphs(story.lines()), proof(roll) if roll else "", BODY - size(listed)
    body, files = whole, tuple[File, ...]()
    if size(whole) > room or whole.count("\n") >= _LINES:
        body = _summed_up(story.lines(brief=True), room)
        text = "\n\n".join(filter(None, (story.title, plain(whole), plain("\n".join(units)), footer)))
        files = (File(f"roll-{roll.number}.txt" if roll else "details.txt", f"{text}\n".encode()),)
    colour = Colour.DICE if roll else Colour.PLAIN
    return Card(title(story.title), paragraphs([body, "", listed]), (), footer, colour, files=files)


def _units(story: Narration, outcome: Outcome) -> tuple[list[str], str]:
    """A line for each unit that had a part, and as many of them as a card has room for."""
    system, game = story.scene.system, outcome.game
    shown = () if game.ending and game.ending.on_points else outcome.shown  # The report sums them up.
    units = [unit_line(system, game, game.units[unit]) for unit in shown if unit in game.units]
    return units, within(units, FIELD, "… and {} more: see `/board`", _UNITS)


def _run_card(told: Sequence[Told], outcome: Outcome) -> Card:
    """Several steps as one account: with their dice if a phone can show that, or else as briefly as it takes."""
    run, rolls = Run(told), [step.roll for step in told if step.roll]
    shown = replace(outcome, shown=tuple(_hurt(outcome))) if run.steps[1:] else outcome
    units, listed = _units(told[-1].story, shown)
    room, files = BODY - size(listed), tuple[File, ...]()
    if (lines := run.with_dice(room)) is not None:
        body = paragraphs(lines)
    else:
        body = _summed_up(run.shortened(room - len(_ATTACHED) - 10), room)
        parts = (plain(paragraphs(run.in_full())), plain("\n".join(units)), *map(proof, rolls))
        text = "\n\n".join(filter(None, parts))
        files = (File(f"steps-{told[0].entry.seq}-{told[-1].entry.seq}.txt", f"{text}\n".encode()),)
    footer = proof(rolls[-1]) if rolls else ""
    if len(rolls) > 1:
        footer = f"rolls {rolls[0].number} to {footer.removeprefix('roll ')}"
    colour = Colour.DICE if rolls else Colour.PLAIN
    return Card(title(run.title), paragraphs([body, "", listed]), (), footer, colour, files=files)


def _hurt(outcome: Outcome) -> Iterator[int]:
    before, after = outcome.before.units, outcome.game.units
    return (
        unit for unit in outcome.shown if unit in before and unit in after and before[unit].stands != after[unit].stands
    )


def result_card(told: Sequence[Told], game_id: int) -> Card:
    outcome, (story, _, entry, roll) = as_one(told), told[-1]
    alone = len(told) == 1 and not entry.actor.by_plan and entry.actor.id not in COMPUTERS
    game, card = outcome.game, account_card(story, outcome, roll) if alone else _run_card(told, outcome)
    moves = _moves_left(outcome)
    decisions = [decision for decision in game.decisions if _belongs(decision, outcome, moves)]
    steps = NextSteps(story.scene.system, game_id, game, decisions, _DECISIONS)
    asking = not roll and any(d.kind == REQUEST and d.seq == game.seq for d in game.decisions)
    return replace(
        card,
        sections=steps.sections(fresh=game.seq),
        footer=" · ".join(filter(None, (f"{turn_text(story.scene.system, game)} · step {game.seq}", card.footer))),
        colour=Colour.ASKING if asking else card.colour,
        buttons=() if game.ending else steps.buttons(ids.board_button(game_id)),
    )


def _belongs(decision: Decision, outcome: Outcome, moves: list[str]) -> bool:
    """All but a winner's optional move goes on to the newest card, so that nobody scrolls back for a button."""
    if any(other.kind == REQUEST and other.seq == outcome.game.seq for other in outcome.game.decisions):
        # A request's card is for its answer, and for any objection that agreeing would forfeit.
        return decision.waits or bool(outcome.game.lesson) or decision.option("object") is not None
    if decision.waits or decision.kind != WINNING or outcome.game.lesson:
        return True
    return decision.seq == outcome.game.seq or decision.id in moves or decision.units[0] in outcome.shown


def _moves_left(outcome: Outcome) -> list[str]:
    """The winners' offers of a side that is making such moves, or is asked to end its pulse."""
    game = outcome.game
    sides = {d.side for d in game.decisions if d.kind != GO and passes_the_go(d) and not game.begun}
    moved = (event.unit for event in outcome.events if isinstance(event, Move) and event.optional)
    sides |= {game.units[unit].side for unit in moved}
    return [d.id for d in game.decisions if d.kind == WINNING and d.side in sides]


def _summed_up(brief: list[str], room: int) -> str:
    room -= len(_ATTACHED) + 10
    if size(paragraphs(brief)) > room:
        # The end says how things stand now, so it is the middle that goes.
        brief = [*pages(brief, room // 3)[0], "", "…", "", *reversed(pages(reversed(brief), room * 2 // 3)[0])]
    return paragraphs([*brief, "", _ATTACHED])
