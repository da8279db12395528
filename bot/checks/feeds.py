"""Each configured feed, fetched and read as the bot would. The game goes on without any, so none is a failure."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, date, datetime, timedelta

from bot.checks.finding import Finding, Verdict
from bot.feeds import services
from bot.feeds.services import FeedFailure
from bot.settings import Settings
from domain.following.sources import SERVICES, Source
from domain.sources.competitions import COMPETITIONS, Competition
from domain.sources.records import Fixture, Status

_OVERDUE_AFTER = timedelta(days=2)


async def check_feeds(settings: Settings, today: date) -> AsyncIterator[Finding]:
    sources = services.sources(settings)
    if not sources.on:
        yield Finding(Verdict.WARN, "feeds", "All are turned off, so /follow will not work. /import still does.")
    samples = [(source, _first_of(source)) for source in sorted(sources.on - {Source.OPERATOR})]
    for source, competition in samples + [(Source.OPERATOR, own) for own in sources.own]:
        name = "EXTRA_FEEDS" if competition.is_own else source
        try:
            rows = await sample(settings, source, competition)
        except FeedFailure as failure:
            advice = "Check its address and any key, and try again. Meanwhile the bot asks the group for results."
            what = f"{name}, {competition.name}," if competition.is_own else name
            yield Finding(Verdict.WARN, "feed", f"{what} cannot be read ({failure}). {advice}")
        else:
            verdict, words = _freshness(rows, today)
            yield Finding(verdict, "feed", f"{name}, {competition.name}: {len(rows)} matches. {words}")


async def sample(settings: Settings, source: Source, competition: Competition | None = None) -> Sequence[Fixture]:
    """One request, since a running bot shares the source's allowance."""
    now = datetime.now(UTC)
    reply = await services.fetch(settings, source, competition or _first_of(source), now, asyncio.to_thread)
    return reply.reading.rows


def _first_of(source: Source) -> Competition:
    return next(filter(SERVICES[source].covers, COMPETITIONS))


def _freshness(rows: Sequence[Fixture], today: date) -> tuple[Verdict, str]:
    played = [row.day for row in rows if row.day and row.day <= today and row.status is Status.FINISHED]
    overdue = [
        row.day for row in rows if row.day and row.day < today - _OVERDUE_AFTER and row.status is Status.SCHEDULED
    ]
    words = f"Its latest result is from {max(played)}." if played else "No results yet."
    if not overdue:
        return Verdict.OK, words
    late = f"It lacks {len(overdue)}, the oldest from {(today - min(overdue)).days} days ago."
    return Verdict.WARN, f"{words} {late} The bot asks the group for those."
