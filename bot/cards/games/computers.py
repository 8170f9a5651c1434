"""Choosing a battle against the computer, and its hints."""

from collections.abc import Mapping

from bot.cards.base import ids
from bot.cards.base.card import CHOICE, LABEL, Button, Card, Item, Menu, clip
from bot.cards.base.layout import BODY, within
from bot.cards.base.markdown import bold, escape
from bot.cards.wording.systems import words_for
from bot.computer.advice import Advice
from bot.computer.routine import agrees_to
from bot.game.people import LEVELS
from bot.game.referee import Legality
from bot.game.state import AnyGame
from bot.rules import SCENARIOS, SYSTEMS

_MANNERS = {
    "easy": "It makes for the nearest objective, and attacks the nearest enemy.",
    "hard": "It weighs the odds, cover and the objectives.",
}


def battles_card(level: str, side: int) -> Card:
    """`side` is the presser's. The examples are left out, because their steps are for one person on both sides."""
    battles = [each for each in SCENARIOS if not each.lesson]
    start = ids.route("versus", level, side)
    other = LEVELS[LEVELS.index(level) - 1]
    on_a_map = (
        Button(clip(SYSTEMS[each.system].title, LABEL), ids.route(start, each.key), "primary")
        for each in battles
        if each.setup
    )
    options = (
        Button(f"Make it {other}", ids.route("computer", other, side)),
        Button("Take the other side", ids.route("computer", level, 1 - side)),
    )
    close = (Item(each.name, each.key, clip(each.intro, CHOICE)) for each in battles if not each.setup)
    lines = (
        "Pick the rules for a whole battle on a map, or a short fight from the menu.",
        "",
        f"You have the {'second' if side else 'first'} side, and the computer plays **{level}**. {_MANNERS[level]}",
        "",
        "**Hint** shows what it would do in your place. For your own armies, start a game and use `/game computer`.",
    )
    menu = Menu("Close combat only, with no map…", start, tuple(close))
    return Card("Play the computer", "\n".join(lines), menus=(menu,), buttons=(*on_a_map, *options), private=True)


def hint_line(advice: Advice) -> str:
    """Plain text. The reason is in the computer's own words, so it is quoted."""
    return f"Hint: the computer would do this. “{advice.why}”"


def orders_hint_card(game_id: int, game: AnyGame, side: int, given: Mapping[int, str], draft: int) -> Card:
    words = words_for(game.system).sealed_orders
    orders = (f"{escape(game.units[unit].name)} · {bold(words[order].name)}" for unit, order in given.items())
    why = (
        "Each order is the one that promises most, by the objectives, the targets and the threats in reach."
        if game.map
        else "With no map every enemy is in reach, and only a detachment on Charge can attack."
    )
    lines = [why, "**Give orders** fills these in, for you to change or seal.", "", *orders]
    buttons = (
        Button("Give orders", ids.route("hint", game_id, side, draft), "primary"),
        Button("Back", ids.route("play", game_id, side)),
    )
    return Card("Hint", within(lines, BODY, "… and {} more"), buttons=buttons, private=True)


def foreseen_answer(game: AnyGame, legality: Legality) -> str:
    """Plain text about a request that has yet to be made. Empty if it is for people to decide."""
    asked = [side for side in legality.consent if side in game.seats.computers]
    if asked and not all(map(agrees_to, legality.events)):
        return "That needs the consent of the computer, which always refuses it."
    return "The computer agrees to that at once." if asked and len(asked) == len(legality.consent) else ""
