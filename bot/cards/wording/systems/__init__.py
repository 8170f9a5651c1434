"""Each rule system in words. Importing this package registers the accounts of their events."""

from bot.cards.wording.systems import combat_hq, command_dice, detachments, imperius, legions, volleys, whole_battle
from bot.cards.wording.systems.combat_hq_words import HqWords
from bot.cards.wording.vocabulary import Vocabulary

__all__ = ["combat_hq", "command_dice", "detachments", "volleys", "whole_battle", "words_for"]

_WORDS: dict[str, Vocabulary] = {
    "combat-hq": HqWords(),
    "imperius": imperius.ImperiusWords(),
    "imperius-alternating": imperius.ImperiusWords(),
    "legions": legions.LegionsWords(),
}


def words_for(system: str) -> Vocabulary:
    return _WORDS[system]
