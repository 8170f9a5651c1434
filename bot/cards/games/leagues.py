"""A league's buttons, and the short cards of joining, pairing and reporting."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.base.card import CHOICES, Button, Card, Colour, Item, Menu
from bot.cards.base.ids import route
from bot.cards.base.layout import mentions, paragraphs
from bot.cards.base.notices import notice
from bot.game.people import Player
from bot.leagues.league import Format, League, Report
from bot.leagues.results import FORFEIT, Played, Result, Season
from bot.rules import SYSTEMS
from bot.text import names
from bot.text.words import count, series

FORMATS: dict[Format, str] = {"round-robin": "Round-robin", "swiss": "Swiss"}
CLAIMS = {"won": "I won", "drawn": "A draw", "lost": "I lost", "none": "Take back our last report"}


def tag(campaign: str) -> str:
    """Stands for a campaign in a button's id, which its name may not fit."""
    return hashlib.sha256(names.fold(campaign).encode()).hexdigest()[:12]


def join_button(campaign: str) -> Button:
    return Button("Join", route("league-join", tag(campaign)), "success")


def pair_button(campaign: str) -> Button:
    return Button("Pair", route("league-pair", tag(campaign)))


def report_button(campaign: str) -> Button:
    return Button("Report a game", route("league-report", tag(campaign)))


def standings_button(campaign: str) -> Button:
    return Button("Standings", route("league-table", tag(campaign)))


def fixtures_button(campaign: str, label: str = "Fixtures", which: int | str = 0, page: int = 0) -> Button:
    """`which` is a round, 0 for the one being played, or "mine"."""
    return Button(label, route("league-round", tag(campaign), which, page))


def league_buttons(campaign: str, league: League, ended: bool) -> tuple[Button, ...]:
    fixtures = (fixtures_button(campaign),) if league.fixtures else ()
    if ended:
        return fixtures
    if not league.entrants:
        return join_button(campaign), report_button(campaign)
    leave = Button("Leave", route("league-leave", tag(campaign)))
    return *fixtures, report_button(campaign), join_button(campaign), leave, pair_button(campaign)


def announcement(heading: str, *lines: str, buttons: tuple[Button, ...] = ()) -> Card:
    return replace(notice(heading, *lines, buttons=buttons), private=False)


def pinging(card: Card, users: Sequence[int], news: str) -> Card:
    return replace(card, content=f"{mentions(users)} {news}", pings=tuple(users)) if users else card


def joined_card(campaign: str, league: League, player: Player) -> Card:
    entered = series((each.player.name for each in league.entrants if not each.left), most=12)
    if any(player.id in fixture.players for fixture in league.fixtures):
        ahead = "Their fixtures that were not played are open again."
    else:
        ahead = "Fixtures come when the organiser next uses /campaign pair."
    buttons = (join_button(campaign), pair_button(campaign), standings_button(campaign))
    players = f"{count(len(league.playing), 'player')}: {entered}."
    return announcement(f"{player.name} joined {campaign}", players, ahead, buttons=buttons)


def left_card(campaign: str, league: League, player: Player) -> Card:
    if league.entrant(player.id):
        after = "Their results and games in progress count. They forfeit their other fixtures, unless they join again."
    else:
        after = "They had no fixtures."
    return announcement(f"{player.name} left {campaign}", after, buttons=(standings_button(campaign),))


def format_question(campaign: str, league: League) -> Card:
    players = len(league.playing)
    rounds = players - 1 + players % 2
    return notice(
        f"How should {campaign} be paired?",
        f"Round-robin: everyone plays everyone, in {count(rounds, 'round')}, all drawn now.",
        "Swiss: one round at a time, each against someone on about the same points.",
        buttons=tuple(pair_now(campaign, league, key, label) for key, label in FORMATS.items()),
    )


def pair_now(campaign: str, league: League, kind: Format, label: str) -> Button:
    """It holds the number of fixtures, so that a second press pairs no second round."""
    return Button(label, route("league-pair", tag(campaign), kind, len(league.fixtures)), "primary")


def system_question(campaign: str, number: int) -> Card:
    buttons = (Button(each.title, route("fixture", tag(campaign), number, each.key)) for each in SYSTEMS.values())
    return notice(
        "Which game?", "The organiser has not set the rules. Pick them to open the thread.", buttons=(*buttons,)
    )


def opponent_question(campaign: str, opponents: Sequence[Player]) -> Card:
    items = [Item(player.name, str(player.id)) for player in sorted(opponents, key=lambda each: each.name.casefold())]
    parts = [tuple(items[first : first + CHOICES]) for first in range(0, len(items), CHOICES)]
    menus = (
        Menu(f"Opponent{f', from {part[0].label}' if n else ''}…", route("league-against", tag(campaign), n), part)
        for n, part in enumerate(parts)
    )
    return replace(notice("Report a game", "For a game that was played elsewhere. Whom did you play?"), menus=(*menus,))


def outcome_question(campaign: str, opponent: Player, reported: bool) -> Card:
    claims = [key for key in CLAIMS if reported or key != "none"]
    buttons = tuple(Button(CLAIMS[key], route("league-claim", tag(campaign), opponent.id, key)) for key in claims)
    return notice(f"Your game against {opponent.name}", "How did it end? They are asked to agree.", buttons=buttons)


def answer_buttons(campaign: str, report: Report, whose: str = "") -> tuple[Button, ...]:
    return (
        Button(f"Agree{whose}", route("league-agree", tag(campaign), report.id), "success"),
        Button(f"Refuse{whose}", route("league-refuse", tag(campaign), report.id), "danger"),
    )


def report_card(campaign: str, report: Report, game: Played | None) -> Card:
    """`game` is the fixture's, if it is open."""
    buttons = answer_buttons(campaign, report)
    waits = f"Nothing changes in {campaign} until {report.against.name} agrees."
    card = announcement(f"{report.by.name} reports a game", claim_text(report), waits, buttons=buttons)
    if game and report.outcome:
        card = _with_line(card, f"If this is agreed, their open game in <#{game.channel}> no longer counts.")
    return pinging(replace(card, colour=Colour.ASKING), [report.against.id], "Is this right?")


def agreed_card(campaign: str, report: Report, game: Played | None) -> Card:
    """`game` is the fixture's, if it is open."""
    effect = f"It {'counts' if report.outcome else 'no longer counts'} in {campaign}."
    card = announcement(
        f"{report.against.name} agreed", claim_text(report), effect, buttons=(standings_button(campaign),)
    )
    if game:
        again = f"The game in <#{game.channel}> is still open, and counts again."
        card = _with_line(card, superseded_text(game) if report.outcome else again)
    return pinging(card, [report.by.id], "Your report was agreed.")


def superseded_text(game: Played) -> str:
    return f"The game in <#{game.channel}> is still open, but no longer counts. To close it, use `/game end` there."


def counting_text(campaign: str, league: League, ended: bool, game: int) -> str:
    """Whether a game's result will be in its campaign's table."""
    if ended:
        return f"It does not count in {campaign}, which has ended."
    if Season(league, {}).counts(game):
        return f"It counts in {campaign}."
    if any(fixture.game == game for fixture in league.fixtures):
        return f"It no longer counts in {campaign}, because a report settled its fixture."
    return f"It is not in the table of {campaign}, where only fixtures count: see /campaign fixtures."


def _with_line(card: Card, markdown: str) -> Card:
    return replace(card, body=paragraphs([card.body, markdown]))


def refused_card(report: Report, user: int) -> Card:
    if user == report.by.id:
        return announcement(f"{report.by.name} withdrew a report", "The table stays as it was.")
    card = announcement(f"{report.against.name} refused a report", "The table stays as it was.")
    return pinging(card, [report.by.id], "Your report was refused.")


def result_text(result: Result) -> str:
    """Of two players."""
    first, second = sorted(result.scores, key=lambda score: score.outcome == "lost")
    if FORFEIT in result.marks:
        return f"{second.player.name} left, and forfeited to {first.player.name}"
    if first.outcome == "lost":
        return f"{first.player.name} and {second.player.name} both lost{marked(result.marks)}"
    verb = "beat" if second.outcome == "lost" else "drew with"
    return f"{first.player.name} {verb} {second.player.name}{marked(result.marks)}"


def marked(marks: Sequence[str]) -> str:
    return f" ({', '.join(marks)})" if marks else ""


def claim_text(report: Report) -> str:
    by, against = report.by.name, report.against.name
    return {
        "won": f"{by} beat {against}.",
        "drawn": f"{by} drew with {against}.",
        "lost": f"{against} beat {by}.",
        None: f"The last game reported between {by} and {against} is to be taken back.",
    }[report.outcome]
