"""`umpire doctor`: what would keep the bot from working. It changes nothing, and never opens the gateway."""

from collections.abc import AsyncIterator, Iterator
from typing import Literal, NamedTuple

import discord

from bot.commands.outlet import FAILURES, PERMISSIONS
from bot.service.hosting.backups import StorageError, describe
from bot.settings import WHERE_THE_TOKEN_IS, Misconfigured, Settings, load_settings, unknown_settings
from bot.text.words import count, series

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
_SERVERS = 200
"""One page of Discord's list."""
_LABELS = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except Misconfigured as error:
        yield Finding("problem", f"{error} Nothing else can be checked until that is mended.")
        return
    yield Finding("ok", "The settings can be read.")
    for name in unknown_settings():
        yield Finding("note", f"{name} is set, but I have no such setting. .env.example lists them all.")
    try:
        yield Finding("ok", await describe(settings.database))
    except StorageError as error:
        yield Finding("problem", str(error))
    try:
        async for finding in _at_discord(settings):
            yield finding
    except Misconfigured as error:
        yield Finding("problem", str(error))
    except discord.LoginFailure:
        yield Finding("problem", f"Discord refused DISCORD_TOKEN. {WHERE_THE_TOKEN_IS} again.")
    except (discord.GatewayNotFound, *FAILURES) as error:
        yield Finding("problem", f"Discord can't be reached ({type(error).__name__}). Check the network.")


async def _at_discord(settings: Settings) -> AsyncIterator[Finding]:
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        await client.login(settings.usable_token())
        app = client.application
        assert app
        yield Finding("ok", f"The token is that of the application {app.name}.")
        for finding in (*_application(app), *_guild_install(app), *_user_install(app)):
            yield finding
        if commands := await discord.app_commands.CommandTree(client).fetch_commands():
            yield Finding("ok", f"Discord has {count(len(commands), 'command')} of the bot's.")
        else:
            yield Finding("note", "Discord has no commands yet. umpire serve sends them, or logs why it can't.")
        for finding in _servers(app, [server async for server in client.fetch_guilds(limit=_SERVERS)]):
            yield finding
        if not (await client.fetch_session_start_limits()).remaining:
            yield Finding("problem", "The day's logins are used up. Stop whatever keeps restarting the bot, and wait.")


def _application(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        cause = "Discord sends every command to the application's Interactions Endpoint URL, so the bot gets none."
        yield Finding("problem", f"{cause} Clear it under General Information.")
    if app.bot_require_code_grant:
        yield Finding("problem", "No invite link can add the bot. Under Bot, turn off Requires OAuth2 Code Grant.")
    if not app.bot_public:
        yield Finding("note", "Only you can add the bot to a server. To let others, turn on Public Bot, under Bot.")
    if not app.privacy_policy_url:
        how = "Publish your own docs/privacy-policy.md, and give its address under General Information."
        yield Finding("note", f"The application has no Privacy Policy URL. {how}")


def _guild_install(app: discord.AppInfo) -> Iterator[Finding]:
    if app.guild_integration_config is None:
        yield Finding("problem", "The bot can't be added to a server. Under Installation, turn on Guild Install.")
        return
    given = app.guild_integration_config.oauth2_install_params or app.install_params
    where = "Under Installation, Default Install Settings, Guild Install, add"
    if given is None:
        yield Finding("note", f"Only the invite link adds the bot. For Add App to work too: {where} the scope bot.")
    elif "bot" not in given.scopes:
        yield Finding("problem", f"Add App gives a server the commands without the bot. {where} the scope bot.")
    elif lacking := _lacking(given.permissions):
        yield Finding("problem", f"Add App asks for too few permissions. {where} {lacking}.")
    else:
        yield Finding("ok", "Add App brings the bot, with the permissions that it needs.")


def _user_install(app: discord.AppInfo) -> Iterator[Finding]:
    if app.user_integration_config is None:
        cause = "Players can't take /roll and /quick to their DMs and other servers."
        yield Finding("problem", f"{cause} Under Installation, turn on User Install.")
    else:
        yield Finding("ok", "User Install is on.")


def _servers(app: discord.AppInfo, servers: list[discord.Guild]) -> Iterator[Finding]:
    link = discord.utils.oauth_url(app.id, permissions=PERMISSIONS)
    if not servers:
        yield Finding("note", f"The bot is in no server yet. Invite it with {link}")
    else:
        many = f"{'at least ' if len(servers) == _SERVERS else ''}{count(len(servers), 'server')}"
        yield Finding("ok", f"The bot is in {many}. Its invite link is {link}")


def _lacking(granted: discord.Permissions) -> str:
    missing = () if granted.administrator else (name for name, needed in PERMISSIONS & ~granted if needed)
    return series((_LABELS.get(name, name.replace("_", " ").title()) for name in missing), most=20)
