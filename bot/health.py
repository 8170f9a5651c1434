"""The running bot writes how it is to a file every few seconds, and `umpire health` reads it. No port is opened."""

import hashlib
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bot.settings import Settings

INTERVAL = 5
_STALE = 30
_WELL = "ok"


def report_path(settings: Settings) -> Path:
    """The same for the bot and the check, and different for each bot on a machine."""
    database = settings.database if "://" in settings.database else Path(settings.database).expanduser().resolve()
    name = hashlib.sha256(f"{database} {settings.shards}".encode()).hexdigest()[:16]
    return Path(tempfile.gettempdir(), f"umpire-{name}.health")


def report(path: Path, trouble: str | None) -> None:
    with suppress(OSError):  # The report then goes stale, which is the truth.
        partial = path.with_suffix(".new")
        partial.write_text(trouble or _WELL, encoding="utf-8")
        partial.replace(path)


def trouble(path: Path) -> str | None:
    try:
        age, said = time.time() - path.stat().st_mtime, path.read_text(encoding="utf-8")
    except OSError:
        return "The bot is not running with these settings."
    if age > _STALE:
        return f"The bot last reported {age:.0f} s ago: it has stopped or is stuck."
    return None if said == _WELL else said
