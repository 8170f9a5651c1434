"""/correct."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.commands import modifiers
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.options import Approach, Cover, given
from bot.game.handlers.second_rulings import Correct, last_fought
from bot.game.offers.second_rulings import CorrectOffer
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.games import play
from bot.service.panel import pages
from bot.text import names

_FACTS = {
    "attacker_mod": "What the attacker's or firer's modifier should have been, in all. 0 for none",
    "target_mod": "What the target's modifier should have been, in all. 0 for none",
    "cover": "The target's cover",
    "range": "Of a shot: a distance or a band",
    "flank": "Of a shot: at the flank or rear",
    "approach": "Combat HQ with no Command Dice or map: the move that was made",
    "overrun": "Combat HQ: whether the AFV overran",
    "ambush": "Combat HQ: from an ambush",
    "uphill": "Combat HQ: the target was uphill",
    "fell_short": "Combat HQ: after an assault that fell short",
    "sustained": "Combat HQ: a machine gun's sustained fire",
    "unseen": "Legions: the target was out of sight",
}


@suggest.from_game
def _attackers(system: AnySystem, game: AnyGame, filled: Namespace) -> Iterable[str]:
    return dict.fromkeys(name for clash in last_fought(game).clashes for name in clash.attackers)


@suggest.suggesting
async def _ranges(context: Context, filled: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, (await context.playing()).system.range_bands, str) or [typed.strip()]


@app_commands.command(description="Put the last fight or shot right, and keep its dice. The other side must agree")
@describe(**_FACTS, unit="The attacker, if the last step had several fights or shots")
@autocomplete(unit=_attackers, range=_ranges, **modifiers.suggestions(shot=None))
async def correct(
    interaction: Interaction,
    attacker_mod: str | None = None,
    target_mod: str | None = None,
    cover: Cover | None = None,
    range: str | None = None,
    unit: str | None = None,
    flank: bool | None = None,
    approach: Approach | None = None,
    overrun: bool | None = None,
    ambush: bool | None = None,
    uphill: bool | None = None,
    fell_short: bool | None = None,
    sustained: bool | None = None,
    unseen: bool | None = None,
) -> None:
    arguments = locals()
    if facts := given(**{key: arguments[key] for key in _FACTS}):
        await answer(interaction, play.act, Correct(facts, unit))
    else:
        await answer_privately(interaction, _page)


async def _page(context: Context) -> Showing:
    game_id, _, game = await context.playing()
    last_fought(game)
    return await pages.show(context, pages.Draft(game_id, None, CorrectOffer.name))


COMMANDS: Commands = (correct,)
