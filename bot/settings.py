"""The host's configuration, from the environment or a `.env` file."""

import codecs
import io
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator, model_validator

PORTAL = "https://discord.com/developers/applications"
WHERE_THE_TOKEN_IS = f"Copy the bot's token from {PORTAL} (Bot, Reset Token)"
_OURS = ("UMPIRE_", "DISCORD_TOKEN")
_QUOTES = ('""', "''", "“”", "‘’")
_QUOTED_LINE = re.compile(r"""^([^=\n#]+=[ \t]*)("[^"\n]*"|'[^'\n]*')(?=[ \t\r]*(?:#|$))""", re.MULTILINE)


class Misconfigured(Exception):
    """The bot can't run as it is set up. The message is one line that says what to do."""


class Settings(BaseModel, alias_generator=lambda field: f"UMPIRE_{field.upper()}"):
    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: str = Field(default="umpire.db", repr=False)
    rate_limit: int = Field(default=60, ge=0, le=10**6)
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shards: tuple[int, ...] | None = None
    log_format: Literal["auto", "json", "text"] = "auto"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    def usable_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise Misconfigured(f"DISCORD_TOKEN is not set. {WHERE_THE_TOKEN_IS} into the environment or a .env file.")
        if not (token.isascii() and token.isprintable()):
            raise Misconfigured(f"DISCORD_TOKEN holds characters that no token has. {WHERE_THE_TOKEN_IS} again.")
        return token

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: str) -> str:
        return re.sub(r"(?i)^bot\s+", "", token.strip("\"'")).strip()

    @field_validator("database")
    @classmethod
    def _no_control_characters(cls, database: str) -> str:
        if re.search(r"[\x00-\x1f]", database):
            raise ValueError("it holds a tab, a line break or another control character. Write a path with /, not \\")
        return database

    @field_validator("rate_limit", mode="before")
    @classmethod
    def _or_off(cls, limit: str) -> str:
        return "0" if limit.lower() in ("off", "none", "no", "false") else re.sub(r",(?=\d{3}\b)", "", limit)

    @field_validator("shard_count", mode="before")
    @classmethod
    def _or_auto(cls, count: str) -> str | None:
        return None if count.lower() == "auto" else count

    @field_validator("shards", mode="before")
    @classmethod
    def _listed(cls, shards: str) -> Any:
        if shards.lower() == "all":
            return None
        numbers: list[int] = []
        for part in re.findall(r"[^\s,;\[\]()]+", re.sub(r"\s*[-–]\s*", "-", shards)):
            found = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if not found or not (run := range(int(found[1]), int(found[2] or found[1]) + 1)):
                raise ValueError("give numbers or ranges, such as 0,1 or 0-3")
            numbers += run
        return tuple(dict.fromkeys(numbers))

    @field_validator("log_format", mode="before")
    @classmethod
    def _lower_case(cls, style: str) -> str:
        return style.lower()

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, level: str) -> str:
        return "WARNING" if level.upper() == "WARN" else level.upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shards and not set(self.shards) <= set(range(self.shard_count or 0)):
            raise ValueError("UMPIRE_SHARDS must list numbers from 0 to one less than UMPIRE_SHARD_COUNT")
        return self


def load_settings() -> Settings:
    try:
        return Settings.model_validate(_given())
    except ValidationError as error:
        first = error.errors()[0]
        name = f"{first['loc'][0]} is not valid: " if first["loc"] else ""
        raise Misconfigured(f"{name}{first['msg'].removeprefix('Value error, ')}.") from None


def unknown_settings() -> list[str]:
    """Names that look like ours, and that nothing reads."""
    return sorted(set(_given()) - {field.validation_alias for field in Settings.model_fields.values()})


def _given() -> dict[str, str]:
    """The environment wins over the file, and an empty value counts as none."""
    pairs = ((name.upper(), _bare(value or "")) for name, value in (*_env_file().items(), *os.environ.items()))
    return {name: value for name, value in pairs if name.startswith(_OURS) and value}


def _bare(value: str) -> str:
    """Windows' `set` and Docker's `--env-file` keep the quotes around a value."""
    value = value.strip()
    return value[1:-1].strip() if value[:1] + value[-1:] in _QUOTES else value


def _env_file() -> dict[str, str | None]:
    try:
        data = Path(".env").read_bytes()
        text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")  # PowerShell's `>`
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except (UnicodeError, OSError):
        raise Misconfigured("The .env file can't be read. Save it as UTF-8, and let this user read it.") from None
    text = _QUOTED_LINE.sub(lambda line: line[1] + _keeping_backslashes(line[2]), text)
    for line in parse_stream(io.StringIO(text)):
        if line.error and (name := re.search(r"UMPIRE_\w+|DISCORD_TOKEN", line.original.string.upper())):
            raise Misconfigured(f"The line of .env with {name[0]} can't be read. Write NAME=value, and pair quotes.")
    return dotenv_values(stream=io.StringIO(text))


def _keeping_backslashes(quoted: str) -> str:
    """dotenv would read the `\\t` of a Windows path as a tab. If all are doubled, the host has allowed for that."""
    return quoted.replace("\\", "\\\\") if "\\" in quoted.replace("\\\\", "") else quoted
