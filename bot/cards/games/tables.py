"""Every game in a channel's threads, at a glance."""

from collections.abc import Sequence

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.base.layout import BODY, pages, paragraphs, when
from bot.cards.base.markdown import BREAK, bold, escape
from bot.cards.games.catching_up import Located
from bot.cards.wording.decisions import who
from bot.cards.wording.events.game import result
from bot.cards.wording.scores import score_text, turn_text
from bot.cards.wording.systems import words_for
from bot.game.state import AnyGame
from bot.game.waits import waited_for
from bot.rules import SYSTEMS
from bot.text.words import count, series


def table_text(where: Located) -> str:
    game = where.game
    heading = f"{escape(game.settings.campaign)} · {where.link()}" if game.settings.campaign else where.link()
    sides = [who(game, side, umpire=False) for side in range(len(game.seats.sides))]
    lines = [heading, " v ".join(sides) if len(sides) <= 3 else f"{count(len(sides), 'side')}"]
    if game.ending:
        score = "" if game.ending.on_points else _score(game)
        return "\n".join([*lines, escape(" · ".join(filter(None, (f"Over: {result(game, game.ending)}", score))))])
    state = " · ".join(filter(None, (turn_text(SYSTEMS[game.system], game), _score(game))))
    return "\n".join([*lines, escape(state), _waiting(game)])


def tables_card(playing: Sequence[str], over: Sequence[str], page: int) -> Card:
    """Of each table's `table_text`."""
    book = pages((f"{text}\n{BREAK}" for text in (*playing, *over)), BODY)
    page %= len(book)
    buttons = [Button("Refresh", route("tables", page))]
    if len(book) > 1:
        buttons.append(Button("Next page", route("tables", page + 1)))
    return Card(
        f"Tables · {len(playing)} in play" + (f", {len(over)} over" if over else ""),
        paragraphs(book[page]).removesuffix(f"\n{BREAK}"),
        footer=f"Page {page + 1} of {len(book)}" if len(book) > 1 else "",
        buttons=tuple(buttons),
    )


def _score(game: AnyGame) -> str:
    """Victory points, or else whatever tells who is ahead."""
    if game.scoring:
        return f"Score: {score_text(game)}"
    if own := words_for(game.system).score(game):
        return own
    fielded = [unit.side for unit in game.units.values()]
    left = (f"{game.side_name(side)} {len(game.living(side))} of {fielded.count(side)}" for side in sorted({*fielded}))
    return f"Units left: {', '.join(left)}" if fielded else ""


def _waiting(game: AnyGame) -> str:
    if game.paused:
        return "Paused, because every side let a deadline pass"
    decisions = [decision for _, decision in waited_for(game, game.decisions)]
    if not decisions:
        return "Nobody is waited for" if game.armies_are_in else "Setting up"
    people = dict.fromkeys(bold(player.name) for decision in decisions for player in game.answering(decision))
    line = f"Waiting for {series(people, most=4)}, asked {when(min(decision.opened for decision in decisions))}"
    due = [decision.due for decision in decisions if decision.due and decision.left is None]
    return f"{line} · deadline {when(min(due))}" if due else line
