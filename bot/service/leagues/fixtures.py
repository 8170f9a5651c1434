"""Making fixtures, showing them, and opening the thread of one."""

from dataclasses import replace

from bot import limits
from bot.cards.base.card import Button, Card, clip
from bot.cards.base.layout import title
from bot.cards.base.notices import Redirect, question
from bot.cards.games import leagues as cards
from bot.cards.games.fixtures import MINE, fixture_name, own_card, round_card
from bot.errors import Refusal
from bot.leagues import pairing
from bot.leagues.league import Format, League
from bot.leagues.results import Season
from bot.service.core.context import Context
from bot.service.delivery.outlet import Venue
from bot.service.games import campaigns, starts, stored_leagues
from bot.service.games.campaigns import Which
from bot.service.games.seasons import one_fixture, whole_season
from bot.service.games.stored_leagues import Kept
from bot.service.leagues.changing import changing, save
from bot.service.scenarios import finding
from bot.text.words import count, series
from bot.workers import leagues as jobs


async def pair(
    context: Context, which: Which, kind: Format | None = None, system: str | None = None, scenario: str | None = None
) -> Card:
    """The format, the system and the scenario stay as they were last given."""
    async with changing(context, which) as kept:
        _require_pairable(context, kept)
        name, league = kept.campaign.name, await _with_rules(context, kept.league, system, scenario)
        season, kind = replace(await whole_season(context, kept), league=league), kind or league.format
        if kind is None:
            card = cards.format_question(name, league)
        elif kind == "swiss" and season.open_fixtures():
            card = _unfinished_question(name, season)
        else:
            return await _pair(context, kept, season, kind)
        if league != kept.league:
            await save(context, kept, league)
        return card


async def pair_as_asked(context: Context, which: Which, kind: Format, fixtures_then: int) -> Card:
    async with changing(context, which) as kept:
        _require_pairable(context, kept)
        if len(kept.league.fixtures) != fixtures_then:
            raise Redirect("Fixtures have been made since that question.", cards.fixtures_button(kept.campaign.name))
        return await _pair(context, kept, await whole_season(context, kept), kind)


async def show(context: Context, which: Which, wanted: int | str | None = None, page: int = 0) -> Card:
    """`wanted` is a round, 0 for the first that is unfinished, or MINE. A player who does not say gets their own."""
    campaign = await campaigns.named(context, which)
    kept, name, ended = await stored_leagues.fetch(context.store, campaign), campaign.name, bool(campaign.ended)
    league = kept.league
    if not league.fixtures:
        if not ended and any(context.actor.id in report.players for report in league.asked):
            return own_card(name, Season(league, {}), ended, context.actor.id, page)
        reason = f"{name} has no fixtures. Players use /campaign join, and then its organiser uses /campaign pair."
        raise Redirect(reason, *cards.league_buttons(name, league, ended))
    season = await whole_season(context, kept)
    if wanted == MINE or (wanted is None and league.entrant(context.actor.id)):
        return own_card(name, season, ended, context.actor.id, page)
    current = min((league.fixtures[number].round for number in season.open_fixtures()), default=league.rounds)
    if (number := int(wanted or current)) > league.rounds:
        raise Refusal(f"{name} has only {count(league.rounds, 'round')} so far.")
    return round_card(name, season, ended, number, page)


async def open_thread(context: Context, which: Which, number: int, system: str | None = None) -> Card:
    """The fixture names its game before that exists, so a failure leaves it free to be opened again."""
    async with changing(context, which) as kept:
        campaign, league = kept.campaign.name, kept.league
        if number >= len(league.fixtures):
            raise Refusal("That fixture has been deleted. /campaign fixtures shows those there are.")
        season, name = await one_fixture(context, kept, number), fixture_name(league, number)
        if (game := season.game_of(number)) and game.in_play and season.is_open(number):
            link = Button("Go to the thread", f"https://discord.com/channels/{context.server}/{game.channel}", "link")
            return Card(title(name), f"It is being played in <#{game.channel}>.", buttons=(link,), private=True)
        _require_openable(context, kept, season, number)
        if league.system or league.scenario:
            system = league.system
        elif not system:
            return cards.system_question(campaign, number)
        await save(context, kept, league.opened(number, context.id))
        fixture = league.fixtures[number]
        players = tuple(league.players()[user] for user in fixture.players)
        called = clip(f"{name}, round {fixture.round}", limits.NAME)
        wishes = starts.Wishes(called, campaign=campaign, thread=True, players=players)
        card = await starts.start(context, system, league.scenario, wishes)
    assert isinstance(card, Card)
    return cards.pinging(card, [user for user in fixture.players if user != context.actor.id], "Your fixture is open.")


def _require_pairable(context: Context, kept: Kept) -> None:
    name = kept.campaign.name
    campaigns.require_organiser(context, kept.campaign, "pair its players")
    if len(kept.league.playing) < 2:
        reason = (
            f"Pairing takes two players or more, and {name} has {len(kept.league.playing)}. Each uses /campaign join."
        )
        raise Redirect(reason, cards.join_button(name))


def _require_openable(context: Context, kept: Kept, season: Season, number: int) -> None:
    name = fixture_name(kept.league, number)
    if not season.is_open(number):
        result = season.result_of(number)
        why = cards.result_text(result) if result and len(result.scores) > 1 else "there is nobody to play"
        raise Redirect(f"That fixture is settled: {why}.", cards.fixtures_button(kept.campaign.name))
    if context.actor.id not in kept.league.fixtures[number].players and not campaigns.organises(context, kept.campaign):
        mine = cards.fixtures_button(kept.campaign.name, "My fixtures", MINE)
        raise Redirect(f"{name} is for its two players, or the organiser, to open.", mine)
    if context.venue is Venue.PRIVATE_THREAD:
        raise Refusal("I can't open a thread from a private one. Use /campaign fixtures in a channel.")


async def _with_rules(context: Context, league: League, system: str | None, typed: str | None) -> League:
    if typed is None:
        return replace(league, system=system, scenario=None) if system else league
    scenario = await finding.to_play(context, typed)
    if system not in (None, scenario.system):
        raise Refusal(f"{scenario.name} is played with {scenario.system}, not {system}. Leave the system out.")
    return replace(league, system=None, scenario=scenario.key)


def _unfinished_question(campaign: str, season: Season) -> Card:
    unfinished = season.open_fixtures()
    listed = series((fixture_name(season.league, number) for number in unfinished), most=5)
    return question(
        f"{count(len(unfinished), 'fixture')} still to play",
        f"No result yet: {listed}. If you pair now, it is by today's points, and those games still count later.",
        cards.pair_now(campaign, season.league, "swiss", "Pair anyway"),
    )


async def _pair(context: Context, kept: Kept, season: Season, kind: Format) -> Card:
    old = season.league
    made = await context.work_out(jobs.swiss, season) if kind == "swiss" else pairing.round_robin(old)
    earlier = old.earlier if old.fixtures else tuple(game.id for game in season.games.values() if game.result)
    league = replace(old, fixtures=(*old.fixtures, *made), format=kind, earlier=earlier)
    await save(context, kept, league)
    card = round_card(kept.campaign.name, replace(season, league=league), False, min(each.round for each in made))
    paired = {user for fixture in made for user in fixture.players} - {context.actor.id}
    news = f"{cards.FORMATS[kind]}: {count(sum(each.away is not None for each in made), 'new fixture')}."
    return cards.pinging(replace(card, private=False), [user for user in league.playing if user in paired], news)
