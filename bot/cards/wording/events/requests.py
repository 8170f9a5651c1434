"""Requests for consent, in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Scene, account, particulars, request
from bot.game.handlers.requests import Agreed, Dropped, PartlyAgreed, Requested
from bot.text.words import series


@account.register
def _requested(event: Requested, scene: Scene) -> Account:
    title = f"{scene.author} asks to {request(event.terms, scene)}"
    by_default = event.terms.at_deadline == "agree" and scene.game.settings.deadline
    small = "It goes ahead unless it is refused in time." if by_default else "Nothing changes without consent."
    return Account(title, particulars(event.terms, scene), small=[small])


@account.register
def _agreed(event: Agreed, scene: Scene) -> Account:
    agreed = series([*map(scene.side, event.earlier), event.by.name or "default"])
    return Account(small=[f"Agreed by {escape(agreed)}."])


@account.register
def _partly_agreed(event: PartlyAgreed, scene: Scene) -> Account:
    waiting = f"The request to {request(event.terms, scene)} still waits for {series(map(scene.side, event.waiting))}."
    return Account(f"{scene.author} agreed" if scene.author else "A request was agreed", [escape(waiting)])


@account.register
def _dropped(event: Dropped, scene: Scene) -> Account:
    asker, what = escape(event.asker.name), escape(request(event.terms, scene))
    if event.how == "lapsed":
        return Account(lines=[f"The game changed, so the request of {asker} to {what} lapsed."], sequel=True)
    verb = "took back" if event.how == "taken-back" else "refused"
    title = f"{scene.author} {verb} a request" if scene.author else "A request was refused"
    return Account(title, [f"{asker} had asked to {what}. Nothing changed."])
