"""The two services. Their addresses come from the settings and the catalogue, never from a member."""

from dataclasses import dataclass, field
from datetime import date, timedelta

import aiohttp

from bot.api.transport import proxy_for
from bot.settings import Settings
from db.tables import Source
from domain.sources.competitions import Competition, openfootball_url

LARGEST_REPLY = 4 * 1024 * 1024
TIMEOUT = 20
SPACING = {Source.FOOTBALL_DATA: timedelta(seconds=7), Source.OPENFOOTBALL: timedelta()}
"""football-data.org's free plan allows ten requests a minute."""


class FeedFailure(Exception):
    def __init__(self, cause: str, retry_after: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class NotThere(FeedFailure):
    pass


@dataclass(frozen=True, slots=True)
class FeedRequest:
    url: str
    headers: dict[str, str] = field(default_factory=dict, repr=False)


def sources(settings: Settings) -> frozenset[Source]:
    configured = {Source.OPENFOOTBALL: settings.openfootball_url, Source.FOOTBALL_DATA: settings.football_data_token}
    return frozenset(source for source, setting in configured.items() if setting)


def address(settings: Settings, source: Source, competition: Competition, today: date) -> FeedRequest:
    if source is Source.OPENFOOTBALL:
        return FeedRequest(openfootball_url(settings.openfootball_url, competition, today))
    server = settings.football_data_url.rstrip("/").removesuffix("/v4")
    url = f"{server}/v4/competitions/{competition.football_data_code}/matches"
    return FeedRequest(url, {"X-Auth-Token": settings.football_data_token})


def squads_address(settings: Settings, competition: Competition, day: date) -> FeedRequest:
    return FeedRequest(
        openfootball_url(settings.openfootball_url, competition, day).removesuffix("json") + "squads.json"
    )


async def download(where: FeedRequest) -> bytes:
    """A redirect is not followed: it could carry the token to another host."""
    timeout = aiohttp.ClientTimeout(total=TIMEOUT)
    try:
        async with aiohttp.request(
            "GET", where.url, headers=where.headers, timeout=timeout, allow_redirects=False, proxy=proxy_for(where.url)
        ) as reply:
            if reply.status == 404:
                raise NotThere("HTTP 404")
            if reply.status != 200:
                wait = reply.headers.get("Retry-After") or reply.headers.get("X-RequestCounter-Reset", "")
                raise FeedFailure(f"HTTP {reply.status}", timedelta(seconds=int(wait[:5]) if wait.isdecimal() else 0))
            body = bytearray()
            async for chunk in reply.content.iter_any():
                body += chunk
                if len(body) > LARGEST_REPLY:
                    raise FeedFailure("the reply is too large")
            return bytes(body)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise FeedFailure(type(error).__name__) from None
