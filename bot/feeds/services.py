"""Asking a source for a competition. Addresses come from the settings and the catalogue, never from a member."""

import asyncio
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial
from urllib.parse import urlsplit

import aiohttp

from bot.api.transport import proxy_for
from bot.settings import Settings
from db.following.feeds import Reply
from domain.following.sources import SERVICES, Source, Sources
from domain.heavy import InWorker
from domain.sources.competitions import Competition, openfootball_url, own_competition, season_year
from domain.sources.own_feed import read_own_feed
from domain.text import Refusal

LARGEST_REPLY = 4 * 1024 * 1024
TIMEOUT = 20


class FeedFailure(Exception):
    """Its words never hold the address, which may be a secret."""

    def __init__(self, cause: str, retry_after: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class NotThere(FeedFailure):
    pass


@dataclass(frozen=True, slots=True)
class FeedRequest:
    url: str = field(repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    may_redirect: bool = False
    """A published sheet needs it. With a token it must not, since that could reach another host."""


def sources(settings: Settings) -> Sources:
    configured = {
        Source.OPERATOR: settings.extra_feeds,
        Source.FOOTBALL_DATA: settings.football_data_token,
        Source.OPENLIGADB: settings.openligadb_url,
        Source.OPENFOOTBALL: settings.openfootball_url,
    }
    on = frozenset(source for source, setting in configured.items() if setting)
    return Sources(on, tuple(map(own_competition, settings.own_feeds)))


async def fetch(
    settings: Settings, source: Source, competition: Competition, now: datetime, in_worker: InWorker
) -> Reply:
    where = address(settings, source, competition, now.date())
    document = await download(where)
    try:
        if source is Source.OPERATOR:
            own = await in_worker(partial(read_own_feed, document, now, urlsplit(where.url).path.rpartition("/")[2]))
            reply = Reply(source, document, own.reading, own.played)
        else:
            reply = Reply(source, document, await asyncio.to_thread(SERVICES[source].read, document, competition))
    except Refusal as refusal:
        raise FeedFailure(str(refusal)) from None
    if problems := not reply.reading.rows and reply.reading.problems:
        raise FeedFailure(f"no row can be read: {problems[0].text}")
    if not reply.reading.rows:
        raise NotThere("the reply lists no matches")
    return reply


def address(settings: Settings, source: Source, competition: Competition, today: date) -> FeedRequest:
    match source:
        case Source.OPERATOR:
            return FeedRequest(settings.own_feeds[competition.name], may_redirect=True)
        case Source.FOOTBALL_DATA:
            server = settings.football_data_url.rstrip("/").removesuffix("/v4")
            url = f"{server}/v4/competitions/{competition.football_data_code}/matches"
            return FeedRequest(url, {"X-Auth-Token": settings.football_data_token})
        case Source.OPENLIGADB:
            server, year = settings.openligadb_url.rstrip("/"), season_year(competition, today)
            shortcut = (competition.openligadb_shortcut or "").format(year=year % 100)
            return FeedRequest(f"{server.removesuffix('/getmatchdata')}/getmatchdata/{shortcut}/{year}")
        case Source.OPENFOOTBALL:
            return FeedRequest(openfootball_url(settings.openfootball_url, competition, today))


def squads_address(settings: Settings, competition: Competition, day: date) -> FeedRequest:
    return FeedRequest(
        openfootball_url(settings.openfootball_url, competition, day).removesuffix("json") + "squads.json"
    )


async def download(where: FeedRequest) -> bytes:
    try:
        async with aiohttp.request(
            "GET",
            where.url,
            headers=where.headers,
            timeout=aiohttp.ClientTimeout(total=TIMEOUT),
            allow_redirects=where.may_redirect,
            proxy=proxy_for(where.url),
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
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise FeedFailure(type(error).__name__) from None
