"""Options and settings that several commands share."""

from typing import Any, Literal

from discord import app_commands

from bot.game.actions import Value
from bot.rules import SYSTEMS

Cover = Literal["none", "light", "medium", "heavy"]
Approach = Literal["single", "double", "triple"]

ANYWHERE: dict[str, Any] = {
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=True),
    "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
}
"""For a group that needs no game. Every other command is for servers that have the bot."""

SYSTEM_CHOICES = [app_commands.Choice(name=system.title, value=key) for key, system in SYSTEMS.items()]
ASSAULT = {
    "attacker": "The unit that charges",
    "target": "The enemy unit",
    "support": "A second unit that charges with it",
    "cover": "Combat HQ: the target's cover (none)",
    "approach": "Combat HQ: the move that got it there (single)",
    "overrun": "Combat HQ: False gives up an AFV's overrun",
    "attacker_stands": "Detachments: the attacker's stands in contact (all)",
    "support_stands": "Detachments: the support's stands in contact (all)",
    "target_stands": "Detachments: the target's stands in contact (all)",
    "attacker_mod": "Your own modifier: +2, or in Combat HQ +1 TN, -1D",
    "target_mod": "Your own modifier for the target",
}


def anywhere(command: Any) -> Any:
    """Also in DMs, and for those who have added Umpire to their own account."""
    command.allowed_installs, command.allowed_contexts = ANYWHERE.values()
    return command


def given(**options: Value | None) -> dict[str, Value]:
    return {key: value for key, value in options.items() if value is not None}


def assault_options(arguments: dict[str, Any]) -> dict[str, Value]:
    """From the `locals()` of a command that takes the options of /assault."""
    return given(**{key: arguments[key] for key in ASSAULT if key not in ("attacker", "target", "support")})
