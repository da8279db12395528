"""Each configured feed, fetched and read as the bot would. The game goes on without any, so none is a failure."""

from collections.abc import AsyncIterator, Sequence
from datetime import date, timedelta

from bot.checks.finding import Finding, Verdict
from bot.feeds import services
from bot.feeds.services import FeedFailure
from bot.settings import Settings
from db.following import feeds
from db.tables import Source
from domain.sources.competitions import COMPETITIONS
from domain.sources.records import Fixture, Status
from domain.text import Refusal

_OVERDUE_AFTER = timedelta(days=2)


async def check_feeds(settings: Settings, today: date) -> AsyncIterator[Finding]:
    configured = services.sources(settings)
    if not configured:
        yield Finding(Verdict.WARN, "feeds", "All are turned off, so /follow will not work. /import still does.")
    for source in sorted(configured):
        try:
            name, rows = await sample(settings, source, today)
        except FeedFailure as failure:
            advice = "Check its address and any key, and try again. Meanwhile the bot asks the group for results."
            yield Finding(Verdict.WARN, "feed", f"{source} cannot be read ({failure}). {advice}")
        else:
            verdict, words = _freshness(rows, today)
            yield Finding(verdict, "feed", f"{source}, {name}: {len(rows)} matches. {words}")


async def sample(settings: Settings, source: Source, today: date) -> tuple[str, Sequence[Fixture]]:
    """The first competition that the source serves. One request, since a running bot shares its allowance."""
    competition = next(each for each in COMPETITIONS if feeds.source_for(each, {source}) is source)
    document = await services.download(services.address(settings, source, competition, today))
    try:
        rows = feeds.read(competition, source, document).rows
    except Refusal as refusal:
        raise FeedFailure(str(refusal)) from None
    if not rows:
        raise FeedFailure("the reply lists no matches")
    return competition.name, rows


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
