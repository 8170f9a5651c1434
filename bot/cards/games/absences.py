"""Who is silent, absent or away, and what the others can do about it."""

from dataclasses import replace

from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, LABEL, Button, Card, Colour, Form, Input, Item, Menu, clip
from bot.cards.base.layout import mentions, when, within
from bot.cards.base.markdown import escape
from bot.cards.base.notices import question
from bot.game import absence
from bot.game.people import Actor, people_among
from bot.game.state import AnyGame, Silence
from bot.text.words import series

_USUAL_TIMES = ("2 days", "3 days", "5 days", "1 week", "10 days", "2 weeks", "3 weeks", "4 weeks")
_SEATS_OFFERED = 2
"""/game replace reaches any others."""
_ON_THE_BOARD = 6


def absence_lines(game: AnyGame) -> list[str]:
    """Markdown. A silence is only news once it has been warned."""
    warned = [silence_line(each) for each in game.silences if each.warned is not None]
    lines = [*warned, *_away_lines(game)]
    return [within(lines, DESCRIPTION, "… and {} more: see `/game away`", _ON_THE_BOARD)] if lines else []


def silence_line(silence: Silence) -> str:
    name = escape(silence.player.name)
    if silence.absent:
        return f"{name} is absent, and can be replaced."
    return f"Without a sign of life {when(absence.absent_at(silence))}, {name} counts as absent."


def absence_buttons(game_id: int, game: AnyGame) -> list[Button]:
    if not any(each.warned is not None for each in game.silences):
        return []
    buttons = [Button("I'm here", ids.route("here", game_id))]
    if absence.absent_sides(game) and absence.present_sides(game):
        buttons.append(Button("Claim the game", ids.route("ask-to-claim", game_id)))
        buttons.append(
            Button("Computer takes over", ids.route("seat-computer", game_id, absence.absent_sides(game)[0]))
        )
    seated = [player for player in absence.absentees(game) if game.seats.side_of(player.id) is not None]
    for player in seated[:_SEATS_OFFERED] if absence.present_sides(game) else ():
        buttons.append(Button(clip(f"Take over from {player.name}", LABEL), ids.route("take-over", game_id, player.id)))
    return buttons


def announced(card: Card, game_id: int, before: AnyGame, game: AnyGame) -> Card:
    """The card of a warning pings the silent. That of an absence pings those who can now act, too."""
    fresh = [each for each in game.silences if each.warned is not None and each not in before.silences]
    if game.ending or not fresh:
        return card
    users, news = [each.player.id for each in fresh], "are you still playing? Please answer within 24 hours."
    if any(each.absent for each in fresh):
        others = (player.id for side in game.in_action for player in people_among(game.seats.answering_for(side)))
        users, news = [*dict.fromkeys((*users, *others))], "a player has given no answer for 72 hours."
    away = Button("Away…", ids.route("away", game_id))
    return replace(
        card,
        content=f"{mentions(users)}, {news}",
        pings=tuple(users),
        colour=Colour.ASKING,
        buttons=(*card.buttons[:24], away),
    )


def away_card(game_id: int, game: AnyGame, actor: Actor) -> Card:
    silences = (each for each in game.silences if all(each.player.id != off.player.id for off in game.away))
    lines = [
        "While you are away, with the other side's consent, your side has no deadline, reminder or warning.",
        "",
        "Whoever is waited for and silent for 72 hours, in spite of a warning, is absent. "
        "The others may then replace them or claim the game.",
        "",
        *_away_lines(game),
        *map(silence_line, silences),
    ]
    buttons = [Button("Until a date…", ids.route("away-date", game_id))]
    if any(each.player.id == actor.id for each in game.away):
        buttons.append(Button("I'm back", ids.route("away-until", game_id, "back"), "primary"))
    times = Menu("Away for…", ids.route("away-until", game_id), tuple(Item(each, each) for each in _USUAL_TIMES))
    return Card(
        "Away or absent",
        within(lines, DESCRIPTION, "… and {} more"),
        menus=(times,),
        buttons=(*buttons, *absence_buttons(game_id, game), ids.play_button(game_id)),
        private=True,
    )


def date_form(game_id: int) -> Form:
    until = Input("until", "Your last day away", hint="Friday, 3 November, or 10 days")
    return Form("Away", ids.route("away-until", game_id), (until,))


def claim_question(game_id: int, game: AnyGame, gone: list[int], counting: str) -> Card:
    left = [game.side_name(side) for side in game.contenders if side not in gone]
    result = f"ends as a win for {left[0]}" if len(left) == 1 else f"goes on between {series(left)}"
    counts = f" {counting}" if counting else ""
    consequence = (
        f"{series(map(game.side_name, gone))} will forfeit, and {game.name} {result}.{counts} This can't be undone."
    )
    return question("Claim the game?", consequence, Button("Claim the game", ids.route("claim", game_id), "danger"))


def _away_lines(game: AnyGame) -> list[str]:
    return [f"{escape(each.player.name)}: away until <t:{int(each.until)}:f>." for each in game.away]
