"""An outcome as a player reads it."""

from bot.cards.base.markdown import plain
from bot.cards.wording.decisions import label, prompt
from bot.cards.wording.narration import Narration
from bot.rules import SYSTEMS


def told(outcome):
    story = Narration(SYSTEMS[outcome.game.system], outcome)
    return "\n".join([story.title, *(plain(line) for line in story.lines() if line)])


def prompts(match, option):
    """What is asked in each open decision that has this option."""
    return [prompt(match.game, decision) for decision in match.game.decisions if decision.option(option)]


def labels(match, decision):
    return [label(match.game, decision, option) for option in decision.options]
