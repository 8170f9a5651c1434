"""Structured logs: a JSON object a line, or key=value for a person at a terminal."""

import json
import logging
import re
import sys
import time

from bot.settings import Settings

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "taskName"}
_SECRETS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+|(://[^\s:/@]*:)[^\s@]+(?=@)")
"""An interaction's token in a path, and a password in a URL."""


class Formatter(logging.Formatter):
    def __init__(self, token: str, *, as_json: bool) -> None:
        super().__init__()
        self._token, self._as_json = token, as_json

    def format(self, record: logging.LogRecord) -> str:
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        facts = {key: value for key, value in vars(record).items() if key not in _STANDARD}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        if self._as_json:
            head = {"time": stamp, "level": record.levelname, "logger": record.name, "event": record.getMessage()}
            line = json.dumps(head | facts | ({"trace": trace} if trace else {}), default=str)
        else:
            pairs = "".join(f" {key}={value}" for key, value in facts.items())
            line = f"{stamp} {record.levelname} {record.getMessage()}{pairs}\n{trace}".rstrip()
        return _SECRETS.sub(r"\1\2***", line.replace(self._token, "***") if self._token else line)


def set_up_logging(settings: Settings) -> None:
    """The level is for our own lines. Libraries log only warnings, since their debug lines hold stored values."""
    as_json = not sys.stderr.isatty() if settings.log_format == "auto" else settings.log_format == "json"
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(settings.token.get_secret_value(), as_json=as_json))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
    logging.captureWarnings(True)
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.raiseExceptions = False  # A full disk must not make each line a traceback.
