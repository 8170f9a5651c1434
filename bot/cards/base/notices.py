"""Short private cards: refusals, errors, and questions that come before something final."""

from dataclasses import replace

from bot.cards.base.card import CONTENT, DESCRIPTION, Button, Card, Colour, clip
from bot.cards.base.ids import WAYS_TO_A_GAME
from bot.cards.base.layout import paragraphs, title
from bot.cards.base.markdown import prose
from bot.errors import Refusal


class Redirect(Refusal):
    """A refusal whose ways out are buttons."""

    def __init__(self, reason: str, *buttons: Button) -> None:
        super().__init__(reason)
        self.buttons = buttons


def notice(heading: str, *lines: str, buttons: tuple[Button, ...] = (), colour: Colour = Colour.PLAIN) -> Card:
    """Of plain text."""
    body = clip("\n".join(map(prose, filter(None, lines))), DESCRIPTION)
    return Card(title(heading), body, colour=colour, buttons=buttons, private=True)


def refusal_card(refusal: Refusal) -> Card:
    buttons = refusal.buttons if isinstance(refusal, Redirect) else ()
    return notice("Not done", str(refusal), buttons=buttons, colour=Colour.REFUSED)


def error_card(error_id: str, cause: str = "") -> Card:
    what = f"I can't use my database, so tell whoever hosts this bot. {cause}" if cause else "That was a fault of mine."
    lines = (what, "No dice were shown and your game is as it was.", f"The host's log has it as error {error_id}.")
    return notice("Something went wrong", *lines, colour=Colour.REFUSED)


def question(heading: str, consequence: str, button: Button) -> Card:
    return notice(
        heading, consequence, "To leave things as they are, dismiss this.", buttons=(button,), colour=Colour.ASKING
    )


def without_games(card: Card, invite: str) -> Card:
    """For a place where the bot can only answer: the ways to a game give way to the link that adds it to a server."""
    kept = tuple(button for button in card.buttons if button not in WAYS_TO_A_GAME)
    if kept == card.buttons:
        return card
    why = "Games need a server that I have been added to. Here you can use /quick, /roll, /odds and /rules."
    link = Button("Add to a server", invite, "link")
    return replace(card, body=paragraphs([card.body, "", prose(why)]), buttons=(*kept, link))


def reposted(card: Card) -> Card:
    mark = "Re-post: this result was saved, but its card may not have arrived. If you saw it, it counts only once."
    return replace(card, content=clip(f"{mark}\n{card.content}".strip(), CONTENT))
