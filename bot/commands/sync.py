"""Giving Discord the list of commands, and saying why if it will not take it."""

import asyncio
import itertools
import logging

import discord

from bot.commands.outlet import FAILURES
from bot.commands.tree import Tree
from bot.service.hosting.backups import StorageError

log = logging.getLogger(__name__)

_SYNCED = "commands"
_RETRIES = (5, 60, 600)
"""Seconds between tries while Discord is failing. The last is repeated."""
_INVALID = 400
_NO_USER_INSTALLS = (
    "Discord took the commands only without user installs, so they work in the bot's servers and DMs alone. "
    "To have them everywhere, turn on User Install under Installation in the developer portal, and restart the bot."
)


class CommandSync:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.trouble: str | None = None
        """Why Discord does not have this version's commands."""
        self.remark: str | None = None
        """What they had to do without."""

    async def start(self) -> None:
        if not await self._attempt():
            self._tree.client.umpire.background.start(self._keep_trying())

    async def _keep_trying(self) -> None:
        for pause in itertools.chain(_RETRIES, itertools.repeat(_RETRIES[-1])):
            await asyncio.sleep(pause)
            if await self._attempt():
                return

    async def _attempt(self) -> bool:
        """False if it is worth trying again."""
        try:
            await self._sync()
        except (StorageError, *FAILURES) as error:
            refused = 400 <= getattr(error, "status", 0) < 429
            cause = _cause(error)
            if refused:
                self.trouble = f"Discord refused the slash commands: {cause}. Mend that, and restart the bot."
            else:
                self.trouble = f"The slash commands are not yet synced: {cause}. The bot keeps trying."
            log.error("the commands could not be synced", extra={"cause": self.trouble})
            return refused
        self.trouble = None
        return True

    async def _sync(self) -> None:
        """Only after a change. After a sync without user installs, the next start tries the whole list again."""
        tree, umpire = self._tree, self._tree.client.umpire
        tree.set_commands(user_installs=True)
        if await umpire.recall(_SYNCED) == tree.fingerprint():
            return
        try:
            await tree.sync()
        except FAILURES as error:
            if getattr(error, "status", 0) != _INVALID:
                raise
            tree.set_commands(user_installs=False)
            await tree.sync()
            self.remark = _NO_USER_INSTALLS
            log.warning("user installs are off", extra={"cause": _cause(error), "advice": self.remark})
        await umpire.remember(_SYNCED, tree.fingerprint())
        log.info("commands synced")


def _cause(error: Exception) -> str:
    """On one line, in Discord's own words, which discord.py's message for a failed sync can leave out."""
    text = f"{error.text} ({error.status}, code {error.code})" if isinstance(error, discord.HTTPException) else error
    return " ".join(str(text).split())[:500] or type(error).__name__
