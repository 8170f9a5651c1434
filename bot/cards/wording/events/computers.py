"""The computer's seat, in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Scene, account, request
from bot.cards.wording.events.absences import named
from bot.game.handlers.computers import ComputerLeft, ComputerSeated, Continued


@request.register
def _ask_to_seat(event: ComputerSeated, scene: Scene) -> str:
    return f"give {scene.side(event.side)} to the computer ({event.level})"


@account.register
def _seated(event: ComputerSeated, scene: Scene) -> Account:
    lines = [f"It takes over from {escape(named(event.replaced))}."] if event.replaced else []
    if scene.game.seats.sides[event.side].musters:
        lines.append("It has no army, so until play begins it takes the example profile most like each enemy unit.")
    if scene.before.settings.confirm:
        lines.append("Assaults and shots no longer wait for the defender.")
    title = f"The computer ({event.level}) plays {scene.side(event.side)}"
    return Account(title, [*lines, *_unranked(scene)], small=scene.entered_by)


@request.register
def _ask_to_unseat(event: ComputerLeft, scene: Scene) -> str:
    return f"take {scene.side(event.side)} from the computer"


@account.register
def _left(event: ComputerLeft, scene: Scene) -> Account:
    side = scene.side(event.side)
    empty = escape(f"Until someone joins {side}, the umpire, {scene.game.seats.umpire.name}, plays it.")
    return Account(f"The computer left {side}", [empty, *_unranked(scene)], small=scene.entered_by)


def _unranked(scene: Scene) -> list[str]:
    news = scene.game.settings.campaign and scene.game.seats.unranked and not scene.before.seats.unranked
    return ["Play had begun, so this game no longer counts in the campaign's table."] if news else []


@account.register
def _continued(event: Continued, scene: Scene) -> Account:
    return Account("The computer plays on", small=scene.entered_by)
