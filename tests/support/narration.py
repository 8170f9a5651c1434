"""An outcome as a player reads it."""

from bot.cards.base.markdown import plain
from bot.cards.wording.narration import Narration
from bot.rules import SYSTEMS


def told(outcome):
    story = Narration(SYSTEMS[outcome.game.system], outcome)
    return "\n".join([story.title, *(plain(line) for line in story.lines() if line)])
