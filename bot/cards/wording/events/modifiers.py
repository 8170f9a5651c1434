"""House modifiers, in words."""

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import Account, Scene, account, request
from bot.game.handlers.named_modifiers import ModifierSet


@request.register
def _ask_to_set(event: ModifierSet, scene: Scene) -> str:
    if event.after is None:
        return f"remove the house modifier “{event.name}”"
    if event.before is None:
        return f"add the house modifier “{event.name}: {event.after}”"
    return f"change the house modifier “{event.name}” from {event.before} to {event.after}"


@account.register
def _set(event: ModifierSet, scene: Scene) -> Account:
    if event.after is None:
        return Account(f"{scene.author} removed the house modifier “{event.name}: {event.before}”")
    title = f"{scene.author} {'changed' if event.before else 'added'} the house modifier “{event.name}: {event.after}”"
    lines = [f"{escape(event.before)} → {bold(event.after)}"] if event.before else []
    return Account(title, lines, small=["It counts only when picked as a modifier of a fight or a shot."])
