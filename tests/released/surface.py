"""What this version offers by name: slash commands, the command line, environment variables and buttons' verbs."""

import typer

from bot.cli import app
from bot.client import Bot
from bot.commands import buttons
from bot.service.core.umpire import Options
from bot.settings import Settings

SUBCOMMAND, GROUP = 1, 2


def surface():
    tree = Bot(Options("unused")).tree
    return {
        "slash": dict(each for command in tree.get_commands() for each in slash(command.to_dict(tree))),
        "cli": command_line(app),
        "environment": {
            field.validation_alias: "" if name == "token" else field.default
            for name, field in Settings.model_fields.items()
        },
        "verbs": sorted(buttons._POSTING | buttons._IN_PLACE),
    }


def slash(node, above=""):
    """Each command's full name, with its options."""
    name, options = f"{above} {node['name']}".strip(), node.get("options", ())
    if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
        for option in options:
            yield from slash(option, name)
    else:
        yield name, {option["name"]: described(option) for option in options}


def described(option):
    limits = {key: option[key] for key in ("min_value", "max_value", "min_length", "max_length") if key in option}
    choices = [choice["value"] for choice in option.get("choices", ())]
    return {"type": option["type"], "required": option.get("required", False), "choices": choices, **limits}


def command_line(app):
    """An argument is known by its place, and a flag by its spelling."""
    found = {}
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        named = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
        named |= {flag: each for each in command.params if each not in arguments for flag in each.opts}
        found[name] = {key: {"required": each.required} for key, each in named.items()}
    return found
