"""The operator's variables, from the environment or `.env`. `.env.example` explains each."""

import re
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.fold import fold
from domain.text import Refusal

ENV_FILE = ".env"
TELEGRAM_API = "https://api.telegram.org"
_OFF_IF_EMPTY = ("openfootball_url", "openligadb_url")
_LONGEST_FEED_NAME = 60


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", extra="ignore", str_strip_whitespace=True
    )

    telegram_bot_token: str = Field(default="", repr=False)
    telegram_api_url: str = TELEGRAM_API
    database_url: str = Field(default="sqlite:///touchline.db", repr=False)
    webhook_url: str = ""
    webhook_secret: str = Field(default="", repr=False)
    port: int | None = Field(default=None, ge=0, le=65535)
    allowed_chats: str = ""
    openfootball_url: str = "https://raw.githubusercontent.com/openfootball/football.json/master"
    openligadb_url: str = "https://api.openligadb.de"
    extra_feeds: str = Field(default="", repr=False)
    football_data_url: str = "https://api.football-data.org"
    football_data_token: str = Field(default="", repr=False)
    ratings_file: Path = Path("touchline-ratings.json")

    @property
    def allowed_chat_ids(self) -> frozenset[int]:
        return frozenset(map(int, re.findall(r"-?\d+", self.allowed_chats)))

    @property
    def own_feeds(self) -> dict[str, str]:
        """Each address by its name."""
        return _named_addresses(self.extra_feeds)

    @property
    def secrets(self) -> list[str]:
        """What no log or report may show."""
        return [self.telegram_bot_token, self.webhook_secret, self.football_data_token, *self.own_feeds.values()]

    @model_validator(mode="before")
    @classmethod
    def _empty_means_default(cls, values: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in values.items() if value != "" or name in _OFF_IF_EMPTY}

    @field_validator("telegram_api_url", "webhook_url", "openfootball_url", "openligadb_url", "football_data_url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        if url and not re.match(r"https?://[^/\s]+", url):
            raise ValueError("it must start with https:// or http://")
        try:
            _ = urlsplit(url).port
        except ValueError:  # its own text would quote a part of the address
            raise ValueError("its host or port is not valid") from None
        return url

    @field_validator("extra_feeds")
    @classmethod
    def _names_addresses(cls, feeds: str) -> str:
        for url in _named_addresses(feeds).values():
            cls._is_an_address(url)
        return feeds

    @field_validator("allowed_chats")
    @classmethod
    def _lists_chat_ids(cls, chats: str) -> str:
        if chats and not re.fullmatch(r"\[?\s*(-?\d+\b[\s,;]*)+\]?", chats):
            raise ValueError("it must be chat ids with commas between, such as -1001234567890,-1009876543210")
        return chats

    @model_validator(mode="after")
    def _webhook_has_a_secret(self) -> Self:
        if self.webhook_url and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", self.webhook_secret):
            raise ValueError("WEBHOOK_URL needs WEBHOOK_SECRET: a long random string of letters, digits, _ and -")
        return self


def _named_addresses(listed: str) -> dict[str, str]:
    """A calendar's webcal:// address is an HTTPS one."""
    addresses: dict[str, str] = {}
    for entry in filter(str.strip, listed.split(";")):
        name, _, url = map(str.strip, entry.partition("="))
        if not (fold(name) and url) or "://" in name or len(name) > _LONGEST_FEED_NAME:
            raise ValueError("it must be like Sunday League=https://example.org/fixtures.ics, with ; between several")
        if fold(name) in map(fold, addresses):
            raise ValueError("two feeds have the same name")
        addresses[name] = re.sub("^webcals?://", "https://", url)
    return addresses


def load_settings() -> Settings:
    try:
        return Settings()
    except (OSError, UnicodeError):
        raise Refusal("Cannot read .env. It must be UTF-8 text that this user may read.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]  # its own text would quote the values, secrets among them
        cause = error["msg"].removeprefix("Value error, ")
        raise Refusal("Check {name}: {cause}.", name=str(*error["loc"]).upper() or ".env", cause=cause) from None
