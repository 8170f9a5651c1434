"""What an import would drop. The file's own account of where it came from is never relied on."""

from bot.game.state import AnyGame
from bot.service.channels import snapshots
from bot.service.core.context import Context
from bot.text.words import count
from bot.workers.imports import Claims
from storage import queries

_GAMES = 3


async def left_behind(context: Context, claims: Claims, game: AnyGame) -> tuple[str, ...]:
    """The rolls that the file lacks, from the latest games that the importer played with its other people.

    It looks back until it meets the game that the file came from.
    """
    others = [player.id for side in game.seats.sides for player in side.people if player.id != context.actor.id]
    claimed = [int(nonce) for nonce in claims.origins if nonce.isdecimal() and len(nonce) < 20 and int(nonce) < 2**63]
    shared = await queries.games_together(context.store, context.server, context.actor.id, others, _GAMES)
    warnings = []
    for game_id in sorted({*shared, *sorted(claimed)[-_GAMES:]}, reverse=True):
        rolls = await queries.step_rolls(context.store, game_id)
        # A deadline's roll has a card of the bot's own, and no interaction to know it by.
        lacking = [n for n, card in rolls if (n not in claims.numbers if card < 0 else str(card) not in claims.nonces)]
        if lacking and (stored := await queries.snapshot(context.store, game_id)):
            known = game_id in shared
            name = f"the game {snapshots.unpack(stored.system, stored.state).name}" if known else "this game"
            warnings.append(f"I saw {count(len(lacking), 'roll')} in {name} that this file lacks.")
        if game_id == min(claimed, default=0):
            break
    return tuple(warnings)
