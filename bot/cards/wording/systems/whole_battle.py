"""What the whole battles of both games of detachments share, in words."""

from bot.cards.wording.accounts import Account, Scene, account
from bot.rules.detachments.whole_battle import CombatCame, Held
from bot.text.words import series


@account.register
def _held(event: Held, scene: Scene) -> Account:
    return Account(f"{series(event.names, most=3)} {'did not fire' if event.firing else 'held'}")


@account.register
def _combat_came(event: CombatCame, scene: Scene) -> Account:
    return Account(chapter=True)
