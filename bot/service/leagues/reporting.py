"""Reporting a game that was played elsewhere, and the opponent's answer."""

from bot.cards.base.card import Card
from bot.cards.games import leagues as cards
from bot.errors import Refusal
from bot.game.people import ANONYMOUS, Player
from bot.leagues import reports
from bot.leagues.league import League, Outcome, Report
from bot.service.core.context import Context
from bot.service.games.campaigns import Which
from bot.service.games.seasons import one_fixture
from bot.service.leagues.changing import changing, save

_OUTCOMES: dict[str, Outcome | None] = {"won": "won", "drawn": "drawn", "lost": "lost", "none": None}


async def report(context: Context, which: Which, opponent: Player | int, claim: str) -> Card:
    """A button names the opponent by their id."""
    async with changing(context, which) as kept:
        against = opponent if isinstance(opponent, Player) else _entrant(kept.league, opponent)
        asked = Report(context.id, context.actor.player, against, _OUTCOMES[claim])
        number = kept.league.between(asked.players)
        season = await one_fixture(context, kept, number)
        await save(context, kept, reports.ask(season, asked))
    return cards.report_card(kept.campaign.name, asked, season.in_play(number))


async def agree(context: Context, which: Which, report_id: int) -> Card:
    async with changing(context, which) as kept:
        asked = reports.waiting(kept.league, report_id)
        number = kept.league.between(asked.players)
        season = await one_fixture(context, kept, number)
        await save(context, kept, reports.agree(season, asked, context.actor.id))
    return cards.agreed_card(kept.campaign.name, asked, season.in_play(number))


async def refuse(context: Context, which: Which, report_id: int) -> Card:
    async with changing(context, which) as kept:
        asked = reports.waiting(kept.league, report_id)
        await save(context, kept, reports.refuse(kept.league, asked, context.actor.id))
    return cards.refused_card(asked, context.actor.id)


async def ask_whom(context: Context, which: Which) -> Card:
    async with changing(context, which) as (campaign, league, _):
        user = context.actor.id
        paired = {other for fixture in league.fixtures if user in fixture.players for other in fixture.players}
        others = [each for each in (paired if league.fixtures else league.playing) if each != user]
    if opponents := [league.players()[each] for each in others if each not in ANONYMOUS]:
        return cards.opponent_question(campaign.name, opponents)
    if league.fixtures:
        raise Refusal(f"You have no fixture in {campaign.name} to report.")
    raise Refusal("Nobody else has joined. Ask your opponent to press Join, or name them in /campaign report.")


async def ask_how(context: Context, which: Which, opponent: int) -> Card:
    async with changing(context, which) as (campaign, league, _):
        reported = any(each.players == {context.actor.id, opponent} for each in league.reports)
        return cards.outcome_question(campaign.name, _entrant(league, opponent), reported)


def _entrant(league: League, user: int) -> Player:
    if entrant := league.entrant(user):
        return entrant.player
    raise Refusal("That player is no longer in the league. /campaign standings shows who is.")
