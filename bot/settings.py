"""The host's configuration, from the environment or a `.env` file."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class Misconfigured(Exception):
    """The bot can't run as it is set up. The message is one line that says what to do."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="UMPIRE_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: str = Field(default="umpire.db", repr=False)
    rate_limit: int = Field(default=60, ge=0, le=10**6)
    shard_count: int | None = Field(default=None, ge=1)
    shards: Annotated[tuple[int, ...] | None, NoDecode] = None
    log_format: Literal["auto", "json", "text"] = "auto"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: Any) -> Any:
        return token.strip().strip("\"'").removeprefix("Bot ").strip() if isinstance(token, str) else token

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: Any) -> Any:
        return str(level).upper()

    @field_validator("shards", mode="before")
    @classmethod
    def _listed(cls, shards: Any) -> Any:
        return shards.replace(",", " ").split() if isinstance(shards, str) else shards

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shards and not set(self.shards) <= set(range(self.shard_count or 0)):
            raise ValueError("UMPIRE_SHARDS must list numbers from 0 to one less than UMPIRE_SHARD_COUNT")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"UMPIRE_{str(first['loc'][0]).upper()} is not valid: " if first["loc"] else ""
        raise Misconfigured(f"{name}{first['msg'].removeprefix('Value error, ')}.") from None
    except (UnicodeError, OSError):
        raise Misconfigured("The .env file can't be read. Save it as UTF-8, and let this user read it.") from None
