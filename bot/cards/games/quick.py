"""The card of a fight that has no game around it."""

from dataclasses import replace

from bot.archive.format import RollRecord
from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.base.layout import section
from bot.cards.base.markdown import prose
from bot.cards.games.result import account_card
from bot.cards.wording.decisions import prompt
from bot.cards.wording.narration import Narration
from bot.game.decisions import BEATEN, GO, Decision
from bot.game.referee import Outcome
from bot.game.state import AnyGame
from bot.text.words import series


def quick_card(story: Narration, outcome: Outcome, roll: RollRecord) -> Card:
    card, game = account_card(story, outcome, roll), outcome.game
    notes = dict.fromkeys(f"{unit.name}: {unit.note}" for unit in game.units.values() if unit.note)
    choices = [_left_to_the_table(game, decision) for decision in game.decisions if decision.kind != GO]
    again = Button("Again", route("again", roll.number, roll.nonce), "primary")
    return replace(
        card,
        sections=section("A quick fight ends here", [*map(prose, [*choices, *notes])], "…"),
        footer=f"Quick fight for {roll.by} · {story.scene.system.title} · {card.footer}",
        buttons=(again, Button("Odds", route("quick-odds", roll.number, roll.nonce))),
    )


def _left_to_the_table(game: AnyGame, decision: Decision) -> str:
    """A quick fight can take no answer, so it asks nothing and names no button."""
    if decision.kind != BEATEN:
        return prompt(game, decision).replace(" (Consolidate)", "")
    return (
        f"{series(game.names(decision.units))} may stay, or withdraw and become Suppressed. "
        "For another round, use /quick with the stands that are left."
    )
