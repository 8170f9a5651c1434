"""House modifiers."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, describe

from bot.cards.base.card import Card
from bot.cards.games.settings import modifiers_card
from bot.commands import suggestions as suggest
from bot.commands.answers import answer, answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.game import house_modifiers
from bot.game.handlers.named_modifiers import SetModifier
from bot.game.handlers.second_rulings import last_fought
from bot.game.offers.modifiers import completions
from bot.service.core.context import Context
from bot.service.games import play

modifier = app_commands.Group(name="modifier", description="The game's own named modifiers")
_named = suggest.from_game(lambda system, game, given: game.settings.modifiers)


def suggestions(*, shot: bool | None) -> dict[str, suggest.Autocomplete]:
    """For the two modifier options of a command. None is for whichever the last step had."""

    async def source(context: Context, given: Namespace, typed: str) -> Iterable[str]:
        _, system, game = await context.playing()
        fired = all(clash.kind == "shot" for clash in last_fought(game).clashes) if shot is None else shot
        roll = system.shot_roll if fired else system.fight_roll
        return completions(typed, house_modifiers.usable(game.settings.modifiers, roll.read))

    return dict.fromkeys(("attacker_mod", "target_mod"), suggest.suggesting(source))


@modifier.command(description="Name a modifier of your own, so that fights and shots offer it")
@describe(name="When it applies, such as: in a wood against infantry")
@describe(effect="In Combat HQ, such as +1 TN, -1D. Otherwise +2, or +2 CAF, or -1 to hit")
@autocomplete(name=_named)
async def add(interaction: Interaction, name: str, effect: str) -> None:
    await answer(interaction, play.act, SetModifier(name, effect))


@modifier.command(description="Take a house modifier out of the game")
@describe(name="The house modifier")
@autocomplete(name=_named)
async def remove(interaction: Interaction, name: str) -> None:
    await answer(interaction, play.act, SetModifier(name))


@modifier.command(name="list", description="Show the game's house modifiers")
async def show(interaction: Interaction) -> None:
    await answer_privately(interaction, _listed)


async def _listed(context: Context) -> Card:
    game_id, _, game = await context.playing()
    return modifiers_card(game_id, game)


COMMANDS: Commands = (modifier,)
