"""A bracket pool's life: it opens, takes picks, locks at the first kick-off and is scored round by round."""

from dataclasses import dataclass
from datetime import datetime, time, tzinfo
from typing import Any

from sqlmodel import select

from db import outbox
from db.notices import Notice, Priority
from db.store import Tx
from db.tables.tournament import Picks, Pool, Watch
from db.tournament import queries as tournaments
from db.tournament.queries import Listing
from db.tournament.watches import announce
from domain.game.timetable import at
from domain.text import Refusal, Text
from domain.tournament.outlook import Knockout, Progress


@dataclass(frozen=True)
class PoolPost(Notice):
    """The invitation, or from the lock the standings."""

    pool_id: int
    is_redrawn: bool = False


class PoolNews(PoolPost):
    priority = Priority.NEWS


@dataclass(frozen=True)
class PicksDropped(Notice):
    """Only ever posted to a private chat, which its member opened in order to pick."""

    priority = Priority.NEWS
    pool_id: int


def keep_up(tx: Tx, watched: Watch, listing: Listing, progress: Progress) -> PoolNews | None:
    """Bring the pool in line with the fixtures and the clock. Returns what the group has yet to hear."""
    pool, knockout = find(tx, watched, progress), progress.knockout
    news = None
    if isinstance(knockout, Knockout):
        if pool is None:
            pool = _open(tx, watched, listing, progress.year, knockout) if watched.wants_pool else None
            news, watched.wants_pool = PoolNews(pool.id) if pool else None, False
        elif not pool.is_revealed and _ties(pool.teams) != _ties(list(knockout.tree.teams)):
            pool = _redraw(tx, pool, knockout)
            news = PoolNews(pool.id, is_redrawn=True)
        if pool:
            told = tournaments.picked_late(tx, pool)
            _follow_kickoff(tx, pool, knockout, listing.zone)
            late = sorted(tournaments.picked_late(tx, pool) - told)
            outbox.post_all(tx, [(outbox.Address(member, pool.group_id), PicksDropped(pool.id)) for member in late])
    if pool is None:
        return None
    if not pool.is_locked(tx.now):
        watched.check_at = min(watched.check_at, pool.locks_at or watched.check_at)
        return news
    complete = knockout.rounds_complete if isinstance(knockout, Knockout) else 0
    is_news = not pool.is_revealed or complete > pool.rounds_told
    pool.is_revealed, pool.rounds_told = True, max(complete, pool.rounds_told)
    return PoolNews(pool.id) if is_news and tournaments.brackets(tx, pool) else None


def tell_of_pool(tx: Tx, watched: Watch, listing: Listing, progress: Progress) -> None:
    if news := keep_up(tx, watched, listing, progress):
        announce(tx, watched, news)


def find(tx: Tx, watched: Watch, progress: Progress) -> Pool | None:
    return tx.session.exec(select(Pool).where(Pool.watch_id == watched.id, Pool.year == progress.year)).first()


def why_none(progress: Progress) -> Text:
    if isinstance(progress.knockout, Knockout):
        return Text("This knockout has kicked off, so it is too late for brackets. /tournament has the chances.")
    if progress.is_league:
        return progress.knockout
    return Text("{reason} I will post it here then.", reason=progress.knockout)


def pick(tx: Tx, pool: Pool, user_id: int, tie: int, team: str) -> None:
    if pool.is_locked(tx.now):
        raise Refusal("Too late: the brackets locked at the first kick-off. Your earlier picks count.")
    before = tournaments.bracket_of(tx, pool, user_id)
    if (after := before.choose(tie, team)) != before:
        tx.session.add(Picks(pool_id=pool.id, group_id=pool.group_id, user_id=user_id, at=tx.now, picks=after.picks))


def _open(tx: Tx, watched: Watch, listing: Listing, year: int, knockout: Knockout) -> Pool | None:
    start = knockout.tree.kickoff or _morning(knockout, listing.zone)
    if knockout.has_result or (start and start <= tx.now):
        return None
    owners = {"watch_id": watched.id, "group_id": watched.group_id}
    return _add(tx, knockout, **owners, year=year, name=listing.name, locks_at=start)


def _add(tx: Tx, knockout: Knockout, **columns: Any) -> Pool:
    tree = knockout.tree
    pool = Pool(teams=list(tree.teams), is_fixed=tree.fixed, favourites=list(knockout.favourites), **columns)
    tx.session.add(pool)
    tx.session.flush()
    return pool


def _redraw(tx: Tx, old: Pool, knockout: Knockout) -> Pool:
    """A new pool, so that the old buttons pick nothing. The picks that still fit are kept."""
    kept = old.model_dump(include={"watch_id", "group_id", "year", "name", "locks_at"})
    brackets = tournaments.brackets(tx, old)
    saved = {row.user_id: row.at for row in tx.session.exec(select(Picks).where(Picks.pool_id == old.id))}
    tx.session.delete(old)
    tx.session.flush()
    pool = _add(tx, knockout, **kept)
    for user_id, bracket in brackets.items():
        picks = bracket.carried_to(pool.teams).picks
        tx.session.add(Picks(pool_id=pool.id, group_id=pool.group_id, user_id=user_id, at=saved[user_id], picks=picks))
    return pool


def _follow_kickoff(tx: Tx, pool: Pool, knockout: Knockout, zone: tzinfo | None) -> None:
    """Picks that have been seen never open again. Only a known kick-off takes back picks already saved."""
    kickoff, until_now = knockout.tree.kickoff, min(pool.locks_at or tx.now, tx.now)
    if pool.is_revealed:
        pool.locks_at = min(kickoff or until_now, until_now)
        return
    morning = _morning(knockout, zone)
    pool.locks_at = kickoff or (morning and max(morning, until_now))
    pool.favourites = list(knockout.favourites)
    if knockout.has_result:
        pool.locks_at = min(pool.locks_at or tx.now, tx.now)


def _morning(knockout: Knockout, zone: tzinfo | None) -> datetime | None:
    """Stands in for a kick-off that has a day and no time."""
    return at(knockout.tree.day, time(), zone) if knockout.tree.day else None


def _ties(teams: list[str]) -> set[frozenset[str]]:
    return set(map(frozenset, zip(teams[::2], teams[1::2], strict=True)))
