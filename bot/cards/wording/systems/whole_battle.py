"""What the whole battles of both games of detachments share, in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Scene, Weight, account, particulars
from bot.rules.detachments.whole_battle import ClaimsClosed, CombatCame, Held
from bot.text.words import series


@particulars.register
def _on_holding(event: Held, scene: Scene) -> list[str]:
    return [f"This will give up the {'shot' if event.firing else 'turn'} of {escape(series(event.names, most=8))}."]


@account.register
def _held(event: Held, scene: Scene) -> Account:
    return Account(f"{series(event.names, most=3)} {'did not fire' if event.firing else 'held'}")


@account.register
def _claims_closed(event: ClaimsClosed, scene: Scene) -> Account:
    return Account(f"{scene.side(event.side)} had no more to claim", weight=Weight.MINOR, aside=[])


@account.register
def _combat_came(event: CombatCame, scene: Scene) -> Account:
    return Account(chapter=True)
