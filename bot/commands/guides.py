"""/rules and /help."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, autocomplete, choices, describe

from bot.cards.guides import HELP
from bot.commands import suggestions as suggest
from bot.commands.answers import answer_privately
from bot.commands.base_client import Commands, Interaction
from bot.commands.options import SYSTEM_CHOICES, anywhere
from bot.service import guides
from bot.service.core.context import Context
from bot.text import names


@suggest.suggesting
async def _rules_topic(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, await guides.rules_topics(context, given.system), str)


@suggest.suggesting
async def _help_topic(context: Context, given: Namespace, typed: str) -> Iterable[str]:
    return names.containing(typed, HELP, str)


@anywhere
@app_commands.command(description="The rules as I apply them, with our assumptions marked")
@describe(topic="A page of the rules", system="Whose rules (this game's)")
@choices(system=SYSTEM_CHOICES)
@autocomplete(topic=_rules_topic)
async def rules(interaction: Interaction, topic: str | None = None, system: str | None = None) -> None:
    await answer_privately(interaction, guides.rules, system, topic)


@anywhere
@app_commands.command(name="help", description="How to use Umpire")
@describe(topic="What you want to do")
@autocomplete(topic=_help_topic)
async def show_help(interaction: Interaction, topic: str | None = None) -> None:
    await answer_privately(interaction, guides.help_on, topic)


COMMANDS: Commands = (rules, show_help)
