"""A game as a file."""

from collections.abc import AsyncIterator

from bot.cards.base.card import Card
from bot.cards.dice.proof import as_a_part, export_card
from bot.cards.games.report import rest_of_report
from bot.cards.wording.accounts import Scene
from bot.errors import Refusal
from bot.rules import SYSTEMS
from bot.service.channels import snapshots
from bot.service.channels.playing import playing
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.files import parts, sources
from storage import queries


async def export(context: Context) -> Showing:
    here = await context.here()
    game_id, _, game = playing(here, or_over=True)
    return await Showing.of(_cards(context, await sources.of_game(context.store, here, game_id, game)))


async def export_finished(context: Context, game_id: int) -> Showing:
    """From the button of its report, which works after another game has begun."""
    return await Showing.of(of_finished(context, game_id))


async def of_finished(context: Context, game_id: int, *, owed: bool = False) -> AsyncIterator[Card]:
    """With the part of the report that takes the whole journal to work out."""
    stored = await queries.snapshot(context.store, game_id)
    if not stored or stored.channel != context.channel:
        raise Refusal("That game is no longer on record.")
    game = snapshots.unpack(stored.system, stored.state)
    source = await sources.of_game(context.store, await context.here(), game_id, game)
    assert source.subject.alive
    scene = Scene(SYSTEMS[game.system], source.subject.alive, game) if game.ending else None
    async for card in _cards(context, source, scene, owed=owed):
        yield card


async def _cards(
    context: Context, source: sources.Source, report: Scene | None = None, *, owed: bool = False
) -> AsyncIterator[Card]:
    assert source.subject.game
    rolls = unchecked = 0
    async for written, part, more_rolls in parts.pieces(context, source, owed=owed):
        rolls += more_rolls
        unchecked += sum(
            seed.last - seed.first + 1 for seed in written.seeds if seed.first and seed.last and not seed.seed
        )
        card = export_card(source.subject.game, rolls, unchecked, written.file)
        if report and (part is None or part.last):
            card = rest_of_report(report, written.highlights, card)
        yield as_a_part(card, part)
