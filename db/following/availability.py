"""What can be followed now, by what the feeds last answered."""

from collections.abc import Sequence
from datetime import timedelta
from enum import Enum, auto

from sqlmodel import col, select

from db.store import Tx
from db.tables import Feed, FeedFixture
from domain.following.sources import Source, Sources
from domain.sources.competitions import Competition, competition_named
from domain.sources.records import Status

_ABSENCE_HOLDS = timedelta(days=1)


class Outlook(Enum):
    COMING = auto()
    OVER = auto()
    UNKNOWN = auto()
    UNPUBLISHED = auto()


class Availability:
    def __init__(self, tx: Tx, sources: Sources) -> None:
        self._now, self._sources = tx.now, sources
        columns = col(Feed.source), col(Feed.document).is_not(None), col(Feed.tried_at), col(Feed.absent_from)
        self._feeds = {key: rest for key, *rest in tx.execute(select(Feed.competition).add_columns(*columns))}
        ahead = select(FeedFixture.id).where(
            FeedFixture.competition == Feed.competition, FeedFixture.day >= tx.now.date()
        )
        ahead = ahead.where(FeedFixture.status == Status.SCHEDULED)
        self._coming = set(tx.session.exec(select(Feed.competition).where(ahead.exists())))

    def of(self, competition: Competition) -> Outlook:
        sources = self._sources.of(competition)
        _, has_answered, tried_at, absent_from = self._feeds.get(competition.key, (None, False, None, []))
        if competition.key in self._coming:
            return Outlook.COMING
        if absent_from == sources and tried_at:
            return Outlook.UNPUBLISHED if self._now - tried_at < _ABSENCE_HOLDS else Outlook.UNKNOWN
        return Outlook.OVER if has_answered else Outlook.UNKNOWN

    def source_of(self, competition: Competition) -> Source:
        """The one that last answered, or else the best."""
        sources = self._sources.of(competition)
        last, has_answered, *_ = self._feeds.get(competition.key, (None, False))
        return Source(last) if has_answered and last in sources else sources[0]

    def offered(self) -> list[Competition]:
        return self.one_of_each([each for each in self._sources.competitions if self.of(each) is Outlook.COMING])

    def has_tried_all(self) -> bool:
        return all(each.key in self._feeds for each in self._sources.competitions)

    def one_of_each(self, competitions: Sequence[Competition]) -> list[Competition]:
        """Of an operator's feed and the competition of the same name, the first that has matches to give."""

        def is_idle(each: Competition) -> bool:
            return not self._sources.of(each) or (each.is_own and self.of(each) in (Outlook.OVER, Outlook.UNPUBLISHED))

        chosen: dict[Competition, Competition] = {}
        for each in competitions:
            known = competition_named(each.name) or each
            if known not in chosen or (is_idle(chosen[known]) and not is_idle(each)):
                chosen[known] = each
        return list(chosen.values())
