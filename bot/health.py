"""The running bot writes how it is to a file every few seconds, and `umpire health` reads it. No port is opened."""

import hashlib
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.settings import Settings

INTERVAL = 5
_STALE = 30
_WELL = "ok\n"


class Health(NamedTuple):
    trouble: str | None
    remark: str = ""
    """What a host should know of a bot that is well."""


def report_path(settings: Settings) -> Path:
    """The same for the bot and the check, and different for each bot on a machine."""
    database = settings.database if "://" in settings.database else Path(settings.database).expanduser().resolve()
    name = hashlib.sha256(f"{database} {settings.shards}".encode()).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"umpire-{name}.health")


def report(path: Path, trouble: str | None, remark: str | None = None) -> None:
    with suppress(OSError):  # The report then goes stale, which is the truth.
        partial = path.with_suffix(".new")
        partial.write_text(trouble or f"{_WELL}{remark or ''}", encoding="utf-8")
        partial.replace(path)


def read(path: Path) -> Health:
    try:
        age, said = time.time() - path.stat().st_mtime, path.read_text(encoding="utf-8")
    except OSError:
        return Health("The bot is not running with these settings.")
    if age > _STALE:
        return Health(f"The bot last reported {age:.0f} s ago: it has stopped or is stuck.")
    return Health(None, said.removeprefix(_WELL)) if said.startswith(_WELL) else Health(said)
